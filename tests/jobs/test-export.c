#include "engine/sp-run.h"
#include "io/sp-talk.h"
#include "jobs/sp-export.h"
#include "jobs/sp-plot-table.h"
#include "jobs/sp-report.h"
#include "plot/sp-surface.h"
#include "plot/sp-type.h"
#include "sp-test-support.h"

static SpSheet *
make_sheet (const SpMoment *moment, const SpFigure *figure, const SpLook *look)
{
  SpSheet *sheet = sp_export_make_sheet (moment, figure);
  g_autoptr (GError) error = NULL;

  sp_look_apply (look, sheet, &error);
  g_assert_no_error (error);
  return sheet;
}

static char *
to_text (GBytes *bytes)
{
  g_autoptr (GBytes) owned = bytes;

  return g_strndup (g_bytes_get_data (owned, NULL), g_bytes_get_size (owned));
}

/* Were any of it read as markup, Pango's warning would end the test. */
static void
test_typed_names_stay_text (void)
{
  static const char hostile[] = "=1+1,\"<script>\" & <b>";
  g_autoptr (SpOpened) opened = sp_source_open ("example:quadratic-ball", NULL, NULL);
  g_autoptr (SpExperiment) experiment = sp_test_example ("quadratic-ball", "steps=100");
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);
  SpOverlay *overlay = sp_overlay_new (hostile, 1);
  SpMoment moment = { trace, opened->document, .now = G_MAXUINT };

  overlay->curves[0][SP_CURVE_MEAN] = g_new0 (double, 1);
  sp_pins_add (opened->document->pins, (SpPin){ .overlay = overlay }, NULL);
  for (guint alone = 0; alone < 2; alone++)
    {
      SpLook look = { .title = (char *) hostile,
                      .labels = { alone ? (char *) hostile : NULL },
                      .keeps_text = TRUE };
      g_autoptr (SpSheet) sheet = make_sheet (
          &moment, alone ? sp_figures_find (experiment->model->kind, "sq_error", NULL) : NULL,
          &look);
      g_autofree char *svg = to_text (sp_sheet_to_svg (sheet, NULL));
      g_autofree char *csv = to_text (sp_sheet_to_csv (sheet, NULL));

      sp_assert_contains (svg, "&lt;script&gt;&quot; &amp; &lt;b&gt;");
      g_assert_null (strstr (svg, "<script"));
      sp_assert_contains (csv, ",\"'=1+1,\"\"<script>\"\" & <b>\",0,0,,\n");
      g_assert_null (strstr (csv, "\"="));
    }
}

static void
test_same_bytes (void)
{
  GBytes *(*encoders[]) (const SpSheet *, GError **) = { sp_sheet_to_png, sp_sheet_to_svg,
                                                         sp_sheet_to_pdf };
  g_autoptr (SpOpened) opened =
      sp_source_open ("example:grid,size=70", &(SpImportOptions){ .model_only = TRUE }, NULL);
  g_autoptr (SpExperiment) experiment =
      sp_test_experiment (opened->document->model, "steps=100 runs=8");
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);
  g_autoptr (SpSheet) sheet =
      make_sheet (&(SpMoment){ trace, opened->document, .now = G_MAXUINT }, NULL, &(SpLook){});

  for (gsize i = 0; i < G_N_ELEMENTS (encoders); i++)
    {
      g_autoptr (GBytes) first = encoders[i](sheet, NULL);
      g_autoptr (GBytes) second = encoders[i](sheet, NULL);

      g_assert_true (g_bytes_equal (first, second));
      g_assert_null (
          memmem (g_bytes_get_data (first, NULL), g_bytes_get_size (first), "CreationDate", 12));
    }
}

typedef struct
{
  const SpSheet *sheet;
  const char *place;
  GArray *boxes;
} Proofreader;

static void
proofread (const SpType *text, cairo_t *cr, gpointer data)
{
  Proofreader *self = data;
  PangoRectangle ink;
  SpPoint corners[2];
  SpBox box;

  pango_layout_get_pixel_extents (text->layout, &ink, NULL);
  if (ink.width == 0)
    return;
  cairo_get_current_point (cr, &corners[0].x, &corners[0].y);
  corners[0] = (SpPoint){ corners[0].x + ink.x, corners[0].y + ink.y };
  corners[1] = (SpPoint){ corners[0].x + ink.width, corners[0].y + ink.height };
  for (guint i = 0; i < 2; i++)
    {
      if (!cairo_in_clip (cr, corners[i].x, corners[i].y))
        g_test_fail_printf ("%s: “%s” is clipped", self->place,
                            pango_layout_get_text (text->layout));
      cairo_user_to_device (cr, &corners[i].x, &corners[i].y);
    }

  box = (SpBox){ corners[0].x, MIN (corners[0].y, corners[1].y), corners[1].x,
                 MAX (corners[0].y, corners[1].y) };
  if (pango_layout_is_ellipsized (text->layout) || box.left < 0 || box.top < 0
      || box.right > self->sheet->width || box.bottom > self->sheet->height)
    g_test_fail_printf ("%s: “%s” is cut short", self->place, pango_layout_get_text (text->layout));
  for (guint i = 0; i < self->boxes->len; i++)
    if (sp_box_overlaps (&box, &g_array_index (self->boxes, SpBox, i)))
      g_test_fail_printf ("%s: “%s” overlaps other text", self->place,
                          pango_layout_get_text (text->layout));
  g_array_append_val (self->boxes, box);
}

