#include "mdp/sp-td.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-linear-algebra.h"
#include "core/sp-step-size.h"
#include "mdp/sp-td-theory.h"

double
sp_td_get_discount (const SpSettings *settings)
{
  return settings->value[SP_SETTING_ALGORITHM] == SP_ALGORITHM_DISCOUNTED
             ? settings->value[SP_SETTING_GAMMA]
             : 1;
}

static gboolean
check_sampling (const double *value, GError **error)
{
  if (value[SP_SETTING_SAMPLING] != SP_SAMPLING_MARKOV
      && value[SP_SETTING_ALGORITHM] != SP_ALGORITHM_TD)
    return sp_fail (error, _ ("only average-reward TD has another sampling than “markov”"));
  if (value[SP_SETTING_SAMPLING] == SP_SAMPLING_EXPECTED
      && value[SP_SETTING_CLOCK] == SP_CLOCK_VISITS)
    return sp_fail (error, _ ("the expected update visits no state, so it needs the global clock"));
  return TRUE;
}

static const char *
find_obstacle_to_proof (const SpTdPlan *self)
{
  if (self->algorithm != SP_ALGORITHM_TD || self->by_visits)
    return _ ("The proof is for average-reward TD on the global clock.");
  if (self->mdp->model.dimension > SP_MAX_PROOF_STATES)
    return _ ("The proof’s terms are worked out for up to 1500 states.");
  return NULL;
}

static void
find_costs (SpTdPlan *self)
{
  const SpMdp *mdp = self->mdp;
  SpPlan *plan = &self->km.plan;
  gsize n = mdp->model.dimension;
  gboolean is_expected = self->km.sampling == SP_SAMPLING_EXPECTED;

  plan->group_size = sizeof (SpTdGroup)
                     + sizeof (SpLanes)
                           * (is_expected       ? 2 * n + (n + 1) / 2
                              : self->by_visits ? 2 * n + self->is_episodic
                                                : n + self->is_episodic);
  plan->measure_cost = 2.0 * mdp->n_recurrent + 0.4 * mdp->chain->first[n];
  plan->step_cost = is_expected ? 3 + 2.0 * (double) n + 0.4 * mdp->chain->first[n]
                    : n > 1000  ? 6
                                : 3;
  if (self->discount < 1)
    plan->radius_scale = mdp->model.radius_scale
                         + 1.5 * sqrt (mdp->n_recurrent) * fabs (mdp->gain) / (1 - self->discount);
}

SpPlan *
sp_td_make_plan (const SpModel *model, const SpSettings *settings, GError **error)
{
  const SpMdp *mdp = sp_mdp_from_model (model);
  gboolean by_visits = settings->value[SP_SETTING_CLOCK] == SP_CLOCK_VISITS;
  g_autofree SpTdPlan *self = g_malloc0 (sizeof *self + (by_visits ? sizeof (SpPowerTable) : 0));

  if (!sp_mdp_check_gain (mdp, error)
      || !sp_km_check_settings (settings, &self->km.plan.step_size, error)
      || !check_sampling (settings->value, error))
    return NULL;

  self->mdp = mdp;
  self->algorithm = (SpAlgorithm) settings->value[SP_SETTING_ALGORITHM];
  self->discount = sp_td_get_discount (settings);
  self->is_episodic = self->discount < 1 && mdp->episodic_chain != NULL;
  self->chain = self->is_episodic ? mdp->episodic_chain : mdp->chain;
  self->gain_rate = sp_settings_in_effect (settings, SP_SETTING_GAIN_RATE);
  self->by_visits = by_visits;
  if (by_visits)
    SP_KERNEL_PICK (sp_power_table_fill) (self->step_sizes, &self->km.plan.step_size);

  self->km.sampling = (SpSampling) settings->value[SP_SETTING_SAMPLING];
  self->km.in_theorem = sp_theorem_take_verdict (sp_td_state_theorem (model, settings));
  self->km.dimension = model->dimension;
  self->km.order = INFINITY;
  find_costs (self);
  sp_km_plan_prepare_theory (&self->km, settings, &sp_td_proof_rules, find_obstacle_to_proof (self),
                             2.0 * model->dimension + mdp->chain->first[model->dimension]);
  return (SpPlan *) g_steal_pointer (&self);
}

