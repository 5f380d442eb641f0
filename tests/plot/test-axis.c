#include "plot/sp-axis.h"
#include "plot/sp-type.h"
#include "sp-test-support.h"

static void
assert_labels (SpAxis axis, double most, const char *expected)
{
  g_autoptr (GArray) ticks = sp_axis_get_ticks (&axis, most);
  g_autoptr (GString) labels = g_string_new (NULL);

  for (guint i = 0; i < ticks->len; i++)
    if (g_array_index (ticks, SpTick, i).label != NULL)
      g_string_append_printf (labels, "%s ", g_array_index (ticks, SpTick, i).label);
  g_assert_cmpstr (g_strchomp (labels->str), ==, expected);
}

static void
test_ticks (void)
{
  assert_labels ((SpAxis){ FALSE, -0.25, 0.65 }, 5, "−0.2 0 0.2 0.4 0.6");
  assert_labels ((SpAxis){ FALSE, 1000.05, 1000.35 }, 4, "1000.1 1000.2 1000.3");
  assert_labels ((SpAxis){ FALSE, 0, 1e6 }, 3, "0 5×10<sup>5</sup> 10<sup>6</sup>");
  assert_labels ((SpAxis){ TRUE, 0.05, 200 }, 5, "10<sup>−1</sup> 1 10 10<sup>2</sup>");
  assert_labels ((SpAxis){ TRUE, 1, 1e12 }, 3, "1 10<sup>5</sup> 10<sup>10</sup>");
  assert_labels ((SpAxis){ TRUE, 0.3, 6 }, 6, "0.5 1 2 5");
}

static void
test_any_data_give_an_axis (void)
{
  static const double ends[] = { -INFINITY, -1e308, -1,        -1e-320, 0,       1e-320,
                                 1e-200,    1,      1 + 1e-15, 1e308,   INFINITY };

  for (gsize i = 0; i < G_N_ELEMENTS (ends); i++)
    for (gsize j = 0; j < 2 * G_N_ELEMENTS (ends); j++)
      {
        SpAxis axis = sp_axis_around (j % 2 == 1, ends[i], ends[j / 2], 0.035);
        g_autoptr (GArray) ticks = sp_axis_get_ticks (&axis, 8);

        g_assert_true (isfinite (axis.max - axis.min) && axis.min < axis.max
                       && (!axis.log || axis.min > 0));
        g_assert_cmpuint (ticks->len, >=, 2);
        g_assert_cmpuint (ticks->len, <=, 200);
      }
}

static void
test_zoom_stops (void)
{
  SpAxis axis = { TRUE, 1, 100 };

  sp_assert_close (sp_axis_section (&axis, 0.5, 1).min, 10, 1e-14);
  for (int i = 0; i < 200; i++)
    axis = sp_axis_section (&axis, 0.25, 0.75);
  g_assert_cmpfloat (axis.min, <, axis.max);
  for (int i = 0; i < 200; i++)
    axis = sp_axis_section (&axis, -1, 2);
  g_assert_true (axis.min > 0 && isfinite (axis.max));
}

static void
test_numbers (void)
{
  g_autofree char *small = sp_type_format_number (-0.00012345, 3);
  g_autofree char *carried = sp_type_format_number (999.96, 3);

  g_assert_cmpstr (small, ==, "−1.23×10<sup>−4</sup>");
  g_assert_cmpstr (carried, ==, "1000");
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/axis/ticks", test_ticks);
  g_test_add_func ("/axis/any-data-give-an-axis", test_any_data_give_an_axis);
  g_test_add_func ("/axis/zoom-stops", test_zoom_stops);
  g_test_add_func ("/axis/numbers", test_numbers);
  return g_test_run ();
}
