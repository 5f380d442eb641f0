#include "io/sp-document-json.h"
#include "io/sp-talk.h"
#include "sp-test-support.h"

static void
assert_saves_whole (const SpDocument *document)
{
  g_autoptr (SpOpened) opened = sp_test_save_and_open (document);
  g_autoptr (GBytes) before = sp_document_to_json (document);
  g_autoptr (GBytes) after = sp_document_to_json (opened->document);

  g_assert_true (g_bytes_equal (before, after));
  g_assert_cmpuint (sp_talk_count (opened->document), ==, sp_talk_count (document));
}

static void
test_shipped_talks (void)
{
  g_autoptr (SpOpened) td = sp_source_open ("example:talk-td", NULL, NULL);
  g_autoptr (SpOpened) descent = sp_source_open ("example:talk-descent", NULL, NULL);

  assert_saves_whole (td->document);
  assert_saves_whole (descent->document);
  g_assert_true (sp_talk_get (td->document, 1)->model == td->document->model);
  g_assert_cmpfloat (sp_talk_get (descent->document, 1)->settings.value[SP_SETTING_CORRECTION], ==,
                     SP_CORRECTION_LINEAR);
}

static void
test_changes_belong_to_the_scene (void)
{
  g_autoptr (SpOpened) opened = sp_source_open ("example:talk-td", NULL, NULL);
  g_autoptr (SpDocument) copy = sp_document_copy (opened->document);
  g_autoptr (SpOpened) again = NULL;

  sp_talk_select (copy, 2);
  copy->settings.value[SP_SETTING_B] = 0.123;
  sp_talk_select (copy, 3);
  again = sp_test_save_and_open (copy);
  g_assert_cmpuint (again->document->talk.selected, ==, 3);
  g_assert_cmpuint (sp_talk_count (again->document), ==, sp_talk_count (opened->document));
  g_assert_cmpfloat (sp_talk_get (again->document, 2)->settings.value[SP_SETTING_B], ==, 0.123);
  g_assert_cmpfloat (sp_talk_get (opened->document, 2)->settings.value[SP_SETTING_B], ==, 0.9);
}

/* The file was written by a release that kept changes beside the talk. */
static void
test_working_copy_becomes_a_scene (void)
{
  g_autofree char *path =
      g_test_build_filename (G_TEST_DIST, "io", "format-1-working-copy.stillpoint", NULL);
  g_autoptr (SpOpened) opened = sp_source_open (path, NULL, NULL);
  const SpDocument *document = opened->document;

  g_assert_cmpuint (sp_talk_count (document), ==, 3);
  g_assert_cmpuint (document->talk.selected, ==, 2);
  g_assert_cmpfloat (document->settings.value[SP_SETTING_STEPS], ==, 7);
  g_assert_cmpfloat (sp_talk_get (document, 0)->settings.value[SP_SETTING_STEPS], ==, 100);
  assert_saves_whole (document);
}

static void
test_edits (void)
{
  g_autoptr (SpOpened) opened = sp_source_open ("example:gamble", NULL, NULL);
  SpDocument *document = opened->document;

  for (const char *const *title = (const char *[]){ "a", "b", "c", NULL }; *title != NULL; title++)
    {
      sp_talk_add_scene (document, NULL);
      sp_document_set_heading (document, *title, NULL);
    }
  sp_talk_move (document, 0);
  assert_saves_whole (document);
  g_assert_cmpstr (sp_talk_get (document, 0)->title, ==, "c");
  sp_talk_remove (document);
  g_assert_cmpstr (sp_talk_get (document, 1)->title, ==, "b");
  sp_talk_remove (document);
  sp_talk_remove (document);
  g_assert_null (document->talk.scenes);
  assert_saves_whole (document);
}

#define TALK(scenes) "{\"format\": 1, \"talk\": {\"scenes\": [" scenes "]}}"
#define BOWL "{\"kind\": \"descent\", \"model\": {\"eigenvalues\": [1], \"vector\": [0]}"

static void
test_refusals (void)
{
  sp_test_assert_refused (TALK (""), "1 to 200 scenes");
  sp_test_assert_refused (TALK (BOWL ", \"tiles\": 3}"), "scene 1: tiles must be");
  sp_test_assert_refused (TALK (BOWL ", \"sliders\": [\"seed\"]}"), "sliders has “seed”");
  sp_test_assert_refused (TALK (BOWL ", \"talk\": {}}"), "unknown key “talk”");
  sp_test_assert_refused (TALK (BOWL "}, {\"kind\": \"mdp\", \"model\": {\"scene\": 1}}"),
                          "scene 2: scene 1 has a model of another kind");
  sp_test_assert_refused (TALK (BOWL "}, {\"kind\": \"descent\", \"model\": {\"scene\": 2}}"),
                          "from 1 to 1");
}

static void
test_unfinished_scene_is_saved (void)
{
  static const char text[] = TALK ("{\"kind\": \"mdp\", \"model\": {\"states\": 1, "
                                   "\"transitions\": [[0, 0, 0, 0.25, 1]]}}, " BOWL "}");
  const SpImportOptions options = { .keep_unfinished = TRUE };
  g_autoptr (SpOpened) opened = sp_test_open (text, &options, NULL);
  g_autoptr (SpOpened) again = NULL;
  g_autoptr (GBytes) saved = NULL;

  g_assert_true (sp_talk_add_scene (opened->document, NULL));
  sp_talk_select (opened->document, 2);
  saved = sp_document_to_json (opened->document);
  again = sp_source_read (saved, "talk", &options, NULL);
  for (guint i = 0; i < 2; i++)
    g_assert_true (sp_mdp_draft_runs_like (sp_talk_get (again->document, i)->draft,
                                           sp_talk_get (opened->document, 0)->draft));
  sp_test_assert_refused (text, "scene 1: ");
  g_clear_pointer (&again, sp_opened_free);
  again = sp_test_open (text, &(SpImportOptions){ .scene = 2 }, NULL);
  g_assert_cmpuint (sp_talk_count (again->document), ==, 2);
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/talk/shipped-talks", test_shipped_talks);
  g_test_add_func ("/talk/changes-belong-to-the-scene", test_changes_belong_to_the_scene);
  g_test_add_func ("/talk/working-copy-becomes-a-scene", test_working_copy_becomes_a_scene);
  g_test_add_func ("/talk/edits", test_edits);
  g_test_add_func ("/talk/refusals", test_refusals);
  g_test_add_func ("/talk/unfinished-scene-is-saved", test_unfinished_scene_is_saved);
  return g_test_run ();
}
