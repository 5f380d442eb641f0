#include "chain/sp-sampler.h"

#include "core/sp-linear-algebra.h"

static guint
padded_width (guint count)
{
  return count <= 1 ? 1 : 1U << g_bit_storage (count - 1);
}

static SpAliasCell
make_cell (double share, const SpOutcome *own, const SpOutcome *alias)
{
  return (SpAliasCell){
    .threshold = (guint64) (MAX (share, 0) * 0x1p64),
    .reward = { own->reward, alias->reward },
    .next = { own->next, alias->next },
  };
}

/* Vose's construction. `stack` holds the underfull cells from its front and the others from its
 * back; a padding cell is empty, so it is all alias. */
static void
fill_row (const SpOutcome *outcomes, guint count, SpAliasCell *cells, double *share, guint *stack)
{
  guint width = padded_width (count);
  guint n_small = 0;
  guint large = width;

  for (guint i = 0; i < width; i++)
    {
      const SpOutcome *own = &outcomes[MIN (i, count - 1)];

      /* Whatever is left over at the end is full but for rounding, and stays like this. */
      cells[i] = make_cell (0, own, own);
      share[i] = i < count ? own->probability * width : 0;
      stack[share[i] < 1 ? n_small++ : --large] = i;
    }

  while (n_small > 0 && large < width)
    {
      guint taker = stack[--n_small];
      guint giver = stack[large];

      cells[taker] = make_cell (share[taker], &outcomes[MIN (taker, count - 1)], &outcomes[giver]);
      share[giver] = (share[giver] + share[taker]) - 1;
      if (share[giver] < 1)
        {
          large++;
          stack[n_small++] = giver;
        }
    }
}

void
sp_sampler_init (SpSampler *self, const SpOutcomes *outcomes)
{
  const guint n_states = outcomes->n_states;
  const guint *first = outcomes->first;
  g_autofree double *share = NULL;
  g_autofree guint *stack = NULL;
  guint n_cells = 0;
  guint widest = 1;

  self->rows = g_new (SpAliasRow, n_states);
  for (guint s = 0; s < n_states; s++)
    {
      guint width = padded_width (first[s + 1] - first[s]);

      self->rows[s] = (SpAliasRow){ n_cells, width - 1 };
      n_cells += width;
      widest = MAX (widest, width);
    }

  self->cells = g_aligned_alloc (n_cells, sizeof (SpAliasCell), sizeof (SpAliasCell));
  share = g_new (double, widest);
  stack = g_new (guint, widest);
  for (guint s = 0; s < n_states; s++)
    fill_row (outcomes->outcomes + first[s], first[s + 1] - first[s],
              self->cells + self->rows[s].first, share, stack);
}

void
sp_sampler_clear (SpSampler *self)
{
  g_clear_pointer (&self->rows, g_free);
  g_clear_pointer (&self->cells, g_aligned_free);
}

void
sp_sampler_init_from_law (SpSampler *self, guint n, const double *law)
{
  g_auto (SpOutcomes) row = { 1, g_new0 (guint, 2), g_new (SpOutcome, n) };
  double total = sp_sum (n, law);

  for (guint s = 0; s < n; s++)
    if (law[s] > 0)
      row.outcomes[row.first[1]++] = (SpOutcome){ s, law[s] / total, 0 };
  sp_sampler_init (self, &row);
}
