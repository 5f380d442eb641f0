#include "descent/sp-descent-generators.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-linear-algebra.h"
#include "core/sp-random.h"
#include "descent/sp-logistic.h"
#include "descent/sp-problem.h"
#include "descent/sp-quadratic.h"

static double *
draw_normals (guint64 *counter, gsize count)
{
  double *normals = g_new0 (double, count);

  for (gsize i = 0; i < count; i++)
    {
      double radius = sqrt (-2 * log (sp_random_uniform (counter)));

      normals[i] = radius * cos (2 * G_PI * sp_random_uniform (counter));
    }
  return normals;
}

static double *
draw_on_sphere (guint64 *counter, guint n, double radius)
{
  double *point = draw_normals (counter, n);
  double norm = sp_norm (n, point);

  for (guint i = 0; i < n; i++)
    point[i] *= radius / norm;
  return point;
}

/* After the flat ones, the eigenvalues rise from μ to κμ by equal factors, along random directions.
 * A free minimizer lies at 1 from the origin, and the start at 1.5. */
static gpointer
generate_quadratic (const double *values, GError **error)
{
  gsize n = (gsize) values[0];
  gsize flat = (gsize) values[3];
  guint64 counter = sp_random_mix ((guint64) values[4]);
  g_autofree double *best = draw_on_sphere (&counter, n, 1);
  g_autofree double *start = draw_on_sphere (&counter, n, 1.5);
  g_autofree double *roots = NULL;
  g_autofree double *matrix = NULL;
  g_autofree double *vector = g_new0 (double, n);
  g_autoptr (SpObjective) objective = NULL;

  if (flat >= n)
    {
      g_set_error (error, SP_ERROR, SP_ERROR_INVALID,
                   _ ("flat is %zu, but must be below the dimension, %zu"), flat, n);
      return NULL;
    }

  if (!sp_objective_check_dense_size (0, (double) n, error))
    return NULL;

  roots = draw_normals (&counter, n * n);
  matrix = g_new0 (double, n *n);
  sp_orthonormalize (n, roots);
  for (gsize i = flat; i < n; i++)
    {
      double root =
          sqrt (values[1] * pow (values[2], (double) (i - flat) / (double) MAX (n - flat - 1, 1)));

      for (gsize j = 0; j < n; j++)
        roots[i * n + j] *= root;
    }
  sp_form_gram (n - flat, n, roots + flat * n, matrix);
  sp_multiply (n, matrix, best, vector);
  objective = sp_quadratic_new (n, matrix, NULL, vector, 0, error);
  return objective != NULL ? sp_problem_new (objective, start, NULL) : NULL;
}

/* Standard normal features, labelled by a logistic model whose weights have length 2. The first two
 * rows have one label each. */
static gpointer
generate_logistic (const double *values, GError **error)
{
  gsize n_rows = (gsize) values[0];
  gsize n = (gsize) values[1];
  guint64 counter = sp_random_mix ((guint64) values[2]);
  g_autofree double *weights = draw_on_sphere (&counter, n, 2);
  g_autofree double *features = NULL;
  g_autofree double *labels = NULL;
  g_autoptr (SpObjective) objective = NULL;

  if (!sp_logistic_check_size (values[0], values[1], error))
    return NULL;

  features = draw_normals (&counter, n_rows * n);
  labels = g_new0 (double, n_rows);
  for (gsize i = 0; i < n_rows; i++)
    labels[i] =
        i < 2
            ? i == 1
            : sp_random_uniform (&counter) * (1 + exp (-sp_dot (n, weights, features + i * n))) < 1;
  objective = sp_logistic_new (n_rows, n, features, labels, error);
  return objective != NULL ? sp_problem_new (objective, NULL, NULL) : NULL;
}

/* clang-format off */
const SpGenerator sp_descent_generators[] = {
  [SP_GENERATOR_QUADRATIC] = {
    "random-quadratic",
    { { "n", N_("Dimension n"), TRUE, 10, 1, SP_MAX_DIMENSION },
      { "mu", N_("Curvature μ"), FALSE, 0.5, 1e-20, 1e20 },
      { "kappa", N_("Condition κ"), FALSE, 50, 1, 1e12 },
      { "flat", N_("Flat directions"), TRUE, 0, 0, SP_MAX_DIMENSION - 1 },
      { "seed", N_("Seed"), TRUE, 1, 0, 1e9 } },
    generate_quadratic },
  [SP_GENERATOR_LOGISTIC] = {
    "logistic",
    { { "rows", N_("Rows"), TRUE, 200, 2, SP_MAX_DATA },
      { "n", N_("Features"), TRUE, 2, 1, SP_MAX_DIMENSION },
      { "seed", N_("Seed"), TRUE, 1, 0, 1e9 } },
    generate_logistic },
  { NULL },
};
/* clang-format on */
