#include "sp-test-support.h"

static const char *const fitted[] = { "online-linear", "neural", "preconditioner" };

static SpStatistics
run_to_the_end (const SpModel *model, const char *correction, const char *rate, int seed)
{
  g_autofree char *settings = g_strdup_printf (
      "steps=150 runs=128 alpha=0.04 sigma2=0.001 beta=1 correction=%s learning-rate=%s seed=%d",
      correction, rate, seed);
  g_autoptr (SpExperiment) experiment = sp_test_experiment (model, settings);
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);

  return trace->records[trace->capacity - 1].statistics[SP_DESCENT_SQ_ERROR];
}

/* With the guard off, on quadratics with one flat direction, where plain steps are still far from
 * the floor. Nearly every trained run beats nearly every untrained one. */
static void
test_learning_helps (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int trial = 0; trial < 18; trial++)
    {
      guint n = 2 + trial % 5;
      g_autoptr (SpModel) quadratic = sp_test_quadratic (n, 0.2, random);
      g_autoptr (SpModel) model = NULL;
      const SpQuadratic *q = sp_quadratic_from (sp_problem_from_model (quadratic)->objective);
      g_autoptr (SpObjective) upright =
          sp_quadratic_new (n, NULL, q->eigenvalues, (double[6]){}, 0, NULL);

      model = sp_problem_new (upright, (double[]){ 1, -1, 1, -1, 1, -1 }, NULL);
      g_assert_cmpfloat (run_to_the_end (model, fitted[trial % 3], "0.1", trial).p90, <,
                         run_to_the_end (model, fitted[trial % 3], "0", trial).p10);
    }
}

/* In every run and at every step, for corrections that break the condition without the guard. */
static void
test_aligned_guard (void)
{
  static const char *const corrections[] = { "filter", "online-linear", "neural",
                                             "preconditioner" };
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (int trial = 0; trial < 24; trial++)
    {
      g_autoptr (SpModel) model = sp_test_quadratic (2 + trial % 5, 0.3, random);
      int eta = g_rand_int_range (random, -50, 30);

      for (int is_guarded = 0; is_guarded < 2; is_guarded++)
        {
          g_autofree char *settings = g_strdup_printf (
              "steps=300 alpha=0.05 sigma2=0.5 beta=%d eta=%de-2 correction=%s guard=%s radius=%s",
              trial % 8 < 4 ? 1 : -1, eta, corrections[trial % 4], is_guarded ? "aligned" : "off",
              trial % 3 ? "none" : "1");
          g_autoptr (SpExperiment) experiment = sp_test_experiment (model, settings);
          g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);
          double most = -INFINITY;

          g_assert_cmpuint (trace->capacity, ==, 301);
          for (guint i = 1; i < trace->capacity; i++)
            for (guint run = 0; run < trace->kept_runs; run++)
              most = fmax (most, sp_trace_get_runs (trace, i, SP_DESCENT_ALIGNMENT)[run]);
          g_assert_cmpint (most <= eta / 100.0 + 1e-9, ==, is_guarded);
        }
    }
}

/* In one dimension ‖b‖ ≤ |η| ‖Q‖ is a limit on the alignment. */
static void
test_norm_guard (void)
{
  g_autoptr (SpModel) model = sp_test_formula ("x^2", (double[]){ 1 });
  g_autoptr (SpExperiment) experiment = sp_test_experiment (
      model, "steps=200 alpha=0.1 sigma2=1 beta=3 eta=-0.25 correction=neural guard=norm");
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);
  double most = 0;

  for (guint i = 1; i < trace->capacity; i++)
    most = fmax (most, fabs (sp_trace_get_runs (trace, i, SP_DESCENT_ALIGNMENT)[0]));
  sp_assert_close (most, 0.25, 1e-14);
}

/* (A + B)⁻¹c, with A = I, c = (2, 1), and B having the rows (1, 1) and (0, 0). */
static void
test_bias_moves_the_limit (void)
{
  g_autoptr (SpObjective) objective =
      sp_quadratic_new (2, NULL, (double[]){ 1, 1 }, (double[]){ 2, 1 }, 0, NULL);
  g_autoptr (SpModel) model = sp_problem_new (objective, NULL, (double[]){ 1, 1, 0, 0 });
  g_autoptr (SpExperiment) experiment =
      sp_test_experiment (model, "steps=200 alpha=0.3 correction=linear eta=0.5");
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);

  g_assert_cmpfloat (sp_test_distance (2, sp_trace_get_followed (trace, trace->capacity - 1),
                                       (double[]){ 0.5, 1 }),
                     <, 1e-14);
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/corrections/learning-helps", test_learning_helps);
  g_test_add_func ("/corrections/aligned-guard", test_aligned_guard);
  g_test_add_func ("/corrections/norm-guard", test_norm_guard);
  g_test_add_func ("/corrections/bias-moves-the-limit", test_bias_moves_the_limit);
  return g_test_run ();
}
