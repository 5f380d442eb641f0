#include "descent/sp-descent-plane.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-linear-algebra.h"
#include "core/sp-rows.h"

/* Takes `direction` as axis `found` if it is new, and returns the number of axes. */
static guint
offer (SpDescentPlan *plan, guint found, const double *direction)
{
  guint n = plan->problem->model.dimension;
  double mean = plan->goal.set->is_flat && n > 2 ? sp_sum (n, direction) / n : 0;
  g_autofree double *level = g_new0 (double, n);

  for (guint i = 0; i < n; i++)
    level[i] = fabs (direction[i] - mean) > 1e-12 * fabs (mean) ? direction[i] - mean : 0;
  return found + (found < 2 && sp_extend_basis (n, plan->axes[0], found, level));
}

/* The plane through x* and the start; where those are in line with the origin, through the first
 * step. It holds x*, so the contour through x* touches a ball just as it does in space. On the
 * probability set it lies along that, and shows a triangle upright. */
static void
follow_path (SpDescentPlan *plan, const double *gradient)
{
  guint n = plan->problem->model.dimension;
  g_autofree double *direction = g_new0 (double, n);
  guint found = 0;

  if (plan->goal.set->is_flat && n == 3)
    found = offer (plan, offer (plan, 0, (double[]){ -1, 1, 0 }), (double[]){ 0, 0, 1 });
  found = offer (plan, offer (plan, found, plan->best), plan->start);
  for (guint i = 0; i < n; i++)
    direction[i] = -gradient[i];
  found = offer (plan, found, direction);

  for (guint unit = 0; found < 2; unit++)
    {
      for (guint i = 0; i < n; i++)
        direction[i] = i == unit;
      found = offer (plan, found, direction);
    }
}

/* The index of the eigenvalue that has `rank` others before it. Only a diagonal is unsorted. */
static guint
find_ranked (const SpQuadratic *q, guint rank)
{
  guint n = q->objective.dimension;

  for (guint i = 0; q->eigenvectors == NULL && i < n; i++)
    {
      guint before = 0;

      for (guint j = 0; j < n; j++)
        before += q->eigenvalues[j] < q->eigenvalues[i]
                  || (q->eigenvalues[j] == q->eigenvalues[i] && j < i);
      if (before == rank)
        return i;
    }
  return rank;
}

static void
follow_eigenvectors (SpDescentPlan *plan)
{
  const SpObjective *objective = plan->goal.objective;
  const SpQuadratic *quadratic = sp_quadratic_from (objective);
  gsize n = objective->dimension;
  g_autofree double *vectors = quadratic == NULL ? g_new0 (double, n *n) : NULL;

  if (quadratic == NULL)
    {
      g_autofree double *eigenvalues = g_new0 (double, n);

      objective->type->fill_hessian (&plan->goal, plan->best, vectors);
      for (gsize i = 0; i < n * n; i++)
        vectors[i] = isfinite (vectors[i]) ? vectors[i] : 0;
      sp_symmetric_eigen (n, vectors, eigenvalues, NULL);
    }

  for (guint axis = 0; axis < 2; axis++)
    if (quadratic != NULL && quadratic->eigenvectors == NULL)
      plan->axes[axis][find_ranked (quadratic, plan->plane_numbers[axis])] = 1;
    else
      memcpy (plan->axes[axis],
              (quadratic != NULL ? quadratic->eigenvectors : vectors)
                  + plan->plane_numbers[axis] * n,
              n * sizeof (double));
}

static void
follow_coordinates (SpDescentPlan *plan)
{
  gsize n = plan->problem->model.dimension;

  for (guint axis = 0; axis < 2; axis++)
    for (gsize i = 0; i < n; i++)
      plan->axes[axis][i] = plan->rotation != NULL
                                ? plan->rotation->eigenvectors[i * n + plan->plane_numbers[axis]]
                                : i == plan->plane_numbers[axis];
}

