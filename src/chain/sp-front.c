#include "chain/sp-front.h"

#include <cblas.h>

#include "core/sp-linear-algebra.h"

/* States are removed this many at a time, so that most of the work is one matrix product. */
static constexpr int BLOCK = 24;

SpFront *
sp_front_new (guint size, const guint *neighbours)
{
  SpFront *self = g_malloc0 (sizeof *self + (gsize) size * (size + 1) * sizeof (double));

  self->size = size;
  self->neighbours = neighbours;
  return self;
}

void
sp_front_absorb (SpFront *self, const SpFront *child, const guint *places)
{
  for (guint i = child->removed; i < child->size; i++)
    {
      const double *from = sp_front_row (child, i);
      double *to = sp_front_row (self, places[child->neighbours[i - 1]]);

      for (guint j = child->removed; j < child->size; j++)
        to[places[child->neighbours[j - 1]]] += from[j];
      to[self->size] += from[child->size];
    }
}

/* Whatever goes from state i to the removed state p goes on to wherever that leads. */
static inline void
pass_on (const SpFront *self, guint i, guint p, guint end)
{
  double *restrict row = sp_front_row (self, i);
  const double *restrict onward = sp_front_row (self, p);
  double chance = row[p];

  for (guint j = p + 1; chance > 0 && j < end; j++)
    row[j] += chance * onward[j];
}

void
sp_front_remove (SpFront *self, guint count, double *leaving)
{
  int size = (int) self->size;

  for (int first = 0; first < (int) count; first += BLOCK)
    {
      int end = MIN (first + BLOCK, (int) count);

      for (int p = first; p < end; p++)
        {
          double *onward = sp_front_row (self, p) + p + 1;

          leaving[p] = sp_sum (size - p, onward);
          sp_rescale (size - p, onward);
          for (int i = p + 1; i < end; i++)
            pass_on (self, i, p, size + 1);
        }
      for (int i = end; i < size; i++)
        for (int p = first; p < end; p++)
          pass_on (self, i, p, end);

      if (end < size)
        cblas_dgemm (CblasRowMajor, CblasNoTrans, CblasNoTrans, size - end, size + 1 - end,
                     end - first, 1, sp_front_row (self, end) + first, size + 1,
                     sp_front_row (self, first) + end, size + 1, 1, sp_front_row (self, end) + end,
                     size + 1);
    }
  self->removed = count;
}
