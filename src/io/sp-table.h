/* Delimited text as rows of cells. Empty rows and comments after a # are left out. */
#pragma once

#include "io/sp-text.h"

typedef struct SpTable SpTable;

typedef enum
{
  SP_READ_FIRST_ROW,
  SP_READ_ROWS,
  SP_READ_COMMENTS_TOO, /* A spreadsheet's errors, such as #DIV/0!, look like them. */
} SpReading;

/* The cursor's present line is the first row, whatever it starts with. A space as `delimiter`
 * stands for any run of blanks. */
SpTable *sp_table_parse (SpLines lines, char delimiter, SpReading reading, GError **error);
/* Leaves `lines` on the first line that passes the test when it is split at some delimiter. Titles
 * and comments may stand above it. */
gboolean sp_table_find_header (SpLines *lines,
                               gboolean (*test) (const SpTable *first_row, char delimiter),
                               char *delimiter);

/* Whether the present line is Markdown's rule under a header, which is skipped like a comment. */
gboolean sp_table_is_rule (const SpLines *lines, char delimiter);

void sp_table_free (SpTable *self);

guint sp_table_get_n_rows (const SpTable *self);
guint sp_table_get_line (const SpTable *self, guint row);
guint sp_table_get_width (const SpTable *self, guint row);
guint sp_table_count_filled (const SpTable *self, guint row); /* Up to its last cell with text. */
gsize sp_table_count_cells (const SpTable *self);

/* Without its quotes or the blanks around it. NULL past the row's end. */
const char *sp_table_get_cell (const SpTable *self, guint row, guint column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpTable, sp_table_free)
