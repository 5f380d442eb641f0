#include "mdp/sp-mdp.h"

#include <glib/gi18n.h>
#include <math.h>

#include "chain/sp-deviation.h"
#include "chain/sp-long-run.h"
#include "chain/sp-poisson.h"
#include "core/sp-error.h"
#include "core/sp-linear-algebra.h"
#include "core/sp-listing.h"
#include "mdp/sp-mdp-faults.h"
#include "mdp/sp-mdp-layout.h"
#include "mdp/sp-mdp-words.h"
#include "mdp/sp-td-theory.h"

static constexpr int MOST_CLASSES_NAMED = 5;

/* Far enough below overflow for the simulation to square. */
static constexpr double LARGEST_VALUE = 1e100;

static void
classify (SpMdp *self)
{
  guint n = self->model.dimension;
  g_autofree double *start = g_new0 (double, n);
  for (guint s = 0; s < n; s++)
    start[s] = sp_mdp_draft_get_start (self->draft, s);
  sp_sampler_init_from_law (&self->start_sampler, n, start);
  self->classes = sp_classes_new (self->chain, start);
}

/* Where every state pays the gain, rounding alone would give the values a shape, and the plots a
 * scale. */
static void
flatten_rounding (guint n, double *values, double gain)
{
  for (guint s = 0; s < n; s++)
    if (fabs (values[s]) > 4 * DBL_EPSILON * fabs (gain))
      return;
  for (guint s = 0; s < n; s++)
    values[s] = isnan (values[s]) ? NAN : 0;
}

static gboolean
locate_line (SpMdp *self, GError **error)
{
  guint n = self->model.dimension;
  const SpFate *fates = self->classes->fate;
  g_autofree double *values = g_new0 (double, n);

  self->stationary = g_new0 (double, n);
  if (!sp_poisson_solve (self->chain, fates, self->stationary, &self->gain, values, error))
    return FALSE;

  flatten_rounding (n, values, self->gain);
  sp_sampler_init_from_law (&self->stationary_sampler, n, self->stationary);
  self->recurrent = g_new0 (guint, n);
  for (guint s = 0; s < n; s++)
    {
      if (fates[s] != SP_FATE_OTHER && !(fabs (values[s]) <= LARGEST_VALUE))
        return sp_fail (error,
                        _ ("some part of this chain is left so rarely that its values exceed %g"),
                        LARGEST_VALUE);
      if (fates[s] == SP_FATE_RECURRENT)
        self->recurrent[self->n_recurrent++] = s;
    }

  /* A state in which every episode starts and ends is not absorbing. */
  self->is_absorbed =
      self->n_recurrent == 1 && self->model.dimension > 1
      && (sp_mdp_count_transient (self) > 0 || !sp_mdp_draft_is_episodic (self->draft));
  self->line = sp_fixed_points_new (1, self->gain, g_steal_pointer (&values), self->recurrent,
                                    self->n_recurrent);
  return TRUE;
}

static void
find_scales (SpMdp *self, const SpOutcomes *outcomes)
{
  const double *initial = self->draft->initial;
  const double *values = self->line->values;
  double reach = fmax (self->line->least_radius,
                       initial != NULL ? sp_norm (self->model.dimension, initial) : 0);
  double variance = 0; /* Of the TD error at the solution: the model's own noise. */

  for (guint k = 0; k < self->n_recurrent; k++)
    {
      guint s = self->recurrent[k];

      for (guint i = outcomes->first[s]; i < outcomes->first[s + 1]; i++)
        {
          const SpOutcome *outcome = &outcomes->outcomes[i];
          double delta = outcome->reward - self->gain + values[outcome->next] - values[s];

          variance += self->stationary[s] * outcome->probability * delta * delta;
        }
    }

  /* A deterministic model has no noise but rounding's, and a flat one no size. */
  if (variance <= 1e-20 * reach * reach)
    variance = reach > 0 ? reach * reach / self->n_recurrent : 1;
  self->model.noise_scale = 5 * variance;
  self->model.radius_scale = 3 * (reach > 0 ? reach : sqrt (variance));
}

static void
prepare_episodes (SpMdp *self)
{
  guint n = self->model.dimension;
  g_auto (SpOutcomes) outcomes = sp_mdp_draft_get_episodic_outcomes (self->draft);
  guint count = outcomes.first[n];

  sp_sampler_init (&self->episodic_sampler, &outcomes);

  outcomes.n_states++;
  outcomes.first = g_renew (guint, outcomes.first, n + 2);
  outcomes.first[n + 1] = count + 1;
  outcomes.outcomes = g_renew (SpOutcome, outcomes.outcomes, count + 1);
  outcomes.outcomes[count] = (SpOutcome){ n, 1, 0 };
  for (guint i = 0; i < count; i++)
    outcomes.outcomes[i].next = MIN (outcomes.outcomes[i].next, n);
  self->episodic_chain = sp_chain_new (&outcomes);
}

