#include "core/sp-random.h"
#include "core/sp-rows.h"
#include "descent/sp-logistic.h"

/* Rows of data, which are read twice while they are in the cache. */
static constexpr int CHUNK = 32;

/* Turns each product aᵀx into the loss's derivative by it, without overflow. It adds the losses
 * themselves to `total`, unless that is NULL. Each function has a loop of its own, so that its
 * calls overlap. */
SP_INLINE void
find_slopes (gsize count, SpLanes *rows, const SpLanes *signs, double *total)
{
  SpVector tails[CHUNK][SP_VECTORS];

  SP_FOR_EACH_ENTRY (i, h, count)
    tails[i][h] = SP_SLEEF_DOUBLE (exp) (-sp_vector_abs (SP_AT (rows[i], h)));
  SP_FOR_EACH_ENTRY (i, h, count)
    {
      SpVector margin = SP_AT (signs[i], h) * SP_AT (rows[i], h);

      if (total != NULL)
        SP_AT (total, h) += sp_vector_max (-margin, sp_vector_splat (0))
                            + (SpVector) SP_SLEEF_DOUBLE (log1p) (tails[i][h]);
      SP_AT (rows[i], h) = -SP_AT (signs[i], h)
                           * sp_vector_select (margin > 0, tails[i][h], sp_vector_splat (1))
                           / (1 + tails[i][h]);
    }
}

static void
add_all_rows (const SpLogistic *self, const SpLanes *x, SpLanes *gradient, double *value)
{
  const gsize n = self->objective.dimension;

  for (gsize first = 0; first < self->objective.n_rows; first += CHUNK)
    {
      SpBlock chunk = sp_block_make (self->features + first * n,
                                     MIN (CHUNK, self->objective.n_rows - first), n);
      SpLanes slopes[CHUNK] = {};
      SpLanes signs[CHUNK];

      sp_rows_fill (chunk.rows, signs, self->signs + first);
      sp_rows_add_product (chunk, x, slopes);
      find_slopes (chunk.rows, slopes, signs, value);
      sp_rows_add_product (sp_block_transpose (chunk), slopes, gradient);
    }
}

/* Each lane draws its own rows, with replacement, from the SplitMix64 sequence that its word
 * starts. */
static void
add_batch (const SpLogistic *self, guint batch, const SpLanes *x, const guint64 *words,
           SpLanes *gradient)
{
  const gsize n = self->objective.dimension;
  SpLanes *features = memset (sp_rows_alloca (n), 0, n * sizeof (SpLanes));

  for (guint64 k = 0; k < batch; k++)
    {
      const double *rows[SP_LANES];
      SpLanes signs;
      SpLanes slope;

      SP_FOR_EACH_LANE (lane)
        {
          gsize row =
              (gsize) ((unsigned __int128) sp_random_mix (words[lane] + k * SP_SPLIT_MIX_STRIDE)
                           * self->objective.n_rows
                       >> 64);

          rows[lane] = self->features + row * n;
          signs[lane] = self->signs[row];
        }
      SP_FOR_EACH_ENTRY (j, h, n)
        {
          SpVector gathered = {};

          SP_FOR_EACH_PLACE (i)
            gathered[i] = rows[h * SP_WIDTH + i][j];
          SP_AT (features[j], h) = gathered;
        }

      sp_rows_dot (n, features, x, slope);
      find_slopes (1, &slope, &signs, NULL);
      SP_FOR_EACH_ENTRY (j, h, n)
        SP_AT (gradient[j], h) += SP_AT (slope, h) * SP_AT (features[j], h);
    }
}

void
SP_KERNEL (sp_logistic_evaluate) (const SpGoal *goal, const SpLanes *x, const guint64 *words,
                                  SpLanes *gradient, double *value)
{
  const SpLogistic *self = (const SpLogistic *) goal->objective;
  const gsize n = self->objective.dimension;
  const double share = 1.0 / (words != NULL ? goal->batch : self->objective.n_rows);
  SpLanes loss = {};
  SpLanes norm2;

  memset (gradient, 0, n * sizeof (SpLanes));
  if (words != NULL)
    add_batch (self, goal->batch, x, words, gradient);
  else
    add_all_rows (self, x, gradient, value != NULL ? loss : NULL);

  SP_FOR_EACH_ENTRY (j, h, n)
    SP_AT (gradient[j], h) = share * SP_AT (gradient[j], h) + goal->ridge * SP_AT (x[j], h);
  if (value == NULL)
    return;
  sp_rows_dot (n, x, x, norm2);
  SP_FOR_EACH_VECTOR (h)
    SP_AT (value, h) = share * SP_AT (loss, h) + goal->ridge / 2 * SP_AT (norm2, h);
}
