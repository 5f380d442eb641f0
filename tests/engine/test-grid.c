#include "engine/sp-grid.h"
#include "sp-test-support.h"

static void
test_shape (void)
{
  static const guint64 lengths[] = { 1, 2, 100, 799, 800, 801, 5000, 1000000, 1000000000000 };

  for (gsize i = 0; i < G_N_ELEMENTS (lengths); i++)
    {
      g_autofree char *settings = g_strdup_printf ("steps=%" G_GUINT64_FORMAT, lengths[i]);
      g_autoptr (SpExperiment) experiment = sp_test_example ("gamble", settings);
      guint count;
      g_autofree guint64 *grid = sp_grid_new (experiment, SP_DETAIL_USUAL, &count);

      g_assert_cmpuint (count, ==, MIN (lengths[i] + 1, SP_MAX_RECORDS));
      g_assert_cmpuint (grid[count - 1], ==, lengths[i]);
      for (guint k = 0; k < MIN (count, 30); k++)
        g_assert_cmpuint (grid[k], ==, k);

      /* No gap is wide on a log axis, nor on a linear one. */
      for (guint k = 30; k < count; k++)
        {
          g_assert_cmpuint (grid[k], >, grid[k - 1]);
          g_assert_cmpuint (grid[k] - grid[k - 1], <=, 1 + MIN (grid[k] / 20, lengths[i] / 100));
        }
    }
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/grid/shape", test_shape);
  return g_test_run ();
}
