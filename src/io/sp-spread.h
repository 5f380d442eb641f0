/* Finds the block of numbers in a table as people save or type it: its delimiter, its header, and
 * its rows. */

#pragma once

#include "io/sp-table.h"

typedef struct
{
  guint n_rows; /* At least one, like the columns. Each row has a cell for each. */
  guint n_columns;
  const char **headings; /* NULL if there is no header. */
  guint header_line;
  char decimal_mark;

  /* Private. */
  char *text;
  char delimiter;
  SpTable *header;
  SpTable *body;
  guint first_row;
  guint first_column;
} SpSpread;

/* Whether a line near the start has numbers. */
gboolean sp_spread_recognizes (const char *text);

/* For such text. `notes` gets a sentence on lines that are left out. */
SpSpread *sp_spread_new (const char *text, GPtrArray *notes, GError **error);
void sp_spread_free (SpSpread *self);

const char *sp_spread_get_cell (const SpSpread *self, guint row, guint column);
guint sp_spread_get_line (const SpSpread *self, guint row);

/* A blank is 0 if `takes_blank`. An error names the line and the column. */
gboolean sp_spread_read (const SpSpread *self, guint row, guint column, gboolean takes_blank,
                         double *value, GError **error);

/* Its heading in quotes, or else its number. */
char *sp_spread_name_column (const SpSpread *self, guint column);

/* Whether a cell is a number under either decimal mark, or says that it is none, as "NaN" does. */
gboolean sp_spread_is_numeric (const char *cell);

/* A label's spelling, in which 3.0 and 3.000e+00 are 3. */
char *sp_spread_dup_label (const char *cell);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpSpread, sp_spread_free)
