#include "descent/sp-descent.h"
#include "engine/sp-run.h"
#include "sp-test-support.h"

static const char *const subjects[][2] = {
  { "gamble-ball", "steps=9000 sigma2=2 eta=0.1 b=0.6" },
  { "gamble", "steps=9000 clock=visits" },
  { "quadratic-ten", "steps=9000 noise-decay=0.2" },
  { "quadratic", "steps=9000" },
  { "logistic,rows=9", "steps=4500 method=heavy-ball constraint=l1 radius=1" },
  { "correction-neural", "steps=4500 guard=aligned constraint=simplex radius=1" },
  { "set-entropic", "steps=4500 runs=64 correction=online-linear" },
  { "quadratic-singular", "steps=4500 runs=64 correction=rotating constraint=box radius=0.7" },
};

static SpTrace *
run_subject (gsize index, const char *more, guint threads)
{
  g_autofree char *settings = g_strconcat (subjects[index][1], " ", more, NULL);
  g_autoptr (SpExperiment) experiment = sp_test_example (subjects[index][0], settings);

  return sp_test_run (experiment, threads);
}

static void
test_threads_change_nothing (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (subjects); i++)
    {
      g_autoptr (SpTrace) one = run_subject (i, "runs=37", 1);
      g_autoptr (SpTrace) three = run_subject (i, "runs=37", 3);

      g_assert_true (sp_trace_is_complete (three));
      g_assert_cmpmem (one->records, one->capacity * sizeof (SpRecord), three->records,
                       three->capacity * sizeof (SpRecord));
    }
}

static void
test_runs_are_independent (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (subjects); i++)
    {
      g_autoptr (SpTrace) few = run_subject (i, "runs=11", 0);
      g_autoptr (SpTrace) many = run_subject (i, "runs=300", 0);
      g_autoptr (SpTrace) reseeded = run_subject (i, "runs=11 seed=2", 0);
      const double *last = sp_trace_get_runs (few, few->capacity - 1, 0);

      g_assert_cmpuint (many->kept_runs, ==, SP_MAX_KEPT_RUNS);
      g_assert_cmpmem (last, 11 * sizeof (double), sp_trace_get_runs (many, many->capacity - 1, 0),
                       11 * sizeof (double));
      g_assert_cmpfloat (last[0], !=, last[8]);
      g_assert_cmpfloat (last[0], !=, sp_trace_get_runs (reseeded, few->capacity - 1, 0)[0]);
    }
}

/* The state also moves to new memory at each cut. */
static void
test_any_split (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (gsize i = 0; i < G_N_ELEMENTS (subjects); i++)
    {
      g_autoptr (SpExperiment) experiment = sp_test_example (subjects[i][0], subjects[i][1]);
      const SpPlan *plan = experiment->plan;
      g_autoptr (SpGroup) groups = g_aligned_alloc (3, plan->group_size, SP_ALIGNMENT);
      SpGroup *whole = sp_plan_group_at (plan, groups, 2);
      SpLanes measured[2][SP_N_CHANNELS + 32] = {};
      gsize place = 0;

      g_assert_cmpuint (plan->n_averaged, <=, 32);
      sp_experiment_prepare (experiment);
      sp_plan_start (plan, whole, 0);
      sp_plan_advance (plan, whole, 1, NULL, 0, experiment->steps);
      sp_plan_measure (plan, whole, experiment->steps, measured[0]);

      sp_plan_start (plan, groups, 0);
      for (guint64 from = 0, to; from < experiment->steps; from = to, place = !place)
        {
          to = from + g_rand_int_range (random, 1, g_rand_boolean (random) ? 3 : 300);
          to = MIN (to, experiment->steps);
          sp_plan_advance (plan, sp_plan_group_at (plan, groups, place), 1, NULL, from, to);
          memcpy (sp_plan_group_at (plan, groups, !place), sp_plan_group_at (plan, groups, place),
                  plan->group_size);
        }
      sp_plan_measure (plan, groups, experiment->steps, measured[1]);
      g_assert_cmpmem (measured[0], sizeof measured[0], measured[1], sizeof measured[1]);
    }
}

