#include "engine/sp-run.h"
#include "mdp/sp-mdp-faults.h"
#include "mdp/sp-mdp-tuning.h"
#include "sp-test-support.h"

static const SpTransition choice[] = { { 0, 0, 1, FALSE, 1, 2 },
                                       { 0, 1, 0, FALSE, 0.5, 0 },
                                       { 0, 1, 1, FALSE, 0.5, 0 },
                                       { 1, 0, 0, FALSE, 1, 0 } };

static void
assert_fault (const SpMdpDraft *draft, SpError code, guint culprit, const char *part)
{
  g_autoptr (GError) error = NULL;
  guint blamed;

  g_assert_null (sp_mdp_new (draft, &blamed, &error));
  g_assert_error (error, SP_ERROR, (int) code);
  g_assert_cmpuint (blamed, ==, culprit);
  sp_assert_contains (error->message, part);
}

/* With P = (1 − I)/2, a vector of mean zero has Pv = −v/2, so v = 2r/3. */
static void
test_gamble (void)
{
  g_autoptr (SpExperiment) experiment = sp_test_example ("gamble", "");
  const SpMdp *mdp = sp_mdp_from_model (experiment->model);

  g_assert_cmpfloat_with_epsilon (mdp->gain, 0, 1e-15);
  for (int s = 0; s < 3; s++)
    g_assert_cmpfloat_with_epsilon (mdp->line->values[s], 2.0 * (1 - s) / 3, 1e-15);
  sp_assert_close (mdp->line->least_radius, 2 * G_SQRT2 / 3, 1e-15);
}

static void
test_policy (void)
{
  g_autoptr (SpMdpDraft) draft = sp_test_draft (2, 2, choice, G_N_ELEMENTS (choice));
  g_autoptr (SpModel) uniform = sp_mdp_new (draft, NULL, NULL);
  g_autoptr (SpModel) greedy = NULL;

  draft->policy = g_memdup2 ((double[]){ 1, 0, 1, 0 }, 4 * sizeof (double));
  greedy = sp_mdp_new (draft, NULL, NULL);
  sp_assert_close (sp_mdp_from_model (uniform)->gain, 4.0 / 7, 1e-15);
  sp_assert_close (sp_mdp_from_model (greedy)->gain, 1, 1e-15);

  draft->policy[3] = 0.5;
  assert_fault (draft, SP_ERROR_UNNORMALIZED, G_MAXUINT, "state “1”: policy: it takes action “1”");
  sp_mdp_draft_normalize (draft);
  g_assert_cmpfloat (draft->policy[3], ==, 0);
}

static void
test_faults (void)
{
  g_autoptr (SpMdpDraft) draft = sp_test_draft (2, 2, choice, G_N_ELEMENTS (choice));
  guint culprit;

  sp_mdp_draft_transition (draft, 2)->probability = 0.499;
  g_assert_true (sp_mdp_faults_check (draft, &culprit, NULL));
  sp_mdp_draft_transition (draft, 2)->probability = 0.498;
  assert_fault (draft, SP_ERROR_UNNORMALIZED, 1, "action “1”: the probabilities sum to 0.998");
  sp_mdp_draft_normalize (draft);
  g_assert_true (sp_mdp_faults_check (draft, &culprit, NULL));

  g_array_set_size (draft->transitions, 3);
  assert_fault (draft, SP_ERROR_DEAD_END, G_MAXUINT, "state “1”: no transition leaves it");
  sp_mdp_draft_transition (draft, 2)->probability = -0.5;
  assert_fault (draft, SP_ERROR_INVALID, 2, "negative");
}

static void
test_several_classes (void)
{
  static const SpTransition fork[] = { { 0, 0, 1, FALSE, 0.5 },
                                       { 0, 0, 2, FALSE, 0.5 },
                                       { 1, 0, 1, FALSE, 1, 5 },
                                       { 2, 0, 2, FALSE, 1 } };
  g_autoptr (SpMdpDraft) draft = sp_test_draft (3, 1, fork, G_N_ELEMENTS (fork));
  g_autoptr (SpModel) split = sp_mdp_new (draft, NULL, NULL);
  g_autoptr (SpModel) inside = NULL;
  g_autoptr (GError) error = NULL;
  SpSettings settings = sp_settings_empty ();

  g_assert_null (sp_experiment_new (split, &settings, &error));
  sp_assert_contains (error->message, "“1”, “2”");

  draft->start = g_memdup2 ((double[]){ 0, 1, 0 }, 3 * sizeof (double));
  inside = sp_mdp_new (draft, NULL, NULL);
  g_assert_cmpfloat (sp_mdp_from_model (inside)->gain, ==, 5);
  g_assert_true (isnan (sp_mdp_from_model (inside)->line->values[0])
                 && isnan (sp_mdp_from_model (inside)->line->values[2]));
}

/* A slow walk on a ring, on which the default settings get nowhere. */
static void
test_tuning (void)
{
  const guint n = 30;
  g_autoptr (SpMdpDraft) draft = sp_mdp_draft_new (n, 1, NULL);
  g_autoptr (SpModel) model = NULL;
  SpSettings settings[2] = { sp_settings_empty (), sp_settings_empty () };

  for (guint i = 0; i < 2 * n; i++)
    g_array_append_vals (
        draft->transitions,
        &(SpTransition){ i / 2, 0, (i / 2 + (i % 2 ? 1 : n - 1)) % n, FALSE, 0.5, i < n }, 1);
  model = sp_mdp_new (draft, NULL, NULL);
  sp_mdp_tune (model, &settings[1], NULL);

  for (int tuned = 0; tuned < 2; tuned++)
    {
      g_autoptr (SpExperiment) experiment = sp_experiment_new (model, &settings[tuned], NULL);
      g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);
      double left = trace->records[trace->capacity - 1].statistics[SP_MDP_DISTANCE].mean
                    / trace->records[0].statistics[SP_MDP_DISTANCE].mean;

      g_assert_cmpint (left < 0.25, ==, tuned);
    }
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/mdp/gamble", test_gamble);
  g_test_add_func ("/mdp/policy", test_policy);
  g_test_add_func ("/mdp/faults", test_faults);
  g_test_add_func ("/mdp/several-classes", test_several_classes);
  g_test_add_func ("/mdp/tuning", test_tuning);
  return g_test_run ();
}
