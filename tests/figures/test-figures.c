#include "engine/sp-run.h"
#include "figures/sp-figure.h"
#include "figures/sp-landscape.h"
#include "plot/sp-frame.h"
#include "plot/sp-type.h"
#include "sp-test-support.h"

static SpPlot *
build (const char *example, const char *settings, const char *name, guint record)
{
  g_autoptr (SpExperiment) experiment = sp_test_example (example, settings);
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);
  SpPlot *plot = sp_figure_build (sp_figures_find (experiment->model->kind, name, NULL),
                                  &(SpMoment){ trace, .now = record });

  sp_plot_fit (plot);
  return plot;
}

static const SpLayer *
find_layer (const SpPlot *plot, const char *label)
{
  for (guint i = 0; i < plot->layers->len; i++)
    if (g_strcmp0 (((SpLayer *) g_ptr_array_index (plot->layers, i))->label, label) == 0)
      return g_ptr_array_index (plot->layers, i);
  return NULL;
}

static void
assert_all_draw (const SpExperiment *experiment)
{
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);
  g_autoptr (cairo_surface_t) surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 300, 240);
  g_autoptr (cairo_t) cr = cairo_create (surface);

  for (const SpFigure *const *figure = sp_figures_list (experiment->model->kind); *figure != NULL;
       figure++)
    for (int flipped = 0; flipped < 2; flipped++)
      {
        g_autoptr (SpPlot) plot = sp_figure_build (
            *figure, &(SpMoment){ trace, .now = flipped ? 0 : G_MAXUINT, .is_stepping = TRUE });
        SpFrame frame;

        plot->axes[SP_Y].log ^= flipped && !plot->is_map;
        sp_plot_fit (plot);
        frame = sp_frame_draw_backdrop (plot, cr, &sp_theme_dark, 0.9, 300, 240, 0);
        sp_frame_draw_data (&frame, plot, cr);
        g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
        g_assert_true (isfinite (frame.axes[SP_Y].max)
                       && frame.axes[SP_Y].min < frame.axes[SP_Y].max);
      }
}

/* Warnings are fatal, so bad markup fails too. */
static void
test_everything_draws (void)
{
  static const char *const examples[] = { "gamble-ball",  "gamble-discounted",  "two-loop",
                                          "grid,size=11", "quadratic",          "quadratic-ten",
                                          "formula-pl",   "formula-himmelblau", "logistic,rows=9",
                                          "set-l1" };
  static const char *const settings[] = {
    "steps=500",
    "steps=1 runs=1",
    "steps=500 eta=1 sigma2=0",
    "steps=900 eta=900 b=0 radius=none",
    "steps=9 alpha=1e50 sigma2=1e50 radius=1e50",
    "steps=50 radius=1e-50",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (examples) * G_N_ELEMENTS (settings); i++)
    {
      g_autoptr (SpExperiment) experiment = sp_test_example (examples[i % G_N_ELEMENTS (examples)],
                                                             settings[i / G_N_ELEMENTS (examples)]);

      assert_all_draw (experiment);
    }
}

static void
test_smallest_models_draw (void)
{
  static const char *const texts[] = { "state,next,p,r\na,a,1,0\n",
                                       "%%MatrixMarket matrix array real general\n1 1\n2\n",
                                       "%%MatrixMarket matrix coordinate real general\n3 3 0\n" };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (SpOpened) opened = sp_test_open (texts[i], NULL, NULL);
      g_autoptr (SpExperiment) experiment = sp_test_experiment (
          opened->document->model, i == 0 ? "steps=50" : "steps=50 sigma2=1 radius=0.5");

      assert_all_draw (experiment);
    }
}

static void
test_theory_only_where_it_holds (void)
{
  g_autoptr (SpPlot) unconstrained = build ("quadratic", "steps=50", "sq_error", 50);
  g_autoptr (SpPlot) confined = build ("quadratic-ball", "steps=50", "sq_error", 50);
  g_autoptr (SpPlot) reversed = build ("quadratic-ball", "steps=50 eta=1.1", "sq_error", 50);

  g_assert_true (find_layer (unconstrained, "exact") != NULL
                 && find_layer (unconstrained, "upper bound") == NULL);
  g_assert_true (find_layer (confined, "exact") == NULL
                 && find_layer (confined, "upper bound") != NULL);
  g_assert_true (find_layer (reversed, "exact") == NULL
                 && find_layer (reversed, "upper bound") == NULL);
}

static gboolean
has_bound_shape (const char *example, const char *settings)
{
  g_autoptr (SpPlot) plot = build (example, settings, "residual", G_MAXUINT);

  for (guint i = 0; i < plot->layers->len; i++)
    {
      const char *label = ((SpLayer *) g_ptr_array_index (plot->layers, i))->label;

      if (label != NULL && strstr (label, "3.1") != NULL)
        return TRUE;
    }
  return FALSE;
}

