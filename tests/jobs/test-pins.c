#include <glib/gstdio.h>
#include <math.h>

#include "figures/sp-ghosts.h"
#include "io/sp-document-json.h"
#include "jobs/sp-overlay-file.h"
#include "jobs/sp-report.h"
#include "mdp/sp-mdp.h"
#include "sp-test-support.h"

static SpOverlay *
read_overlay (const char *text, GError **error)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *path = g_build_filename (folder, "mine <1>.csv", NULL);
  g_autofree char *note = NULL;
  SpOverlay *overlay;

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  overlay = sp_overlay_read (path, NULL, &sp_mdp_kind, SP_MDP_DISTANCE, &note, error);
  g_remove (path);
  g_rmdir (folder);
  return overlay;
}

static void
test_seeds_as_people_save_them (void)
{
  static const char *const texts[] = {
    "step,s1,s2,s3\n0,1,2,6\n10,0.5,,1.5\n",
    "\xef\xbb\xbfMy results\r\n\r\nStep;a;b;c\r\n10;0,5;;1,5\r\n0;1;2;6\r\n",
    "Unnamed: 0,step,seed_0,seed_1,seed_10\n0,0,1,2,6\n1,10,0.5,,1.5\n",
    ",iteration,0,1,2\n0,0,1,2,6\n1,10,0.5,,1.5\n",
    "# step a b c\n0.0e+00 1 2 6\n1.0e+01 0.5 NA 1.5\n",
    "\"step\" \"a\" \"b\" \"c\"\n\"1\" 0 1 2 6\n\"2\" 10 0.5 NA 1.5\n",
    "seed\tstep\tloss\n1\t0\t1\n1\t10\t0.5\n2\t0\t2\n3\t0\t6\n3\t10\t1.5\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (SpOverlay) overlay = read_overlay (texts[i], &error);

      g_assert_no_error (error);
      g_assert_cmpmem (overlay->steps, overlay->length * sizeof (double), ((double[]){ 0, 10 }),
                       2 * sizeof (double));
      g_assert_cmpmem (overlay->curves[SP_MDP_DISTANCE][SP_CURVE_MEAN], 2 * sizeof (double),
                       ((double[]){ 3, 1 }), 2 * sizeof (double));
    }
}

static void
test_bad_overlays (void)
{
  static const char *const cases[][2] = {
    { "a,b\n1,2\n", "named “step”" },
    { "step,a\n1,2\n2,x\n", "line 3: “x” under “a”" },
    { "step,a\n1,2\n1,3\n", "on line 2 too" },
    { "step,mean,std\n1,2,3\n", "“mean” and “std” do not look" },
    { "step,loss,lr,seed\n1,2,3,4\n", "“loss” and “lr”" },
    { "epoch,step,loss\n1,2,3\n", "“epoch” and “loss”" },
    { "run,step,gain_mean\n1,2,3\n", "has no mean" },
    { "run,step,gain\n1,0,1\n2,0,1\n1,1,1\n2,2,1\n", "line 5: run 2 must" },
    { "step,gain_p10\n1,2\n", "need their mean" },
    { "step,a\n,2\n", "line 2: the step" },
    { "step,a,b\n1,2\n", "line 2: the row has 2 cells" },
    { "step,sq_error_mean,sq_error_sd\n1,2,3\n", "of the kind mdp" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (read_overlay (cases[i][0], &error));
      sp_assert_contains (error->message, cases[i][1]);
    }
}

static void
test_own_output_reads_back (void)
{
  g_autoptr (SpExperiment) experiment = sp_test_example ("gamble", "steps=1000 runs=9");
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);

  for (guint per_run = 0; per_run < 2; per_run++)
    {
      g_autoptr (GBytes) csv = (per_run ? sp_report_runs : sp_report_records) (trace);
      g_autofree char *text = g_strndup (g_bytes_get_data (csv, NULL), g_bytes_get_size (csv));
      g_autoptr (SpOverlay) overlay = read_overlay (text, NULL);

      g_assert_cmpuint (overlay->length, ==, trace->capacity);
      for (guint i = 0; i < overlay->length; i++)
        {
          g_assert_cmpfloat (overlay->curves[SP_MDP_OFFSET][SP_CURVE_MEAN][i], ==,
                             trace->records[i].statistics[SP_MDP_OFFSET].mean);
          g_assert_cmpfloat (overlay->curves[SP_MDP_GAIN][SP_CURVE_P90][i], ==,
                             trace->records[i].statistics[SP_MDP_GAIN].p90);
        }
    }
}

