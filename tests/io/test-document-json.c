#include "io/sp-document-json.h"
#include "io/sp-examples.h"
#include "io/sp-file.h"
#include "sp-test-support.h"

static void
test_round_trip (void)
{
  static const char *const names[] = {
    "format-1-mdp.stillpoint",      "format-1-descent.stillpoint",  "format-1-formula.stillpoint",
    "format-1-logistic.stillpoint", "format-1-operator.stillpoint", "format-1-tuning.stillpoint",
    "format-1-talk.stillpoint"
  };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = g_test_build_filename (G_TEST_DIST, "io", names[i], NULL);
      g_autoptr (GBytes) original = sp_file_read (path, NULL);
      g_autoptr (SpOpened) opened = sp_source_open (path, NULL, NULL);
      g_autoptr (GBytes) saved = sp_document_to_json (opened->document);

      g_assert_true (opened->is_experiment_file);
      g_assert_true (g_bytes_equal (saved, original));
    }
}

static void
test_examples (void)
{
  g_auto (GStrv) names = sp_examples_list ();

  g_assert_cmpstr (names[0], ==, "gamble-ball");
  for (gsize i = 0; names[i] != NULL; i++)
    {
      g_autofree char *source = g_strconcat (SP_EXAMPLE_PREFIX, names[i], NULL);
      g_autoptr (SpOpened) opened = sp_source_open (source, NULL, NULL);
      g_autoptr (SpExperiment) experiment =
          sp_experiment_new (opened->document->model, &opened->document->settings, NULL);

      g_assert_nonnull (experiment);
      g_assert_nonnull (opened->document->description);
      g_assert_false (opened->is_experiment_file);
    }
}

static void
test_unfinished_edits (void)
{
  g_autoptr (SpOpened) forest = sp_source_open ("example:forest", NULL, NULL);
  SpDocument *document = forest->document;
  SpMdpDraft *draft = sp_mdp_draft_copy (document->draft);
  g_autoptr (SpOpened) again = NULL;
  g_autoptr (GBytes) saved = NULL;
  g_autofree char *text = NULL;

  sp_mdp_draft_transition (draft, 0)->probability = 7;
  g_free (draft->positions);
  draft->positions =
      g_memdup2 ((SpPosition[]){ { 1, 2 }, { -3, 4 }, { 0.5, 0 } }, 3 * sizeof (SpPosition));
  sp_mdp_draft_unref (document->draft);
  document->draft = draft;
  saved = sp_document_to_json (document);
  text = g_strndup (g_bytes_get_data (saved, NULL), g_bytes_get_size (saved));

  again = sp_test_open (text, &(SpImportOptions){ .keep_unfinished = TRUE }, NULL);
  g_assert_true (sp_mdp_draft_runs_like (again->document->draft, draft));
  g_assert_cmpfloat (again->document->draft->positions[1].x, ==, -3);
  g_assert_cmpfloat (sp_mdp_from_model (again->document->model)->gain, ==,
                     sp_mdp_from_model (document->model)->gain);

  /* The command never runs the old model in the new one's name. */
  sp_test_assert_refused (text, "the probabilities sum to");
}

#define MDP(model) "{'format': 1, 'kind': 'mdp', 'model': {" model "}}"
#define DESCENT(model) "{'format': 1, 'kind': 'descent', 'model': {" model "}}"

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "{\n'format': 1,\n'kind' 'mdp'}", "line 3, column" },
    { "{'format': 1, 'format': 1}", "duplicate" },
    { "{'format': 2, 'novelty': 1}", "format is 2" },
    { "{'kind': 'mdp'}", "format must be given" },
    { "{'format': 1, 'colour': 1}", "unknown key “colour”" },
    { "{'format': 1, 'kind': 'game'}", "mdp, descent" },
    { "{'format': 1, 'kind': 'mdp'}", "model is missing" },
    { "{'format': 1, 'kind': 'mdp', 'settings': {'b': -1}}", "settings: b is “-1”" },
    { "{'format': 1, 'kind': 'mdp', 'settings': {'b': true}}", "b must be a number" },
    { MDP ("'states': 1e15, 'transitions': []"), "the limit is" },
    { MDP ("'states': ['a', 'a'], 'transitions': []"), "“a” is there twice" },
    { MDP ("'states': 1, 'transitions': [[0, 0, 1, 1, 0]]"),
      "model.transitions[0]: the next state is 1" },
    { MDP ("'states': 1, 'transitions': [[0, 0, 0, 1]]"), "has 4 entries, but needs 5" },
    { MDP ("'states': 1, 'transitions': [[0, 0, 0, 0.5, 0]]"),
      "model.transitions[0]: state “0”: the probabilities sum to 0.5" },
    { MDP ("'states': 1, 'transitions': [[0, 0, 0, 1, 0]], 'start': [2]"),
      "start: the probabilities sum to 2" },
    { DESCENT ("'eigenvalues': [1, 2], 'vector': [1]"), "model.vector: has 1 entries" },
    { DESCENT ("'eigenvalues': [1e300], 'vector': [1]"), "size at most" },
    { DESCENT ("'matrix': [[1, 2], [3, 1]], 'vector': [1, 1]"), "row 2, column 1" },
    { DESCENT ("'objective': 'formula', 'formula': 'x +* y'"), "model.formula: character 4" },
    { DESCENT ("'objective': 'formula', 'formula': 'x y', 'start': [1]"),
      "model.start: has 1 entries" },
    { DESCENT ("'objective': 'logistic', 'features': [], 'labels': []"),
      "model.features[0] is missing" },
    { DESCENT ("'objective': 'logistic', 'features': [[1], [2, 3]], 'labels': [0, 1]"),
      "model.features[1]" },
    { DESCENT ("'vector': [1]"), "either a matrix or eigenvalues" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *json = g_strdelimit (g_strdup (cases[i][0]), "'", '"');

      sp_test_assert_refused (json, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/document-json/round-trip", test_round_trip);
  g_test_add_func ("/document-json/examples", test_examples);
  g_test_add_func ("/document-json/refusals", test_refusals);
  g_test_add_func ("/document-json/unfinished-edits", test_unfinished_edits);
  return g_test_run ();
}
