#include "operator/sp-km.h"

#include <glib/gi18n.h>

#include "core/sp-linear-algebra.h"
#include "core/sp-rows.h"
#include "core/sp-spelling.h"

static SpTheorem *
state_theorem (const SpModel *model, const SpSettings *settings)
{
  const SpOperator *self = sp_operator_from_model (model);
  SpKmFacts facts = {
    _ ("Theorems 2.6 and 3.1 of Blaser and Zhang"),
    "2.1",
    self->classes,
    self->n_transient,
    sp_operator_get_lipschitz (self, (SpSampling) settings->value[SP_SETTING_SAMPLING],
                               settings->value[SP_SETTING_ETA]),
    self->has_fixed_points ? sp_norm (model->dimension, self->anchor) : INFINITY,
  };

  return sp_km_state_theorem (&facts, settings);
}

static char *
spell_update (const SpPlan *plan)
{
  const SpOperatorPlan *self = sp_operator_plan_from (plan);
  gboolean is_drawn = self->km.sampling != SP_SAMPLING_EXPECTED && self->model->parts.n_maps > 1;
  GString *text = g_string_new (isfinite (plan->radius) ? "<i>x</i> ← Π(<i>x</i> + <i>α</i> ["
                                                        : "<i>x</i> ← <i>x</i> + <i>α</i> [");

  sp_spell_pull (text, plan->eta);
  g_string_append_printf (text, plan->eta != 0 ? "(%s − <i>x</i>)" : "%s − <i>x</i>",
                          is_drawn ? "<i>H</i>(<i>x</i>, <i>Y</i>)" : "<i>h</i>(<i>x</i>)");
  g_string_append_printf (text, "%s]%s", plan->deviation.scale > 0 ? " + <i>ξ</i>" : "",
                          isfinite (plan->radius) ? ")" : "");
  if (is_drawn)
    g_string_append (text, self->km.sampling == SP_SAMPLING_IID
                               ? "\n<i>Y</i> ∼ <i>d</i>"
                               : "\n<i>Y</i> ∼ <i>P</i>(<i>Y</i>, ·)");
  sp_spell_terms (text, plan, "<i>k</i>", "‖<i>x</i>‖₂ ≤");
  return g_string_free (text, FALSE);
}

/* In the model's norm, to the nearer of two fixed points. In the Euclidean norm that is the nearest
 * of all. */
static double
get_first_distance (const SpOperator *model)
{
  guint n = model->model.dimension;
  g_autofree double *ways = g_new0 (double, 2 * (gsize) n);

  if (!model->has_fixed_points
      || !(model->lipschitz_under[SP_SAMPLING_EXPECTED] <= 1 + SP_LIPSCHITZ_SLACK))
    return NAN;
  sp_operator_find_nearest (model, model->parts.start, ways);
  for (guint i = 0; i < n; i++)
    {
      ways[i] -= model->parts.start[i];
      ways[n + i] = model->anchor[i] - model->parts.start[i];
    }
  return fmin (sp_measure (n, ways, model->parts.order),
               sp_measure (n, ways + n, model->parts.order));
}

static SpPlan *
make_plan (const SpModel *model, const SpSettings *settings, GError **error)
{
  g_autofree SpOperatorPlan *self = g_new0 (SpOperatorPlan, 1);
  SpKmPlan *km = &self->km;
  double n = model->dimension;

  if (!sp_km_check_settings (settings, &km->plan.step_size, error))
    return NULL;

  self->model = sp_operator_from_model (model);
  km->sampling = (SpSampling) settings->value[SP_SETTING_SAMPLING];
  km->in_theorem = sp_theorem_take_verdict (state_theorem (model, settings));
  km->dimension = model->dimension;
  km->order = self->model->parts.order;
  km->first_distance = get_first_distance (self->model);
  km->plan.group_size = sizeof (SpOperatorGroup) + model->dimension * sizeof (SpLanes);
  km->plan.step_cost =
      3 + 1.5 * n
      + (self->model->parts.n_maps > 1 && km->sampling != SP_SAMPLING_EXPECTED ? 0.3 : 0.08) * n
            * n;
  km->plan.measure_cost = 3 * n + 0.2 * n * n;
  sp_km_plan_prepare_theory (
      km, settings, &sp_operator_proof_rules,
      self->model->deviation == NULL && km->sampling == SP_SAMPLING_MARKOV
          ? _ ("The chain mixes too slowly for its Poisson equation to be solved.")
          : NULL,
      self->model->parts.n_maps * (30 + 0.3 * n * n));
  return (SpPlan *) g_steal_pointer (&self);
}

static void
start (const SpPlan *plan, SpGroup *base)
{
  const SpOperatorPlan *self = sp_operator_plan_from (plan);
  SpOperatorGroup *group = (SpOperatorGroup *) base;
  const double *first = self->model->parts.start;
  double norm = sp_norm (self->km.dimension, first);
  SpStream stream = sp_stream_make (plan->seed, base->noise.first_run, SP_PURPOSE_START);
  SpLaneBits words;
  double no_reward;

  group->draws = sp_stream_make (plan->seed, base->noise.first_run, SP_PURPOSE_TRANSITION);
  for (guint i = 0; i < self->km.dimension; i++)
    sp_rows_fill (1, group->rows + i,
                  (double[]){ norm > plan->radius ? plan->radius / norm * first[i] : first[i] });

  SP_KERNEL_PICK (sp_stream_bits) (&stream, 0, 1, &words);
  for (guint lane = 0; self->km.sampling == SP_SAMPLING_IID && lane < SP_LANES; lane++)
    group->map[lane] =
        sp_sampler_draw (&self->model->samplers[SP_SAMPLING_IID], 0, words[lane], &no_reward);
}

static void
advance (const SpPlan *plan, SpGroup *group, const SpSteps *steps)
{
  SP_KERNEL_PICK (sp_km_advance) (sp_operator_plan_from (plan), (SpOperatorGroup *) group, steps);
}

static void
measure (const SpPlan *plan, const SpGroup *group, guint64 step, SpLanes *channels)
{
  SP_KERNEL_PICK (sp_km_measure)
  (sp_operator_plan_from (plan), (const SpOperatorGroup *) group, channels);
}

static void
read_iterate (const SpPlan *plan, const SpGroup *group, guint64 step, guint lane, double *iterate)
{
  sp_rows_read_lane (sp_operator_plan_from (plan)->km.dimension,
                     ((const SpOperatorGroup *) group)->rows, lane, iterate);
}

static const char *const metrics[SP_OPERATOR_N_METRICS] = { "residual", "distance", "projections" };
static const char *const theory[] = { "tau" };

const SpKind sp_operator_kind = {
  .name = "operator",
  .metrics = metrics,
  .n_metrics = SP_OPERATOR_N_METRICS,
  .projections_metric = SP_OPERATOR_PROJECTIONS,
  .error_metric = SP_OPERATOR_DISTANCE,
  .theory = theory,
  .n_theory = G_N_ELEMENTS (theory),
  .clear_model = sp_operator_clear,
  .make_plan = make_plan,
  .state_theorem = state_theorem,
  .spell_update = spell_update,
  .start = start,
  .advance = advance,
  .measure = measure,
  .read_iterate = read_iterate,
  .start_theory = sp_km_theory_start,
  .advance_theory = sp_km_theory_advance,
};
