#include "mdp/sp-mdp-edits.h"
#include "mdp/sp-mdp-optimum.h"
#include "sp-test-support.h"

static constexpr int STATES = 5;
static constexpr int ACTIONS = 2;

static double
find_optimal_gain (const char *example)
{
  g_autoptr (SpExperiment) experiment = sp_test_example (example, "");
  g_autofree SpMdpOptimum *optimum =
      sp_mdp_optimum_find (sp_mdp_from_model (experiment->model), NULL, NULL);

  return optimum->gain;
}

/* The last of these is published to seven digits. */
static void
test_benchmarks (void)
{
  g_autoptr (SpExperiment) two_loop = sp_test_example ("two-loop", "");

  sp_assert_close (sp_mdp_from_model (two_loop->model)->gain, 0.3, 1e-14);
  g_assert_cmpuint (sp_mdp_from_model (two_loop->model)->classes->period, ==, 5);
  sp_assert_close (find_optimal_gain ("two-loop"), 0.4, 1e-14);
  sp_assert_close (find_optimal_gain ("forest"), 3.24, 1e-14);
  sp_assert_close (find_optimal_gain ("riverswim"), 7203.0 / 16805, 1e-14);
  g_assert_cmpfloat_with_epsilon (find_optimal_gain ("access-control"), 2.747642, 5e-7);
}

static void
test_forbidden_action (void)
{
  static const SpTransition rows[] = { { 0, 0, 0, FALSE, 1, 1 },
                                       { 0, 1, 1, FALSE, 1, 0 },
                                       { 1, 0, 1, FALSE, 1, 1.005 },
                                       { 1, 1, 0, FALSE, 1, -1e15 } };
  g_autoptr (SpMdpDraft) draft = sp_test_draft (2, 2, rows, G_N_ELEMENTS (rows));
  g_autoptr (SpModel) model = sp_mdp_new (draft, NULL, NULL);
  g_autofree SpMdpOptimum *optimum = sp_mdp_optimum_find (sp_mdp_from_model (model), NULL, NULL);

  sp_assert_close (optimum->gain, 1.005, 1e-14);
}

/* The shortest way across has 2 (side − 1) moves, and one more leads back. */
static void
test_grid (void)
{
  sp_assert_close (find_optimal_gain ("grid,size=60"), 1.0 / 119, 1e-12);
}

/* The gain from state 0, by squaring the lazy chain, which has the same long run and no period. */
static double
evaluate (const SpMdpDraft *draft, guint choices)
{
  double p[STATES][STATES] = { { 0 } };
  double reward[STATES] = {};

  for (guint i = 0; i < draft->transitions->len; i++)
    {
      const SpTransition *t = sp_mdp_draft_transition (draft, i);
      double share = t->action == (choices >> t->state & 1) ? t->probability : 0;

      p[t->state][t->next] += share / 2;
      p[t->state][t->state] += share / 2;
      reward[t->state] += share * t->reward;
    }

  for (int squarings = 0; squarings < 40; squarings++)
    {
      double square[STATES][STATES];

      for (guint s = 0; s < STATES; s++)
        {
          sp_multiply_transposed (STATES, &p[0][0], p[s], square[s]);
          sp_rescale (STATES, square[s]);
        }
      memcpy (p, square, sizeof p);
    }
  return sp_dot (STATES, p[0], reward);
}

/* Sparse models, so that most policies have several classes. */
static void
test_against_every_policy (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (int trial = 0; trial < 300; trial++)
    {
      g_autoptr (SpMdpDraft) draft = sp_mdp_draft_new (STATES, ACTIONS, NULL);
      g_autoptr (SpModel) model = NULL;
      g_autofree SpMdpOptimum *optimum = NULL;
      double best = -INFINITY;
      guint chosen = 0;

      for (guint pair = 0; pair < STATES * ACTIONS; pair++)
        for (int i = g_rand_int_range (random, 0, 4) / 3; i >= 0; i--)
          {
            guint next = g_rand_int_range (random, trial % 2 ? (int) pair / ACTIONS : 0, STATES);
            guint added = sp_mdp_connect (draft, pair / ACTIONS, pair % ACTIONS, next);

            sp_mdp_draft_transition (draft, added)->reward = g_rand_int_range (random, -3, 4);
          }
      model = sp_mdp_new (draft, NULL, NULL);
      optimum = sp_mdp_optimum_find (sp_mdp_from_model (model), NULL, NULL);

      for (guint choices = 0; choices < 1 << STATES; choices++)
        best = fmax (best, evaluate (draft, choices));
      for (guint s = 0; s < STATES; s++)
        chosen |= optimum->actions[s] << s;
      g_assert_cmpfloat_with_epsilon (optimum->gain, best, 1e-12);
      g_assert_cmpfloat_with_epsilon (evaluate (draft, chosen), best, 1e-12);
    }
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/optimum/benchmarks", test_benchmarks);
  g_test_add_func ("/optimum/grid", test_grid);
  g_test_add_func ("/optimum/against-every-policy", test_against_every_policy);
  g_test_add_func ("/optimum/forbidden-action", test_forbidden_action);
  return g_test_run ();
}