SpModel *
sp_mdp_new (const SpMdpDraft *draft, guint *culprit, GError **error)
{
  g_autoptr (SpModel) model = NULL;
  g_auto (SpOutcomes) outcomes = {};
  SpMdp *self;
  guint unwanted;

  if (!sp_mdp_faults_check (draft, culprit != NULL ? culprit : &unwanted, error))
    return NULL;

  self = g_atomic_rc_box_new0 (SpMdp);
  model = &self->model;
  *model = (SpModel){ &sp_mdp_kind, draft->states.count, 1, 1 };
  pthread_mutex_init (&self->lock, NULL);
  self->draft = sp_mdp_draft_ref (draft);
  self->grid = sp_mdp_grid_find (draft);
  self->layout = sp_mdp_layout_suits (draft) ? sp_mdp_layout_new (draft) : NULL;
  self->gain = NAN;

  outcomes = sp_mdp_draft_get_outcomes (draft);
  self->chain = sp_chain_new (&outcomes);
  sp_sampler_init (&self->sampler, &outcomes);
  classify (self);
  if (sp_mdp_draft_is_episodic (draft))
    prepare_episodes (self);

  if (self->classes->reached->len == 1)
    {
      if (!locate_line (self, error))
        return NULL;
      find_scales (self, &outcomes);
    }
  return g_steal_pointer (&model);
}

gboolean
sp_mdp_check_gain (const SpMdp *self, GError **error)
{
  const GArray *reached = self->classes->reached;
  g_autoptr (GString) names = NULL;

  if (reached->len == 1)
    return TRUE;

  names = g_string_new (NULL);
  for (guint i = 0; i < MIN (reached->len, MOST_CLASSES_NAMED); i++)
    {
      g_autofree char *name =
          sp_names_dup (&self->draft->states, g_array_index (reached, guint, i));

      sp_listing_add (names, "“%s”", name);
    }
  if (reached->len > MOST_CLASSES_NAMED)
    g_string_append (names, ", …");

  return sp_fail (error,
                  _ ("there is no single gain: the start leads to %u recurrent classes, those of "
                     "the states %s. Join them, or start inside one"),
                  reached->len, names->str);
}

static SpFixedPoints *
solve_discounted (const SpMdp *self, double discount)
{
  const SpChain *chain = self->episodic_chain != NULL ? self->episodic_chain : self->chain;
  double *values = g_new0 (double, chain->n_states);
  gboolean solved = sp_long_run_discount (chain, discount, values, NULL);

  /* The absorbing state's value is 0, so what it has is the rounding error that all states share.
   */
  for (guint s = 0; chain == self->episodic_chain && s < chain->n_states; s++)
    values[s] -= values[chain->n_states - 1];
  for (guint s = 0; !solved && s < self->model.dimension; s++)
    values[s] = NAN;
  return sp_fixed_points_new (discount, 0, values, self->recurrent, self->n_recurrent);
}

SpFixedPoints *
sp_mdp_dup_fixed_points (const SpMdp *mdp, double discount)
{
  SpMdp *self = (SpMdp *) mdp;
  SpFixedPoints *points;

  if (discount == 1)
    return sp_fixed_points_ref (self->line);

  pthread_mutex_lock (&self->lock);
  if (self->discounted == NULL || self->discounted->discount != discount)
    {
      g_clear_pointer (&self->discounted, sp_fixed_points_unref);
      self->discounted = solve_discounted (self, discount);
    }
  points = sp_fixed_points_ref (self->discounted);
  pthread_mutex_unlock (&self->lock);
  return points;
}

const double *
sp_mdp_get_deviation (const SpMdp *mdp)
{
  SpMdp *self = (SpMdp *) mdp;
  const double *deviation;

  pthread_mutex_lock (&self->lock);
  if (self->deviation == NULL)
    self->deviation = sp_deviation_new (self->chain, self->classes->fate, self->stationary);
  deviation = self->deviation;
  pthread_mutex_unlock (&self->lock);
  return deviation;
}

static void
clear_model (SpModel *model)
{
  SpMdp *self = (SpMdp *) model;

  sp_mdp_draft_unref (self->draft);
  sp_chain_free (self->chain);
  g_clear_pointer (&self->episodic_chain, sp_chain_free);
  sp_sampler_clear (&self->episodic_sampler);
  sp_classes_free (self->classes);
  sp_sampler_clear (&self->sampler);
  sp_sampler_clear (&self->start_sampler);
  sp_sampler_clear (&self->stationary_sampler);
  g_free (self->deviation);
  g_free (self->grid);
  g_free (self->layout);
  g_free (self->stationary);
  g_free (self->recurrent);
  g_clear_pointer (&self->line, sp_fixed_points_unref);
  g_clear_pointer (&self->discounted, sp_fixed_points_unref);
  pthread_mutex_destroy (&self->lock);
}

static const char *const metrics[SP_MDP_N_METRICS] = { "residual", "distance",   "offset",
                                                       "gain",     "gain_error", "projections" };

static const char *const theory[] = { "tau" };

const SpKind sp_mdp_kind = {
  .name = "mdp",
  .metrics = metrics,
  .n_metrics = SP_MDP_N_METRICS,
  .projections_metric = SP_MDP_PROJECTIONS,
  .error_metric = SP_MDP_DISTANCE,
  .signed_metrics = 1U << SP_MDP_OFFSET | 1U << SP_MDP_GAIN,
  .theory = theory,
  .n_theory = G_N_ELEMENTS (theory),
  .clear_model = clear_model,
  .describe_coverage = sp_mdp_describe_coverage,
  .make_plan = sp_td_make_plan,
  .state_theorem = sp_td_state_theorem,
  .spell_update = sp_td_spell_update,
  .prepare_plan = sp_td_prepare_plan,
  .clear_plan = sp_td_clear_plan,
  .start = sp_td_start,
  .advance = sp_td_advance,
  .measure = sp_td_measure,
  .read_iterate = sp_td_read_iterate,
  .start_theory = sp_km_theory_start,
  .advance_theory = sp_km_theory_advance,
};
