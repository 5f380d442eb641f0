#include "descent/sp-descent.h"

#include <glib/gi18n.h>

#include "core/sp-error.h"
#include "core/sp-linear-algebra.h"
#include "core/sp-number.h"
#include "core/sp-rows.h"
#include "core/sp-steering.h"
#include "core/sp-step-size.h"
#include "descent/sp-descent-moments.h"
#include "descent/sp-descent-plane.h"
#include "descent/sp-descent-theorem.h"
#include "descent/sp-descent-theory.h"
#include "descent/sp-descent-words.h"

/* A variance below this share of the mean squared error is what rounding left of their difference.
 */
static constexpr double LEAST_VARIANCE = 1e-13;

static void
fill_defaults (const SpModel *model, SpSettings *settings)
{
  const SpProblem *problem = sp_problem_from_model (model);
  double curvature;

  settings->traits = SP_TRAIT_SETS | (problem->objective->n_rows > 0 ? SP_TRAIT_DATA : 0)
                     | (problem->bias != NULL ? SP_TRAIT_BIAS : 0)
                     | (problem->origin_gradient_norm == 0 ? SP_TRAIT_STATIONARY_ORIGIN : 0);
  sp_settings_default_to (settings, SP_SETTING_RIDGE, sp_setting_info (SP_SETTING_RIDGE)->fallback);
  curvature = problem->curvature + sp_settings_in_effect (settings, SP_SETTING_RIDGE);

  sp_settings_default_to (settings, SP_SETTING_ALPHA, curvature > 0 ? 1 / curvature : 1);
  sp_settings_default_to (settings, SP_SETTING_B, 0);
  if (model->dimension <= 2)
    sp_settings_default_to (settings, SP_SETTING_PLANE, SP_PLANE_COORDINATES);
}

static gboolean
choose_method (SpDescentPlan *self, const SpSettings *settings, GError **error)
{
  guint kind = (guint) sp_settings_in_effect (settings, SP_SETTING_CORRECTION);

  if (settings->value[SP_SETTING_SAMPLING] != SP_SAMPLING_MARKOV)
    return sp_fail (error, _ ("a descent has no chain, so sampling must stay “markov”"));

  if (settings->value[SP_SETTING_METHOD] == SP_METHOD_HEAVY_BALL)
    kind = SP_CORRECTION_MOMENTUM;
  else if (kind == SP_CORRECTION_LINEAR && self->problem->bias != NULL)
    kind = SP_CORRECTION_BIAS_MATRIX;

  self->correction = SP_KERNEL_PICK (sp_corrections)[kind];
  self->guard = (SpGuard) sp_settings_in_effect (settings, SP_SETTING_GUARD);
  self->is_entropic = settings->value[SP_SETTING_GEOMETRY] == SP_GEOMETRY_ENTROPIC;
  self->beta = settings->value[SP_SETTING_BETA];
  self->rho = settings->value[SP_SETTING_RHO];
  self->learning_rate = settings->value[SP_SETTING_LEARNING_RATE];
  return kind != SP_CORRECTION_LINEAR || sp_quadratic_from (self->problem->objective) != NULL
         || sp_fail (error,
                     _ ("the linear correction needs a quadratic, or a bias matrix in the model"));
}

static void
choose_frame (SpDescentPlan *self, const SpSettings *settings)
{
  const SpQuadratic *quadratic = sp_quadratic_from (self->problem->objective);

  /* All phases share a frame, so a set that any of them has counts. */
  gboolean is_round = settings->value[SP_SETTING_CONSTRAINT] == SP_CONSTRAINT_BALL
                      || (isinf (settings->value[SP_SETTING_RADIUS])
                          && !sp_steering_touches (settings, SP_SETTING_RADIUS));

  self->goal = sp_goal_make (self->problem->objective, settings, 0);
  memcpy (self->start, self->problem->start, self->problem->model.dimension * sizeof (double));
  if (quadratic == NULL || quadratic->upright == NULL || !is_round
      || self->correction->get_mode == NULL)
    return;

  self->rotation = quadratic;
  self->goal = sp_goal_make (&quadratic->upright->objective, settings, 0);
  sp_quadratic_to_eigen (quadratic, self->problem->start, self->start);
}

static gboolean
place_start (SpDescentPlan *self, GError **error)
{
  guint n = self->problem->model.dimension;
  if (self->is_entropic && !self->goal.set->is_flat)
    return sp_fail (error, _ ("entropic geometry needs the probability set, with a radius"));

  sp_set_project (self->goal.set, self->goal.radius, n, self->start);
  for (guint i = 0; self->is_entropic && i < n; i++)
    if (self->start[i] <= 0)
      return sp_fail (error,
                      _ ("entropic geometry needs a start inside the set, but its coordinate %u is "
                         "0 once it is projected"),
                      i + 1);

  /* A drag would wait for a pass over the data or a large matrix, and those always have a gradient.
   */
  if (isnan (self->goal.lipschitz) && !sp_goal_is_defined_at (&self->goal, self->start))
    return sp_fail (error, _ ("the formula has no finite value and gradient at the start"));
  return TRUE;
}

