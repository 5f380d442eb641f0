#include "mdp/sp-mdp-edits.h"
#include "mdp/sp-mdp-faults.h"
#include "mdp/sp-mdp-patch.h"
#include "mdp/sp-mdp-words.h"
#include "sp-test-support.h"

static const SpTransition fork_rows[] = {
  { 0, 0, 1, FALSE, 0.5 }, { 0, 0, 2, FALSE, 0.5 }, { 1, 0, 1, FALSE, 1, 5 }, { 2, 0, 2, FALSE, 1 }
};

static void
test_connecting_shares_probability (void)
{
  g_autoptr (SpMdpDraft) draft = sp_mdp_draft_new (3, 1, NULL);

  for (guint next = 0; next < 3; next++)
    sp_mdp_connect (draft, 0, 0, next);
  for (guint i = 0; i < 3; i++)
    sp_assert_close (sp_mdp_draft_transition (draft, i)->probability, 1.0 / 3, 1e-15);

  sp_mdp_draft_transition (draft, sp_mdp_connect (draft, 1, 0, 0))->probability = 0.75;
  g_assert_cmpfloat (sp_mdp_draft_transition (draft, sp_mdp_connect (draft, 1, 0, 2))->probability,
                     ==, 0.25);
}

static void
test_removing_a_state (void)
{
  g_autoptr (SpMdpDraft) draft = sp_test_draft (3, 1, fork_rows, G_N_ELEMENTS (fork_rows));
  g_autofree char *name = NULL;

  sp_mdp_set_initial (draft, 2, 7);
  g_assert_true (sp_mdp_remove_states (draft, (gboolean[]){ FALSE, TRUE, FALSE }, NULL));
  name = sp_names_dup (&draft->states, 1);
  g_assert_cmpstr (name, ==, "2");
  g_assert_cmpuint (draft->transitions->len, ==, 2);
  g_assert_cmpuint (sp_mdp_draft_transition (draft, 0)->next, ==, 1);
  g_assert_cmpfloat (sp_mdp_draft_get_initial (draft, 1), ==, 7);
  g_assert_false (sp_mdp_remove_states (draft, (gboolean[]){ TRUE, TRUE }, NULL));
}

/* State 0 is left at once, and each of the others with probability 1/20. */
static void
test_restarts_join_classes (void)
{
  g_autoptr (SpMdpDraft) draft = sp_test_draft (3, 1, fork_rows, G_N_ELEMENTS (fork_rows));
  g_autoptr (SpMdpDraft) mended = sp_mdp_draft_copy (draft);
  g_autoptr (SpModel) split = sp_mdp_new (draft, NULL, NULL);
  g_autoptr (SpModel) joined = NULL;
  g_autofree char *words = sp_mdp_words_for_structure (sp_mdp_from_model (split), &draft->states);

  sp_assert_contains (words, "2 recurrent classes");
  sp_assert_contains (words, "1 transient state (“0”)");
  sp_mdp_add_restarts (mended, sp_mdp_from_model (split)->classes, 0.05);
  joined = sp_mdp_new (mended, NULL, NULL);
  g_assert_true (sp_mdp_from_model (joined)->classes->irreducible);
  sp_assert_close (sp_mdp_from_model (joined)->gain, 5 * 10.0 / 21, 1e-14);
}

static void
test_greedy_policy (void)
{
  static const SpTransition rows[] = { { 0, 0, 1, FALSE, 1 },
                                       { 0, 1, 0, FALSE, 1 },
                                       { 1, 1, 0, FALSE, 1 } };
  static const double expected[] = { 0.75, 0.25, 0, 1 };
  g_autoptr (SpMdpDraft) draft = sp_test_draft (2, 2, rows, G_N_ELEMENTS (rows));

  sp_mdp_set_greedy_policy (draft, (guint[]){ 0, 1 }, 0.5);
  g_assert_cmpmem (draft->policy, sizeof expected, expected, sizeof expected);
}

