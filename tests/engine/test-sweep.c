#include <math.h>

#include "descent/sp-descent-theory.h"
#include "descent/sp-quadratic.h"
#include "jobs/sp-search.h"
#include "sp-test-support.h"

/* ½(x² + 4y²), from (1, 1). */
static SpDesign *
make_design (const char *settings, const char *first, const char *second, gboolean is_steady)
{
  g_autoptr (SpOpened) opened = sp_test_open (
      "{\"format\": 1, \"kind\": \"descent\", \"model\": {\"objective\": \"quadratic\", "
      "\"eigenvalues\": [1, 4], \"vector\": [0, 0], \"start\": [1, 1]}}",
      NULL, NULL);
  g_autoptr (SpExperiment) experiment = sp_test_experiment (opened->document->model, settings);

  return sp_design_new (experiment->model, &experiment->given,
                        (const char *[]){ first, second, NULL }, is_steady, NULL);
}

static SpSweep *
run (const char *settings, const char *first, const char *second, gboolean is_steady)
{
  g_autoptr (SpDesign) design = make_design (settings, first, second, is_steady);
  SpSweep *sweep = sp_sweep_new (design, TRUE);

  sp_sweep_run (sweep, &(SpRunOptions){});
  return sweep;
}

static void
test_result_is_the_runs_last_record (void)
{
  g_autoptr (SpSweep) sweep =
      run ("steps=777 sigma2=1 alpha=0.1 sigma2@300=2", "eta=0:0.5:3", NULL, TRUE);

  for (guint point = 0; point < 3; point++)
    {
      SpSettings settings = sp_design_get_settings (sweep->design, point);
      g_autoptr (SpExperiment) experiment =
          sp_experiment_new (sweep->design->model, &settings, NULL);
      g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);
      const SpResult *result = sp_sweep_get_result (sweep, point);

      g_assert_cmpmem (result->last.statistics, SP_DESCENT_N_METRICS * sizeof (SpStatistics),
                       trace->records[trace->capacity - 1].statistics,
                       SP_DESCENT_N_METRICS * sizeof (SpStatistics));
      g_assert_cmpuint (result->outline[result->outline_length - 1].step, ==, 777);
    }
}

/* The floor is Σ ασ² / (λ(2 − αλ)). The tail's steps are far enough apart to be independent, so 16
 * of them quarter the error. */
static void
test_steady_state (void)
{
  g_autoptr (SpSweep) sweep = run ("steps=4000 sigma2=1 runs=1024", "alpha=0.1,0.2", NULL, TRUE);

  for (guint point = 0; point < 2; point++)
    {
      double alpha = 0.1 * (point + 1);
      SpEstimate steady = sp_sweep_estimate (sweep, point, SP_DESCENT_SQ_ERROR);

      sp_assert_close (steady.exact, alpha / (2 - alpha) + alpha / (4 * (2 - 4 * alpha)), 1e-12);
      g_assert_cmpfloat_with_epsilon (steady.mean, steady.exact, 5 * steady.error);
      sp_assert_close (steady.error,
                       sp_sweep_get_result (sweep, point)->last.statistics[0].deviation / 32 / 4,
                       0.3);
    }
}

/* Too long a step in a ball makes the error take two values in turn. */
static void
test_steady_state_of_a_cycle (void)
{
  g_autoptr (SpExperiment) experiment =
      sp_test_example ("quadratic", "sigma2=0 radius=1.5 alpha=1.2 runs=1 steps=500");
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);
  g_autoptr (SpDesign) design = sp_design_new (experiment->model, &experiment->given,
                                               (const char *[]){ "steps=3200", NULL }, TRUE, NULL);
  g_autoptr (SpSweep) sweep = sp_sweep_new (design, FALSE);
  double odd = trace->records[499].statistics[0].mean;
  double even = trace->records[500].statistics[0].mean;

  sp_sweep_run (sweep, &(SpRunOptions){});
  g_assert_cmpfloat (fabs (odd - even), >, 1);
  sp_assert_close (sp_sweep_estimate (sweep, 0, 0).mean, (odd + even) / 2, 1e-9);
}

/* With L = 4, stability needs α(1 − η)L < 2; for heavy ball αL < 2(1 + β); for the filter αL(1 +
 * β(1 − ρ)/(1 + ρ)) < 2; and for a matrix α < 2 Re z / |z|². A rotation adds ±2i beside the
 * diagonal (1, 4), whose eigenvalues are then 2.5 ± i√1.75. */
