/* A table whose cells are fetched, edited in place, and pasted through an SpTableSource. */
#pragma once

#include <adwaita.h>

#include "io/sp-worksheet.h"

typedef struct
{
  guint (*count_rows) (gpointer data);
  char *(*dup_text) (gpointer data, guint row, guint column, gboolean exact);

  /* Both or neither of these. */
  void (*set_text) (gpointer data, guint row, guint column, const char *text);
  void (*paste) (gpointer data, guint row, guint column, const char *text);
  /* Optional. */
  gboolean (*is_at_fault) (gpointer data, guint row);
  void (*choose) (gpointer data, guint row);
} SpTableSource;

#define SP_TYPE_TABLE_VIEW (sp_table_view_get_type ())
G_DECLARE_FINAL_TYPE (SpTableView, sp_table_view, SP, TABLE_VIEW, AdwBin)

/* Both may be NULL. `data` must outlive its use here. */
void sp_table_view_set_source (SpTableView *self, const SpTableSource *source,
                               const SpColumns *columns, gpointer data);

/* Fetches the rows again. */
void sp_table_view_refresh (SpTableView *self);

/* Both scroll to the row and select it alone. The second puts the cursor in a cell too. */
void sp_table_view_show_row (SpTableView *self, guint row);
void sp_table_view_edit (SpTableView *self, guint row, guint column);

GtkBitset *sp_table_view_dup_selection (SpTableView *self);

/* The selected rows; or, if they are fewer than that or are all, the whole table under its header.
 */
void sp_table_view_copy (SpTableView *self, guint fewest_rows);

/* At the cursor, or else at the first selected row, or else below the last row. */
void sp_table_view_paste (SpTableView *self);
