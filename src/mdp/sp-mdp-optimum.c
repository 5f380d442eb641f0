/* Howard's policy iteration in its multichain form (Puterman, "Markov Decision Processes",
 * section 9.2): evaluate the policy exactly, and change it where that raises the gain, or else the
 * bias.
 *
 * Alone, that would carry news across a grid at one cell an evaluation. So each improvement is a
 * series of Gauss–Seidel sweeps that raise the estimates as they go. They only ever raise them, and
 * change an action only for a better one, which keeps the new policy an improvement. */
#include "mdp/sp-mdp-optimum.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "chain/sp-long-run.h"
#include "core/sp-error.h"
#include "core/sp-linear-algebra.h"

/* Differences below these shares of their terms are rounding. */
static constexpr double GAIN_TOLERANCE = 1e-11;
static constexpr double BIAS_TOLERANCE = 1e-12;

static constexpr int MOST_EVALUATIONS = 1000;
static constexpr int MOST_SWEEPS = 80;

/* The sweeps end once the policy has stood still for this many. */
static constexpr int QUIET_SWEEPS = 6;
static constexpr int SECOND_SORT = 8;

/* Beside the largest reward, this is what evaluating a policy may leave in a gain of zero. */
static constexpr double TRACE = 1e-30;

/* With ties that are only known to this share of the gain or the least reward, the gain would not
 * be exact. */
static constexpr double MOST_DOUBT = 1e-5;

/* Relative to the gain: a reward this close to it may differ from it by less than the tolerances.
 */
static constexpr double SHARED_DIGITS = 1e-4;

typedef struct
{
  guint n_states;
  guint n_actions;
  SpChain *choices;    /* A row for each state and action; it is empty if that is not available. */
  double shift;        /* Subtracted from every reward, and so from the gains. */
  double least_reward; /* In size, and not 0. */
  double most_reward;
  guint *actions;
  double *gain;
  double *gain_size; /* Of the terms that make up each gain. */
  double *bias;
  gboolean *is_hub;
  gboolean has_one_gain;
  guint *order;         /* Of the sweeps. */
  gboolean is_in_doubt; /* Rounding may have hidden too much in the last of them. */
} Search;

static void
search_clear (Search *self)
{
  sp_chain_free (self->choices);
  g_free (self->actions);
  g_free (self->gain);
  g_free (self->gain_size);
  g_free (self->bias);
  g_free (self->is_hub);
  g_free (self->order);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Search, search_clear)

/* Class by class, so that a huge penalty in one place hides nothing in another. */
static void
size_gains (Search *self, const SpChain *chain)
{
  g_autofree double *largest = g_new0 (double, self->n_states + 1);
  g_autoptr (SpClasses) classes = NULL;

  largest[0] = 1;
  classes = sp_classes_new (chain, largest);
  for (guint s = 0; s < self->n_states; s++)
    largest[classes->class_of[s]] = MAX (largest[classes->class_of[s]], fabs (chain->reward[s]));

  largest[0] = classes->n_recurrent == 1 ? largest[1] : 0;
  for (guint s = 0; s < self->n_states; s++)
    self->gain_size[s] =
        largest[classes->class_of[s]] + fabs (self->gain[s]) + TRACE * self->most_reward;
}

static gboolean
evaluate (Search *self, GError **error)
{
  const SpChain *choices = self->choices;
  g_autoptr (SpChain) chain = NULL;
  g_autofree guint *rows = g_new0 (guint, self->n_states);

  for (guint s = 0; s < self->n_states; s++)
    rows[s] = s * self->n_actions + self->actions[s];
  chain = sp_chain_new_from_rows (choices, rows, self->n_states);
  if (!sp_long_run_solve (chain, self->gain, self->bias, self->is_hub, error))
    return FALSE;

  size_gains (self, chain);
  self->has_one_gain = TRUE;
  for (guint s = 0; s < self->n_states; s++)
    self->has_one_gain &= self->gain[s] == self->gain[0];
  return isfinite (sp_sum (self->n_states, self->bias))
         || sp_fail (error,
                     _ ("some part of this chain is left so rarely that its values overflow"));
}

/* How much one step raises the gain on average. Differences are taken first, so that the rarest way
 * to a better class still counts. */
static double
gain_advantage (const Search *self, guint s, const SpChain *rows, gsize row)
{
  double total = 0;
  double size = 0;
  double most_rounding = 0;

  for (int i = rows->first[row]; i < rows->first[row + 1]; i++)
    {
      int next = rows->next[i];
      double rise = self->gain[next] - self->gain[s];
      double rounding =
          GAIN_TOLERANCE * (self->gain_size[s] + self->gain_size[next] + fabs (self->gain[s]));

      if (fabs (rise) > rounding)
        {
          total += rows->probability[i] * rise;
          size += rows->probability[i] * fabs (rise);
          most_rounding += rows->probability[i] * rounding;
        }
    }
  return fabs (total) > MIN (most_rounding, 1e-3 * size) ? total : 0;
}

