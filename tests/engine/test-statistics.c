#include <stdlib.h>

#include "engine/sp-statistics.h"
#include "sp-test-support.h"

static void
test_small (void)
{
  SpStatistics s = sp_statistics_take ((double[]){ 4, NAN, 1, 3, 2 }, 5);

  g_assert_cmpfloat (s.mean, ==, 2.5);
  sp_assert_close (s.deviation, sqrt (5.0 / 3), 1e-15);
  sp_assert_close (s.p10, 1.3, 1e-15);
  sp_assert_close (s.p90, 3.7, 1e-15);
}

static void
test_extremes (void)
{
  SpStatistics equal = sp_statistics_take ((double[]){ 0.1, 0.1, 0.1 }, 3);
  SpStatistics huge = sp_statistics_take ((double[]){ 1e308, 1.5e308 }, 2);
  SpStatistics diverged = sp_statistics_take ((double[]){ INFINITY, 1, 2 }, 3);

  g_assert_true (equal.mean == 0.1 && equal.deviation == 0);
  sp_assert_close (huge.deviation, 0.5e308 / G_SQRT2, 1e-15);
  g_assert_true (isinf (diverged.mean) && isinf (diverged.deviation) && diverged.p50 == 2
                 && isinf (diverged.p90));
  g_assert_true (isnan (sp_statistics_take ((double[]){ 1 }, 1).deviation));
  g_assert_true (isnan (sp_statistics_take ((double[]){ NAN }, 1).mean));
}

static int
compare (const void *a, const void *b)
{
  return (int) (*(const double *) a - *(const double *) b);
}

/* With 10m + 1 values, each percentile is one of them. */
static void
test_against_sorting (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (gsize m = 0; m < 200; m++)
    {
      gsize count = 10 * m + 1;
      g_autofree double *values = g_new (double, count);
      SpStatistics s;

      for (gsize i = 0; i < count; i++)
        values[i] = g_rand_int_range (random, 0, m % 2 ? 4 : 1000);
      s = sp_statistics_take (values, count);
      qsort (values, count, sizeof *values, compare);
      g_assert_cmpfloat_with_epsilon (s.p10, values[m], 1e-9);
      g_assert_cmpfloat_with_epsilon (s.p50, values[5 * m], 1e-9);
      g_assert_cmpfloat_with_epsilon (s.p90, values[9 * m], 1e-9);
    }
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/statistics/small", test_small);
  g_test_add_func ("/statistics/extremes", test_extremes);
  g_test_add_func ("/statistics/against-sorting", test_against_sorting);
  return g_test_run ();
}
