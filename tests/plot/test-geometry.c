#include "plot/sp-contours.h"
#include "plot/sp-type.h"
#include "sp-test-support.h"

static const SpBox box = { 0, 0, 100, 100 };

static cairo_t *
create_context (void)
{
  g_autoptr (cairo_surface_t) surface = cairo_image_surface_create (CAIRO_FORMAT_A8, 100, 100);

  return cairo_create (surface);
}

static void
test_line_is_clipped (void)
{
  static const SpPoint points[] = {
    { -1e11, -1e11 }, { 50, 50 }, { NAN, NAN }, { 90, 10 }, { 90, 1e11 }
  };
  g_autoptr (cairo_t) cr = create_context ();

  sp_path_add_line (cr, &box, points, G_N_ELEMENTS (points));
  g_assert_true (cairo_in_stroke (cr, 20, 20) && cairo_in_stroke (cr, 90, 95));
  g_assert_false (cairo_in_stroke (cr, 70, 30));
}

static void
test_line_is_thinned (void)
{
  g_autoptr (cairo_t) cr = create_context ();
  SpPoint points[5000];
  cairo_path_t *path;

  for (int i = 0; i < 5000; i++)
    points[i] = (SpPoint){ i / 50.0, i == 2500 ? 5 : 50 + 20 * sin (i / 800.0) };
  sp_path_add_line (cr, &box, points, 5000);

  path = cairo_copy_path (cr);
  g_assert_cmpint (path->num_data, <, 100);
  cairo_path_destroy (path);
  cairo_set_line_width (cr, 0.6);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  for (int i = 0; i < 5000; i += 20)
    g_assert_true (cairo_in_stroke (cr, points[i].x, points[i].y));
}

static void
test_polygon_is_clipped (void)
{
  static const SpPoint half_plane[] = { { -1e10, -1e10 }, { 1e10, 1e10 }, { -1e10, 1e10 } };
  g_autoptr (cairo_t) cr = create_context ();

  sp_path_add_polygon (cr, &box, half_plane, 3);
  g_assert_true (cairo_in_fill (cr, 2, 98) && cairo_in_fill (cr, 40, 42));
  g_assert_false (cairo_in_fill (cr, 42, 40));
}

/* A circle inside the box is one loop; a larger one is cut into four arcs. */
static void
test_contours (void)
{
  enum
  {
    SIDE = 51
  };

  static double values[SIDE * SIDE];
  SpGrid grid = { box, SIDE, SIDE, values };

  for (int row = 0; row < SIDE; row++)
    for (int column = 0; column < SIDE; column++)
      values[row * SIDE + column] = hypot (2 * column - 50, 2 * row - 50);

  for (int radius = 31; radius < 70; radius += 30)
    {
      g_autoptr (GArray) curves = sp_contours_trace (&grid, radius);
      guint count = 0;

      /* Interpolation errs by at most cell² / (8 · radius). */
      for (guint i = 0; i < curves->len; i++)
        {
          SpPoint point = g_array_index (curves, SpPoint, i);

          if (isnan (point.x))
            count++;
          else
            g_assert_cmpfloat_with_epsilon (hypot (point.x - 50, point.y - 50), radius, 0.02);
        }
      g_assert_cmpuint (count, ==, radius < 50 ? 1 : 4);
    }
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/geometry/line-is-clipped", test_line_is_clipped);
  g_test_add_func ("/geometry/line-is-thinned", test_line_is_thinned);
  g_test_add_func ("/geometry/polygon-is-clipped", test_polygon_is_clipped);
  g_test_add_func ("/geometry/contours", test_contours);
  return g_test_run ();
}