static inline double
bias_advantage (const Search *self, guint s, const SpChain *rows, gsize row)
{
  double total = rows->reward[row] - self->gain[s];
  double own = self->bias[s];

  for (int i = rows->first[row]; i < rows->first[row + 1]; i++)
    total += rows->probability[i] * (self->bias[rows->next[i]] - own);
  return total;
}

/* What rounding may have added to that. */
static double
bias_rounding (const Search *self, guint s, const SpChain *rows, gsize row)
{
  double size = fabs (rows->reward[row]) + self->gain_size[s];

  for (int i = rows->first[row]; i < rows->first[row + 1]; i++)
    if (rows->next[i] != (int) s)
      size += rows->probability[i] * fmax (fabs (self->bias[rows->next[i]]), fabs (self->bias[s]));
  return BIAS_TOLERANCE / 2 * size;
}

/* The state's choices are the rows from `first` on. Returns whether its action changed. */
static gboolean
raise_gain (Search *self, guint s, const SpChain *rows, gsize first)
{
  guint before = self->actions[s];
  double best = fmax (0, gain_advantage (self, s, rows, first + before));

  for (guint a = 0; a < self->n_actions; a++)
    {
      double advantage = gain_advantage (self, s, rows, first + a);

      if (advantage > best)
        {
          best = advantage;
          self->actions[s] = a;
        }
    }
  self->gain[s] += best;
  return self->actions[s] != before;
}

/* The same, among the actions that keep the gain. A hub's bias stays, or else those of a class
 * whose gain is rising would grow for ever. */
static inline gboolean
raise_bias (Search *self, guint s, const SpChain *rows, gsize first)
{
  guint before = self->actions[s];
  double plain = BIAS_TOLERANCE * (self->most_reward + fabs (self->bias[s]));
  double own = bias_advantage (self, s, rows, first + before);
  double best = MAX (own, 0);

  for (guint a = 0; a < self->n_actions; a++)
    {
      gsize row = first + a;
      double margin = plain;
      double advantage;

      if (a == before || rows->first[row] == rows->first[row + 1]
          || (!self->has_one_gain && gain_advantage (self, s, rows, row) < 0))
        continue;
      advantage = bias_advantage (self, s, rows, row);
      if (fabs (advantage - best) <= plain)
        margin = bias_rounding (self, s, rows, row)
                 + bias_rounding (self, s, rows, first + self->actions[s]);
      if (advantage > best + margin)
        {
          best = advantage;
          self->actions[s] = a;
        }
      else if (advantage > best - margin)
        self->is_in_doubt |=
            margin > MOST_DOUBT * MAX (fabs (self->gain[s] + self->shift), self->least_reward);
    }
  if (!self->is_hub[s])
    self->bias[s] += best;
  return self->actions[s] != before;
}

static int
compare_descending (gconstpointer a, gconstpointer b, gpointer data)
{
  double first = ((const double *) data)[*(const guint *) a];
  double second = ((const double *) data)[*(const guint *) b];

  return (first < second) - (first > second);
}

/* Puts the best states first, since news comes from them. Returns the choices in that order too, so
 * that a sweep reads memory straight through. */
static SpChain *
sort_states (Search *self, double *merit)
{
  guint n_rows = self->n_states * self->n_actions;
  g_autofree guint *rows = g_new0 (guint, n_rows);

  g_qsort_with_data (self->order, (int) self->n_states, sizeof (guint), compare_descending, merit);
  for (guint row = 0; row < n_rows; row++)
    rows[row] = self->order[row / self->n_actions] * self->n_actions + row % self->n_actions;
  return sp_chain_new_from_rows (self->choices, rows, n_rows);
}

/* Returns whether the policy changed. */
static gboolean
improve (Search *self, gboolean for_gain, GCancellable *cancellable)
{
  g_autoptr (SpChain) rows = NULL;
  guint last_change = 0;

  self->is_in_doubt = FALSE;
  for (guint sweep = 1; sweep <= MOST_SWEEPS && !g_cancellable_is_cancelled (cancellable); sweep++)
    {
      if (sweep == 1 || sweep == SECOND_SORT)
        {
          g_clear_pointer (&rows, sp_chain_free);
          rows = sort_states (self, for_gain ? self->gain : self->bias);
        }
      for (gsize i = 0; i < self->n_states; i++)
        {
          /* Where the order is out of date, news may have to run against it. */
          gsize k = sweep % QUIET_SWEEPS == 0 ? self->n_states - 1 - i : i;

          if (for_gain ? raise_gain (self, self->order[k], rows, k * self->n_actions)
                       : raise_bias (self, self->order[k], rows, k * self->n_actions))
            last_change = sweep;
        }
      if (last_change == 0 || sweep >= last_change + QUIET_SWEEPS)
        break;
    }
  return last_change > 0;
}

