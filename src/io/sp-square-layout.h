/* Which rows and columns of a table stand for a chain's states, and which for labels, rewards or
 * totals. */

#pragma once

#include "io/sp-spread.h"

enum
{
  SP_ROWS,
  SP_COLUMNS
};

typedef struct
{
  const SpSpread *spread;
  gboolean has_labels; /* In the first column. */
  guint reward_column; /* Or SP_NONE. */
  double reward_sign;
  GArray *places[2];    /* Of the rows and the columns that stand for states. */
  GPtrArray *labels[2]; /* One for each of those, or none. */
  gboolean has_totals;  /* They are left out. */
} SpSquareLayout;

SpSquareLayout sp_square_layout_find (const SpSpread *spread);
void sp_square_layout_clear (SpSquareLayout *self);

static inline guint
sp_square_layout_get_place (const SpSquareLayout *self, guint side, guint index)
{
  return g_array_index (self->places[side], guint, index);
}

/* The sum of that row or column; NaN unless its cells are numbers or blank. */
double sp_square_layout_sum (const SpSquareLayout *self, guint side, guint index);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SpSquareLayout, sp_square_layout_clear)
