/* Theory against the ensemble, at every record, over seeded random models and settings. */
#include "descent/sp-descent-theory.h"
#include "sp-test-support.h"

static constexpr int RUNS = 2000;

static const char *const methods[] = {
  "method=augmented",
  "method=sgd",
  "method=gd",
  "method=heavy-ball",
  "correction=rotating",
  "correction=linear",
  "correction=filter",
  "correction=filter guard=norm",
  "correction=filter guard=aligned",
  "correction=online-linear guard=aligned",
  "correction=neural guard=norm",
  "correction=preconditioner guard=aligned",
  "correction=preconditioner",
};
static const char *const sets[] = { "ball", "box", "l1", "simplex", "probability" };

static SpModel *
make_model (int trial, GRand *random)
{
  guint n = trial % 23 == 0 ? 35 : g_rand_int_range (random, 1, 7);
  g_autoptr (SpModel) model =
      sp_test_quadratic (n, n > 1 && g_rand_int_range (random, 0, 4) == 0 ? 0 : 0.3, random);
  const SpProblem *problem = sp_problem_from_model (model);
  g_autofree double *bias = g_new0 (double, (gsize) n *n);

  for (guint i = 0; i < n * n; i++)
    bias[i] = g_rand_double_range (random, -0.5, 0.5) / n;
  return sp_problem_new (problem->objective, problem->start, g_rand_boolean (random) ? bias : NULL);
}

static SpTrace *
run_at_random (const SpModel *model, int trial, gboolean is_confined, GRand *random)
{
  g_autofree char *settings = g_strdup_printf (
      "%s steps=50 runs=%d seed=%d alpha=%de-3 b=%de-2 eta=%de-2 beta=%de-2 rho=%de-2 sigma2=%de-2 "
      "noise-decay=%d constraint=%s radius=%s",
      methods[trial % G_N_ELEMENTS (methods)], RUNS, trial, g_rand_int_range (random, 20, 200),
      g_rand_boolean (random) * g_rand_int_range (random, 0, 60),
      g_rand_int_range (random, -50, 90), g_rand_int_range (random, -30, 70),
      g_rand_int_range (random, 0, 100), g_rand_int_range (random, 1, 200),
      g_rand_int_range (random, 0, 4) / 3, sets[g_rand_int_range (random, 0, 5)],
      !is_confined              ? "none"
      : g_rand_boolean (random) ? "0.5"
                                : "3");
  g_autoptr (SpExperiment) experiment = sp_test_experiment (model, settings);

  return sp_test_run (experiment, 0);
}

/* Five standard errors, and rounding. */
static double
get_slack (const SpStatistics *statistics)
{
  return 5 * statistics->deviation / sqrt (RUNS) + 1e-11 * (1 + statistics->mean);
}

/* The kept runs' offsets along a direction of the plane have the exact mean and variance. */
static void
assert_cloud (const SpTrace *trace, guint index, double across, double up)
{
  const double *theory = trace->records[index].theory;
  double centre = across * theory[SP_DESCENT_CENTRE_X] + up * theory[SP_DESCENT_CENTRE_Y];
  double spread = across * across * theory[SP_DESCENT_SPREAD_XX]
                  + 2 * across * up * theory[SP_DESCENT_SPREAD_XY]
                  + up * up * theory[SP_DESCENT_SPREAD_YY];
  double square = 0;

  for (guint run = 0; run < trace->kept_runs; run++)
    square += pow (across * sp_trace_get_runs (trace, index, SP_CHANNEL_X)[run]
                       + up * sp_trace_get_runs (trace, index, SP_CHANNEL_Y)[run] - centre,
                   2)
              / trace->kept_runs;
  g_assert_cmpfloat_with_epsilon (
      square, spread, 6 * sqrt (2.0 / trace->kept_runs) * spread + 1e-20 * (1 + centre * centre));
}

