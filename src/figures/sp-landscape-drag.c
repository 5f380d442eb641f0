/* What dragging the start, the free minimizer and the boundary does. */
#include <math.h>

#include "core/sp-number.h"
#include "descent/sp-descent-plane.h"
#include "figures/sp-landscape.h"

static constexpr int DIRECTIONS = 720;

/* The factor by which the set must grow for its shadow to reach a point. Sides through the origin
 * do not move. */
static double
get_gauge (const SpDescentPlan *plan, SpPoint point)
{
  guint count = plan->problem->model.dimension > 1 ? DIRECTIONS : 2;
  double gauge = 0;

  for (guint i = 0; i < count; i++)
    {
      double angle = 2 * G_PI * i / count;
      double place[2];
      double support;

      sp_descent_plane_find_extreme (plan, angle, place);
      support = place[0] * cos (angle) + place[1] * sin (angle);
      if (support > 0.2 * plan->goal.radius / sqrt (plan->problem->model.dimension))
        gauge = fmax (gauge,
                      (point.x * cos (angle) + (count > 2 ? point.y * sin (angle) : 0)) / support);
    }
  return gauge;
}

static double
drag_boundary (const SpDescentPlan *plan, SpPoint from, SpPoint to)
{
  double factor = get_gauge (plan, from) > 0.1 ? get_gauge (plan, to) / get_gauge (plan, from) : 1;

  return sp_number_round (
      CLAMP (plan->goal.radius * fmax (factor, 0.01), 1 / SP_MAX_MAGNITUDE, SP_MAX_MAGNITUDE), 3);
}

static void
add_within_limits (guint n, const double *base, double *change)
{
  for (guint i = 0; i < n; i++)
    change[i] = CLAMP (base[i] + change[i], -SP_MAX_MAGNITUDE, SP_MAX_MAGNITUDE);
}

SpModel *
sp_landscape_drag (const SpExperiment *experiment, guint handle, SpPoint from, SpPoint to,
                   SpSettings *given)
{
  const SpDescentPlan *plan = sp_descent_plan_from (experiment->plan);
  const SpQuadratic *quadratic = sp_quadratic_from (plan->problem->objective);
  guint n = experiment->model->dimension;
  g_autofree double *moved = g_new0 (double, n);
  g_autofree double *shift = g_new0 (double, n);
  g_autoptr (SpObjective) objective = NULL;

  if (handle == SP_HANDLE_BOUNDARY)
    {
      given->value[SP_SETTING_RADIUS] = drag_boundary (plan, from, to);
      return sp_model_ref (experiment->model);
    }

  for (guint i = 0; i < n; i++)
    moved[i] = (to.x - from.x) * plan->axes[0][i] + (to.y - from.y) * plan->axes[1][i];
  sp_descent_plan_to_model (plan, moved, shift);
  if (handle == SP_HANDLE_START)
    {
      sp_descent_plan_to_model (plan, plan->start, moved);
      add_within_limits (n, moved, shift);
      return sp_problem_vary (plan->problem, NULL, shift);
    }

  g_assert (quadratic != NULL);
  sp_quadratic_multiply (quadratic, shift, moved);
  add_within_limits (n, quadratic->vector, moved);
  objective = sp_quadratic_new_with_vector (quadratic, moved);
  return sp_problem_vary (plan->problem, objective, NULL);
}
