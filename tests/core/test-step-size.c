#include "core/sp-power-table.h"
#include "core/sp-step-size.h"
#include "sp-test-support.h"

/* exp(−b log x) magnifies rounding by |b log x|, which is at most 57 here. */
static constexpr double TOLERANCE = 2e-14;

static double
step_size (const char *assignments, double k)
{
  g_autoptr (SpExperiment) experiment = sp_test_example ("quadratic-ten", assignments);

  return sp_power_law_at (&experiment->plan->step_size, k);
}

/* The example has μ = 0.5 and L = 25. */
static void
test_schedules (void)
{
  sp_assert_close (step_size ("alpha=1 b=0.9", 1), pow (2, -0.9), TOLERANCE);
  sp_assert_close (step_size ("alpha=3 b=1 k0=10", 5), 0.2, TOLERANCE);
  sp_assert_close (step_size ("alpha=0.1 b=0", 1e9), 0.1, TOLERANCE);
  sp_assert_close (step_size ("schedule=horizon alpha=2 steps=400", 7), 0.1, TOLERANCE);
  sp_assert_close (step_size ("schedule=curvature eta=0.5", 1), 2.0 / 25, TOLERANCE);
  sp_assert_close (step_size ("schedule=curvature-printed eta=0.5", 2), 2, TOLERANCE);
  sp_assert_close (step_size ("schedule=curvature-printed eta=0.5 method=sgd", 2), 1, TOLERANCE);
}

static void
test_curvature_needs_contraction (void)
{
  g_autoptr (SpExperiment) experiment = sp_test_example ("quadratic", "schedule=curvature");
  SpSettings settings = experiment->settings;
  SpPowerLaw law;

  g_assert_false (sp_step_size_from_settings (&settings, 0, 1, &law, NULL));
  settings.value[SP_SETTING_ETA] = 1;
  g_assert_false (sp_step_size_from_settings (&settings, 1, 1, &law, NULL));
}

static void
test_table (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree SpPowerTable *table = g_new (SpPowerTable, 1);

  for (int trial = 0; trial < 50; trial++)
    {
      SpPowerLaw law = { 3, trial == 0 ? 1e12 : trial % 2 * g_rand_double (random),
                         g_rand_double_range (random, 0, 2) };

      SP_KERNEL_PICK (sp_power_table_fill) (table, &law);
      for (int i = 0; i <= 120; i++)
        {
          SpLanes row;
          double k = floor (pow (10, i / 10.0));

          SP_FOR_EACH_LANE (lane)
            row[lane] = k + lane;
          SP_KERNEL_PICK (sp_power_table_apply) (table, 1, &row);
          SP_FOR_EACH_LANE (lane)
            sp_assert_close (row[lane], 3 * pow (k + lane + law.shift, -law.exponent), TOLERANCE);
        }
    }
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/step-size/schedules", test_schedules);
  g_test_add_func ("/step-size/curvature-needs-contraction", test_curvature_needs_contraction);
  g_test_add_func ("/step-size/table", test_table);
  return g_test_run ();
}