static void
assert_exact (const SpTrace *trace, guint index)
{
  const SpRecord *record = &trace->records[index];
  const SpStatistics *error = &record->statistics[SP_DESCENT_SQ_ERROR];
  const SpStatistics *gap = &record->statistics[SP_DESCENT_GAP];

  g_assert_cmpfloat_with_epsilon (error->mean, record->theory[SP_DESCENT_EXACT], get_slack (error));
  g_assert_cmpfloat_with_epsilon (gap->mean, record->theory[SP_DESCENT_EXACT_GAP], get_slack (gap));
  g_assert_cmpfloat_with_epsilon (sqrt (record->summary[SP_DESCENT_SQ_BIAS]),
                                  sqrt (record->theory[SP_DESCENT_EXACT_SQ_BIAS]),
                                  5 * sqrt (record->summary[SP_DESCENT_VARIANCE] / RUNS) + 1e-11);
  if (trace->experiment->model->dimension > 1)
    assert_cloud (trace, index, 0.6, index % 2 ? 0.8 : -0.8);
}

/* Counts the curves that held. The squared gradient's deviation is not recorded, but is under twice
 * its mean. */
static void
assert_true_theory (const SpTrace *trace, guint counts[SP_DESCENT_N_CURVES])
{
  for (guint i = 0; i < trace->capacity; i++)
    {
      const SpRecord *record = &trace->records[i];
      const SpStatistics *error = &record->statistics[SP_DESCENT_SQ_ERROR];
      const SpStatistics *gap = &record->statistics[SP_DESCENT_GAP];

      if (!isnan (record->theory[SP_DESCENT_EXACT]))
        assert_exact (trace, i);
      g_assert_false (error->mean - get_slack (error) > record->theory[SP_DESCENT_BOUND]);
      g_assert_false (error->mean - get_slack (error) > record->theory[SP_DESCENT_LOOSE_BOUND]);
      g_assert_false (gap->mean - get_slack (gap) > record->theory[SP_DESCENT_GAP_BOUND]);
      g_assert_false (record->summary[SP_DESCENT_SQ_GRADIENT] * (1 - 10 / sqrt (RUNS))
                      > record->theory[SP_DESCENT_SQ_GRADIENT_BOUND]);
    }
  for (guint curve = 0; curve < SP_DESCENT_N_CURVES; curve++)
    counts[curve] += !isnan (trace->records[1].theory[curve]);
}

static void
test_quadratics (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  guint counts[SP_DESCENT_N_CURVES] = {};

  for (int trial = 0; trial < 260; trial++)
    {
      g_autoptr (SpModel) model = make_model (trial, random);
      g_autoptr (SpTrace) trace = run_at_random (model, trial, trial % 2, random);

      assert_true_theory (trace, counts);
    }
  for (guint curve = 0; curve < SP_DESCENT_N_CURVES; curve++)
    g_assert_cmpuint (counts[curve], >=, 10);
}

static void
test_logistic (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autoptr (SpOpened) opened = sp_source_open ("example:logistic,rows=12,n=3", NULL, NULL);
  guint counts[SP_DESCENT_N_CURVES] = {};

  for (int trial = 0; trial < 24; trial++)
    {
      g_autoptr (SpTrace) trace =
          run_at_random (opened->document->model, 13 * trial + trial % 3, trial % 2, random);

      assert_true_theory (trace, counts);
    }
  g_assert_cmpuint (counts[SP_DESCENT_EXACT] + counts[SP_DESCENT_BOUND], ==, 0);
  g_assert_true (counts[SP_DESCENT_LOOSE_BOUND] > 0 && counts[SP_DESCENT_GAP_BOUND] > 0);
}

/* The floor is where the exact curve ends, and there is none for an unstable step. */
static void
test_floor (void)
{
  static const char *const cases[] = { "eta=0.4 alpha=0.3", "method=heavy-ball beta=0.6 alpha=0.5",
                                       "method=heavy-ball beta=-0.3 alpha=0.1", "alpha=3",
                                       "method=heavy-ball beta=0.2 alpha=3" };
  g_autoptr (GRand) random = g_rand_new_with_seed (4);

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SpModel) model = sp_test_quadratic (4, i % 2 ? 0 : 0.5, random);
      g_autofree char *settings = g_strconcat ("steps=3000 runs=1 sigma2=2 ", cases[i / 2], NULL);
      g_autoptr (SpExperiment) experiment = sp_test_experiment (model, settings);
      g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);
      const double *theory = trace->records[trace->capacity - 1].theory;

      if (i / 2 < 3)
        sp_assert_close (theory[SP_DESCENT_FLOOR], theory[SP_DESCENT_EXACT], 1e-12);
      else
        g_assert_true (isnan (theory[SP_DESCENT_FLOOR]));
    }
}

