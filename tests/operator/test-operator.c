#include <math.h>

#include "operator/sp-km.h"
#include "sp-test-support.h"

#define OPERATOR(model) "{\"format\": 1, \"kind\": \"operator\", \"model\": {" model "}}"
#define HALVE_AND_FLIP "\"maps\": [{\"matrix\": [[0.5]], \"vector\": [1]}, {\"matrix\": [[-1]]}], "

static void
test_steps_by_hand (void)
{
  g_autoptr (SpOpened) opened = sp_test_open (
      OPERATOR (HALVE_AND_FLIP "\"chain\": [[0, 1], [1, 0]], \"start\": [4]"), NULL, NULL);
  g_autoptr (SpExperiment) experiment =
      sp_test_experiment (opened->document->model, "steps=2 runs=1 b=1 eta=0.5");
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 1);
  double first = 4 + 0.5 * 0.5 * (3 - 4);
  double second = first + 0.5 / 3 * (-first - first);

  /* h(x) = ½ − ¼x, whose fixed point is 0.4. */
  sp_assert_close (sp_trace_get_followed (trace, 1)[0], first, 1e-15);
  sp_assert_close (sp_trace_get_followed (trace, 2)[0], second, 1e-15);
  sp_assert_close (trace->records[2].statistics[SP_OPERATOR_RESIDUAL].mean, 1.25 * second - 0.5,
                   1e-14);
  sp_assert_close (trace->records[2].statistics[SP_OPERATOR_DISTANCE].mean, second - 0.4, 1e-14);
}

static double
get_last_mean (const char *example, const char *assignments, guint metric)
{
  g_autoptr (SpExperiment) experiment = sp_test_example (example, assignments);
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);

  return trace->records[trace->capacity - 1].statistics[metric].mean;
}

static void
test_examples_do_what_they_say (void)
{
  sp_assert_close (get_last_mean ("operator-picard", "", SP_OPERATOR_DISTANCE), 1, 1e-12);
  sp_assert_close (get_last_mean ("operator-rotation", "", SP_OPERATOR_DISTANCE), pow (0.98, 150),
                   1e-11);
  sp_assert_close (get_last_mean ("operator-drift", "sampling=expected", SP_OPERATOR_RESIDUAL), 0.2,
                   1e-12);
  g_assert_cmpfloat (get_last_mean ("operator-expansive", "", SP_OPERATOR_DISTANCE), >, 10);
  sp_assert_close (get_last_mean ("operator-expansive", "radius=2 sigma2=0", SP_OPERATOR_DISTANCE),
                   2, 1e-12);
}

/* The residual is twice the greatest probability of a sum of Bernoulli variables with variance τ.
 */
static void
test_the_shift_has_the_theorems_rate (void)
{
  g_autoptr (SpExperiment) experiment = sp_test_example ("cyclic-shift", "steps=20000");
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);
  const SpRecord *last = &trace->records[trace->capacity - 1];

  sp_assert_close (last->statistics[SP_KM_RESIDUAL].mean, sqrt (2 / G_PI / last->theory[SP_KM_TAU]),
                   0.01);
}

static void
test_companions_are_the_other_samplings (void)
{
  static const char *const examples[] = { "operator-sampling", "gamble" };
  static const char *const assignments[SP_N_SAMPLINGS] = { NULL, "steps=3000 sampling=iid",
                                                           "steps=3000 sampling=expected" };

  for (gsize i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      g_autoptr (SpExperiment) plain = sp_test_example (examples[i], "steps=3000");
      g_autoptr (SpExperiment) experiment = sp_test_add_extras (plain, SP_EXTRA_SAMPLINGS);
      g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);

      g_assert_null (plain->companions[SP_SAMPLING_IID]);
      for (SpSampling sampling = SP_SAMPLING_IID; sampling < SP_N_SAMPLINGS; sampling++)
        sp_assert_close (trace->records[trace->capacity - 1].companions[sampling],
                         get_last_mean (examples[i], assignments[sampling], SP_KM_RESIDUAL), 1e-12);
    }
}

/* One full step lands on 1 with probability ¼, and otherwise on 0. The fixed point is ¼. */
static void
test_independent_draws_follow_the_stationary_law (void)
{
  g_autoptr (SpOpened) opened =
      sp_test_open (OPERATOR ("\"maps\": [{\"matrix\": [[0]], \"vector\": [1]}, {\"matrix\": "
                              "[[0]]}], \"chain\": [[0.97, 0.03], [0.01, 0.99]]"),
                    NULL, NULL);
  g_autoptr (SpExperiment) experiment =
      sp_test_experiment (opened->document->model, "steps=1 runs=20000 b=0 sampling=iid");
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);

  sp_assert_close (trace->records[1].statistics[SP_OPERATOR_DISTANCE].mean, 2 * 0.25 * 0.75, 0.02);
}

static void
test_faults_are_named (void)
{
  sp_test_assert_refused (OPERATOR (HALVE_AND_FLIP "\"chain\": [[0.5, 0.4], [1, 0]]"), "0.9");
  sp_test_assert_refused (OPERATOR (HALVE_AND_FLIP "\"start\": [1]"), "model.chain");
  sp_test_assert_refused (OPERATOR ("\"maps\": [{\"matrix\": [[1, 0]]}]"), "model.maps[0].matrix");
  sp_test_assert_refused (OPERATOR ("\"maps\": [{\"matrix\": [[1]]}], \"norm\": \"3\""),
                          "model.norm");
}

static void
test_resizing_keeps_what_fits (void)
{
  g_autoptr (SpExperiment) experiment = sp_test_example ("operator-kaczmarz", "");
  const SpOperatorParts *before = &sp_operator_from_model (experiment->model)->parts;
  g_auto (SpOperatorParts) parts = sp_operator_parts_resize (before, 4, 3, 1);
  const double *map = sp_operator_parts_get_map (&parts, 1);

  g_assert_true (map[4] == -0.5 && map[15] == 1 && map[16] == 0.75 && map[19] == 0);
  sp_assert_close (parts.chain[4], 0.85 / 0.95, 1e-15);
  sp_operator_parts_set_probability (&parts, 1, 1, 0.5);
  sp_assert_close (parts.chain[3], 0.25, 1e-15);
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/operator/steps-by-hand", test_steps_by_hand);
  g_test_add_func ("/operator/examples-do-what-they-say", test_examples_do_what_they_say);
  g_test_add_func ("/operator/the-shift-has-the-theorems-rate",
                   test_the_shift_has_the_theorems_rate);
  g_test_add_func ("/operator/companions-are-the-other-samplings",
                   test_companions_are_the_other_samplings);
  g_test_add_func ("/operator/independent-draws-follow-the-stationary-law",
                   test_independent_draws_follow_the_stationary_law);
  g_test_add_func ("/operator/faults-are-named", test_faults_are_named);
  g_test_add_func ("/operator/resizing-keeps-what-fits", test_resizing_keeps_what_fits);
  return g_test_run ();
}
