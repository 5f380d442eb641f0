#include "core/sp-linear-algebra.h"
#include "descent/sp-trust-region.h"
#include "sp-test-support.h"

static constexpr int N = 6;

static gboolean
minimize (const double diagonal[2], const double vector[2], double radius, SpTrustRegion *minimizer,
          double point[2])
{
  g_autoptr (SpObjective) model = sp_quadratic_new (2, NULL, diagonal, vector, 0, NULL);

  return sp_trust_region_solve (minimizer, sp_quadratic_from (model), radius, point, NULL);
}

/* These conditions are sufficient, for indefinite matrices too. */
static void
test_optimality (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int trial = 0; trial < 300; trial++)
    {
      double radius = pow (10, g_rand_double_range (random, -4, 2));
      double eigenvalues[N];
      double c[N];
      double z[N];
      double x[N];
      double product[N];
      g_autofree double *matrix = NULL;
      g_autoptr (SpObjective) model = NULL;
      const SpQuadratic *q;
      SpTrustRegion found;

      for (int i = 0; i < N; i++)
        {
          eigenvalues[i] =
              pow (10, g_rand_double_range (random, -3, 3)) * (i == 0 ? trial % 3 - 1 : 1);
          c[i] = g_rand_double_range (random, -1, 1);
        }
      matrix = sp_test_matrix (N, eigenvalues, random);
      model = sp_quadratic_new (N, matrix, NULL, c, 0, NULL);
      q = sp_quadratic_from (model);
      g_assert_true (sp_trust_region_solve (&found, q, radius, z, NULL));
      sp_quadratic_from_eigen (q, z, x);
      sp_multiply (N, matrix, x, product);

      g_assert_cmpfloat (found.multiplier, >=, fmax (0, -q->objective.mu));
      g_assert_cmpfloat (sp_norm (N, x), <=, radius * (1 + 1e-13));
      if (found.multiplier > 0)
        sp_assert_close (sp_norm (N, x), radius, 1e-13);
      for (int i = 0; i < N; i++)
        g_assert_cmpfloat_with_epsilon (product[i] + found.multiplier * x[i], c[i],
                                        1e-13 * (1 + q->objective.lipschitz * sp_norm (N, x)));
    }
}

/* The slope has no part along the falling direction, so there are two minimizers. */
static void
test_hard_case (void)
{
  SpTrustRegion found;
  double x[2];

  g_assert_true (minimize ((double[]){ 1, -1 }, (double[]){ 1.2, 0 }, 1, &found, x));
  sp_assert_close (x[0], 0.6, 1e-15);
  sp_assert_close (fabs (x[1]), 0.8, 1e-15);
  sp_assert_close (found.minimum, -0.86, 1e-15);
  g_assert_true (found.loose_max > 0);
}

static void
test_unbounded (void)
{
  SpTrustRegion found;
  double x[2];

  g_assert_false (minimize ((double[]){ 1, -1 }, (double[]){ 0, 0 }, INFINITY, &found, x));
  g_assert_false (minimize ((double[]){ 1, 0 }, (double[]){ 0, 1 }, INFINITY, &found, x));
  g_assert_true (minimize ((double[]){ 2, 0 }, (double[]){ 1, 0 }, INFINITY, &found, x));
  g_assert_true (x[0] == 0.5 && x[1] == 0);
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/trust-region/optimality", test_optimality);
  g_test_add_func ("/trust-region/hard-case", test_hard_case);
  g_test_add_func ("/trust-region/unbounded", test_unbounded);
  return g_test_run ();
}