static void
find_scales (SpDescentPlan *self, const SpSettings *settings)
{
  const SpProblem *problem = self->problem;
  const SpObjective *objective = self->goal.objective;
  const SpSet *set = SP_KERNEL_PICK (sp_sets)[(guint) settings->value[SP_SETTING_CONSTRAINT]];
  gsize n = objective->dimension;
  SpGoal original = sp_goal_make (problem->objective, settings, 0); /* Not rotated. */
  gsize rows = sp_descent_plan_find_memory (self)
               + (self->correction->count_rows != NULL ? self->correction->count_rows (n) : 0);
  double gradient_cost =
      self->goal.batch > 0 ? self->goal.batch * (6 + 0.5 * (double) n) : objective->cost;

  self->curvature =
      problem->curvature + self->goal.ridge > 0 ? problem->curvature + self->goal.ridge : 1;
  self->outer_radius = sp_goal_get_outer_radius (&self->goal);
  self->mu_on_set = sp_goal_get_convexity (&original);
  self->plan.radius_scale = 1.25
                            * fmax (sp_measure (n, problem->start, set->order),
                                    sp_measure (n, problem->objective->landmark, set->order));
  self->plan.group_size = sizeof (SpDescentGroup) + rows * sizeof (SpLanes);
  self->plan.n_averaged = SP_AVERAGED_ERROR + n;
  self->plan.theory_length = sp_descent_theory_get_length (self);
  self->plan.step_cost = 2 + (self->goal.set->order == 1 ? 2.5 : 1.5) * (double) n + gradient_cost
                         + 0.3 * (double) (rows - n)
                         + (self->correction->fill_matrix != NULL ? 0.08 * (double) (n * n) : 0);
  self->plan.measure_cost =
      5 * (double) n + 3 * objective->cost
      + 0.5 * (double) n * (objective->lowest.rows != NULL ? objective->lowest.count : 0);
}

static SpPlan *
make_plan (const SpModel *model, const SpSettings *settings, GError **error)
{
  gsize n = model->dimension;
  g_autofree SpDescentPlan *self = g_malloc0 (sizeof *self + 4 * n * sizeof (double));

  self->problem = sp_problem_from_model (model);
  self->start = self->storage;
  self->best = self->storage + n;
  self->axes[0] = self->storage + 2 * n;
  self->axes[1] = self->storage + 3 * n;
  if (!choose_method (self, settings, error))
    return NULL;

  choose_frame (self, settings);
  if (!sp_goal_check (&self->goal, error) || !place_start (self, error)
      || !sp_step_size_from_settings (settings, isnan (self->goal.mu) ? 0 : self->goal.mu,
                                      self->goal.lipschitz, &self->plan.step_size, error)
      || !sp_descent_plane_choose (self, settings, error))
    return NULL;

  find_scales (self, settings);
  for (SpDescentResult result = 0; result < SP_N_RESULTS; result++)
    self->holds[result] = sp_descent_result_holds (self->problem, settings, result);
  return (SpPlan *) g_steal_pointer (&self);
}

static void
prepare_plan (SpPlan *plan)
{
  SpDescentPlan *self = (SpDescentPlan *) plan;
  guint n = self->problem->model.dimension;
  g_autofree double *gradient = g_new0 (double, n);

  sp_goal_evaluate (&self->goal, self->start, gradient);
  self->reach = sp_norm (n, self->start) + sp_norm (n, gradient) / self->curvature;
  self->reach = self->reach > 0 ? self->reach : 1;
  self->minimizers = sp_minimizers_find (&self->goal, self->start);
  sp_minimizers_get_nearest (self->minimizers, self->start, self->best);
  self->minimizer_norm = sp_norm (n, self->best);
  sp_descent_plane_find_axes (self, gradient);
}

static void
inherit_plan (SpPlan *plan, const SpPlan *first)
{
  SpDescentPlan *self = (SpDescentPlan *) plan;
  const SpDescentPlan *origin = sp_descent_plan_from (first);
  gsize size = self->problem->model.dimension * sizeof (double);

  self->reach = origin->reach;
  memcpy (self->start, origin->start, size);
  memcpy (self->axes[0], origin->axes[0], 2 * size);
}

static void
clear_plan (SpPlan *plan)
{
  sp_minimizers_unref (((SpDescentPlan *) plan)->minimizers);
}

