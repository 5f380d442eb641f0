/* Draws a state's outcome in constant time from one random word, by Walker's alias method. Rows are
 * padded to a power of two, so the low bits pick a cell and the word's size picks a side. The way
 * that cells are filled is part of the random layout, and so frozen with the file format. */
#pragma once

#include "chain/sp-chain.h"

typedef struct
{
  guint64 threshold;
  double reward[2];
  guint32 next[2];
} SpAliasCell;

typedef struct
{
  guint32 first;
  guint32 mask;
} SpAliasRow;

typedef struct
{
  SpAliasRow *rows;
  SpAliasCell *cells;
} SpSampler;

void sp_sampler_init (SpSampler *self, const SpOutcomes *outcomes);
/* With one row, for a distribution that need not sum to 1. */
void sp_sampler_init_from_law (SpSampler *self, guint n, const double *law);

void sp_sampler_clear (SpSampler *self);

/* Returns the next state. */
static inline guint32
sp_sampler_draw (const SpSampler *self, gsize state, guint64 word, double *reward)
{
  const SpAliasRow *row = &self->rows[state];
  const SpAliasCell *cell = &self->cells[row->first + ((guint32) word & row->mask)];
  gsize side = word >= cell->threshold;

  *reward = cell->reward[side];
  return cell->next[side];
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SpSampler, sp_sampler_clear)
