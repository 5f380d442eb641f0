/* What holds for every example under settings drawn at random from all that are valid. */

#include "io/sp-document-json.h"
#include "io/sp-examples.h"
#include "sp-test-support.h"

static constexpr int TRIALS = 40;

static double
draw_value (const SpSettingInfo *info, GRand *random)
{
  double tame = pow (10, g_rand_double_range (random, -3, 1));
  double wild = pow (10, g_rand_double_range (random, -60, 60));
  double choices[] = { info->minimum, info->maximum, tame, tame, -tame, wild };
  double value = choices[g_rand_int_range (random, 0, G_N_ELEMENTS (choices))];
  int count = 0;

  if (info->type != SP_VALUE_CHOICE)
    return CLAMP (info->type == SP_VALUE_WHOLE ? round (value) : value, info->minimum,
                  info->maximum);
  while (info->choices[count].name != NULL)
    count++;
  return g_rand_int_range (random, 0, count);
}

static void
draw_settings (SpDocument *document, GRand *random)
{
  SpSettings *settings = &document->settings;

  for (SpSetting setting = SP_SETTING_SEED; setting < SP_N_SETTINGS; setting++)
    if (sp_setting_belongs_to (setting, document->kind->name)
        && g_rand_int_range (random, 0, 5) == 0)
      {
        g_autofree char *text =
            sp_setting_format (setting, draw_value (sp_setting_info (setting), random));
        double value;

        if (sp_setting_parse (setting, text, &value, NULL))
          settings->value[setting] = value;
      }
  settings->value[SP_SETTING_STEPS] = g_rand_int_range (random, 1, 200);
  settings->value[SP_SETTING_RUNS] = g_rand_int_range (random, 1, 12);
}

static void
check_document (const SpDocument *document, const SpExperiment *experiment)
{
  g_autoptr (SpOpened) opened = sp_test_save_and_open (document);
  g_autoptr (SpExperiment) reopened =
      sp_experiment_new (opened->document->model, &opened->document->settings, NULL);
  g_autoptr (GBytes) before = sp_document_to_json (document);
  g_autoptr (GBytes) after = sp_document_to_json (opened->document);
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 1);
  g_autoptr (SpTrace) again = sp_test_run (reopened, 1);

  g_assert_true (g_bytes_equal (before, after));
  g_assert_true (sp_settings_equal (&document->settings, &opened->document->settings));
  for (guint i = 0; i < sp_trace_get_length (trace); i++)
    {
      const SpRecord *record = &trace->records[i];

      for (guint metric = 0; record->diverged == 0 && metric < document->kind->n_metrics; metric++)
        if (metric == 0 ? !isfinite (record->statistics[0].mean)
                        : isinf (record->statistics[metric].mean))
          g_error ("%s at step %" G_GUINT64_FORMAT " is not finite in %.600s",
                   document->kind->metrics[metric], record->step,
                   (const char *) g_bytes_get_data (before, NULL));
      g_assert_cmpmem (record->statistics, sizeof record->statistics, again->records[i].statistics,
                       sizeof record->statistics);
      g_assert_cmpuint (record->diverged, ==, again->records[i].diverged);
    }
}

static void
test_saved_whole_and_finite_or_diverged (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_auto (GStrv) names = sp_examples_list ();
  guint n_valid = 0;

  for (gsize i = 0; names[i] != NULL; i++)
    {
      g_autofree char *source = g_strconcat (SP_EXAMPLE_PREFIX, names[i], NULL);
      g_autoptr (SpOpened) opened = sp_source_open (source, NULL, NULL);

      for (guint trial = 0; trial < TRIALS; trial++)
        {
          g_autoptr (SpDocument) document = sp_document_copy (opened->document);
          g_autoptr (SpExperiment) experiment = NULL;

          draw_settings (document, random);
          experiment = sp_experiment_new (document->model, &document->settings, NULL);
          if (experiment != NULL)
            check_document (document, experiment);
          n_valid += experiment != NULL;
        }
    }
  g_assert_cmpuint (n_valid, >, TRIALS * g_strv_length (names) / 3);
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/properties/saved-whole-and-finite-or-diverged",
                   test_saved_whole_and_finite_or_diverged);
  return g_test_run ();
}
