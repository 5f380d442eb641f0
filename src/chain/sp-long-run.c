/* Each problem here is recast as one with a single recurrent class, which sp_poisson_solve() takes.
 */
#include "chain/sp-long-run.h"

#include <string.h>

#include "chain/sp-poisson.h"

/* Transient states also drain away at this rate. Where it would take them longer to leave, their
 * biases are then vast but finite, and of the right sign. */
static constexpr double LEAK = 1e-60;

/* The chain's states, sorted by recurrent class with the transient ones first. */
typedef struct
{
  const SpChain *chain;
  const guint *class_of;
  guint *first; /* By class, into `states`. */
  guint *states;
  guint *index; /* By state: its place within its class. */
} Parts;

static Parts
sort_states (const SpChain *chain, const SpClasses *classes)
{
  Parts self = { chain, classes->class_of, g_new0 (guint, classes->n_recurrent + 2),
                 g_new0 (guint, chain->n_states), g_new0 (guint, chain->n_states) };

  for (guint s = 0; s < chain->n_states; s++)
    self.index[s] = self.first[self.class_of[s] + 1]++;
  for (guint c = 0; c <= classes->n_recurrent; c++)
    self.first[c + 1] += self.first[c];
  for (guint s = 0; s < chain->n_states; s++)
    self.states[self.first[self.class_of[s]] + self.index[s]] = s;
  return self;
}

static void
parts_clear (Parts *self)
{
  g_free (self->first);
  g_free (self->states);
  g_free (self->index);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Parts, parts_clear)

/* One class as a chain of its own, with no rewards. The transient states get one more, which
 * absorbs whatever leaves them. */
static SpChain *
extract (const Parts *self, guint c, double leak)
{
  const SpChain *chain = self->chain;
  const guint *states = self->states + self->first[c];
  guint size = self->first[c + 1] - self->first[c];
  g_auto (SpOutcomes) part = { size + (c == 0), g_new0 (guint, size + 2), NULL };

  for (guint k = 0; k < size; k++)
    part.first[k + 1] =
        part.first[k] + chain->first[states[k] + 1] - chain->first[states[k]] + (leak > 0);
  part.first[size + 1] = part.first[size] + 1;
  part.outcomes = g_new (SpOutcome, part.first[size + 1]);
  part.outcomes[part.first[size]] = (SpOutcome){ size, 1, 0 };

  for (guint k = 0, at = 0; k < size; k++)
    {
      for (int i = chain->first[states[k]]; i < chain->first[states[k] + 1]; i++)
        {
          guint next = chain->next[i];

          part.outcomes[at++] = (SpOutcome){ self->class_of[next] == c ? self->index[next] : size,
                                             chain->probability[i], 0 };
        }
      if (leak > 0)
        part.outcomes[at++] = (SpOutcome){ size, leak, 0 };
    }
  return sp_chain_new (&part);
}

/* Replaces the rewards in `vector` by the values, on the states of class `c`. */
static gboolean
solve_part (const Parts *self, guint c, double leak, double *vector, double *gain, guint *hub,
            GError **error)
{
  const guint *states = self->states + self->first[c];
  guint size = self->first[c + 1] - self->first[c];
  g_autoptr (SpChain) part = extract (self, c, leak);
  g_autofree SpFate *fates = g_new0 (SpFate, size + 1);
  g_autofree double *stationary = g_new0 (double, size + 1);
  g_autofree double *values = g_new0 (double, size + 1);
  guint commonest = 0;

  fates[size] = SP_FATE_RECURRENT;
  for (guint k = 0; k < size; k++)
    {
      fates[k] = c == 0 ? SP_FATE_TRANSIENT : SP_FATE_RECURRENT;
      part->reward[k] = vector[states[k]];
    }
  if (!sp_poisson_solve (part, fates, stationary, gain, values, error))
    return FALSE;

  for (guint k = 0; k < size; k++)
    {
      vector[states[k]] = values[k];
      commonest = stationary[k] > stationary[commonest] ? k : commonest;
    }
  *hub = states[commonest];
  return TRUE;
}

