#include "sp-test-support.h"

static constexpr int MOST = 60;

static const char *const sets[] = { "ball", "box", "l1", "simplex", "probability" };

static SpExperiment *
prepare (const SpModel *model, const char *settings)
{
  SpExperiment *experiment = sp_test_experiment (model, settings);

  sp_experiment_prepare (experiment);
  return experiment;
}

/* A point x = Πy minimizes exactly if its gradient is a positive multiple of x − y, so c is made to
 * suit. Rounding c moves the minimizer by κ·10⁻¹⁶, which is 10⁻¹⁰. */
static void
test_planted (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int trial = 0; trial < 1500; trial++)
    {
      guint n = g_rand_int_range (random, 1, trial % 11 ? 9 : MOST + 1);
      double pressure = pow (10, g_rand_double_range (random, -4, 3));
      double spread = pow (10, g_rand_double_range (random, -1.5, 0.7));
      double eigenvalues[MOST];
      double y[MOST];
      double x[MOST];
      double c[MOST];
      double found[MOST];
      g_autofree char *settings = g_strdup_printf ("radius=1 constraint=%s", sets[trial % 5]);
      g_autofree double *matrix = NULL;
      g_autoptr (SpObjective) objective = NULL;
      g_autoptr (SpModel) model = NULL;
      g_autoptr (SpExperiment) experiment = NULL;

      for (guint i = 0; i < n; i++)
        {
          eigenvalues[i] =
              i < 2 ? pow (1e6, i) / 1e3 : pow (10, g_rand_double_range (random, -3, 3));
          x[i] = y[i] = spread * g_rand_double_range (random, -1, 1);
        }
      sp_set_project (SP_KERNEL_PICK (sp_sets)[trial % 5], 1, n, x);
      matrix = sp_test_matrix (n, eigenvalues, random);
      sp_multiply (n, matrix, x, c);
      for (guint i = 0; i < n; i++)
        c[i] += pressure * (y[i] - x[i]);

      objective = sp_quadratic_new (n, matrix, NULL, c, 0, NULL);
      model = sp_problem_new (objective, NULL, NULL);
      experiment = prepare (model, settings);
      sp_descent_plan_to_model (sp_descent_plan_from (experiment->plan),
                                sp_test_get_minimizers (experiment)->points, found);
      g_assert_cmpfloat (sp_test_distance (n, found, x), <, 1e-9);
      g_assert_false (sp_minimizers_are_several (sp_test_get_minimizers (experiment)));
    }
}

/* At a minimizer of a convex function, no point of the set lies downhill. */
static void
test_singular (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (int trial = 0; trial < 1000; trial++)
    {
      guint n = g_rand_int_range (random, 2, 9);
      double eigenvalues[MOST];
      double c[MOST];
      double downhill[MOST];
      double extreme[MOST] = {};
      g_autofree char *settings = g_strdup_printf ("radius=2 constraint=%s", sets[trial % 5]);
      g_autofree double *matrix = NULL;
      g_autoptr (SpObjective) objective = NULL;
      g_autoptr (SpModel) model = NULL;
      g_autoptr (SpExperiment) experiment = NULL;
      const SpMinimizers *found;

      for (guint i = 0; i < n; i++)
        {
          eigenvalues[i] =
              i == 0 || g_rand_boolean (random) ? 0 : pow (10, g_rand_double_range (random, -2, 2));
          c[i] = g_rand_int_range (random, -2, 3);
        }
      matrix = sp_test_matrix (n, eigenvalues, random);
      objective = sp_quadratic_new (n, trial % 2 ? matrix : NULL, trial % 2 ? NULL : eigenvalues, c,
                                    0, NULL);
      model = sp_problem_new (objective, NULL, NULL);
      experiment = prepare (model, settings);
      found = sp_test_get_minimizers (experiment);

      sp_goal_evaluate (&found->goal, found->points, downhill);
      for (guint i = 0; i < n; i++)
        downhill[i] *= -1;
      found->goal.set->find_extreme (2, n, downhill, extreme);
      g_assert_cmpfloat (sp_dot (n, downhill, extreme) - sp_dot (n, downhill, found->points), <,
                         1e-10);
    }
}

static void
assert_nearest (const char *formula, const char *settings, const double *x, const double *expected)
{
  g_autoptr (SpModel) model = sp_test_formula (formula, x);
  g_autoptr (SpExperiment) experiment = prepare (model, settings);
  double nearest[MOST];

  sp_minimizers_get_nearest (sp_test_get_minimizers (experiment), x, nearest);
  g_assert_cmpfloat (sp_test_distance (model->dimension, nearest, expected), <, 1e-9);
}