static void
start (const SpPlan *plan, SpGroup *base)
{
  const SpDescentPlan *self = sp_descent_plan_from (plan);
  SpDescentGroup *group = (SpDescentGroup *) base;
  gsize n = self->problem->model.dimension;

  group->batches = sp_stream_make (plan->seed, base->noise.first_run, SP_PURPOSE_BATCH);
  sp_rows_fill (n, group->rows, self->start);
  for (gsize i = 0; self->is_entropic && i < n; i++)
    sp_rows_fill (1, group->rows + n + i, (double[]){ log (self->start[i]) });
  if (self->correction->start != NULL)
    self->correction->start (self, group->rows, group->rows + sp_descent_plan_find_memory (self));
}

static void
advance (const SpPlan *plan, SpGroup *group, const SpSteps *steps)
{
  SP_KERNEL_PICK (sp_descent_advance)
  (sp_descent_plan_from (plan), (SpDescentGroup *) group, steps);
}

static void
measure (const SpPlan *plan, const SpGroup *group, guint64 step, SpLanes *channels)
{
  SP_KERNEL_PICK (sp_descent_measure)
  (sp_descent_plan_from (plan), (const SpDescentGroup *) group, step, channels);
}

static void
summarize (const SpPlan *plan, const double *means, double *summary)
{
  const double *error = means + SP_AVERAGED_ERROR;
  double total = means[SP_AVERAGED_SQ_ERROR];

  memcpy (summary, means, SP_AVERAGED_SQ_ERROR * sizeof (double));
  summary[SP_DESCENT_SQ_BIAS] =
      isnan (total) ? NAN : sp_dot (plan->n_averaged - SP_AVERAGED_ERROR, error, error);
  summary[SP_DESCENT_VARIANCE] = total - summary[SP_DESCENT_SQ_BIAS] < LEAST_VARIANCE * total
                                     ? 0
                                     : total - summary[SP_DESCENT_SQ_BIAS];
}

void
sp_descent_plan_to_model (const SpDescentPlan *self, const double *vector, double *result)
{
  if (self->rotation != NULL)
    sp_quadratic_from_eigen (self->rotation, vector, result);
  else
    memcpy (result, vector, self->problem->model.dimension * sizeof (double));
}

static void
read_iterate (const SpPlan *plan, const SpGroup *group, guint64 step, guint lane, double *iterate)
{
  const SpDescentPlan *self = sp_descent_plan_from (plan);
  double x[SP_MAX_DIMENSION];

  sp_rows_read_lane (self->problem->model.dimension, ((const SpDescentGroup *) group)->rows, lane,
                     x);
  sp_descent_plan_to_model (self, x, iterate);
}

static void
list_notes (const SpModel *model, GPtrArray *notes)
{
  char *note = sp_descent_describe_rounded_eigenvalues (sp_problem_from_model (model)->objective);

  if (note != NULL)
    g_ptr_array_add (notes, note);
}

static const char *const metrics[SP_DESCENT_N_METRICS] = { "sq_error", "gap", "residual",
                                                           "alignment", "projections" };
static const char *const theory[SP_DESCENT_N_CURVES] = {
  "sq_error_exact", "sq_error_bound", "sq_error_floor",    "sq_error_loose_bound", "sq_bias_exact",
  "gap_exact",      "gap_bound",      "sq_gradient_bound", "sq_error_limit"
};
static const char *const summary[SP_DESCENT_N_SUMMARY] = {
  "term_contraction", "term_bias",   "term_finite_step", "term_noise", "term_projection",
  "sq_error_change",  "sq_gradient", "sq_bias",          "variance"
};

const SpKind sp_descent_kind = {
  .name = "descent",
  .metrics = metrics,
  .n_metrics = SP_DESCENT_N_METRICS,
  .projections_metric = SP_DESCENT_PROJECTIONS,
  .signed_metrics = 1U << SP_DESCENT_ALIGNMENT,
  .error_metric = SP_DESCENT_SQ_ERROR,
  .theory = theory,
  .n_theory = SP_DESCENT_N_CURVES,
  .summary = summary,
  .n_summary = SP_DESCENT_N_SUMMARY,
  .clear_model = sp_problem_clear,
  .fill_defaults = fill_defaults,
  .make_plan = make_plan,
  .list_notes = list_notes,
  .state_theorem = sp_descent_state_theorem,
  .spell_update = sp_descent_spell_update,
  .prepare_plan = prepare_plan,
  .inherit_plan = inherit_plan,
  .clear_plan = clear_plan,
  .start = start,
  .advance = advance,
  .measure = measure,
  .read_iterate = read_iterate,
  .summarize = summarize,
  .start_theory = sp_descent_theory_start,
  .advance_theory = sp_descent_theory_advance,
  .steer_theory = sp_descent_theory_steer,
  .get_growth = sp_moments_get_growth,
};
