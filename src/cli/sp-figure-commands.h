/* The commands that draw. */

#pragma once

#include "cli/sp-options.h"

gboolean sp_command_plot (const SpOptions *options, GError **error);
gboolean sp_command_movie (const SpOptions *options, GError **error);