static void
test_long_overlay_is_thinned (void)
{
  g_autoptr (GString) text = g_string_new ("step,a\n");
  g_autoptr (SpOverlay) overlay = NULL;

  for (guint k = 0; k <= 50000; k++)
    g_string_append_printf (text, "%u,%u\n", k, 2 * k);
  overlay = read_overlay (text->str, NULL);
  g_assert_cmpuint (overlay->length, <=, SP_MAX_OVERLAY_STEPS + 2);
  g_assert_cmpfloat (overlay->steps[20], ==, 20);
  g_assert_cmpfloat (overlay->curves[SP_MDP_DISTANCE][SP_CURVE_MEAN][overlay->length - 1], ==,
                     100000);
}

static void
assert_label (const GArray *pins, const SpExperiment *present, guint index, const char *expected)
{
  g_autofree char *label = sp_ghosts_dup_label (pins, present, index);

  g_assert_cmpstr (label, ==, expected);
}

static void
test_labels_name_only_what_differs (void)
{
  g_autoptr (SpExperiment) present = sp_test_example ("quadratic", "eta=0.25");
  g_autoptr (GArray) pins = sp_pins_copy (NULL);
  SpSettings given = present->given;

  sp_pins_add (pins, (SpPin){ sp_experiment_ref (present) }, NULL);
  assert_label (pins, present, 0, "pinned");
  assert_label (pins, present, SP_PRESENT, "");

  given.value[SP_SETTING_ETA] = -0.5;
  given.value[SP_SETTING_RHO] = 0.1; /* It has no effect. */
  sp_pins_add (pins, (SpPin){ sp_experiment_new (present->model, &given, NULL) }, NULL);
  given.value[SP_SETTING_METHOD] = SP_METHOD_SGD;
  sp_pins_add (pins, (SpPin){ sp_experiment_new (present->model, &given, NULL), .is_hidden = TRUE },
               NULL);
  assert_label (pins, present, 1, "η = −0.5");
  assert_label (pins, present, 2, "Stochastic");
  assert_label (pins, present, SP_PRESENT, "η = 0.25");
}

static void
test_pins_and_sweep_are_saved (void)
{
  g_autoptr (SpExperiment) present = sp_test_example ("gamble", "b=0.7");
  g_autoptr (SpDocument) document = sp_document_new ();
  g_autoptr (SpOpened) opened = NULL;
  g_autoptr (GBytes) before = NULL;
  g_autoptr (GBytes) after = NULL;

  sp_document_adopt (document, present->model, &present->given);
  sp_pins_add (document->pins,
               (SpPin){ sp_test_example ("gamble", "b=1 eta@5=0.5"), .is_hidden = TRUE }, NULL);
  sp_pins_add (document->pins, (SpPin){ sp_test_example ("forest", "seed=3") }, NULL);
  sp_pins_add (document->pins, (SpPin){ .overlay = read_overlay ("step,a\n1,\n2,1e200\n", NULL) },
               NULL);
  document->sweep =
      sp_design_new (sp_pins_get (document->pins, 1)->experiment->model, &present->given,
                     (const char *[]){ "b=0.5:1:6", NULL }, TRUE, NULL);
  document->sweep_metric = SP_MDP_GAIN;

  opened = sp_test_save_and_open (document);
  before = sp_document_to_json (document);
  after = sp_document_to_json (opened->document);
  g_assert_true (g_bytes_equal (before, after));
  g_assert_true (sp_pins_get (opened->document->pins, 0)->is_hidden);
  g_assert_true (sp_pins_get (opened->document->pins, 0)->experiment->model
                 == opened->document->model);
  g_assert_true (sp_pins_get (opened->document->pins, 1)->experiment->model
                 == opened->document->sweep->model);
  g_assert_true (opened->document->sweep->is_steady
                 && opened->document->sweep_metric == SP_MDP_GAIN);
  assert_label (opened->document->pins, present, 2, "mine <1>.csv");
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/pins/seeds-as-people-save-them", test_seeds_as_people_save_them);
  g_test_add_func ("/pins/bad-overlays", test_bad_overlays);
  g_test_add_func ("/pins/own-output-reads-back", test_own_output_reads_back);
  g_test_add_func ("/pins/long-overlay-is-thinned", test_long_overlay_is_thinned);
  g_test_add_func ("/pins/labels-name-only-what-differs", test_labels_name_only_what_differs);
  g_test_add_func ("/pins/pins-and-sweep-are-saved", test_pins_and_sweep_are_saved);
  return g_test_run ();
}
