#include "descent/sp-quadratic.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "core/sp-error.h"
#include "core/sp-linear-algebra.h"
#include "core/sp-number.h"
#include "descent/sp-descent.h"
#include "descent/sp-local-search.h"
#include "descent/sp-minimizers.h"
#include "descent/sp-quadratic-spectrum.h"
#include "descent/sp-trust-region.h"

/* The eigenvectors give a minimizer to about the condition number times rounding. Past this one it
 * is polished, unless that would be slow. */
static constexpr double POLISHED_CONDITION = 1e3;
static constexpr int MOST_POLISHED = 1000;

static gboolean
check_eigenvalues (const SpQuadratic *self, GError **error)
{
  for (guint i = 0; i < self->objective.dimension; i++)
    if (self->eigenvalues[i] != 0 && fabs (self->eigenvalues[i]) < 1 / SP_MAX_MAGNITUDE)
      return sp_fail (error, _ ("the eigenvalue %g must be zero, or of size at least %g"),
                      self->eigenvalues[i], 1 / SP_MAX_MAGNITUDE);
  return TRUE;
}

static void
find_extremes (SpQuadratic *self)
{
  SpObjective *objective = &self->objective;

  for (guint i = 0; i < objective->dimension; i++)
    {
      objective->mu = fmin (objective->mu, self->eigenvalues[i]);
      objective->lipschitz = fmax (objective->lipschitz, fabs (self->eigenvalues[i]));
    }

  self->mask = g_new0 (double, objective->dimension);
  objective->lowest = (SpSpan){ 0, self->eigenvectors, self->mask };
  for (guint i = 0; objective->mu <= 0 && i < objective->dimension; i++)
    if (self->eigenvalues[i] == objective->mu)
      {
        self->mask[i] = 1;
        objective->lowest.count++;
      }
}

/* A slope along the lowest directions decides which minimizer there is, or that there is none. It
 * is dropped if an error of rounding in A, applied to the rest of the minimizer, would explain it.
 */
static void
drop_rounded_slopes (SpQuadratic *self)
{
  double rounding = sp_quadratic_get_rounding (self);
  double rest = 0;

  for (guint i = 0; i < self->objective.dimension; i++)
    if (self->eigenvalues[i] > self->objective.mu)
      rest = hypot (rest, self->eigen_vector[i] / (self->eigenvalues[i] - self->objective.mu));

  for (guint i = 0; i < self->objective.dimension; i++)
    if (self->eigenvalues[i] == self->objective.mu
        && fabs (self->eigen_vector[i]) <= 4 * rounding * self->objective.lipschitz * rest)
      self->eigen_vector[i] = 0;
}

static double *
share (double *array)
{
  return array != NULL ? g_atomic_rc_box_acquire (array) : NULL;
}

static SpQuadratic *
allocate (guint n, const double *vector)
{
  SpQuadratic *self = sp_objective_new (&sp_quadratic_type, sizeof *self, n);

  self->vector = g_memdup2 (vector, n * sizeof (double));
  return self;
}

/* Works out all that follows from the eigenvectors and c. */
static void
derive (SpQuadratic *self)
{
  guint n = self->objective.dimension;
  g_autofree double *landmark = g_new0 (double, n);

  find_extremes (self);
  self->eigen_vector = g_new0 (double, n);
  sp_quadratic_to_eigen (self, self->vector, self->eigen_vector);
  sp_quadratic_compute_tangent_spectrum (self);
  if (self->objective.mu <= 0)
    drop_rounded_slopes (self);

  for (guint i = 0; i < n; i++)
    landmark[i] = self->eigenvalues[i] > 0 ? self->eigen_vector[i] / self->eigenvalues[i] : 0;
  sp_quadratic_from_eigen (self, landmark, self->objective.landmark);
  self->objective.is_diagonal = self->matrix == NULL;
  self->objective.cost = 0.08 * n * (self->matrix != NULL ? n : 1);
}

static SpObjective *
finish (SpQuadratic *self, double constant)
{
  self->constant = constant;
  derive (self);
  if (self->matrix != NULL && self->objective.dimension > SP_MAX_DENSE_DIMENSION)
    {
      self->upright = allocate (self->objective.dimension, self->eigen_vector);
      self->upright->eigenvalues = share (self->eigenvalues);
      self->upright->constant = constant;
      derive (self->upright);
    }
  return &self->objective;
}

SpObjective *
sp_quadratic_new (guint n, const double *matrix, const double *diagonal, const double *vector,
                  double constant, GError **error)
{
  SpQuadratic *self = allocate (n, vector);

  g_assert ((matrix == NULL) != (diagonal == NULL));
  if (matrix != NULL)
    self->matrix = g_atomic_rc_box_dup ((gsize) n * n * sizeof (double), (gpointer) matrix);
  else
    self->eigenvalues = g_atomic_rc_box_dup (n * sizeof (double), (gpointer) diagonal);

  if ((matrix == NULL || sp_quadratic_decompose (self, error)) && check_eigenvalues (self, error))
    return finish (self, constant);
  sp_objective_unref (&self->objective);
  return NULL;
}

SpObjective *
sp_quadratic_new_with_vector (const SpQuadratic *self, const double *vector)
{
  SpQuadratic *other = allocate (self->objective.dimension, vector);

  other->matrix = share (self->matrix);
  other->eigenvalues = share (self->eigenvalues);
  other->eigenvectors = share (self->eigenvectors);
  other->n_rounded_eigenvalues = self->n_rounded_eigenvalues;
  return finish (other, self->constant);
}