static void
prepare_proof (SpTdPlan *self)
{
  const SpMdp *mdp = self->mdp;
  double least = INFINITY;
  double most = -INFINITY;

  for (guint i = 0; i < mdp->n_recurrent; i++)
    {
      double error = sp_mdp_draft_get_initial (mdp->draft, mdp->recurrent[i])
                     - mdp->line->values[mdp->recurrent[i]];

      least = MIN (least, error);
      most = MAX (most, error);
    }
  self->km.first_distance = (most - least) / 2;
  if (self->km.sampling != SP_SAMPLING_MARKOV)
    return;

  self->deviation = sp_mdp_get_deviation (mdp);
  if (self->deviation == NULL)
    {
      self->km.rules = NULL;
      self->km.why_no_proof =
          _ ("The chain mixes too slowly for its Poisson equation to be solved.");
    }
}

void
sp_td_prepare_plan (SpPlan *plan)
{
  SpTdPlan *self = (SpTdPlan *) plan;

  self->target = sp_mdp_dup_fixed_points (self->mdp, self->discount);
  if (self->km.rules != NULL)
    prepare_proof (self);
}

void
sp_td_clear_plan (SpPlan *plan)
{
  sp_fixed_points_unref (((SpTdPlan *) plan)->target);
}

void
sp_td_start (const SpPlan *plan, SpGroup *group)
{
  const SpMdp *mdp = ((const SpTdPlan *) plan)->mdp;
  const double *initial = mdp->draft->initial;
  SpTdGroup *self = (SpTdGroup *) group;
  SpStream start = sp_stream_make (plan->seed, group->noise.first_run, SP_PURPOSE_START);
  double norm = initial != NULL ? sp_norm (mdp->model.dimension, initial) : 0;
  double factor = norm > plan->radius ? plan->radius / norm : 1;
  SpLaneBits words;
  double no_reward;

  self->transitions = sp_stream_make (plan->seed, group->noise.first_run, SP_PURPOSE_TRANSITION);
  self->states = sp_stream_make (plan->seed, group->noise.first_run, SP_PURPOSE_STATE);
  SP_KERNEL_PICK (sp_stream_bits) (&start, 0, 1, &words);
  SP_FOR_EACH_LANE (lane)
    {
      self->state[lane] = sp_sampler_draw (&mdp->start_sampler, 0, words[lane], &no_reward);
      self->scale[lane] = 1;
      self->gain[lane] =
          ((const SpKmPlan *) plan)->sampling == SP_SAMPLING_EXPECTED ? mdp->gain : 0;
    }

  group->operands[SP_TD_NEXT_STATE] = self->state[0];

  for (guint s = 0; initial != NULL && s < mdp->model.dimension; s++)
    SP_FOR_EACH_LANE (lane)
      self->weights[s][lane] = factor * initial[s];
}

void
sp_td_advance (const SpPlan *plan, SpGroup *group, const SpSteps *steps)
{
  const SpTdPlan *self = (const SpTdPlan *) plan;

  (self->km.sampling == SP_SAMPLING_EXPECTED
       ? SP_KERNEL_PICK (sp_td_advance_expected)
       : SP_KERNEL_PICK (sp_td_advance)) (self, (SpTdGroup *) group, steps);
}

void
sp_td_measure (const SpPlan *plan, const SpGroup *group, guint64 step, SpLanes *channels)
{
  SP_KERNEL_PICK (sp_td_measure)
  ((const SpTdPlan *) plan, (const SpTdGroup *) group, channels);
}

void
sp_td_read_iterate (const SpPlan *plan, const SpGroup *group, guint64 step, guint lane,
                    double *iterate)
{
  const SpTdGroup *self = (const SpTdGroup *) group;

  for (guint s = 0; s < ((const SpTdPlan *) plan)->mdp->model.dimension; s++)
    iterate[s] = self->scale[lane] * self->weights[s][lane];
}
