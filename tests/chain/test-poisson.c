#include "mdp/sp-mdp.h"
#include "sp-test-support.h"

static void
add (SpMdpDraft *draft, guint from, guint to, double probability, double reward)
{
  g_array_append_vals (draft->transitions,
                       &(SpTransition){ from, 0, to, FALSE, probability, reward }, 1);
}

/* The defining equations, to a few hundred roundings. */
static void
assert_solved (const SpMdp *mdp)
{
  const SpChain *chain = mdp->chain;
  g_autofree double *inflow = g_new0 (double, chain->n_states);
  double total = 0;
  double mean = 0;
  double size = 1;

  for (guint s = 0; s < chain->n_states; s++)
    size = fmax (size, fabs (mdp->line->values[s]));
  for (guint s = 0; s < chain->n_states; s++)
    {
      double right = chain->reward[s] - mdp->gain;

      for (int i = chain->first[s]; i < chain->first[s + 1]; i++)
        {
          right += chain->probability[i] * mdp->line->values[chain->next[i]];
          inflow[chain->next[i]] += mdp->stationary[s] * chain->probability[i];
        }
      g_assert_cmpfloat_with_epsilon (mdp->line->values[s], right, 1e-13 * size);
      total += mdp->stationary[s];
      mean += mdp->stationary[s] * mdp->line->values[s];
    }

  for (guint s = 0; s < chain->n_states; s++)
    g_assert_cmpfloat_with_epsilon (inflow[s], mdp->stationary[s], 1e-13);
  g_assert_cmpfloat_with_epsilon (total, 1, 1e-13);
  g_assert_cmpfloat_with_epsilon (mean, 0, 1e-13 * size);
}

/* Small ones are factored and large ones iterated. Most have transient states. */
static void
test_random_chains (void)
{
  static const guint sizes[] = { 1, 2, 7, 100, 3000 };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (SpMdpDraft) draft = sp_mdp_draft_new (sizes[i], 1, NULL);
      g_autoptr (SpModel) model = NULL;

      for (guint k = 0; k < 3 * sizes[i]; k++)
        add (draft, k / 3, g_rand_int_range (random, 0, (int) sizes[i]), 1.0 / 3,
             g_rand_double (random));
      model = sp_mdp_new (draft, NULL, NULL);
      assert_solved (sp_mdp_from_model (model));
    }
}

/* A walk that drifts away from state 0, whose share of time is 9⁻³⁹⁹ of the last one's. */
static void
test_drift (void)
{
  const guint n = 400;
  g_autoptr (SpMdpDraft) draft = sp_mdp_draft_new (n, 1, NULL);
  g_autoptr (SpModel) model = NULL;

  for (guint s = 0; s < n; s++)
    {
      add (draft, s, MIN (s + 1, n - 1), 0.9, s == n - 1);
      add (draft, s, MAX (s, 1) - 1, 0.1, s == n - 1);
    }
  model = sp_mdp_new (draft, NULL, NULL);
  assert_solved (sp_mdp_from_model (model));
  sp_assert_close (sp_mdp_from_model (model)->gain, 8.0 / 9, 1e-12);
}

/* Two halves that each mix at once, and trade at rates of 1 to 3. Iteration would look converged
 * with half of the time in each. */
static void
test_nearly_decomposable (void)
{
  const guint half = 200;
  g_autoptr (SpMdpDraft) draft = sp_mdp_draft_new ((gsize) 2 * half, 1, NULL);
  g_autoptr (SpModel) model = NULL;

  for (guint s = 0; s < 2 * half; s++)
    {
      double leak = s < half ? 1e-9 : 3e-9;

      for (guint k = 0; k < half; k++)
        add (draft, s, s / half * half + k, (1 - leak) / half, s < half);
      add (draft, s, (s + half) % (2 * half), leak, s < half);
    }
  model = sp_mdp_new (draft, NULL, NULL);
  sp_assert_close (sp_mdp_from_model (model)->gain, 0.75, 1e-13);
}

/* A walk that drifts to the nearer end, and crosses the middle once in about 4³⁰ steps. By symmetry
 * the gain is 1/2; and the flow of reward over an edge, d·p·(v′ − v), is half the mass before it.
 */
static void
test_double_well (void)
{
  const guint n = 60;
  g_autoptr (SpMdpDraft) draft = sp_mdp_draft_new (n, 1, NULL);
  g_autoptr (SpModel) model = NULL;
  const SpMdp *mdp;

  for (guint s = 0; s < n; s++)
    {
      add (draft, s, MIN (s + 1, n - 1), s < n / 2 ? 0.2 : 0.8, s >= n / 2);
      add (draft, s, MAX (s, 1) - 1, s < n / 2 ? 0.8 : 0.2, s >= n / 2);
    }
  model = sp_mdp_new (draft, NULL, NULL);
  mdp = sp_mdp_from_model (model);

  sp_assert_close (mdp->gain, 0.5, 1e-13);
  sp_assert_close (mdp->stationary[29], 0.375 * pow (4, -29), 1e-13);
  sp_assert_close (mdp->line->values[30] - mdp->line->values[29],
                   0.25 / (0.2 * mdp->stationary[29]), 1e-13);
}

/* The walk must climb against a drift of 4 to 1 to be absorbed, and earns 1 a step until then. The
 * time from height h to h + 1 is (4ʰ⁺¹ − 1)/0.6. */
static void
test_slow_absorption (void)
{
  const guint top = 30;
  g_autoptr (SpMdpDraft) draft = sp_mdp_draft_new (top + 1, 1, NULL);
  g_autoptr (SpModel) model = NULL;
  double expected = 0;

  for (guint s = 0; s < top; s++)
    {
      add (draft, s, s + 1, 0.2, 1);
      add (draft, s, MAX (s, 1) - 1, 0.8, 1);
      expected += (pow (4, s + 1) - 1) / 0.6;
    }
  add (draft, top, top, 1, 0);
  model = sp_mdp_new (draft, NULL, NULL);
  sp_assert_close (sp_mdp_from_model (model)->line->values[0], expected, 1e-13);
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/poisson/random-chains", test_random_chains);
  g_test_add_func ("/poisson/drift", test_drift);
  g_test_add_func ("/poisson/nearly-decomposable", test_nearly_decomposable);
  g_test_add_func ("/poisson/double-well", test_double_well);
  g_test_add_func ("/poisson/slow-absorption", test_slow_absorption);
  return g_test_run ();
}
