/* A table of numbers under a header. */

#pragma once

#include "io/sp-table.h"

typedef struct
{
  guint n_rows; /* At least one. */
  guint n_columns;
  GStrv headings;
  guint *lines;   /* Of the rows, in the text. */
  double *values; /* By rows. A blank, "NA" or "nan" is NaN, and "inf" is infinite. */
  guint8
      *is_blank; /* For each value: whether its cell is empty or R's "NA", as opposed to "nan". */
} SpNumberTable;

/* The cursor is on the header. The row names that R writes with no heading are left out. */
SpNumberTable *sp_number_table_parse (SpLines lines, char delimiter, GError **error);
void sp_number_table_free (SpNumberTable *self);

static inline double
sp_number_table_get (const SpNumberTable *self, guint row, guint column)
{
  return self->values[(gsize) row * self->n_columns + column];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpNumberTable, sp_number_table_free)
