#include "chain/sp-classes.h"
#include "sp-test-support.h"

/* "01 10" is the chain that swaps states 0 and 1. The ways out of a state are equally likely. */
static SpClasses *
classify (guint n, const char *edges, guint first_state)
{
  g_autoptr (SpMdpDraft) draft = sp_mdp_draft_new (n, 1, NULL);
  g_autofree double *start = g_new0 (double, n);
  g_auto (SpOutcomes) outcomes = {};
  g_autoptr (SpChain) chain = NULL;

  for (gsize i = 0; i < strlen (edges); i += 3)
    g_array_append_vals (draft->transitions,
                         &(SpTransition){ edges[i] - '0', 0, edges[i + 1] - '0', FALSE, 1 }, 1);
  outcomes = sp_mdp_draft_get_outcomes (draft);
  chain = sp_chain_new (&outcomes);
  start[first_state] = 1;
  return sp_classes_new (chain, start);
}

static void
test_period (void)
{
  g_autoptr (SpClasses) two_loops = classify (9, "01 12 23 34 40 05 56 67 78 80", 0);
  g_autoptr (SpClasses) four_and_six = classify (9, "01 12 23 30 04 45 56 67 78 80", 0);
  g_autoptr (SpClasses) lazy = classify (2, "01 10 11", 0);

  g_assert_true (two_loops->irreducible);
  g_assert_cmpuint (two_loops->period, ==, 5);
  g_assert_cmpuint (four_and_six->period, ==, 2);
  g_assert_cmpuint (lazy->period, ==, 1);
}

/* 0 leads to the class {1, 2}; 3 is another; 4 and 5 can reach both; 6 leads only to 0. */
static const char branching[] = "01 12 21 33 45 54 43 51 60";

static void
test_fates (void)
{
  static const SpFate fates[] = { SP_FATE_TRANSIENT, SP_FATE_RECURRENT, SP_FATE_RECURRENT,
                                  SP_FATE_OTHER,     SP_FATE_OTHER,     SP_FATE_OTHER,
                                  SP_FATE_TRANSIENT };
  g_autoptr (SpClasses) classes = classify (7, branching, 0);

  g_assert_false (classes->irreducible);
  g_assert_cmpuint (classes->n_recurrent, ==, 2);
  g_assert_cmpuint (classes->n_unreachable, ==, 4);
  g_assert_cmpuint (classes->period, ==, 2);
  g_assert_cmpmem (classes->fate, sizeof fates, fates, sizeof fates);
}

static void
test_several_reached (void)
{
  g_autoptr (SpClasses) classes = classify (7, branching, 4);

  g_assert_cmpuint (classes->reached->len, ==, 2);
  g_assert_cmpuint (g_array_index (classes->reached, guint, 0), ==, 1);
  g_assert_cmpuint (g_array_index (classes->reached, guint, 1), ==, 3);
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/classes/period", test_period);
  g_test_add_func ("/classes/fates", test_fates);
  g_test_add_func ("/classes/several-reached", test_several_reached);
  return g_test_run ();
}