/* The error of a linear method is its noise-free error plus σ times a fixed vector. */
static void
test_sliders_keep_the_numbers (void)
{
  static const char *const noises[] = { "steps=50 sigma2=0", "steps=50 sigma2=1",
                                        "steps=50 sigma2=4" };
  double x[3];

  for (int i = 0; i < 3; i++)
    {
      g_autoptr (SpExperiment) experiment = sp_test_example ("quadratic", noises[i]);
      g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);

      x[i] = sp_trace_get_followed (trace, 50)[0];
    }
  g_assert_cmpfloat (x[1], !=, x[0]);
  sp_assert_close (x[2] - x[0], 2 * (x[1] - x[0]), 1e-12);
}

/* x doubles at each step from 1, so x² first overflows at step 512. */
static void
test_divergence (void)
{
  g_autoptr (SpModel) model = sp_test_formula ("x^2/2", (double[]){ 1 });
  g_autoptr (SpExperiment) experiment = sp_test_experiment (model, "steps=100000 runs=3 eta=2");
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);

  for (guint i = 0; i < trace->capacity; i++)
    {
      const SpRecord *record = &trace->records[i];

      g_assert_cmpuint (record->diverged, ==, record->step >= 512 ? 3 : 0);
      g_assert_cmpuint (record->first_divergence, ==, record->step >= 512 ? 512 : 0);
      g_assert_cmpfloat (record->statistics[SP_DESCENT_SQ_ERROR].mean, ==,
                         pow (4, (double) record->step));
    }
}

static void
count_slice (gpointer slices)
{
  ++*(atomic_uint *) slices;
}

static void
test_streams_holds_and_cancels (void)
{
  g_autoptr (SpExperiment) experiment = sp_test_example ("gamble", "steps=1e12");
  atomic_uint slices = 0;
  g_autoptr (SpRun) run =
      sp_run_start (experiment, &(SpRunOptions){ .notify = count_slice, .data = &slices });
  const SpTrace *trace = sp_run_get_trace (run);
  guint before;

  while (sp_trace_get_length (trace) < 100)
    g_usleep (1000);
  g_assert_cmpfloat (trace->records[99].statistics[0].mean, >, 0);

  /* One slice may have passed the check already, and the cancel lets one more out. */
  sp_run_set_held (run, TRUE);
  before = slices;
  g_usleep (G_USEC_PER_SEC / 5);
  sp_run_cancel (run);
  sp_run_wait (run);
  g_assert_cmpuint (slices, <=, before + 2);
  g_assert_true (sp_run_is_stopped (run) && !sp_trace_is_complete (trace));
}

static void
test_memory_limit (void)
{
  static const double ones[SP_MAX_DIMENSION] = { 1 };
  g_autoptr (SpObjective) objective =
      sp_quadratic_new (SP_MAX_DIMENSION, NULL, ones, ones, 0, NULL);
  g_autoptr (SpModel) model = sp_problem_new (objective, NULL, NULL);
  g_autoptr (GError) error = NULL;
  SpSettings settings = sp_settings_empty ();

  settings.value[SP_SETTING_METHOD] = SP_METHOD_HEAVY_BALL;

  settings.value[SP_SETTING_RUNS] = 65536;
  g_assert_null (sp_experiment_new (model, &settings, &error));
  sp_assert_contains (error->message, "the limit is 4 GB");
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/run/threads-change-nothing", test_threads_change_nothing);
  g_test_add_func ("/run/runs-are-independent", test_runs_are_independent);
  g_test_add_func ("/run/any-split", test_any_split);
  g_test_add_func ("/run/sliders-keep-the-numbers", test_sliders_keep_the_numbers);
  g_test_add_func ("/run/divergence", test_divergence);
  g_test_add_func ("/run/streams-holds-and-cancels", test_streams_holds_and_cancels);
  g_test_add_func ("/run/memory-limit", test_memory_limit);
  return g_test_run ();
}