/* Any policy would do to start from, but the model's own values give a good one. */
static void
choose_first_policy (Search *self, const SpMdp *mdp, GCancellable *cancellable)
{
  guint hub = 0;

  for (guint s = 0; s < self->n_states; s++)
    {
      const int *first = self->choices->first + (gsize) s * self->n_actions;

      while (first[self->actions[s]] == first[self->actions[s] + 1])
        self->actions[s]++;
    }
  if (mdp->line == NULL)
    return;

  for (guint s = 0; s < self->n_states; s++)
    {
      self->gain[s] = mdp->gain;
      self->gain_size[s] = self->most_reward;
      self->bias[s] = isnan (mdp->line->values[s]) ? 0 : mdp->line->values[s];
      hub = mdp->stationary[s] > mdp->stationary[hub] ? s : hub;
    }
  self->is_hub[hub] = self->has_one_gain = TRUE;
  improve (self, FALSE, cancellable);
}

static void
load_choices (Search *self, const SpMdpDraft *draft, double shift)
{
  g_auto (SpOutcomes) choices = sp_mdp_draft_get_choices (draft);

  for (guint i = 0; i < choices.first[choices.n_states]; i++)
    choices.outcomes[i].reward -= shift;
  g_clear_pointer (&self->choices, sp_chain_free);
  self->choices = sp_chain_new (&choices);
  self->shift = shift;
  self->least_reward = INFINITY;
  self->most_reward = 0;
  for (guint row = 0; row < choices.n_states; row++)
    if (self->choices->reward[row] != 0)
      {
        self->least_reward = fmin (self->least_reward, fabs (self->choices->reward[row]));
        self->most_reward = fmax (self->most_reward, fabs (self->choices->reward[row]));
      }
}

static Search
search_make (const SpMdp *mdp)
{
  guint n = mdp->model.dimension;
  Search self = { n,
                  mdp->draft->actions.count,
                  .actions = g_new0 (guint, n),
                  .gain = g_new0 (double, n),
                  .gain_size = g_new0 (double, n),
                  .bias = g_new0 (double, n),
                  .is_hub = g_new0 (gboolean, n),
                  .order = g_new0 (guint, n) };

  for (guint s = 0; s < n; s++)
    self.order[s] = s;
  load_choices (&self, mdp->draft, 0);
  return self;
}

static SpMdpOptimum *
conclude (const Search *self, const SpMdpDraft *draft)
{
  SpMdpOptimum *optimum = g_malloc0 (sizeof *optimum + self->n_states * sizeof (guint));

  memcpy (optimum->actions, self->actions, self->n_states * sizeof (guint));
  optimum->gain = self->has_one_gain || draft->start == NULL
                      ? self->gain[0]
                      : sp_dot (self->n_states, draft->start, self->gain)
                            / sp_sum (self->n_states, draft->start);
  optimum->gain += self->shift;
  return optimum;
}

static SpMdpOptimum *
iterate_policies (Search *self, const SpMdp *mdp, GCancellable *cancellable, GError **error)
{
  for (guint round = 0; round < MOST_EVALUATIONS; round++)
    {
      g_autofree SpMdpOptimum *optimum = NULL;
      gboolean improved;

      if (!evaluate (self, error))
        return NULL;
      optimum = conclude (self, mdp->draft);
      improved = (!self->has_one_gain && improve (self, TRUE, cancellable))
                 || improve (self, FALSE, cancellable);
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      if (!improved && !self->is_in_doubt)
        return g_steal_pointer (&optimum);
      if (!improved)
        break;
    }

  g_set_error_literal (error, SP_ERROR, SP_ERROR_INVALID,
                       _ ("the values differ so widely in size that double precision cannot tell "
                          "which action is best"));
  return NULL;
}

static gboolean
has_common_offset (const Search *self, double gain)
{
  for (guint s = 0; s < self->n_states; s++)
    if (fabs (self->choices->reward[s * self->n_actions + self->actions[s]] - gain)
        < SHARED_DIGITS * fabs (gain))
      return TRUE;
  return FALSE;
}

SpMdpOptimum *
sp_mdp_optimum_find (const SpMdp *mdp, GCancellable *cancellable, GError **error)
{
  g_auto (Search) self = search_make (mdp);
  g_autofree SpMdpOptimum *optimum = NULL;

  if (self.n_actions > 1)
    choose_first_policy (&self, mdp, cancellable);
  optimum = iterate_policies (&self, mdp, cancellable, error);

  /* The tolerances are relative, so an offset that the rewards share would hide their differences.
   */
  if (optimum != NULL && self.n_actions > 1 && has_common_offset (&self, optimum->gain))
    {
      load_choices (&self, mdp->draft, optimum->gain);
      g_clear_pointer (&optimum, g_free);
      optimum = iterate_policies (&self, mdp, cancellable, error);
    }

  /* If the model's own policy is optimal, the two gains differ only by rounding. */
  if (optimum != NULL)
    optimum->gain = fmax (optimum->gain, mdp->gain);
  return g_steal_pointer (&optimum);
}
