#include "descent/sp-logistic.h"
#include "sp-test-support.h"

static SpModel *
make (guint n_rows, guint n, const double *features, const double *labels)
{
  g_autoptr (SpObjective) objective = sp_logistic_new (n_rows, n, features, labels, NULL);

  return sp_problem_new (objective, NULL, NULL);
}

/* Three of four equal rows have the greater label, so the odds at the minimizer are 3. The second
 * feature repeats the first, so only their sum counts. */
static void
test_closed_form (void)
{
  g_autoptr (SpModel) model =
      make (4, 2, (double[]){ 2, 2, 2, 2, 2, 2, 2, 2 }, (double[]){ 7, 2, 7, 7 });
  g_autoptr (SpModel) aside =
      sp_problem_vary (sp_problem_from_model (model), NULL, (double[]){ 5, -5 });
  g_autoptr (SpExperiment) experiment = sp_test_experiment (aside, "ridge=0 steps=200");
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);
  const SpDescentPlan *plan = sp_descent_plan_from (experiment->plan);

  sp_assert_close (plan->goal.lipschitz, 2, 1e-14);
  sp_assert_close (plan->best[0], 5 + log (3) / 4, 1e-12);
  sp_assert_close (plan->minimizers->minimum, -0.75 * log (0.75) - 0.25 * log (0.25), 1e-14);
  sp_assert_close (trace->records[0].statistics[SP_DESCENT_GAP].mean,
                   log (2) - plan->minimizers->minimum, 1e-13);
  g_assert_cmpfloat (trace->records[trace->capacity - 1].statistics[SP_DESCENT_SQ_ERROR].mean, <,
                     1e-24);
}

static void
test_separable (void)
{
  g_autoptr (SpModel) wholly = make (2, 1, (double[]){ 1, -1 }, (double[]){ 1, 0 });
  g_autoptr (SpModel) partly = make (3, 2, (double[]){ 1, 1, 1, 1, 0, 1 }, (double[]){ 1, 0, 1 });
  g_autoptr (SpExperiment) ridged = sp_test_experiment (wholly, "");
  g_autoptr (SpExperiment) boxed = sp_test_experiment (wholly, "ridge=0 constraint=box radius=3");
  SpSettings bare = sp_settings_empty ();

  bare.value[SP_SETTING_RIDGE] = 0;
  g_assert_null (sp_experiment_new (wholly, &bare, NULL));
  g_assert_null (sp_experiment_new (partly, &bare, NULL));
  sp_experiment_prepare (ridged);
  sp_experiment_prepare (boxed);
  sp_assert_close (0.01 * sp_descent_plan_from (ridged->plan)->best[0]
                       * (1 + exp (sp_descent_plan_from (ridged->plan)->best[0])),
                   1, 1e-12);
  g_assert_cmpfloat (sp_descent_plan_from (boxed->plan)->best[0], ==, 3);
}

/* From 0, a step of size 1 on one row goes to ya/2. So the runs' mean is the full step, and their
 * variance that of ya/2 over the batch. */
static void
test_batches (void)
{
  g_autoptr (SpModel) model = make (3, 1, (double[]){ 2, 4, 12 }, (double[]){ -1, 1, 1 });
  g_autoptr (SpExperiment) experiment =
      sp_test_experiment (model, "steps=1 runs=20000 alpha=1 batch=5");
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);
  double variance = ((1 + 4 + 36) / 3.0 - 49 / 9.0) / 5;
  double bias = 7 / 3.0 - sp_descent_plan_from (experiment->plan)->best[0];

  sp_assert_close (trace->records[1].summary[SP_DESCENT_VARIANCE], variance,
                   5 * sqrt (2.0 / 20000));
  g_assert_cmpfloat_with_epsilon (sqrt (trace->records[1].summary[SP_DESCENT_SQ_BIAS]), bias,
                                  5 * sqrt (variance / 20000));
}

static void
test_labels (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (sp_logistic_new (3, 1, (double[]){ 1, 2, 3 }, (double[]){ 1, 1, 1 }, NULL));
  g_assert_null (sp_logistic_new (3, 1, (double[]){ 1, 2, 3 }, (double[]){ 0, 1, 2 }, &error));
  sp_assert_contains (error->message, "row 3 has the label 2");
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/logistic/closed-form", test_closed_form);
  g_test_add_func ("/logistic/separable", test_separable);
  g_test_add_func ("/logistic/batches", test_batches);
  g_test_add_func ("/logistic/labels", test_labels);
  return g_test_run ();
}
