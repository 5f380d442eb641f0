#include "app/sp-viewport.h"
#include "sp-test-support.h"

static SpAxis
show (SpViewport *viewport, double height, SpFit fit)
{
  g_autoptr (SpPlot) plot = sp_plot_new ();

  sp_plot_include (plot, 0, 1);
  sp_plot_include (plot, 10, height);
  sp_viewport_apply (viewport, plot, fit);
  return plot->axes[SP_Y];
}

static void
test_fitting (void)
{
  SpViewport viewport = {};
  double first = show (&viewport, 10, SP_FIT_HOLD).max;

  g_assert_cmpfloat (show (&viewport, 100, SP_FIT_HOLD).max, ==, first);
  g_assert_cmpfloat (show (&viewport, 5, SP_FIT_GROW).max, ==, first);
  g_assert_cmpfloat (show (&viewport, 100, SP_FIT_GROW).max, >, 100);
  g_assert_cmpfloat (show (&viewport, 5, SP_FIT_FRESH).max, <, first);

  sp_viewport_flip (&viewport, SP_Y);
  g_assert_true (show (&viewport, 5, SP_FIT_HOLD).log);
}

static void
test_by_hand (void)
{
  SpFrame frame = { .area = { 0, 0, 100, 100 }, .axes = { { FALSE, 0, 10 }, { FALSE, 0, 10 } } };
  SpViewport viewport = {};

  sp_viewport_zoom (&viewport, &frame, (SpPoint){ 50, 0 }, 2);
  g_assert_cmpfloat (show (&viewport, 99, SP_FIT_FRESH).min, ==, 5);
  sp_viewport_pan (&viewport, &frame, (SpPoint){ 0, 50 });
  g_assert_cmpfloat (show (&viewport, 99, SP_FIT_FRESH).max, ==, 15);
  sp_viewport_reset (&viewport);
  g_assert_cmpfloat (show (&viewport, 99, SP_FIT_FRESH).max, >, 99);
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/viewport/fitting", test_fitting);
  g_test_add_func ("/viewport/by-hand", test_by_hand);
  return g_test_run ();
}
