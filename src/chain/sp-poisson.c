#include "chain/sp-poisson.h"

#include <glib/gi18n.h>
#include <math.h>

#include "chain/sp-elimination.h"
#include "chain/sp-mixing.h"
#include "core/sp-error.h"
#include "core/sp-linear-algebra.h"

/* Up to this size, elimination takes milliseconds however much it fills in. */
static constexpr int FEW_STATES = 300;

/* The sweeps to try before even planning an elimination, and the multiplications that either method
 * may take in the end: about a minute's worth. */
static constexpr int FIRST_SWEEPS = 1000;
static constexpr double MOST_WORK = 6e10;

/* Values measured from a rarely visited state lose digits, in proportion to its rarity. */
static constexpr double LEAST_REFERENCE_SHARE = 1e-2;

typedef struct
{
  const SpChain *chain;
  const SpFate *fates;
  double *stationary;
  double gain;
  double *values;
} Problem;

static void
solve_recurrent (Problem *self, SpElimination *elimination)
{
  const SpChain *chain = self->chain;

  guint commonest = 0;

  sp_elimination_factor (elimination);
  sp_elimination_find_stationary (elimination, self->stationary);
  self->gain = sp_dot (chain->n_states, self->stationary, chain->reward);

  for (guint s = 0; s < chain->n_states; s++)
    {
      self->values[s] = chain->reward[s] - self->gain;
      commonest = self->stationary[s] > self->stationary[commonest] ? s : commonest;
    }

  if (self->stationary[sp_elimination_get_last (elimination)]
      < LEAST_REFERENCE_SHARE * self->stationary[commonest])
    {
      sp_elimination_put_last (elimination, commonest);
      sp_elimination_factor (elimination);
    }
  sp_elimination_solve (elimination, self->values);
}

/* Their values start as reward less gain. */
static void
solve_transient (Problem *self, SpElimination *elimination)
{
  const SpChain *chain = self->chain;

  for (guint s = 0; s < chain->n_states; s++)
    for (int i = chain->first[s]; self->fates[s] == SP_FATE_TRANSIENT && i < chain->first[s + 1];
         i++)
      if (self->fates[chain->next[i]] == SP_FATE_RECURRENT)
        self->values[s] += chain->probability[i] * self->values[chain->next[i]];

  sp_elimination_factor (elimination);
  sp_elimination_solve (elimination, self->values);
}

static gboolean
iterate (Problem *self, double most_sweeps)
{
  return self->chain->n_states > FEW_STATES
         && sp_mixing_solve (self->chain, self->fates, most_sweeps, self->stationary, &self->gain,
                             self->values);
}

static gboolean
has_transient (const Problem *self)
{
  for (guint s = 0; s < self->chain->n_states; s++)
    if (self->fates[s] == SP_FATE_TRANSIENT)
      return TRUE;
  return FALSE;
}

static gboolean
solve_the_cheaper_way (Problem *self, GError **error)
{
  const SpChain *chain = self->chain;
  g_autoptr (SpElimination) recurrent = sp_elimination_new (chain, self->fates, SP_FATE_RECURRENT);
  g_autoptr (SpElimination) transient =
      has_transient (self) ? sp_elimination_new (chain, self->fates, SP_FATE_TRANSIENT) : NULL;
  double cost = sp_elimination_get_cost (recurrent)
                + (transient != NULL ? sp_elimination_get_cost (transient) : 0);
  double sweeps =
      fmin (cost, MOST_WORK) / (SP_MIXING_PASSES * (double) chain->first[chain->n_states]);

  if (sweeps > FIRST_SWEEPS && iterate (self, sweeps))
    return TRUE;
  if (cost > MOST_WORK)
    return sp_fail (error, _ ("this chain mixes too slowly, and its states are too widely "
                              "connected, to be solved exactly in reasonable time"));

  solve_recurrent (self, recurrent);
  if (transient != NULL)
    solve_transient (self, transient);
  return TRUE;
}

gboolean
sp_poisson_solve (const SpChain *chain, const SpFate *fates, double *stationary, double *gain,
                  double *values, GError **error)
{
  Problem self = { chain, fates, stationary, 0, values };
  double mean;

  if (!iterate (&self, FIRST_SWEEPS) && !solve_the_cheaper_way (&self, error))
    return FALSE;

  *gain = self.gain;
  mean = sp_dot (chain->n_states, stationary, values);
  for (guint s = 0; s < chain->n_states; s++)
    values[s] = fates[s] != SP_FATE_OTHER ? values[s] - mean : NAN;
  return TRUE;
}
