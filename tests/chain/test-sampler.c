#include "chain/sp-sampler.h"
#include "sp-test-support.h"

/* Sums what the cells give each outcome, so no sampling error enters. */
static void
test_exact_shares (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint count = 1; count < 70; count++)
    {
      g_auto (SpOutcomes) outcomes = { 1, g_new0 (guint, 2), g_new0 (SpOutcome, count) };
      g_auto (SpSampler) sampler = {};
      g_autofree double *shares = g_new0 (double, count);
      double total = 0;

      outcomes.first[1] = count;
      for (guint i = 0; i < count; i++)
        {
          outcomes.outcomes[i] =
              (SpOutcome){ i, count % 3 == 0 ? 1 : pow (g_rand_double (random), 8), -(double) i };
          total += outcomes.outcomes[i].probability;
        }
      for (guint i = 0; i < count; i++)
        outcomes.outcomes[i].probability /= total;
      sp_sampler_init (&sampler, &outcomes);

      for (guint64 cell = 0, mask = sampler.rows[0].mask; cell <= mask; cell++)
        {
          double own = (double) sampler.cells[cell].threshold * 0x1p-64;
          double reward;
          guint low = sp_sampler_draw (&sampler, 0, cell, &reward);

          g_assert_cmpfloat (reward, ==, -(double) low);
          shares[low] += own / (double) (mask + 1);
          shares[sp_sampler_draw (&sampler, 0, ~mask | cell, &reward)] +=
              (1 - own) / (double) (mask + 1);
        }
      for (guint i = 0; i < count; i++)
        g_assert_cmpfloat_with_epsilon (shares[i], outcomes.outcomes[i].probability, 1e-14);
    }
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/sampler/exact-shares", test_exact_shares);
  return g_test_run ();
}
