#include "core/sp-random.h"
#include "sp-test-support.h"

#define BITS SP_KERNEL_PICK (sp_stream_bits)
#define NORMALS SP_KERNEL_PICK (sp_stream_normals)

/* Saved experiments depend on these. They come from a separate implementation, in Python, of the
 * layout in docs/architecture.md. */
static void
test_layout (void)
{
  SpStream stream = sp_stream_make (7, 8, SP_PURPOSE_TRANSITION);
  SpStream noise = sp_stream_make (7, 8, SP_PURPOSE_NOISE);
  SpLaneBits word;
  SpLaneFloats normals[2];

  BITS (&stream, 0, 1, &word);
  g_assert_cmphex (word[0], ==, 0xa9bca07bb55c65af);
  BITS (&stream, 2 * SP_BLOCK_STEPS + 5, 1, &word);
  g_assert_cmphex (word[5], ==, 0x89a7e6901869dfca);

  /* Single precision. */
  NORMALS (&noise, 2, 2, 1, normals);
  g_assert_cmpfloat_with_epsilon (normals[0][3], 0.1315000, 2e-6);
  g_assert_cmpfloat_with_epsilon (normals[1][3], -0.9985877, 2e-6);
}

static void
test_any_order (void)
{
  enum
  {
    STEPS = 200,
    PER_STEP = 3
  };

  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  SpStream stream = sp_stream_make (1, 0, SP_PURPOSE_NOISE);
  static SpLaneFloats whole[2][STEPS * PER_STEP];
  static SpLaneFloats part[STEPS * PER_STEP];

  for (guint64 block = 0; block < 2; block++)
    NORMALS (&stream, block * SP_BLOCK_STEPS, STEPS, PER_STEP, whole[block]);

  for (int i = 0; i < 2000; i++)
    {
      gsize block = g_rand_int_range (random, 0, 2);
      gsize from = g_rand_int_range (random, 0, 10);
      gsize count = g_rand_int_range (random, 1, i % 10 == 0 ? STEPS - 10 : 4);

      NORMALS (&stream, block * SP_BLOCK_STEPS + from, count, PER_STEP, part);
      g_assert_cmpmem (part, count * PER_STEP * sizeof *part, whole[block] + from * PER_STEP,
                       count * PER_STEP * sizeof *part);
    }
}

/* Each tolerance from here on is five standard errors. With 2.6·10⁸ normals, 150 should lie beyond
 * 5σ, so a tail that is cut off or doubled fails. */
static void
test_normal_law (void)
{
  enum
  {
    BLOCKS = 8000
  };

  const double n = (double) BLOCKS * SP_BLOCK_STEPS * SP_LANES;
  SpStream stream = sp_stream_make (3, 0, SP_PURPOSE_NOISE);
  static SpLaneFloats z[SP_BLOCK_STEPS];
  double moments[4] = {};
  double beyond[6] = {};

  for (guint64 block = 0; block < BLOCKS; block++)
    {
      NORMALS (&stream, block * SP_BLOCK_STEPS, SP_BLOCK_STEPS, 1, z);
      for (guint i = 0; i < SP_BLOCK_STEPS * SP_LANES; i++)
        {
          double x = z[i / SP_LANES][i % SP_LANES];

          moments[0] += x;
          moments[1] += x * x;
          moments[2] += x * x * x;
          moments[3] += x * x * x * x;
          beyond[MIN ((int) fabs (x), 5)]++;
        }
    }

  g_assert_cmpfloat_with_epsilon (moments[0] / n, 0, 5 * sqrt (1 / n));
  g_assert_cmpfloat_with_epsilon (moments[1] / n, 1, 5 * sqrt (2 / n));
  g_assert_cmpfloat_with_epsilon (moments[2] / n, 0, 5 * sqrt (15 / n));
  g_assert_cmpfloat_with_epsilon (moments[3] / n, 3, 5 * sqrt (96 / n));
  for (int k = 5; k >= 1; k--)
    {
      g_assert_cmpfloat_with_epsilon (beyond[k], n * erfc (k / G_SQRT2),
                                      5 * sqrt (n * erfc (k / G_SQRT2)));
      beyond[k - 1] += beyond[k];
    }
}

