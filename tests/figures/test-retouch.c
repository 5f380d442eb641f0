/* Playback's pictures, each made from the last, against pictures that are drawn whole. */
#include "figures/sp-figure.h"
#include "plot/sp-retouch.h"
#include "plot/sp-type.h"
#include "sp-test-support.h"

static constexpr int WIDTH = 420;
static constexpr int HEIGHT = 300;

/* Thinning moves either drawing of a line by 0.2 pixels, and shifts its dashes a little. */
static constexpr int HALF_A_PIXEL = 128;

static SpPlot *
build (const SpFigure *figure, const SpTrace *trace, guint record)
{
  SpPlot *plot = sp_figure_build (figure, &(SpMoment){ trace, .now = record });

  /* A faint layer's faults would hide within the tolerance. */
  for (guint i = 0; i < plot->layers->len; i++)
    ((SpLayer *) g_ptr_array_index (plot->layers, i))->style.opacity = 1;
  sp_plot_fit (plot);
  return plot;
}

/* `before` and its picture may be NULL. */
static cairo_surface_t *
draw (const SpPlot *plot, const SpPlot *before, cairo_surface_t *picture)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  g_autoptr (cairo_t) cr = cairo_create (surface);
  SpFrame frame;

  sp_theme_set_source (&sp_theme_light, cr, SP_COLOR_PAPER, 1);
  cairo_paint (cr);
  frame = sp_frame_draw_backdrop (plot, cr, &sp_theme_light, 1, WIDTH, HEIGHT, 0);
  if (before != NULL)
    sp_retouch_data (&frame, plot, cr, before, picture);
  else
    sp_frame_draw_data (&frame, plot, cr);
  return surface;
}

static int
find_largest_difference (cairo_surface_t *first, cairo_surface_t *second)
{
  const guint32 *a = (const guint32 *) cairo_image_surface_get_data (first);
  const guint32 *b = (const guint32 *) cairo_image_surface_get_data (second);
  int largest = 0;

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    for (int shift = 0; shift < 24; shift += 8)
      largest = MAX (largest, abs ((int) (a[i] >> shift & 0xff) - (int) (b[i] >> shift & 0xff)));
  return largest;
}

static void
assert_playback_is_true (const SpFigure *figure, const SpTrace *trace)
{
  static const double shares[] = { 0, 0.01, 0.1, 0.11, 0.5, 0.51, 0.52, 0.3, 0.99, 1 };
  g_autoptr (cairo_surface_t) picture = NULL;
  g_autoptr (SpPlot) plot = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (shares); i++)
    {
      g_autoptr (SpPlot) before = g_steal_pointer (&plot);
      g_autoptr (cairo_surface_t) earlier_picture = g_steal_pointer (&picture);
      g_autoptr (cairo_surface_t) whole = NULL;

      plot = build (figure, trace, (guint) (shares[i] * trace->capacity));
      picture = draw (plot, before, earlier_picture);
      whole = draw (plot, NULL, NULL);
      g_assert_cmpint (find_largest_difference (picture, whole), <, HALF_A_PIXEL);
    }
}

static void
test_matches_a_whole_drawing (void)
{
  static const char *const cases[][2] = {
    { "gamble-ball", "steps=3000" },
    { "gamble", "steps=3000 b=0 eta=3" },
    { "quadratic-ball", "steps=3000" },
    { "operator-kaczmarz", "steps=300" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SpExperiment) experiment = sp_test_example (cases[i][0], cases[i][1]);
      g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);

      for (const SpFigure *const *figure = sp_figures_list (experiment->model->kind);
           *figure != NULL; figure++)
        assert_playback_is_true (*figure, trace);
    }
}

/* The third of its four points has no top. */
static SpPlot *
build_sparse (SpShape shape, guint shown, double last)
{
  SpPlot *plot = sp_plot_new ();
  SpLayer *layer =
      sp_plot_add (plot, &(SpStyle){ shape, SP_COLOR_INK, 2, 1, .fitted = TRUE }, NULL, 4);

  plot->title = g_strdup ("");
  plot->hint = g_strdup ("");
  plot->labels[SP_X] = g_strdup ("x");
  plot->labels[SP_Y] = g_strdup ("y");
  for (guint i = 0; i < layer->length; i++)
    {
      layer->x[i] = layer->y[i] = i;
      layer->top[i] = i == 2 ? NAN : i + 1.0;
    }
  sp_plot_fit (plot);
  layer->y[3] = last;
  layer->shown = shown;
  return plot;
}

static void
test_joins_distant_points (void)
{
  for (SpShape shape = SP_SHAPE_LINE; shape <= SP_SHAPE_BAND; shape++)
    for (guint shown = 3; shown <= 4; shown++)
      {
        g_autoptr (SpPlot) before = build_sparse (shape, shown, 3);
        g_autoptr (SpPlot) after = build_sparse (shape, 4, 1);
        g_autoptr (cairo_surface_t) earlier = draw (before, NULL, NULL);
        g_autoptr (cairo_surface_t) picture = draw (after, before, earlier);
        g_autoptr (cairo_surface_t) whole = draw (after, NULL, NULL);

        g_assert_cmpint (find_largest_difference (picture, whole), <, HALF_A_PIXEL);
      }
}

static void
test_keeps_what_is_unchanged (void)
{
  g_autoptr (SpExperiment) experiment = sp_test_example ("gamble", "steps=3000");
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);
  const SpFigure *figure = sp_figures_find (experiment->model->kind, "offset", NULL);
  g_autoptr (SpPlot) before = build (figure, trace, trace->capacity - 3);
  g_autoptr (SpPlot) after = build (figure, trace, trace->capacity - 2);
  g_autoptr (cairo_surface_t) black =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  g_autoptr (cairo_surface_t) picture = draw (after, before, black);
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (picture);

  g_assert_cmphex (pixels[HEIGHT / 2 * WIDTH + 3 * WIDTH / 4] & 0xffffff, ==, 0);
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/retouch/matches-a-whole-drawing", test_matches_a_whole_drawing);
  g_test_add_func ("/retouch/joins-distant-points", test_joins_distant_points);
  g_test_add_func ("/retouch/keeps-what-is-unchanged", test_keeps_what_is_unchanged);
  return g_test_run ();
}
