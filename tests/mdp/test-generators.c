#include "sp-test-support.h"

/* Its matrix is doubly stochastic, so each state has an equal share of the time. */
static void
test_ring (void)
{
  g_autoptr (SpExperiment) ring = sp_test_example ("ring,size=50", "");

  sp_assert_close (sp_mdp_from_model (ring->model)->gain, 1.0 / 50, 1e-14);
  g_assert_null (sp_mdp_from_model (ring->model)->grid);
}

static void
test_garnet (void)
{
  g_autoptr (SpExperiment) first = sp_test_example ("garnet,size=30,branching=4,seed=7", "");
  g_autoptr (SpExperiment) again = sp_test_example ("garnet,seed=7,branching=4,size=30", "");
  g_autoptr (SpExperiment) other = sp_test_example ("garnet,size=30,branching=4,seed=8", "");
  const SpMdpDraft *draft = sp_mdp_from_model (first->model)->draft;

  g_assert_true (sp_mdp_draft_runs_like (draft, sp_mdp_from_model (again->model)->draft));
  g_assert_false (sp_mdp_draft_runs_like (draft, sp_mdp_from_model (other->model)->draft));
  g_assert_cmpuint (draft->transitions->len, ==, 240);
  for (guint i = 0; i < draft->transitions->len; i++)
    for (guint j = i - i % 4; j < i; j++)
      g_assert_cmpuint (sp_mdp_draft_transition (draft, i)->next, !=,
                        sp_mdp_draft_transition (draft, j)->next);
}

static void
test_grids_are_recognized (void)
{
  g_autoptr (SpExperiment) numbered = sp_test_example ("grid,size=9,slip=0.3", "");
  g_autoptr (SpExperiment) named = sp_test_example ("access-control", "");
  const SpMdpGrid *grid = sp_mdp_from_model (numbered->model)->grid;

  g_assert_true (grid->rows == 9 && grid->columns == 9);
  grid = sp_mdp_from_model (named->model)->grid;
  g_assert_cmpuint (MAX (grid->rows, grid->columns), ==, 11);
}

static void
test_bad_parameters (void)
{
  static const char *const cases[][2] = {
    { "example:ring,size=2.5", "size must be a whole number from 3" },
    { "example:garnet,size=3,branching=4", "at most the size" },
    { "example:garnet,size=1e6,branching=1e6", "transitions" },
    { "example:grid,colour=1", "colour" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (sp_source_open (cases[i][0], NULL, &error));
      sp_assert_contains (error->message, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/generators/ring", test_ring);
  g_test_add_func ("/generators/garnet", test_garnet);
  g_test_add_func ("/generators/grids-are-recognized", test_grids_are_recognized);
  g_test_add_func ("/generators/bad-parameters", test_bad_parameters);
  return g_test_run ();
}
