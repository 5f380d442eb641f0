/* A block of numbers from a spreadsheet, or typed with spaces between them. */
#pragma once

#include <glib.h>

/* One allocation, for g_free(). */
typedef struct
{
  guint rows;
  guint columns;
  gboolean has_header; /* A first row of words was left out. */
  double values[];     /* By rows. A blank cell is NaN. */
} SpNumbers;

/* `usual_mark` is the decimal mark where the cells do not show theirs. */
SpNumbers *sp_paste_read_numbers (const char *text, char usual_mark, GError **error);

gboolean sp_paste_read_number (const char *cell, char mark, double *value, GError **error);