static void
test_only_where_it_holds (void)
{
  static const struct
  {
    SpDescentTheory curve;
    const char *holds;
    const char *fails;
  } cases[] = {
    { SP_DESCENT_EXACT, "correction=filter", "correction=filter guard=norm" },
    { SP_DESCENT_EXACT, "radius=none", "radius=1e9" },
    { SP_DESCENT_BOUND, "radius=1 eta=0.99", "radius=1 eta=1" },
    { SP_DESCENT_BOUND, "radius=1 constraint=probability",
      "radius=9 constraint=probability geometry=entropic" },
    { SP_DESCENT_LOOSE_BOUND, "radius=1 alpha=0.49", "radius=1 alpha=0.5" },
    { SP_DESCENT_LOOSE_BOUND, "radius=1 alpha=0.1 correction=rotating",
      "radius=1 alpha=0.1 correction=filter" },
    /* Here c = 0, so Bx is −ηQ. */
    { SP_DESCENT_LOOSE_BOUND, "radius=1 alpha=0.1 correction=linear eta=0.3",
      "radius=1 alpha=0.1 correction=linear eta=1" },
    { SP_DESCENT_GAP_BOUND, "alpha=0.25", "alpha=0.26" },
    { SP_DESCENT_GAP_BOUND, "eta=-0.99", "eta=-1" },
    { SP_DESCENT_SQ_GRADIENT_BOUND, "schedule=horizon", "b=0.1" },
    { SP_DESCENT_FLOOR, "method=sgd", "method=sgd noise-decay=0.1" },
  };

  g_autoptr (SpModel) model = sp_test_formula ("x^2/2 + 2y^2", (double[]){ 1, 2 });

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *settings =
          g_strconcat ("steps=2 sigma2=1 ", i % 2 ? cases[i / 2].fails : cases[i / 2].holds, NULL);
      g_autoptr (SpExperiment) experiment = sp_test_experiment (model, settings);
      g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);

      g_assert_cmpint (isnan (trace->records[2].theory[cases[i / 2].curve]) != 0, ==, i % 2);
    }
}

/* The terms add up to the change in the recorded error, and the projection's never raises it. */
static void
test_budget (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);

  for (int trial = 0; trial < 78; trial++)
    {
      g_autoptr (SpModel) model = make_model (trial, random);
      g_autoptr (SpTrace) trace = run_at_random (model, trial, trial % 2, random);
      gboolean is_plain = trial % 2 == 0 && sp_problem_from_model (model)->objective->mu > 0;

      for (guint i = 1; i < trace->capacity; i++)
        {
          const double *summary = trace->records[i].summary;
          double before = trace->records[i - 1].statistics[SP_DESCENT_SQ_ERROR].mean;
          double after = trace->records[i].statistics[SP_DESCENT_SQ_ERROR].mean;
          double rounding =
              1e-12
                  * (before + after + summary[SP_TERM_FINITE_STEP] + fabs (summary[SP_TERM_NOISE]))
              + 1e-20;

          g_assert_cmpfloat_with_epsilon (sp_sum (SP_N_TERMS, summary), after - before, rounding);
          g_assert_cmpfloat_with_epsilon (summary[SP_DESCENT_CHANGE], after - before, rounding);
          g_assert_cmpfloat_with_epsilon (
              summary[SP_DESCENT_SQ_BIAS] + summary[SP_DESCENT_VARIANCE], after, rounding);
          g_assert_cmpfloat (is_plain ? fabs (summary[SP_TERM_PROJECTION])
                                      : summary[SP_TERM_PROJECTION],
                             <=, rounding);
        }
    }
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/theory/quadratics", test_quadratics);
  g_test_add_func ("/theory/logistic", test_logistic);
  g_test_add_func ("/theory/floor", test_floor);
  g_test_add_func ("/theory/only-where-it-holds", test_only_where_it_holds);
  g_test_add_func ("/theory/budget", test_budget);
  return g_test_run ();
}
