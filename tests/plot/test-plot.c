#include "plot/sp-cursor.h"
#include "plot/sp-type.h"
#include "sp-test-support.h"

static SpPlot *
make_plot (const double *heights, guint length, gboolean logarithmic)
{
  SpPlot *plot = sp_plot_new ();
  SpLayer *line = sp_plot_add (
      plot, &(SpStyle){ SP_SHAPE_LINE, SP_COLOR_RUNS, 4, 1, .fitted = TRUE }, "mean", length);

  plot->title = g_strdup ("Title");
  plot->hint = g_strdup ("Hint");
  plot->labels[SP_X] = g_strdup ("step");
  plot->labels[SP_Y] = g_strdup ("error");
  plot->axes[SP_Y].log = logarithmic;
  for (guint i = 0; i < length; i++)
    {
      line->x[i] = i;
      line->y[i] = heights[i];
    }
  sp_plot_fit (plot);
  return plot;
}

static void
test_blow_up_stays_readable (void)
{
  static const double heights[] = { 1, 0.5, 2, 1e20, 1e200, INFINITY };
  g_autoptr (SpPlot) linear = make_plot (heights, 6, FALSE);
  g_autoptr (SpPlot) logarithmic = make_plot (heights, 6, TRUE);

  g_assert_true (linear->axes[SP_Y].min <= 0.5 && linear->axes[SP_Y].max > 2
                 && linear->axes[SP_Y].max < 100);
  g_assert_true (logarithmic->axes[SP_Y].min <= 0.5 && logarithmic->axes[SP_Y].max > 2
                 && logarithmic->axes[SP_Y].max < 1e8);
}

static gboolean
is_drawn (cairo_surface_t *surface, SpPoint at)
{
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (surface);

  return (pixels[(int) at.y * cairo_image_surface_get_width (surface) + (int) at.x] & 0xffffff)
         == sp_theme_light.rgb[SP_COLOR_RUNS];
}

static void
test_zero_has_no_floor (void)
{
  g_autoptr (SpPlot) plot = make_plot ((double[]){ 1, 0.01, 0, 0.1, 0.1 }, 5, TRUE);
  g_autoptr (cairo_surface_t) surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 480, 320);
  g_autoptr (cairo_t) cr = cairo_create (surface);
  SpFrame frame = sp_frame_draw_backdrop (plot, cr, &sp_theme_light, 1, 480, 320, 0);

  sp_frame_draw_data (&frame, plot, cr);
  cairo_surface_flush (surface);
  g_assert_true (is_drawn (surface, sp_frame_place (&frame, 0.5, 0.1)));
  g_assert_true (is_drawn (surface, sp_frame_place (&frame, 3.5, 0.1)));
  for (int y = (int) frame.area.top; y < frame.area.bottom; y++)
    g_assert_false (is_drawn (surface, (SpPoint){ sp_frame_place (&frame, 2, 1).x, y }));
}

static void
test_map_is_round (void)
{
  g_autoptr (SpPlot) plot = make_plot ((double[]){ 0, 7 }, 2, FALSE);
  g_autoptr (cairo_surface_t) surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 900, 320);
  g_autoptr (cairo_t) cr = cairo_create (surface);
  SpFrame frame;

  plot->is_map = TRUE;
  frame = sp_frame_draw_backdrop (plot, cr, &sp_theme_light, 1, 900, 320, 0);
  sp_assert_close (sp_frame_place (&frame, 1, 0).x - sp_frame_place (&frame, 0, 0).x,
                   sp_frame_place (&frame, 0, 0).y - sp_frame_place (&frame, 0, 1).y, 1e-12);
}

static void
test_cursor (void)
{
  g_autoptr (SpPlot) plot = make_plot ((double[]){ 5, 6, 7 }, 3, FALSE);
  double x = 1.2;
  g_autofree char *text = sp_cursor_read (plot, &x, 0);

  g_assert_cmpstr (text, ==, "step  <b>1</b>\nmean  <b>6</b>");
  g_assert_cmpfloat (x, ==, 1);
}

static void
test_cursor_reads_other_lines_where_they_are (void)
{
  g_autoptr (SpPlot) plot = make_plot ((double[]){ 5, 6, 7 }, 3, FALSE);
  SpLayer *fit = sp_plot_add (plot, &(SpStyle){ SP_SHAPE_LINE }, "fit", 2);
  g_autofree char *before = NULL;
  g_autofree char *within = NULL;

  memcpy (fit->x, (double[]){ 0.5, 2.5 }, 2 * sizeof (double));
  memcpy (fit->y, (double[]){ 0, 8 }, 2 * sizeof (double));
  g_ptr_array_insert (plot->layers, 0,
                      g_ptr_array_steal_index (plot->layers, plot->layers->len - 1));
  before = sp_cursor_read (plot, &(double){}, 0);
  within = sp_cursor_read (plot, &(double){ 1 }, 0);
  g_assert_null (strstr (before, "fit"));
  sp_assert_contains (within, "fit  <b>2</b>");
}

static void
test_off_axis_marker (void)
{
  g_autoptr (SpPlot) plot = make_plot ((double[]){ 1, 2, 1 }, 3, FALSE);
  SpLayer *point = sp_plot_add (plot, &(SpStyle){ SP_SHAPE_DOTS, SP_COLOR_RUNS, 3, 1 }, NULL, 1);
  g_autoptr (cairo_surface_t) surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 480, 320);
  g_autoptr (cairo_t) cr = cairo_create (surface);
  SpFrame frame;

  point->x[0] = 0.25;
  point->y[0] = 1e9;
  frame = sp_frame_draw_backdrop (plot, cr, &sp_theme_light, 1, 480, 320, 0);
  sp_frame_draw_data (&frame, plot, cr);
  cairo_surface_flush (surface);
  g_assert_true (
      is_drawn (surface, (SpPoint){ sp_frame_place (&frame, 0.25, 1).x, frame.area.top + 5 }));
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/plot/blow-up-stays-readable", test_blow_up_stays_readable);
  g_test_add_func ("/plot/zero-has-no-floor", test_zero_has_no_floor);
  g_test_add_func ("/plot/map-is-round", test_map_is_round);
  g_test_add_func ("/plot/cursor", test_cursor);
  g_test_add_func ("/plot/cursor-reads-other-lines-where-they-are",
                   test_cursor_reads_other_lines_where_they_are);
  g_test_add_func ("/plot/off-axis-marker", test_off_axis_marker);
  return g_test_run ();
}