static void
edit_at_random (SpMdpDraft *draft, GRand *random)
{
  guint state = g_rand_int_range (random, 0, (int) draft->states.count);
  guint action = g_rand_int_range (random, 0, (int) draft->actions.count);
  guint next = g_rand_int_range (random, 0, (int) draft->states.count);
  double number = g_rand_double_range (random, -0.5, 1.5);
  g_autofree char *name = g_strdup_printf ("%g", number);
  g_autofree gboolean *doomed = g_new0 (gboolean, draft->states.count + draft->actions.count);

  switch (g_rand_int_range (random, 0, 9))
    {
    case 0:
      sp_mdp_add_state (draft, name, NULL);
      break;
    case 1:
      sp_mdp_add_action (draft, name, NULL);
      break;
    case 2:
      doomed[state] = TRUE;
      sp_mdp_remove_states (draft, doomed, NULL);
      break;
    case 3:
      doomed[action] = TRUE;
      sp_mdp_remove_actions (draft, doomed, NULL);
      break;
    case 4:
      sp_mdp_set_start (draft, state, number);
      break;
    case 5:
      if (draft->policy == NULL)
        draft->policy = sp_mdp_draft_dup_policy (draft);
      draft->policy[sp_mdp_draft_pair (draft, state, action)] = number;
      break;
    default:
      next = sp_mdp_connect (draft, state, action, next);
      sp_mdp_draft_transition (draft, next)->probability = number;
    }
}

/* Whatever was done to a draft, a patch undoes it, and mending leaves no fault. */
static void
test_random_edits (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autoptr (SpMdpDraft) draft = sp_mdp_draft_new (4, 2, NULL);

  for (int i = 0; i < 2000; i++)
    {
      g_autoptr (SpMdpDraft) before = sp_mdp_draft_copy (draft);
      g_autoptr (SpMdpDraft) undone = NULL;
      g_autoptr (SpMdpDraft) mended = NULL;
      g_autoptr (SpMdpPatch) patch = NULL;
      g_autoptr (GArray) faults = NULL;
      g_autoptr (GError) error = NULL;
      guint culprit;

      edit_at_random (draft, random);
      patch = sp_mdp_patch_new (draft, before);
      undone = sp_mdp_patch_apply (patch, draft);
      g_assert_true (sp_mdp_draft_runs_like (undone, before));
      g_assert_cmpstrv (undone->states.names, before->states.names);
      g_assert_cmpstrv (undone->actions.names, before->actions.names);

      mended = sp_mdp_draft_copy (draft);
      faults = sp_mdp_faults_find (draft);
      sp_mdp_faults_mend (mended, (const SpFault *) faults->data, faults->len);
      sp_mdp_faults_check (mended, &culprit, &error);
      g_assert_no_error (error);
    }
}

static void
test_patches_are_small (void)
{
  g_autoptr (SpExperiment) ring = sp_test_example ("ring,size=10000", "");
  const SpMdpDraft *draft = sp_mdp_from_model (ring->model)->draft;
  g_autoptr (SpMdpDraft) edited = sp_mdp_draft_copy (draft);
  g_autoptr (SpMdpPatch) patch = NULL;

  sp_mdp_connect (edited, 5000, 0, 7);
  patch = sp_mdp_patch_new (draft, edited);
  g_assert_cmpuint (sp_mdp_patch_get_size (patch), <, 1000);
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/edits/connecting-shares-probability", test_connecting_shares_probability);
  g_test_add_func ("/edits/removing-a-state", test_removing_a_state);
  g_test_add_func ("/edits/restarts-join-classes", test_restarts_join_classes);
  g_test_add_func ("/edits/greedy-policy", test_greedy_policy);
  g_test_add_func ("/edits/random-edits", test_random_edits);
  g_test_add_func ("/edits/patches-are-small", test_patches_are_small);
  return g_test_run ();
}