static void
clear (SpObjective *objective)
{
  SpQuadratic *self = (SpQuadratic *) objective;

  g_clear_pointer (&self->matrix, g_atomic_rc_box_release);
  g_clear_pointer (&self->eigenvalues, g_atomic_rc_box_release);
  g_clear_pointer (&self->eigenvectors, g_atomic_rc_box_release);
  g_free (self->vector);
  g_free (self->eigen_vector);
  g_free (self->mask);
  if (self->upright != NULL)
    sp_objective_unref (&self->upright->objective);
}

static SpEvaluator
get_evaluator (const SpObjective *self)
{
  return self->is_diagonal ? SP_KERNEL_PICK (sp_quadratic_evaluate_diagonal)
                           : SP_KERNEL_PICK (sp_quadratic_evaluate_dense);
}

/* In extended precision, so that Newton's steps refine a minimizer to the last digits. */
static double
evaluate (const SpGoal *goal, const double *x, double *gradient)
{
  const SpQuadratic *self = (const SpQuadratic *) goal->objective;
  gsize n = self->objective.dimension;
  long double value = self->constant;

  for (gsize i = 0; i < n; i++)
    {
      long double product = self->matrix == NULL ? (long double) self->eigenvalues[i] * x[i] : 0;

      for (gsize j = 0; self->matrix != NULL && j < n; j++)
        product += (long double) self->matrix[i * n + j] * x[j];
      gradient[i] = (double) (product - self->vector[i]);
      value += x[i] * (product / 2 - self->vector[i]);
    }
  return (double) value;
}

static void
fill_hessian (const SpGoal *goal, const double *x, double *hessian)
{
  const SpQuadratic *self = (const SpQuadratic *) goal->objective;
  gsize n = self->objective.dimension;

  memcpy (hessian, self->matrix != NULL ? self->matrix : self->eigenvalues,
          (self->matrix != NULL ? n * n : n) * sizeof (double));
}

static double
get_convexity_on_set (const SpGoal *goal)
{
  return goal->set->is_flat ? ((const SpQuadratic *) goal->objective)->tangent_mu : goal->mu;
}

static gboolean
check_bounded (const SpGoal *goal, GError **error)
{
  g_autofree double *point = g_new0 (double, goal->objective->dimension);
  SpTrustRegion solution;

  return sp_trust_region_solve (&solution, (const SpQuadratic *) goal->objective, INFINITY, point,
                                error);
}

static void
minimize_on_ball (const SpGoal *goal, SpMinimizers *minimizers)
{
  const SpQuadratic *self = (const SpQuadratic *) goal->objective;
  g_autofree double *point = g_new0 (double, self->objective.dimension);
  SpTrustRegion solution = {};

  sp_trust_region_solve (&solution, self, goal->radius, point, NULL);
  sp_quadratic_from_eigen (self, point, minimizers->points);
  minimizers->loose_min = solution.loose_min;
  minimizers->loose_max = solution.loose_max;
  if (self->matrix != NULL && self->objective.dimension <= MOST_POLISHED && goal->mu > 0
      && goal->lipschitz > POLISHED_CONDITION * goal->mu)
    sp_local_search (goal, minimizers->points, NULL);
}

static SpObjective *
make (const SpObjectiveParts *parts, GError **error)
{
  gboolean is_clear = (parts->fields[0] == NULL) != (parts->fields[1] == NULL)
                      || sp_fail (error, _ ("model must have either a matrix or eigenvalues"));

  return is_clear ? sp_quadratic_new (parts->dimension, parts->fields[0], parts->fields[1],
                                      parts->fields[2], 0, error)
                  : NULL;
}

static void
get_fields (const SpObjective *objective, gconstpointer *fields)
{
  const SpQuadratic *self = (const SpQuadratic *) objective;

  fields[0] = self->matrix;
  fields[1] = self->matrix == NULL ? self->eigenvalues : NULL;
  fields[2] = self->vector;
}

static char *
describe (const SpGoal *goal, double curvature)
{
  return g_strdup_printf (
      _ ("The quadratic ½xᵀAx − cᵀx in dimension %u, with curvature from μ = %.5g to L = %.5g."),
      goal->objective->dimension, goal->mu, goal->lipschitz);
}

const SpObjectiveType sp_quadratic_type = {
  .name = "quadratic",
  .fields = { { "matrix", SP_FIELD_SQUARE, .is_optional = TRUE },
              { "eigenvalues", SP_FIELD_VECTOR, .is_optional = TRUE },
              { "vector", SP_FIELD_VECTOR } },
  .make = make,
  .get_fields = get_fields,
  .describe = describe,
  .clear = clear,
  .get_evaluator = get_evaluator,
  .evaluate = evaluate,
  .get_convexity_on_set = get_convexity_on_set,
  .fill_hessian = fill_hessian,
  .check_bounded = check_bounded,
  .minimize_on_ball = minimize_on_ball,
};

void
sp_quadratic_multiply (const SpQuadratic *self, const double *x, double *product)
{
  if (self->matrix != NULL)
    sp_multiply (self->objective.dimension, self->matrix, x, product);
  for (guint i = 0; self->matrix == NULL && i < self->objective.dimension; i++)
    product[i] = self->eigenvalues[i] * x[i];
}

void
sp_quadratic_to_eigen (const SpQuadratic *self, const double *x, double *z)
{
  if (self->eigenvectors != NULL)
    sp_multiply (self->objective.dimension, self->eigenvectors, x, z);
  else
    memcpy (z, x, self->objective.dimension * sizeof (double));
}

void
sp_quadratic_from_eigen (const SpQuadratic *self, const double *z, double *x)
{
  if (self->eigenvectors != NULL)
    sp_multiply_transposed (self->objective.dimension, self->eigenvectors, z, x);
  else
    memcpy (x, z, self->objective.dimension * sizeof (double));
}