/* Holds every lane of one stream against every lane of another, `lag` steps later. Squares are
 * compared too, since the two halves of a Box–Muller pair share their radius. */
static void
assert_uncorrelated (SpStream first, SpStream second, guint64 lag)
{
  enum
  {
    BLOCKS = 50,
    STEPS = SP_BLOCK_STEPS - 1
  };

  const double n = BLOCKS * STEPS;
  gboolean is_itself = lag == 0 && first.seed == second.seed && first.first_run == second.first_run
                       && first.purpose == second.purpose;
  static SpLaneFloats z[2][STEPS];
  double products[SP_LANES * SP_LANES][2] = {};

  for (guint64 from = 0; from < (guint64) BLOCKS * SP_BLOCK_STEPS; from += SP_BLOCK_STEPS)
    {
      NORMALS (&first, from, STEPS, 1, z[0]);
      NORMALS (&second, from + lag, STEPS, 1, z[1]);
      for (guint i = 0; i < STEPS; i++)
        for (guint pair = 0; pair < SP_LANES * SP_LANES; pair++)
          {
            double x = z[0][i][pair / SP_LANES];
            double y = z[1][i][pair % SP_LANES];

            products[pair][0] += x * y;
            products[pair][1] += (x * x - 1) * (y * y - 1);
          }
    }
  for (guint pair = 0; pair < SP_LANES * SP_LANES; pair++)
    if (!is_itself || pair / SP_LANES != pair % SP_LANES)
      {
        g_assert_cmpfloat_with_epsilon (products[pair][0] / n, 0, 5 * sqrt (1 / n));
        g_assert_cmpfloat_with_epsilon (products[pair][1] / n, 0, 5 * sqrt (4 / n));
      }
}

static void
test_independence (void)
{
  SpStream stream = sp_stream_make (1, 0, SP_PURPOSE_NOISE);

  assert_uncorrelated (stream, stream, 0);
  assert_uncorrelated (stream, stream, 1);
  assert_uncorrelated (stream, stream, SP_BLOCK_STEPS);
  assert_uncorrelated (stream, sp_stream_make (1, SP_LANES, SP_PURPOSE_NOISE), 0);
  assert_uncorrelated (stream, sp_stream_make (0, 0, SP_PURPOSE_NOISE), 0);
  assert_uncorrelated (stream, sp_stream_make (2, 0, SP_PURPOSE_NOISE), 0);
  assert_uncorrelated (stream, sp_stream_make (1, 0, SP_PURPOSE_TRANSITION), 0);
}

/* The alias tables use a word's lowest bits and its highest. χ² over both has 255 degrees of
 * freedom. */
static void
test_uniform_words (void)
{
  enum
  {
    BLOCKS = 100,
    CELLS = 256
  };

  const double expected = (double) BLOCKS * SP_BLOCK_STEPS * SP_LANES / CELLS;
  SpStream stream = sp_stream_make (3, 0, SP_PURPOSE_TRANSITION);
  static SpLaneBits words[SP_BLOCK_STEPS];
  double counts[CELLS] = {};
  double chi2 = 0;

  for (guint64 block = 0; block < BLOCKS; block++)
    {
      BITS (&stream, block * SP_BLOCK_STEPS, SP_BLOCK_STEPS, words);
      for (guint i = 0; i < SP_BLOCK_STEPS; i++)
        SP_FOR_EACH_LANE (lane)
          counts[(words[i][lane] >> 60) * 16 + words[i][lane] % 16]++;
    }
  for (guint i = 0; i < CELLS; i++)
    chi2 += (counts[i] - expected) * (counts[i] - expected) / expected;
  g_assert_cmpfloat_with_epsilon (chi2, CELLS - 1, 5 * sqrt (2 * (CELLS - 1)));
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/random/layout", test_layout);
  g_test_add_func ("/random/any-order", test_any_order);
  g_test_add_func ("/random/normal-law", test_normal_law);
  g_test_add_func ("/random/independence", test_independence);
  g_test_add_func ("/random/uniform-words", test_uniform_words);
  return g_test_run ();
}
