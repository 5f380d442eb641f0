/* With the lazy chain K = I + θ(P − I), which has no period, v = θ Σ Kᵗ(r − gain) and d = lim u Kᵗ.
 *
 * A small residual would not show that these have converged: it is small too when a chain nearly
 * falls into parts. So the sweeps are counted on a random vector, which has a share in every mode.
 */
#include "chain/sp-mixing.h"

#include <math.h>
#include <string.h>

static constexpr double THETA = 0.75;
static constexpr double FORGOTTEN = 1e-18;

/* The rate of forgetting is taken over this many sweeps. */
static constexpr int SPAN = 24;

typedef struct
{
  const SpChain *chain;
  const SpFate *fates;
  double *scratch;
} Sweeper;

#define FOR_VALUED(self, s)                                                                        \
  for (guint s = 0; (s) < (self)->chain->n_states; (s)++)                                          \
    if ((self)->fates[s] != SP_FATE_OTHER)

/* w ← Kw, less the middle of its range, which is returned. */
static double
sweep (const Sweeper *self, double *w, double *range)
{
  const SpChain *chain = self->chain;
  double least = INFINITY;
  double most = -INFINITY;

  FOR_VALUED (self, s)
    {
      double change = 0;

      for (int i = chain->first[s]; i < chain->first[s + 1]; i++)
        change += chain->probability[i] * (w[chain->next[i]] - w[s]);
      self->scratch[s] = w[s] + THETA * change;
      least = MIN (least, self->scratch[s]);
      most = MAX (most, self->scratch[s]);
    }

  FOR_VALUED (self, s)
    w[s] = self->scratch[s] - (least + most) / 2;
  *range = most - least;
  return (least + most) / 2;
}

/* How many sweeps flatten a random vector, or 0 if it is too many. */
static guint
count_sweeps (const Sweeper *self, double most)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree double *w = g_new0 (double, self->chain->n_states);
  double range = 1;
  double earlier = 1;
  guint sweeps = 0;

  FOR_VALUED (self, s)
    w[s] = g_rand_double (random);
  while (range > FORGOTTEN)
    {
      sweep (self, w, &range);
      if (++sweeps % SPAN != 0)
        continue;
      if (range * pow (fmin (range / earlier, 1), (most - sweeps) / SPAN) > FORGOTTEN)
        return 0;
      earlier = range;
    }
  return sweeps;
}

static void
find_stationary (const Sweeper *self, guint sweeps, double *d)
{
  const SpChain *chain = self->chain;
  double total = 0;

  for (guint s = 0; s < chain->n_states; s++)
    d[s] = self->fates[s] == SP_FATE_RECURRENT;
  for (guint t = 0; t < sweeps; t++)
    {
      for (guint s = 0; s < chain->n_states; s++)
        self->scratch[s] = (1 - THETA) * d[s];
      FOR_VALUED (self, s)
        for (int i = chain->first[s]; i < chain->first[s + 1]; i++)
          self->scratch[chain->next[i]] += THETA * d[s] * chain->probability[i];
      memcpy (d, self->scratch, chain->n_states * sizeof *d);
    }

  FOR_VALUED (self, s)
    total += d[s];
  FOR_VALUED (self, s)
    d[s] /= total;
}

gboolean
sp_mixing_solve (const SpChain *chain, const SpFate *fates, double most_sweeps, double *stationary,
                 double *gain, double *values)
{
  g_autofree double *scratch = g_new0 (double, chain->n_states);
  g_autofree double *w = g_memdup2 (chain->reward, chain->n_states * sizeof (double));
  Sweeper self = { chain, fates, scratch };
  guint sweeps = count_sweeps (&self, most_sweeps);
  double range;

  if (sweeps == 0)
    return FALSE;

  find_stationary (&self, sweeps, stationary);
  *gain = 0;
  memset (values, 0, chain->n_states * sizeof *values);
  for (guint t = 0; t < sweeps; t++)
    {
      FOR_VALUED (&self, s)
        values[s] += THETA * w[s];
      *gain += sweep (&self, w, &range);
    }
  return TRUE;
}