static void
test_theorem_only_where_it_holds (void)
{
  g_assert_true (has_bound_shape ("gamble", "steps=500 b=0.81"));
  g_assert_false (has_bound_shape ("gamble", "steps=500 b=0.8"));
  g_assert_false (has_bound_shape ("gamble", "steps=500 sigma2=1"));
  g_assert_false (has_bound_shape ("gamble", "steps=500 clock=visits"));
  g_assert_false (has_bound_shape ("gamble-ball", "steps=500"));
  g_assert_false (has_bound_shape ("two-loop", "steps=500 b=0.9 alpha=1 k0=1 clock=global"));
}

static void
test_oracle_is_admitted (void)
{
  g_autoptr (SpPlot) guarded = build ("guard-aligned", "steps=5", "gap", 5);
  g_autoptr (SpPlot) honest =
      build ("guard-aligned", "steps=5 guard=off correction=neural", "gap", 5);

  sp_assert_contains (guarded->caveat, "Oracle: uses");
  g_assert_null (honest->caveat);
}

/* The share of the cloud inside the ellipse, within five standard errors. */
static void
test_ellipse_holds_its_share (void)
{
  g_autoptr (SpPlot) plot = build ("method-heavy-ball", "steps=200", "iterates", G_MAXUINT);
  const SpLayer *ellipse = find_layer (plot, "exact 90%");
  const SpLayer *cloud = find_layer (plot, "runs");
  double inside = 0;

  for (guint run = 0; run < cloud->shown; run++)
    {
      gboolean is_inside = TRUE;

      for (guint i = 1; i < ellipse->length; i++)
        is_inside &= (ellipse->x[i] - ellipse->x[i - 1]) * (cloud->y[run] - ellipse->y[i])
                     > (ellipse->y[i] - ellipse->y[i - 1]) * (cloud->x[run] - ellipse->x[i]);
      inside += is_inside;
    }
  g_assert_cmpfloat_with_epsilon (inside / cloud->shown, 0.9, 5 * sqrt (0.09 / cloud->shown));
}

static void
test_dragging (void)
{
  g_autoptr (SpExperiment) box = sp_test_example ("set-box", "");
  g_autoptr (SpExperiment) diamond = sp_test_example ("set-l1", "");
  SpSettings given = box->settings;
  SpModel *moved;

  sp_experiment_prepare (box);
  sp_experiment_prepare (diamond);
  sp_model_unref (sp_landscape_drag (box, SP_HANDLE_BOUNDARY, (SpPoint){ 1, 0.3 },
                                     (SpPoint){ 1.5, -0.9 }, &given));
  g_assert_cmpfloat (given.value[SP_SETTING_RADIUS], ==, 1.5);
  sp_model_unref (sp_landscape_drag (diamond, SP_HANDLE_BOUNDARY, (SpPoint){ 0.5, 0.5 },
                                     (SpPoint){ 0.1, -0.3 }, &given));
  g_assert_cmpfloat (given.value[SP_SETTING_RADIUS], ==, 0.4);

  moved = sp_landscape_drag (box, SP_HANDLE_START, (SpPoint){ -0.8, 0.8 }, (SpPoint){ 0.2, 0.3 },
                             &given);
  g_assert_cmpfloat (
      sp_test_distance (2, sp_problem_from_model (moved)->start, (double[]){ 0.2, 0.3 }), <, 1e-15);
  sp_model_unref (moved);
  moved = sp_landscape_drag (box, SP_HANDLE_FREE_MINIMIZER, (SpPoint){ 1.7, 0.9 },
                             (SpPoint){ -1, 2 }, &given);
  g_assert_cmpfloat (
      sp_test_distance (2, sp_problem_from_model (moved)->objective->landmark, (double[]){ -1, 2 }),
      <, 1e-14);
  sp_model_unref (moved);
}

static void
test_axes_ignore_the_playhead (void)
{
  g_autoptr (SpPlot) early = build ("gamble", "steps=5000", "iterates", 3);
  g_autoptr (SpPlot) late = build ("gamble", "steps=5000", "iterates", G_MAXUINT);

  g_assert_true (early->axes[SP_X].max == late->axes[SP_X].max
                 && early->axes[SP_Y].min == late->axes[SP_Y].min);
}

/* The line lies 2√2/3 = 0.9428 from the origin. */
static void
test_ball_and_line (void)
{
  for (int meets = 0; meets < 2; meets++)
    {
      g_autoptr (SpPlot) plot =
          build ("gamble", meets ? "steps=1 radius=0.943" : "steps=1 radius=0.942", "iterates", 1);
      const SpLayer *ball = find_layer (plot, "ball");
      double lowest = INFINITY;

      for (guint i = 0; i < ball->length; i++)
        lowest = fmin (lowest, ball->y[i]);
      g_assert_cmpint (lowest <= 0, ==, meets);
      g_assert_cmpint (strstr (plot->hint, "R ≥ 0.943") == NULL, ==, meets);
      g_assert_cmpuint (find_layer (plot, "projected")->shown, ==, 64);
    }
}

