/* One assumption of a theorem, with its verdict and the reason. */
#pragma once

#include <gtk/gtk.h>

#include "core/sp-theorem.h"

#define SP_TYPE_ASSUMPTION_ROW (sp_assumption_row_get_type ())
G_DECLARE_FINAL_TYPE (SpAssumptionRow, sp_assumption_row, SP, ASSUMPTION_ROW, GtkBox)

void sp_assumption_row_show (SpAssumptionRow *self, const SpAssumption *assumption);
