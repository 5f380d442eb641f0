/* A table's cell. It is a light label, and becomes an entry only once it gets the focus: GTK keeps
 * hundreds of rows alive, and that many entries would stall the window.
 *
 * "entered" is emitted when editing begins, and "edited", with the text, when a change is made. */
#pragma once

#include <adwaita.h>

#define SP_TYPE_TABLE_CELL (sp_table_cell_get_type ())
G_DECLARE_FINAL_TYPE (SpTableCell, sp_table_cell, SP, TABLE_CELL, AdwBin)

GtkWidget *sp_table_cell_new (gboolean editable);
/* Puts the cursor in it, if it is editable. */
void sp_table_cell_edit (SpTableCell *self);
void sp_table_cell_set_name (SpTableCell *self, const char *name);
void sp_table_cell_set_text (SpTableCell *self, const char *text);
void sp_table_cell_set_width (SpTableCell *self, guint characters);