gboolean
sp_descent_plane_choose (SpDescentPlan *plan, const SpSettings *settings, GError **error)
{
  guint n = plan->problem->model.dimension;
  guint x = (guint) settings->value[SP_SETTING_PLANE_X];
  guint y = (guint) settings->value[SP_SETTING_PLANE_Y];

  plan->plane = (SpPlane) settings->value[SP_SETTING_PLANE];
  plan->plane_numbers[0] = x - 1;
  plan->plane_numbers[1] = y - 1;
  return n == 1 || plan->plane == SP_PLANE_PATH || (x <= n && y <= n && x != y)
         || sp_fail (
             error,
             _ ("plane-x is %u and plane-y is %u, but they must be different numbers from 1 to %u"),
             x, y, n);
}

void
sp_descent_plane_find_axes (SpDescentPlan *plan, const double *gradient)
{
  if (plan->problem->model.dimension == 1)
    plan->axes[0][0] = 1;
  else if (plan->plane == SP_PLANE_PATH)
    follow_path (plan, gradient);
  else if (plan->plane == SP_PLANE_EIGENVECTORS)
    follow_eigenvectors (plan);
  else
    follow_coordinates (plan);
}

void
sp_descent_plane_place (const SpDescentPlan *plan, const double *point, double place[2])
{
  for (guint axis = 0; axis < 2; axis++)
    place[axis] = sp_dot (plan->problem->model.dimension, plan->axes[axis], point);
}

void
sp_descent_plane_find_extreme (const SpDescentPlan *plan, double angle, double place[2])
{
  gsize n = plan->problem->model.dimension;
  g_autofree double *direction = g_new0 (double, 2 * n);
  double across = cos (angle);
  double up = sin (angle);

  for (gsize i = 0; i < n; i++)
    direction[i] = across * plan->axes[0][i] + up * plan->axes[1][i];
  plan->goal.set->find_extreme (plan->goal.radius, n, direction, direction + n);
  sp_descent_plane_place (plan, direction + n, place);
}

/* On a quadratic, the height at an offset p from x* is slope·p + ½ pᵀ curvature p. */
struct SpSlice
{
  const SpDescentPlan *plan;
  double best[2];
  double slope[2];
  double curvature[2][2];
};

SpSlice *
sp_slice_new (const SpDescentPlan *plan)
{
  const SpQuadratic *quadratic = sp_quadratic_from (plan->goal.objective);
  g_autofree double *product = g_new0 (double, plan->problem->model.dimension);
  SpSlice *self = g_new0 (SpSlice, 1);

  self->plan = plan;
  sp_descent_plane_place (plan, plan->best, self->best);
  for (guint axis = 0; quadratic != NULL && axis < 2; axis++)
    {
      guint n = quadratic->objective.dimension;

      sp_quadratic_multiply (quadratic, plan->axes[axis], product);
      sp_descent_plane_place (plan, product, self->curvature[axis]);
      self->slope[axis] =
          sp_dot (n, product, plan->best) - sp_dot (n, plan->axes[axis], quadratic->vector);
    }
  return self;
}

static void
evaluate_heights (const SpSlice *self, guint count, const double *x, double y, double *heights)
{
  const SpDescentPlan *plan = self->plan;
  gsize n = plan->problem->model.dimension;
  SpLanes *points = sp_rows_alloca (2 * n);
  SpLanes values;

  for (guint first = 0; first < count; first += SP_LANES)
    {
      for (gsize i = 0; i < n; i++)
        SP_FOR_EACH_LANE (lane)
          points[i][lane] = plan->best[i]
                            + (x[MIN (first + lane, count - 1)] - self->best[0]) * plan->axes[0][i]
                            + (y - self->best[1]) * plan->axes[1][i];
      plan->goal.evaluate (&plan->goal, points, NULL, points + n, values);
      for (guint lane = 0; lane < MIN (SP_LANES, count - first); lane++)
        heights[first + lane] = values[lane] - plan->minimizers->minimum;
    }
}

void
sp_slice_get_heights (const SpSlice *self, guint count, const double *x, double y, double *heights)
{
  if (sp_quadratic_from (self->plan->goal.objective) == NULL)
    {
      evaluate_heights (self, count, x, y, heights);
      return;
    }

  for (guint i = 0; i < count; i++)
    {
      double p[] = { x[i] - self->best[0], y - self->best[1] };

      heights[i] = 0;
      for (guint a = 0; a < 2; a++)
        heights[i] +=
            p[a]
            * (self->slope[a] + (self->curvature[a][0] * p[0] + self->curvature[a][1] * p[1]) / 2);
    }
}