static void
test_divergence_is_told (void)
{
  g_autoptr (SpPlot) plot = build ("gamble", "steps=5000 b=0 eta=3", "convergence", G_MAXUINT);

  sp_assert_contains (plot->hint, "64 runs of 64 diverged, the first at step");
  g_assert_cmpfloat (plot->axes[SP_Y].max, <, 1e10);
}

/* δ uses the J from before the update, and values near −75890 must show their difference. */
static void
test_update_is_in_order (void)
{
  g_autoptr (SpOpened) opened =
      sp_test_open ("{\"format\": 1, \"kind\": \"mdp\", \"model\": {\"states\": 2, \"initial\": "
                    "[-75890.25, -75890.5],"
                    " \"transitions\": [[0, 0, 1, 1, 1], [1, 0, 0, 1, 0]]}}",
                    NULL, NULL);
  g_autoptr (SpExperiment) experiment = sp_test_experiment (opened->document->model, "steps=2");
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);
  g_autoptr (SpPlot) plot = sp_figure_build (sp_figures_find (&sp_mdp_kind, "graph", NULL),
                                             &(SpMoment){ trace, .now = 1 });

  sp_assert_contains (plot->footnote, "1 − 0 + (−75890.5) − (−75890.25) = 0.75\n");
  g_assert_true (g_str_has_suffix (plot->footnote, "<i>J</i> ← 1"));
}

static void
test_downhill_arrow (void)
{
  g_autoptr (SpPlot) plot = build ("quadratic", "steps=5", "step", 1);
  guint count = 0;

  for (guint i = 0; i < plot->layers->len; i++)
    {
      const SpLayer *layer = g_ptr_array_index (plot->layers, i);

      if (layer->style.shape == SP_SHAPE_VECTOR && layer->style.color == SP_COLOR_GRADIENT
          && layer->label != NULL)
        count += strstr (layer->label, "−<i>α</i>∇<i>f</i>") != NULL;
    }
  g_assert_cmpuint (count, ==, 1);
}

static SpPlot *
build_sweep (const char *name, const char *first, const char *second)
{
  g_autoptr (SpExperiment) experiment =
      sp_test_example ("quadratic", "steps=60 runs=1 sigma2=0 eta=0");
  g_autoptr (SpDesign) design = sp_design_new (
      experiment->model, &experiment->given, (const char *[]){ first, second, NULL }, FALSE, NULL);
  g_auto (SpAsides) asides = { .sweep = sp_sweep_new (design, TRUE) };
  SpPlot *plot;

  sp_sweep_run (asides.sweep, &(SpRunOptions){});
  plot = sp_figure_build (sp_figures_find (&sp_descent_kind, name, NULL),
                          &(SpMoment){ .document = &(SpDocument){}, .asides = &asides });
  sp_plot_fit (plot);
  return plot;
}

/* The initial squared error is about 8. At α = 0.48 it grows by a factor of about 10⁵. */
static void
test_sweep_scales (void)
{
  g_autoptr (SpPlot) curves = build_sweep ("sweep-curves", "alpha=0.01,0.02,0.48", NULL);
  g_autoptr (SpPlot) map = build_sweep ("sweep", "radius=1e-50:1:2", "alpha=1e-50:0.001:2");

  g_assert_cmpfloat (curves->axes[SP_Y].max, <, 100);
  g_assert_false (map->shades.log);
  g_assert_cmpfloat (map->shades.min, ==, 0);
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/figures/everything-draws", test_everything_draws);
  g_test_add_func ("/figures/smallest-models-draw", test_smallest_models_draw);
  g_test_add_func ("/figures/theory-only-where-it-holds", test_theory_only_where_it_holds);
  g_test_add_func ("/figures/theorem-only-where-it-holds", test_theorem_only_where_it_holds);
  g_test_add_func ("/figures/oracle-is-admitted", test_oracle_is_admitted);
  g_test_add_func ("/figures/ellipse-holds-its-share", test_ellipse_holds_its_share);
  g_test_add_func ("/figures/dragging", test_dragging);
  g_test_add_func ("/figures/axes-ignore-the-playhead", test_axes_ignore_the_playhead);
  g_test_add_func ("/figures/ball-and-line", test_ball_and_line);
  g_test_add_func ("/figures/divergence-is-told", test_divergence_is_told);
  g_test_add_func ("/figures/update-is-in-order", test_update_is_in_order);
  g_test_add_func ("/figures/downhill-arrow", test_downhill_arrow);
  g_test_add_func ("/figures/sweep-scales", test_sweep_scales);
  return g_test_run ();
}
