/* Runs whose settings change on the way, and runs that go on from their end. */

#include <math.h>

#include "descent/sp-descent-theory.h"
#include "engine/sp-run.h"
#include "io/sp-document-json.h"
#include "jobs/sp-report.h"
#include "sp-test-support.h"

static const char *const cases[][2] = {
  { "gamble", "radius@50=1 sigma2@200=4 b@700=0.6 radius@900=none" },
  { "gamble", "clock=visits alpha@100=0.5 eta@100=0.5" },
  { "operator-kaczmarz", "sigma2@300=1 radius@600=0.5" },
  { "quadratic-ten", "eta@77=0.5 radius@400=0.3" },
  { "random-quadratic,n=40", "constraint=box radius@100=0.1" },
  { "correction-neural", "sigma2@100=2 radius@500=0.5" },
};

static void
assert_same_report (const SpTrace *trace, const SpTrace *other)
{
  g_autoptr (GBytes) first = sp_report_records (trace);
  g_autoptr (GBytes) second = sp_report_records (other);
  g_autoptr (GBytes) first_runs = sp_report_runs (trace);
  g_autoptr (GBytes) second_runs = sp_report_runs (other);

  g_assert_true (g_bytes_equal (first, second) && g_bytes_equal (first_runs, second_runs));
}

static SpExperiment *
make_case (gsize index, const char *more)
{
  g_autofree char *settings = g_strconcat ("steps=1000 runs=20 ", cases[index][1], " ", more, NULL);

  return sp_test_example (cases[index][0], settings);
}

static void
test_replays_from_its_file (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SpExperiment) experiment = make_case (i, "seed=5");
      g_autoptr (SpTrace) trace = sp_test_run (experiment, 1);
      g_autoptr (SpDocument) document = sp_document_new ();
      g_autoptr (SpOpened) opened = NULL;
      g_autoptr (SpExperiment) again = NULL;
      g_autoptr (SpTrace) replay = NULL;

      sp_document_adopt (document, experiment->model, &experiment->given);
      opened = sp_test_save_and_open (document);
      again = sp_experiment_new (opened->document->model, &opened->document->settings, NULL);
      replay = sp_test_run (again, 3);
      g_assert_nonnull (again->next_phase);
      assert_same_report (trace, replay);
    }
}

/* With 500 steps each is recorded. */
static void
test_acts_just_after_its_step (void)
{
  g_autoptr (SpExperiment) plain = sp_test_example ("gamble", "steps=500");
  g_autoptr (SpExperiment) steered = sp_test_example ("gamble", "steps=500 sigma2@200=9");
  g_autoptr (SpTrace) first = sp_test_run (plain, 0);
  g_autoptr (SpTrace) second = sp_test_run (steered, 0);

  for (guint k = 0; k <= 500; k++)
    g_assert_cmpint (first->records[k].statistics[0].mean == second->records[k].statistics[0].mean,
                     ==, k <= 200);
}

/* In one dimension, u ← (1 − α(1 − η)λ)² u + α²σ². */
static void
test_exact_curve_follows (void)
{
  g_autoptr (SpOpened) opened =
      sp_test_open ("{\"format\": 1, \"kind\": \"descent\", \"model\": {\"objective\": "
                    "\"quadratic\", \"eigenvalues\": [2], \"vector\": [0], \"start\": [1]}}",
                    NULL, NULL);
  g_autoptr (SpExperiment) experiment = sp_test_experiment (
      opened->document->model,
      "steps=300 alpha=0.1 sigma2=1 sigma2@100=4 eta@150=0.5 alpha@200=0.02 radius@280=0.1");
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);
  double u = 1;

  for (guint k = 1; k <= 280; k++)
    {
      double alpha = k > 200 ? 0.02 : 0.1;
      double m = k > 150 ? 1 : 2;
      double variance = k > 100 ? 4 : 1;

      u = pow (1 - alpha * m, 2) * u + alpha * alpha * variance;
      sp_assert_close (trace->records[k].theory[SP_DESCENT_EXACT], u, 1e-12);
      sp_assert_close (trace->records[k].theory[SP_DESCENT_FLOOR],
                       alpha * variance / (m * (2 - alpha * m)), 1e-12);
      g_assert_cmpint (isnan (trace->records[k].theory[SP_DESCENT_GAP_BOUND]) != 0, ==, k > 100);
    }
  for (guint curve = 0; curve < SP_DESCENT_N_THEORY; curve++)
    g_assert_true (isnan (trace->records[281].theory[curve]));
}