static void
test_stability_boundary (void)
{
  static const struct
  {
    const char *settings;
    double alpha;
  } cases[] = {
    { "eta=0.3", 2 / (4 * 0.7) },
    { "method=heavy-ball beta=0.5", 2 * 1.5 / 4 },
    { "correction=filter beta=1 rho=0.5", 2 / (4 * (1 + 0.5 / 1.5)) },
    { "correction=rotating beta=0.5", 2 * 2.5 / 8 },
    { "radius=1", NAN },
    { "b=0.5", NAN },
    { "correction=neural", NAN },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SpDesign) design = make_design (cases[i].settings, "alpha=0.1:1:10", NULL, FALSE);
      g_autofree SpStability *stability = sp_stability_find (design, NULL);
      guint before = (guint) (10 * fmax (cases[i].alpha, 0.1)) - 1;

      g_assert_cmpint (stability == NULL, ==, isnan (cases[i].alpha) != 0);
      if (stability != NULL)
        g_assert_cmpfloat_with_epsilon (0.1 * (before + 1 + stability[before].crossing[0]),
                                        cases[i].alpha, 1e-4);
    }
}

typedef struct
{
  GCancellable *cancellable;
  guint left;
} Countdown;

static void
count_down (gpointer data)
{
  Countdown *self = data;

  if (--self->left == 0)
    g_cancellable_cancel (self->cancellable);
}

static void
test_fills_from_coarse_to_fine (void)
{
  g_autoptr (SpDesign) design = make_design ("steps=10", "alpha=0.1:0.4:32", "eta=0:0.5:32", FALSE);
  g_autoptr (SpSweep) sweep = sp_sweep_new (design, FALSE);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  sp_sweep_run (sweep, &(SpRunOptions){ 1, .cancellable = cancellable, count_down,
                                        &(Countdown){ cancellable, 16 } });
  g_assert_cmpuint (sweep->n_done, ==, 16);
  for (guint point = 0; point < 1024; point++)
    g_assert_cmpuint (sp_sweep_find_stand_in (sweep, point), ==,
                      point / 32 / 8 * 8 * 32 + point % 32 / 8 * 8);
}

static void
test_point_that_cannot_run_is_blank (void)
{
  g_autoptr (SpSweep) sweep = run ("steps=10 schedule=curvature", "eta=0,2", NULL, FALSE);

  g_assert_true (isfinite (sp_sweep_estimate (sweep, 0, 0).mean));
  g_assert_cmpuint (sp_sweep_get_result (sweep, 1)->runs, ==, 0);
}

/* Without noise the error (1 − α)^2k + (1 − 4α)^2k is least where ((4α − 1)/(1 − α))^(2k − 1) =
 * 1/4. */
static void
test_search_finds_the_best_step (void)
{
  g_autoptr (SpDesign) design = make_design ("steps=20 runs=1", "alpha=0.01:1:9:log", NULL, FALSE);
  g_autoptr (SpFinding) finding =
      sp_search_run (design, SP_DESCENT_SQ_ERROR, &(SpRunOptions){}, NULL);
  double ratio = pow (0.25, 1.0 / 39);

  /* The last grid's values are 2% apart. */
  sp_assert_close (finding->best.value[SP_SETTING_ALPHA], (1 + ratio) / (4 + ratio), 0.02);
  g_assert_false (finding->is_at_edge);
}

static void
test_winner_is_tried_on_a_fresh_seed (void)
{
  g_autoptr (SpDesign) design = make_design ("steps=200 runs=8 sigma2=1 seed=7", "alpha=0.1:0.4:5",
                                             "method=sgd,heavy-ball", FALSE);
  g_autoptr (SpFinding) finding =
      sp_search_run (design, SP_DESCENT_SQ_ERROR, &(SpRunOptions){}, NULL);
  g_autoptr (SpExperiment) experiment = NULL;
  g_autoptr (SpTrace) trace = NULL;

  g_assert_cmpfloat (finding->fresh_seed, !=, 7);
  finding->best.value[SP_SETTING_SEED] = finding->fresh_seed;
  experiment = sp_experiment_new (design->model, &finding->best, NULL);
  trace = sp_test_run (experiment, 0);
  g_assert_cmpfloat (finding->fresh.mean, ==, trace->records[200].statistics[0].mean);
  g_assert_cmpfloat (finding->fresh.mean, !=, finding->searched.mean);
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/sweep/result-is-the-runs-last-record", test_result_is_the_runs_last_record);
  g_test_add_func ("/sweep/steady-state", test_steady_state);
  g_test_add_func ("/sweep/steady-state-of-a-cycle", test_steady_state_of_a_cycle);
  g_test_add_func ("/sweep/stability-boundary", test_stability_boundary);
  g_test_add_func ("/sweep/fills-from-coarse-to-fine", test_fills_from_coarse_to_fine);
  g_test_add_func ("/sweep/point-that-cannot-run-is-blank", test_point_that_cannot_run_is_blank);
  g_test_add_func ("/sweep/search-finds-the-best-step", test_search_finds_the_best_step);
  g_test_add_func ("/sweep/winner-is-tried-on-a-fresh-seed", test_winner_is_tried_on_a_fresh_seed);
  return g_test_run ();
}