/* The minimizers are the part of a line that is in the set. */
static void
test_nearest_of_many (void)
{
  assert_nearest ("(x - y - 1)^2", "", (double[]){ 3, 4 }, (double[]){ 4, 3 });
  assert_nearest ("(x - y - 1)^2", "radius=5", (double[]){ 3, 6 }, (double[]){ 4, 3 });
  assert_nearest ("(x - y - 1)^2", "radius=2 constraint=box", (double[]){ 2, 2 },
                  (double[]){ 2, 1 });
  assert_nearest ("(x - y - 1)^2", "radius=2 constraint=box", (double[]){ 0, 0 },
                  (double[]){ 0.5, -0.5 });
  assert_nearest ("(x - y - 1)^2", "radius=3 constraint=simplex", (double[]){ 0, 0 },
                  (double[]){ 1, 0 });
  assert_nearest ("-x - y + z^2", "radius=1 constraint=l1", (double[]){ 0.2, 0, 0.1 },
                  (double[]){ 0.6, 0.4, 0 });
}

static void
test_formulas (void)
{
  assert_nearest ("100(y - x^2)^2 + (1 - x)^2", "", (double[]){ -1.2, 1 }, (double[]){ 1, 1 });
  assert_nearest ("100(y - x^2)^2 + (1 - x)^2", "radius=0.5 constraint=box", (double[]){ 0, 0 },
                  (double[]){ 0.5, 0.25 });
  assert_nearest ("x² + 3 sin²x", "", (double[]){ 3 }, (double[]){ 0 });
  assert_nearest ("(x - 2)^2 + (y + 1)^2 - 10 cos(2π(x - 2)) - 10 cos(2π(y + 1))", "",
                  (double[]){ -4, 4 }, (double[]){ 2, -1 });
  assert_nearest ("(x - 1)^4 + y^2", "", (double[]){ 3, 3 }, (double[]){ 1, 0 });
  assert_nearest ("|x - 0.3| + 2|y + 0.7|", "", (double[]){ 3, 3 }, (double[]){ 0.3, -0.7 });
  assert_nearest ("x log x + y log y + z log z", "radius=1 constraint=probability",
                  (double[]){ 0.2, 0.3, 0.5 }, (double[]){ 1.0 / 3, 1.0 / 3, 1.0 / 3 });
  assert_nearest ("x^3 - 3x", "radius=3", (double[]){ 1 }, (double[]){ -3 });
  assert_nearest ("x y - x/10", "radius=1 constraint=box", (double[]){ -0.5, 0.5 },
                  (double[]){ 1, -1 });
  assert_nearest ("exp(x - y) + x^4/1e300", "radius=2", (double[]){ 0, 0 },
                  (double[]){ -G_SQRT2, G_SQRT2 });
}

static void
test_himmelblau (void)
{
  g_autoptr (SpModel) model =
      sp_test_formula ("(x^2 + y - 11)^2 + (x + y^2 - 7)^2", (double[]){ 1, 1 });
  g_autoptr (SpExperiment) experiment = prepare (model, "");
  const SpMinimizers *found = sp_test_get_minimizers (experiment);

  g_assert_cmpuint (found->count, ==, 4);
  g_assert_cmpfloat (sp_test_distance (2, found->points, (double[]){ 3, 2 }), <, 1e-12);
  g_assert_false (found->is_proven || found->is_scattered);
}

static void
test_continuum (void)
{
  g_autoptr (SpModel) model = sp_test_formula ("(x^2 + y^2 - 1)^2", (double[]){ 1, 1 });
  g_autoptr (SpExperiment) experiment = sp_test_experiment (model, "steps=500");
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);

  g_assert_true (isnan (trace->records[trace->capacity - 1].statistics[SP_DESCENT_SQ_ERROR].mean));
  g_assert_cmpfloat (trace->records[trace->capacity - 1].statistics[SP_DESCENT_GAP].mean, <, 1e-20);
}

static void
test_unbounded (void)
{
  static const char *const formulas[] = { "x^3 - 3x", "x^2 - y^2", "x + y^4", "x sin x - x^2",
                                          "1/(1 + x^2)" };
  SpSettings settings = sp_settings_empty ();

  for (gsize i = 0; i < G_N_ELEMENTS (formulas); i++)
    {
      g_autoptr (SpModel) model = sp_test_formula (formulas[i], NULL);
      g_autoptr (GError) error = NULL;

      g_assert_null (sp_experiment_new (model, &settings, &error));
      g_assert_error (error, SP_ERROR, SP_ERROR_UNBOUNDED);
    }
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/minimizers/planted", test_planted);
  g_test_add_func ("/minimizers/singular", test_singular);
  g_test_add_func ("/minimizers/nearest-of-many", test_nearest_of_many);
  g_test_add_func ("/minimizers/formulas", test_formulas);
  g_test_add_func ("/minimizers/himmelblau", test_himmelblau);
  g_test_add_func ("/minimizers/continuum", test_continuum);
  g_test_add_func ("/minimizers/unbounded", test_unbounded);
  return g_test_run ();
}
