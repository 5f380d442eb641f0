/* One change of a steered run, with a button that removes it. */

#pragma once

#include <gtk/gtk.h>

#include "core/sp-settings.h"

#define SP_TYPE_CHANGE_ROW (sp_change_row_get_type ())
G_DECLARE_FINAL_TYPE (SpChangeRow, sp_change_row, SP, CHANGE_ROW, GtkBox)

void sp_change_row_show (SpChangeRow *self, const SpChange *change, guint index);
