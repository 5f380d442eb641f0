#include "core/sp-number.h"
#include "sp-test-support.h"

static void
test_parse (void)
{
  static const struct
  {
    const char *text;
    char mark;
    double value;
  } cases[] = {
    { "0.25", '.', 0.25 },    { " +1e3 ", '.', 1000 }, { "1/4", '.', 0.25 }, { "3 / 4", '.', 0.75 },
    { "12.5 %", '.', 0.125 }, { "−2", '.', -2 },       { "0,5", ',', 0.5 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      double value;

      g_assert_true (sp_number_parse (cases[i].text, cases[i].mark, &value));
      g_assert_cmpfloat (value, ==, cases[i].value);
    }
}

static void
test_refuse (void)
{
  static const char *const texts[] = { "",        " ",   "nan",   "inf",   "0x10", "1e999", "1/0",
                                       "1/1e999", "1,5", "1 000", "1.2.3", "1/",   "%",     "2x" };
  double value;

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_assert_false (sp_number_parse (texts[i], '.', &value));
  g_assert_false (sp_number_parse ("1.5", ',', &value));
}

static void
test_format_reads_back (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  SpNumberText decimal = sp_number_format (0.9);
  SpNumberText whole = sp_number_format (1e12);

  g_assert_cmpstr (decimal.text, ==, "0.9");
  g_assert_cmpstr (whole.text, ==, "1000000000000");
  for (int i = 0; i < 10000; i++)
    {
      double value =
          ldexp (g_rand_double_range (random, -1, 1), g_rand_int_range (random, -1000, 1000));

      g_assert_cmpfloat (g_ascii_strtod (sp_number_format (value).text, NULL), ==, value);
    }
}

static void
test_round (void)
{
  g_assert_cmpfloat (sp_number_round (0.1 + 0.2, 12), ==, 0.3);
  g_assert_cmpfloat (sp_number_round_up (0.2), ==, 0.2);
  g_assert_cmpfloat (sp_number_round_up (0.21), ==, 0.5);
  g_assert_cmpfloat (sp_number_round_up (640), ==, 1000);
}

static void
test_showing (void)
{
  g_autofree char *count = sp_number_show_count (1234567);
  g_autofree char *ten_million = sp_number_show_count (1e7);
  g_autofree char *huge = sp_number_show_count (2e10);
  g_autofree char *third = sp_number_show_fraction (2.0 / 3, 3);

  g_assert_cmpstr (count, ==, "1\u202f234\u202f567");
  g_assert_cmpstr (ten_million, ==, "10⁷");
  g_assert_cmpstr (huge, ==, "2×10¹⁰");
  g_assert_cmpstr (third, ==, "2/3");
  g_assert_null (sp_number_show_fraction (0.25, 3));
  g_assert_null (sp_number_show_fraction (0.3333, 3));
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/number/parse", test_parse);
  g_test_add_func ("/number/refuse", test_refuse);
  g_test_add_func ("/number/format-reads-back", test_format_reads_back);
  g_test_add_func ("/number/round", test_round);
  g_test_add_func ("/number/showing", test_showing);
  return g_test_run ();
}
