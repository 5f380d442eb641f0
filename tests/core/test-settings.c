#include "sp-test-support.h"

static void
test_assign (void)
{
  SpSettings settings = sp_settings_empty ();

  g_assert_true (sp_settings_assign (&settings, "mdp", "steps=1e6", NULL));
  g_assert_true (sp_settings_assign (&settings, "mdp", "clock = visits", NULL));
  g_assert_true (sp_settings_assign (&settings, "mdp", "radius=none", NULL));
  g_assert_cmpfloat (settings.value[SP_SETTING_STEPS], ==, 1e6);
  g_assert_cmpfloat (settings.value[SP_SETTING_CLOCK], ==, SP_CLOCK_VISITS);
  g_assert_true (isinf (settings.value[SP_SETTING_RADIUS]) && isnan (settings.value[SP_SETTING_B]));
}

static void
test_refuse (void)
{
  static const char *const cases[][2] = {
    { "steps=1.5", "whole number" },
    { "steps=1e13", "1000000000000" },
    { "runs=0", "from 1 to 65536" },
    { "sigma2=-1", "“-1”" },
    { "radius=0", "“none”" },
    { "b=none", "must be a number" },
    { "clock=wall", "global, visits" },
    { "method=gd", "not a setting of the kind mdp" },
    { "b", "KEY=VALUE" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      SpSettings settings = sp_settings_empty ();
      SpSettings before = settings;
      g_autoptr (GError) error = NULL;

      g_assert_false (sp_settings_assign (&settings, "mdp", cases[i][0], &error));
      sp_assert_contains (error->message, cases[i][1]);
      g_assert_cmpmem (&settings, sizeof settings, &before, sizeof before);
    }
}

static void
test_defaults_read_back (void)
{
  for (SpSetting setting = 0; setting < SP_N_SETTINGS; setting++)
    {
      g_autofree char *text = sp_setting_format (setting, sp_setting_info (setting)->fallback);
      double value;

      g_assert_true (sp_setting_parse (setting, text, &value, NULL));
      g_assert_cmpfloat (value, ==, sp_setting_info (setting)->fallback);
    }
}

static void
test_idle (void)
{
  g_autoptr (SpExperiment) experiment = sp_test_example ("quadratic", "method=gd eta=0.5 sigma2=1");

  g_assert_nonnull (sp_settings_why_idle (&experiment->settings, SP_SETTING_ETA));
  g_assert_null (sp_settings_why_idle (&experiment->settings, SP_SETTING_B));
  g_assert_cmpfloat (experiment->plan->eta, ==, 0);
  g_assert_cmpfloat (experiment->plan->deviation.scale, ==, 0);
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/settings/assign", test_assign);
  g_test_add_func ("/settings/refuse", test_refuse);
  g_test_add_func ("/settings/defaults-read-back", test_defaults_read_back);
  g_test_add_func ("/settings/idle", test_idle);
  return g_test_run ();
}