static void
check_presets (const SpMoment *moment, const SpFigure *figure)
{
  static const char *const presets[] = { "screen", "slide", "single-column", "double-column" };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (presets); i++)
    {
      SpLook look = { (char *) presets[i / 2], .hints = i % 2 ? SP_YES : SP_NO,
                      .caption = i % 2 ? SP_YES : SP_NO };
      g_autoptr (SpSheet) sheet = make_sheet (moment, figure, &look);
      g_autoptr (cairo_surface_t) surface =
          cairo_recording_surface_create (CAIRO_CONTENT_COLOR, NULL);
      g_autoptr (cairo_t) cr = cairo_create (surface);
      g_autofree char *place =
          g_strjoin (", ", moment->document->title, figure != NULL ? figure->name : "all",
                     look.size, i % 2 ? "with hints" : NULL, NULL);
      g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (SpBox));
      SpTypeSink sink = { proofread, &(Proofreader){ sheet, place, boxes } };

      sp_type_divert (cr, &sink);
      sp_sheet_draw (sheet, cr);
      g_assert_cmpuint (boxes->len, >, 1);
    }
}

static void
check_document (const SpDocument *document, gboolean every_figure)
{
  SpSettings given = document->settings;
  g_autoptr (SpExperiment) experiment = NULL;
  g_autoptr (SpTrace) trace = NULL;
  g_auto (SpAsides) asides = sp_export_find_asides (document, NULL, &(SpRunOptions){});

  given.value[SP_SETTING_RUNS] = 8;
  given.extras = SP_EXTRA_PROOF | SP_EXTRA_SAMPLINGS;
  experiment = sp_experiment_new (document->model, &given, NULL);
  trace = sp_test_run (experiment, 0);
  check_presets (&(SpMoment){ trace, document, &asides, G_MAXUINT }, NULL);
  for (const SpFigure *const *figure = sp_figures_list (document->kind);
       every_figure && *figure != NULL; figure++)
    check_presets (&(SpMoment){ trace, document, &asides, G_MAXUINT }, *figure);
}

static void
test_no_text_is_cut_or_overlaps (void)
{
  static const char *const names[] = { "gamble-ball",       "two-loop",      "grid",
                                       "operator-sampling", "quadratic",     "set-simplex",
                                       "formula-pl",        "guard-aligned", "talk-td",
                                       "talk-descent" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *source = g_strconcat ("example:", names[i], NULL);
      g_autoptr (SpOpened) opened = sp_source_open (source, NULL, NULL);

      if (sp_talk_count (opened->document) == 0)
        check_document (opened->document, TRUE);
      for (guint scene = 0; scene < sp_talk_count (opened->document); scene++)
        check_document (sp_talk_get (opened->document, scene), FALSE);
    }
}

static void
test_names (void)
{
  g_assert_true (sp_export_check_name ("a.b/FIGURE.SVG", NULL));
  g_assert_false (sp_export_check_name ("figure.jpg", NULL));
  g_assert_false (sp_export_check_name ("png", NULL));
}

/* f = x²/2 from 1, with a step of 1/2. */
static void
test_report (void)
{
  g_autoptr (SpOpened) opened =
      sp_test_open ("{\"format\": 1, \"kind\": \"descent\", \"model\": {\"eigenvalues\": [1], "
                    "\"vector\": [0], \"start\": [1]}}",
                    NULL, NULL);
  g_autoptr (SpExperiment) experiment =
      sp_test_experiment (opened->document->model, "steps=1 runs=1 alpha=0.5");
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);
  g_autoptr (GBytes) bytes = sp_report_records (trace);
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  g_assert_true (g_str_has_prefix (
      text, "step,sq_error_mean,sq_error_sd,sq_error_p10,sq_error_p50,sq_error_p90,gap_mean,"));
  sp_assert_contains (text, ",sq_error_exact,sq_error_bound,");
  sp_assert_contains (text,
                      ",variance,diverged\n0,1,,1,1,1,0.5,,0.5,0.5,0.5,1,,1,1,1,,,,,,0,,0,0,0,1,1,"
                      "0,,1,0.5,0.5,,,,,,,,,,1,0,0\n"
                      "1,0.25,,0.25,0.25,0.25,0.125,,0.125,0.125,0.125,0.5,,0.5,0.5,0.5,0,,0,0,0,0,"
                      ",0,0,0,0.25,0.25,0,,0.25,0.125,0.25,2,,-1,0,0.25,0,0,-0.75,1,0.25,0,0\n");
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/export/typed-names-stay-text", test_typed_names_stay_text);
  g_test_add_func ("/export/same-bytes", test_same_bytes);
  g_test_add_func ("/export/no-text-is-cut-or-overlaps", test_no_text_is_cut_or_overlaps);
  g_test_add_func ("/export/names", test_names);
  g_test_add_func ("/export/report", test_report);
  return g_test_run ();
}
