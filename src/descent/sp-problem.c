#include "descent/sp-problem.h"

#include <math.h>
#include <string.h>

#include "core/sp-linear-algebra.h"
#include "core/sp-number.h"
#include "descent/sp-quadratic.h"

static constexpr int WAYPOINTS = 16;

/* By Gershgorin's bound on the Hessian. */
static double
estimate_curvature (const SpProblem *self)
{
  gsize n = self->model.dimension;
  SpGoal goal = sp_goal_make (self->objective, NULL, 0);
  g_autofree double *hessian = g_new0 (double, n *n);
  g_autofree double *x = g_new0 (double, n);
  double most = 0;

  for (guint k = 0; k <= WAYPOINTS; k++)
    {
      for (gsize i = 0; i < n; i++)
        x[i] = self->start[i] + (self->objective->landmark[i] - self->start[i]) * k / WAYPOINTS;
      self->objective->type->fill_hessian (&goal, x, hessian);
      for (gsize i = 0; i < n; i++)
        {
          double total = sp_measure (n, hessian + i * n, 1);

          most = total <= SP_MAX_MAGNITUDE ? fmax (most, total) : most;
        }
    }
  return most >= 1 / SP_MAX_MAGNITUDE ? most : 1;
}

/* The steady mean squared error at α = 1/L, for a unit of variance. */
static double
get_floor_per_variance (const SpProblem *self)
{
  const SpQuadratic *quadratic = sp_quadratic_from (self->objective);
  double total = 0;

  for (guint i = 0; i < self->model.dimension; i++)
    {
      double eigenvalue = quadratic != NULL ? quadratic->eigenvalues[i] : self->curvature / 50;

      total += eigenvalue > 0 ? 1 / (eigenvalue * (2 * self->curvature - eigenvalue)) : 0;
    }
  return total;
}

static double
compute_origin_gradient_norm (const SpObjective *objective)
{
  const SpQuadratic *quadratic = sp_quadratic_from (objective);
  guint n = objective->dimension;
  g_autofree double *origin = g_new0 (double, 2 * (gsize) n);
  SpGoal goal = sp_goal_make (objective, NULL, 0);

  if (quadratic != NULL)
    return sp_norm (n, quadratic->vector);
  sp_goal_evaluate (&goal, origin, origin + n);
  return sp_norm (n, origin + n);
}

/* Takes @bias, a reference-counted box. */
static void
set_bias (SpProblem *self, double *bias)
{
  guint n = self->model.dimension;
  g_autofree double *product = g_new0 (double, n);

  self->bias = bias;
  self->bias_norm = sp_norm (n * n, bias);
  sp_multiply (n, bias, self->objective->landmark, product);
  self->landmark_bias_norm = sp_norm (n, product);
}

static SpProblem *
make (const SpObjective *objective, const double *start)
{
  SpProblem *self = g_atomic_rc_box_new0 (SpProblem);
  guint n = objective->dimension;
  double floor_per_variance;
  double reach;

  self->model =
      (SpModel){ &sp_descent_kind, n,
                 sizeof (double) * n
                     * (8 + objective->n_rows + (objective->is_diagonal ? 0 : 2 * (gsize) n)) };
  self->objective = sp_objective_ref (objective);
  self->start = start != NULL ? g_memdup2 (start, n * sizeof (double)) : g_new0 (double, n);
  self->curvature = isnan (objective->lipschitz) ? estimate_curvature (self) : objective->lipschitz;
  self->origin_gradient_norm = compute_origin_gradient_norm (objective);

  reach = fmax (sp_norm (n, objective->landmark), sp_norm (n, self->start));
  reach = reach > 0 ? reach : 1;
  floor_per_variance = get_floor_per_variance (self);
  self->model.radius_scale = 1.25 * reach;
  self->model.noise_scale = floor_per_variance > 0 ? reach * reach / (4 * floor_per_variance) : 1;
  return self;
}

SpModel *
sp_problem_new (const SpObjective *objective, const double *start, const double *bias)
{
  SpProblem *self = make (objective, start);

  if (bias != NULL)
    set_bias (self, g_atomic_rc_box_dup ((gsize) objective->dimension * objective->dimension
                                             * sizeof (double),
                                         (gpointer) bias));
  return &self->model;
}

SpModel *
sp_problem_vary (const SpProblem *self, const SpObjective *objective, const double *start)
{
  gboolean fits = objective == NULL || objective->dimension == self->model.dimension;
  SpProblem *other = make (objective != NULL ? objective : self->objective,
                           start != NULL || !fits ? start : self->start);

  if (fits && self->bias != NULL)
    set_bias (other, g_atomic_rc_box_acquire (self->bias));
  return &other->model;
}

void
sp_problem_clear (SpModel *model)
{
  SpProblem *self = (SpProblem *) model;

  sp_objective_unref (self->objective);
  g_free (self->start);
  g_clear_pointer (&self->bias, g_atomic_rc_box_release);
}