/* Five standard errors. */
static void
test_exact_curves_meet_the_runs (void)
{
  static const char *const methods[] = { "correction=rotating beta=0.2", "correction=linear",
                                         "method=heavy-ball", "correction=filter" };

  for (gsize i = 0; i < G_N_ELEMENTS (methods); i++)
    {
      g_autofree char *settings = g_strconcat (
          "radius=none runs=4096 steps=150 sigma2@50=3 eta@100=-0.8 ", methods[i], NULL);
      g_autoptr (SpExperiment) experiment = sp_test_example ("quadratic-ten", settings);
      g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);

      for (guint k = 10; k < trace->capacity; k += 10)
        g_assert_cmpfloat_with_epsilon (trace->records[k].statistics[0].mean,
                                        trace->records[k].theory[SP_DESCENT_EXACT],
                                        5 * trace->records[k].statistics[0].deviation / 64);
    }
}

static SpExperiment *
extend (const SpExperiment *experiment)
{
  SpSettings longer = experiment->given;

  longer.value[SP_SETTING_STEPS] *= 10;
  longer.extensions++;
  return sp_experiment_new (experiment->model, &longer, NULL);
}

/* Returns whether the longer run may go on from the shorter. */
static gboolean
check_going_on (const SpExperiment *experiment)
{
  g_autoptr (SpExperiment) longer = extend (experiment);
  g_autoptr (SpExperiment) longest = extend (longer);
  g_autoptr (SpTrace) fresh = sp_test_run (longest, 1);
  g_autoptr (SpRun) run = sp_run_start (experiment, &(SpRunOptions){});

  sp_run_wait (run);
  run = sp_run_start_after (run, longer, &(SpRunOptions){});
  sp_run_wait (run);
  run = sp_run_start_after (run, longest, &(SpRunOptions){});
  sp_run_wait (run);
  assert_same_report (sp_run_get_trace (run), fresh);
  return sp_experiment_extends (longer, experiment);
}

static void
test_going_on_equals_starting_again (void)
{
  g_autoptr (SpExperiment) horizon = sp_test_example ("quadratic", "steps=100 schedule=horizon");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SpExperiment) experiment = make_case (i, "eta@1000=0.1 eta@5000=0");

      g_assert_true (check_going_on (experiment));
    }
  g_assert_false (check_going_on (horizon));
}

/* The first slice of a fresh run would end far sooner. */
static void
test_going_on_does_not_start_again (void)
{
  g_autoptr (SpExperiment) experiment = sp_test_example ("gamble", "steps=3e6 runs=8");
  g_autoptr (SpExperiment) longer = extend (experiment);
  g_autoptr (SpRun) run = sp_run_start (experiment, &(SpRunOptions){});
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();

  sp_run_wait (run);
  g_cancellable_cancel (cancelled);
  run = sp_run_start_after (run, longer, &(SpRunOptions){ .cancellable = cancelled });
  sp_run_wait (run);
  g_assert_cmpfloat (sp_run_get_progress (run), >, 0.1);
  g_assert_false (sp_trace_is_complete (sp_run_get_trace (run)));
}

static void
test_refusals (void)
{
  static const char *const wrong[][2] = { { "seed@5=2", "cannot change" },
                                          { "b@0=1", "whole number" },
                                          { "b@x=1", "whole number" },
                                          { "b@5=-1", "must be a number" } };

  for (gsize i = 0; i < G_N_ELEMENTS (wrong); i++)
    {
      SpSettings settings = sp_settings_empty ();
      g_autoptr (GError) error = NULL;

      g_assert_false (sp_settings_assign (&settings, "mdp", wrong[i][0], &error));
      sp_assert_contains (error->message, wrong[i][1]);
    }
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/steering/replays-from-its-file", test_replays_from_its_file);
  g_test_add_func ("/steering/acts-just-after-its-step", test_acts_just_after_its_step);
  g_test_add_func ("/steering/exact-curve-follows", test_exact_curve_follows);
  g_test_add_func ("/steering/exact-curves-meet-the-runs", test_exact_curves_meet_the_runs);
  g_test_add_func ("/steering/going-on-equals-starting-again", test_going_on_equals_starting_again);
  g_test_add_func ("/steering/going-on-does-not-start-again", test_going_on_does_not_start_again);
  g_test_add_func ("/steering/refusals", test_refusals);
  return g_test_run ();
}
