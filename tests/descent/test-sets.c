#include "sp-test-support.h"

static constexpr int MOST = 40;

/* How far a point breaks the set's definition. */
static double
get_violation (SpConstraint constraint, double radius, guint n, const double *x)
{
  double least = 0;
  double most = 0;
  double sizes = 0;

  for (guint i = 0; i < n; i++)
    {
      least = fmin (least, x[i]);
      most = fmax (most, fabs (x[i]));
      sizes += fabs (x[i]);
    }
  return (double[]){ sp_norm (n, x) - radius, most - radius, sizes - radius,
                     fmax (-least, sizes - radius),
                     fmax (-least, fabs (sizes - radius)) }[constraint];
}

/* With ties and zeros among its coordinates. */
static void
draw (GRand *random, guint n, double scale, double *x)
{
  for (guint i = 0; i < n; i++)
    x[i] = scale
           * (g_rand_boolean (random) ? g_rand_int_range (random, -2, 3)
                                      : g_rand_double_range (random, -2, 2));
}

static void
assert_projects (SpConstraint constraint, guint n, double radius, double scale, GRand *random)
{
  const SpSet *set = SP_KERNEL_PICK (sp_sets)[constraint];
  const double rounding = 4e-16 * (n + 2) * radius;
  double y[2][MOST];
  double x[2][MOST];
  double again[MOST];
  double normal[MOST];
  double extreme[MOST] = {};

  for (guint k = 0; k < 2; k++)
    {
      draw (random, n, scale, y[k]);
      sp_set_project (set, radius, n, memcpy (x[k], y[k], sizeof y[k]));
      g_assert_cmpfloat (get_violation (constraint, radius, n, x[k]), <=, rounding);
    }
  if (get_violation (constraint, radius, n, y[0]) < -rounding)
    g_assert_cmpfloat (sp_test_distance (n, x[0], y[0]), ==, 0);

  sp_set_project (set, radius, n, memcpy (again, x[0], sizeof again));
  g_assert_cmpfloat (sp_test_distance (n, again, x[0]), <=, rounding);
  g_assert_cmpfloat (sp_test_distance (n, x[0], x[1]), <=,
                     sp_test_distance (n, y[0], y[1]) + rounding);

  /* Inequality (4) of the paper, ⟨y − Πy, z − Πy⟩ ≤ 0, for a random z of the set and for the worst
   * one. */
  for (guint i = 0; i < n; i++)
    normal[i] = y[0][i] - x[0][i];
  set->find_extreme (radius, n, normal, extreme);
  g_assert_cmpfloat (get_violation (constraint, radius, n, extreme), <=, rounding);
  g_assert_cmpfloat (sp_dot (n, normal, x[1]), <=,
                     sp_dot (n, normal, x[0]) + n * rounding * (scale + radius));
  g_assert_cmpfloat_with_epsilon (sp_dot (n, normal, extreme), sp_dot (n, normal, x[0]),
                                  2 * n * rounding * (scale + radius));
}

static void
test_projections (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int trial = 0; trial < 20000; trial++)
    {
      double radius = pow (10, g_rand_double_range (random, -6, 6));

      assert_projects (
          trial % SP_N_CONSTRAINTS, g_rand_int_range (random, 1, trial % 3 ? 6 : MOST + 1), radius,
          radius * pow (10, g_rand_double_range (random, -2, trial % 7 ? 1 : 20)), random);
    }
}

static void
test_lanes_are_apart (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (int trial = 0; trial < 500; trial++)
    {
      const SpSet *set = SP_KERNEL_PICK (sp_sets)[trial % SP_N_CONSTRAINTS];
      double alone[SP_LANES][MOST];
      SpLanes rows[MOST];
      SpLanes moved2;

      SP_FOR_EACH_LANE (lane)
        {
          draw (random, MOST, pow (3, lane - 6.0), alone[lane]);
          for (guint i = 0; i < MOST; i++)
            rows[i][lane] = lane == 3 ? NAN : alone[lane][i];
          sp_set_project (set, 1, MOST, alone[lane]);
        }
      sp_set_project_rows (set, 1, MOST, rows, moved2);
      for (guint i = 0; i < MOST; i++)
        SP_FOR_EACH_LANE (lane)
          g_assert_true (lane == 3 || rows[i][lane] == alone[lane][i]);
    }
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/sets/projections", test_projections);
  g_test_add_func ("/sets/lanes-are-apart", test_lanes_are_apart);
  return g_test_run ();
}
