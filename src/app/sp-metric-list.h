/* A drop-down list of a kind's metrics. */

#pragma once

#include <adwaita.h>

#include "core/sp-kind.h"

void sp_metric_list_show (GtkDropDown *list, const SpKind *kind, guint selected);
