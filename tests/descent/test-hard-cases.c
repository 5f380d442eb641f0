/* Objectives whose minimizers are easy to get wrong. */
#include <math.h>

#include "descent/sp-descent-words.h"
#include "descent/sp-descent.h"
#include "descent/sp-logistic.h"
#include "sp-test-support.h"

/* Takes the model. */
static SpExperiment *
solve (SpModel *model, const char *assignments)
{
  SpExperiment *experiment = sp_test_experiment (model, assignments);

  sp_model_unref (model);

  return experiment;
}

static void
test_formulas_without_a_minimum (void)
{
  static const struct
  {
    const char *text;
    gboolean is_bounded;
  } cases[] = {
    { "x^2 + 1/x", FALSE },    { "log(x)", FALSE },
    { "exp(x) + y^2", FALSE }, { "exp(x) + 1 + (y - 1)^2", FALSE },
    { "sqrt|x|", TRUE },       { "x - log(x)", TRUE },
    { "x^10", TRUE },          { "(x - 500)^4", TRUE },
  };

  g_autoptr (SpExperiment) experiment =
      solve (sp_test_formula ("log(x)", (double[]){ 1 }), "radius=2");

  g_autofree char *words = NULL;

  g_assert_true (sp_test_get_minimizers (experiment)->is_bottomless);
  words = sp_descent_words (sp_descent_plan_from (experiment->plan), TRUE);
  sp_assert_contains (words, "no minimum");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SpModel) model = sp_test_formula (cases[i].text, (double[]){ 1.5, 1 });
      SpGoal goal = sp_goal_make (sp_problem_from_model (model)->objective, NULL, 0);

      g_test_message ("%s", cases[i].text);
      g_assert_cmpint (sp_goal_check (&goal, NULL), ==, cases[i].is_bounded);
    }
}

static void
test_badly_scaled_formulas (void)
{
  static const struct
  {
    const char *text;
    const char *assignments;
    double minimum;
    guint count;
  } cases[] = {
    { "(x - 1e9 - 0.1)^2 + 1", "", 1, 1 },
    { "1e16x^2 - y^2", "radius=2", -4, 1 },
    { "(x - 1e5)^2 + (y^2 - 1)^2", "", 0, 2 },
    { "(x - 1)^2 + 1e8(y - x^2)^2", "", 0, 1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SpExperiment) experiment =
          solve (sp_test_formula (cases[i].text, (double[]){ -1.2, 1 }), cases[i].assignments);

      g_test_message ("%s", cases[i].text);
      g_assert_cmpfloat_with_epsilon (sp_test_get_minimizers (experiment)->minimum,
                                      cases[i].minimum, 1e-8);
      g_assert_cmpuint (sp_test_get_minimizers (experiment)->count, ==, cases[i].count);
    }
}

static SpModel *
make_diagonal (guint n, const double *eigenvalues, const double *vector)
{
  g_autoptr (SpObjective) objective = sp_quadratic_new (n, NULL, eigenvalues, vector, 0, NULL);

  return sp_problem_new (objective, (double[8]){}, NULL);
}

static void
test_more_corners_than_are_kept (void)
{
  g_autoptr (SpExperiment) experiment =
      solve (make_diagonal (8, (double[]){ -1, -1, -1, -1, -1, -1, -1, -1 }, (double[8]){}),
             "constraint=box radius=1");

  g_assert_true (sp_test_get_minimizers (experiment)->is_scattered);
}

static void
test_a_slight_slope_counts (void)
{
  g_autoptr (SpExperiment) experiment = solve (
      make_diagonal (2, (double[]){ 1e6, 0 }, (double[]){ 0, 1e-3 }), "constraint=box radius=1000");

  g_assert_false (sp_minimizers_are_several (sp_test_get_minimizers (experiment)));
  sp_assert_close (sp_test_get_minimizers (experiment)->points[1], 1000, 1e-12);
}

static void
test_separable_data_reach_the_edge (void)
{
  g_autoptr (SpObjective) objective =
      sp_logistic_new (2, 1, (double[]){ 1, -1 }, (double[]){ 1, 0 }, NULL);
  g_autoptr (SpExperiment) experiment =
      solve (sp_problem_new (objective, (double[]){ 0 }, NULL), "ridge=0 radius=600");

  sp_assert_close (sp_test_get_minimizers (experiment)->points[0], 600, 1e-9);
}

/* Newton's steps alone crawl on the first, and meet the same bound for ever on the second. */
static void
test_saturated_losses (void)
{
  g_autoptr (SpObjective) crawling = sp_logistic_new (
      2, 4, (double[]){ 0.9, -70, -8, -0.7, 0.7, 10, -2, 0.8 }, (double[]){ 1, -1 }, NULL);
  g_autoptr (SpObjective) blocked = sp_logistic_new (
      3, 4, (double[]){ 0, -0.9, 40, 0, -0.05, -0.2, -70, 0.08, -0.08, 0.7, -60, -0.09 },
      (double[]){ 1, -1, -1 }, NULL);
  g_autoptr (SpExperiment) first =
      solve (sp_problem_new (crawling, NULL, NULL), "ridge=0 constraint=probability radius=1000");
  g_autoptr (SpExperiment) second =
      solve (sp_problem_new (blocked, NULL, NULL), "ridge=0 constraint=simplex radius=10");

  g_assert_cmpfloat (sp_test_get_minimizers (first)->minimum, <, 216.02);
  g_assert_cmpfloat (sp_test_get_minimizers (second)->minimum, <, 1e-100);
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/hard-cases/formulas-without-a-minimum", test_formulas_without_a_minimum);
  g_test_add_func ("/hard-cases/badly-scaled-formulas", test_badly_scaled_formulas);
  g_test_add_func ("/hard-cases/more-corners-than-are-kept", test_more_corners_than_are_kept);
  g_test_add_func ("/hard-cases/a-slight-slope-counts", test_a_slight_slope_counts);
  g_test_add_func ("/hard-cases/separable-data-reach-the-edge", test_separable_data_reach_the_edge);
  g_test_add_func ("/hard-cases/saturated-losses", test_saturated_losses);
  return g_test_run ();
}