/* Solves x = b + Px on the transient states. `vector` holds b there, and x elsewhere. */
static gboolean
solve_transient (const Parts *self, double leak, double *vector, GError **error)
{
  const SpChain *chain = self->chain;
  double no_gain;
  guint no_hub;

  for (guint k = 0; k < self->first[1]; k++)
    for (int i = chain->first[self->states[k]]; i < chain->first[self->states[k] + 1]; i++)
      if (self->class_of[chain->next[i]] != 0)
        vector[self->states[k]] += chain->probability[i] * vector[chain->next[i]];
  return self->first[1] == 0 || solve_part (self, 0, leak, vector, &no_gain, &no_hub, error);
}

static gboolean
spread_gains (const Parts *self, double *gain, GError **error)
{
  const guint *states = self->states;
  guint n_transient = self->first[1];
  gboolean alike = TRUE;

  for (guint k = n_transient; k < self->chain->n_states; k++)
    alike = alike && gain[states[k]] == gain[states[n_transient]];
  for (guint k = 0; k < n_transient; k++)
    gain[states[k]] = alike ? gain[states[n_transient]] : 0;
  return alike || solve_transient (self, 0, gain, error);
}

gboolean
sp_long_run_solve (const SpChain *chain, double *gain, double *bias, gboolean *is_hub,
                   GError **error)
{
  g_autofree double *no_start = g_new0 (double, chain->n_states);
  g_autoptr (SpClasses) classes = sp_classes_new (chain, no_start);
  g_auto (Parts) parts = sort_states (chain, classes);

  memcpy (bias, chain->reward, chain->n_states * sizeof *bias);
  memset (is_hub, 0, chain->n_states * sizeof *is_hub);
  for (guint c = 1; c <= classes->n_recurrent; c++)
    {
      double class_gain;
      guint hub;

      if (!solve_part (&parts, c, 0, bias, &class_gain, &hub, error))
        return FALSE;
      is_hub[hub] = TRUE;
      for (guint k = parts.first[c]; k < parts.first[c + 1]; k++)
        gain[parts.states[k]] = class_gain;
    }

  if (!spread_gains (&parts, gain, error))
    return FALSE;
  for (guint k = 0; k < parts.first[1]; k++)
    bias[parts.states[k]] -= gain[parts.states[k]];
  return solve_transient (&parts, LEAK, bias, error);
}

/* The chain that goes back to state 0 with probability 1 − γ at every step. */
static SpChain *
add_restarts (const SpChain *chain, double gamma)
{
  guint n = chain->n_states;
  g_auto (SpOutcomes) outcomes = { n, g_new0 (guint, n + 1),
                                   g_new (SpOutcome, chain->first[n] + n) };
  guint at = 0;

  for (guint s = 0; s < n; s++)
    {
      for (int i = chain->first[s]; i < chain->first[s + 1]; i++)
        if (gamma * chain->probability[i] > 0)
          outcomes.outcomes[at++] =
              (SpOutcome){ chain->next[i], gamma * chain->probability[i], chain->reward[s] };
      outcomes.outcomes[at++] = (SpOutcome){ 0, 1 - gamma, chain->reward[s] };
      outcomes.first[s + 1] = at;
    }
  return sp_chain_new (&outcomes);
}

/* With restarts, h = r − g + γPh + (1 − γ)h(0), and so v = h − h(0) + g/(1 − γ). That chain mixes
 * at least as fast as this one, however near to 1 γ is. */
gboolean
sp_long_run_discount (const SpChain *chain, double gamma, double *values, GError **error)
{
  g_autoptr (SpChain) restarting = add_restarts (chain, gamma);
  g_autofree double *gain = g_new0 (double, chain->n_states);
  g_autofree gboolean *is_hub = g_new0 (gboolean, chain->n_states);
  double shift;

  if (!sp_long_run_solve (restarting, gain, values, is_hub, error))
    return FALSE;
  shift = gain[0] / (1 - gamma) - values[0];
  for (guint s = 0; s < chain->n_states; s++)
    values[s] += shift;
  return TRUE;
}
