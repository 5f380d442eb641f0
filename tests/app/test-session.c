/* The window's models, without a window. A wait that never ends meets the test's timeout. */
#include "app/sp-descent-editor.h"
#include "app/sp-mdp-editor.h"
#include "io/sp-talk.h"
#include "mdp/sp-mdp.h"
#include "sp-test-support.h"

#define ITERATE_UNTIL(condition)                                                                   \
  while (!(condition))                                                                             \
  g_main_context_iteration (NULL, TRUE)

static gboolean
is_showing (SpSession *session)
{
  const SpTrace *trace = sp_session_get_trace (session);

  return trace != NULL && trace->experiment == sp_session_get_experiment (session);
}

static void
count (guint *counter)
{
  ++*counter;
}

/* The run that was under way may be shown, but none of those that were overtaken. */
static void
assert_first_or_last (SpSession *session)
{
  const SpTrace *trace = sp_session_get_trace (session);

  g_assert_true (trace == NULL || is_showing (session) || trace->experiment->steps < 1000000);
}

static void
test_newest_request_wins (void)
{
  SpSession *session = sp_session_new ();
  sp_session_set_setting (session, SP_SETTING_STEPS, 1e12);
  for (int i = 1; i <= 1000; i++)
    sp_session_set_setting (session, SP_SETTING_ETA, i / 1000.0);
  g_signal_connect (session, "moved", G_CALLBACK (assert_first_or_last), NULL);
  ITERATE_UNTIL (is_showing (session));
  g_assert_cmpfloat (sp_session_get_trace (session)->experiment->plan->eta, ==, 1);
  g_assert_finalize_object (session);
}

static void
test_requests_never_starve (void)
{
  g_autoptr (SpSession) session = sp_session_new ();
  double shown = 0;
  guint changes = 0;

  sp_session_set_setting (session, SP_SETTING_STEPS, 1e12);
  for (int seed = 2; changes < 5; seed++)
    {
      const SpTrace *trace = sp_session_get_trace (session);

      if (trace != NULL && (double) trace->experiment->plan->seed != shown)
        {
          g_assert_cmpfloat ((double) trace->experiment->plan->seed, >, shown);
          shown = (double) trace->experiment->plan->seed;
          changes++;
        }
      sp_session_set_setting (session, SP_SETTING_SEED, seed);
      g_main_context_iteration (NULL, TRUE);
    }
}

static void
test_refusal_changes_nothing (void)
{
  g_autoptr (SpSession) session = sp_session_new ();
  const SpExperiment *before = sp_session_get_experiment (session);
  g_autoptr (SpOpened) indefinite =
      sp_test_open ("%%MatrixMarket matrix array real general\n1 1\n-1\n", NULL, NULL);
  guint refusals = 0;

  g_signal_connect_swapped (session, "refused", G_CALLBACK (count), &refusals);
  sp_session_set_setting (session, SP_SETTING_SCHEDULE, SP_SCHEDULE_CURVATURE);
  g_assert_cmpuint (refusals, ==, 1);
  g_assert_false (sp_session_open (session, indefinite, "file", NULL));
  g_assert_true (sp_session_get_experiment (session) == before);
}

static void
test_playback (void)
{
  g_autoptr (SpSession) session = sp_session_new ();
  SpPlayback *playback = sp_session_get_playback (session);

  ITERATE_UNTIL (is_showing (session));
  g_assert_true (sp_playback_get_playing (playback));
  sp_playback_advance (playback, 7.5);
  g_assert_cmpfloat (sp_playback_get_step (playback, 1e6 - 1), ==, 999);

  sp_playback_change_speed (playback, 1);
  sp_playback_advance (playback, 3.8);
  g_assert_false (sp_playback_get_playing (playback));
  sp_playback_set_playing (playback, TRUE);
  for (guint record = 0; record < sp_session_get_trace (session)->capacity; record++)
    {
      g_assert_cmpuint (sp_player_get_record (sp_session_get_player (session)), ==, record);
      sp_player_step (sp_session_get_player (session), 1);
    }
}

static double
await_gain (SpSession *session)
{
  ITERATE_UNTIL (sp_document_is_finished (sp_session_get_document (session)));
  return sp_mdp_from_model (sp_session_get_document (session)->model)->gain;
}

static void
test_editing (void)
{
  g_autoptr (SpSession) session = sp_session_new ();
  g_autoptr (SpMdpEditor) editor = sp_mdp_editor_new (session);
  const SpExperiment *first = sp_session_get_experiment (session);

  sp_mdp_editor_type (editor, SP_TABLE_TRANSITIONS, 0, SP_CELL_PROBABILITY, "3/2");
  g_assert_true (sp_verdict_is_stale (sp_session_get_verdict (session)));
  g_assert_true (sp_session_has_changes (session));
  g_assert_true (sp_session_get_experiment (session) == first);

  sp_session_go (session, SP_UNDO);
  g_assert_false (sp_verdict_is_stale (sp_session_get_verdict (session)));
  g_assert_false (sp_session_has_changes (session));

  /* A name reruns nothing. */
  sp_mdp_editor_type (editor, SP_TABLE_STATES, 0, 0, "flush");
  g_assert_true (sp_session_get_experiment (session) == first);
  g_assert_true (sp_document_is_finished (sp_session_get_document (session)));

  /* Each of the twelve transitions is taken equally often. */
  sp_mdp_editor_type (editor, SP_TABLE_TRANSITIONS, 0, SP_CELL_REWARD, "17");
  sp_assert_close (await_gain (session), 1, 1e-14);

  sp_session_mark_saved (session, "file", 0, sp_session_get_revision (session));
  g_assert_false (sp_session_has_changes (session));
  sp_session_set_setting (session, SP_SETTING_B, 1);
  g_assert_true (sp_session_has_changes (session));
}

static void
test_history (void)
{
  g_autoptr (SpSession) session = sp_session_new ();
  g_autoptr (SpMdpEditor) editor = sp_mdp_editor_new (session);
  const double *value = sp_session_get_settings (session)->value;

  for (int drag = 0; drag < 2; drag++)
    {
      sp_session_set_dragging (session, TRUE);
      for (int i = 1; i <= 8; i++)
        sp_session_set_setting (session, SP_SETTING_SIGMA2, 8 * drag + i);
      sp_session_set_dragging (session, FALSE);
    }
  sp_mdp_editor_type (editor, SP_TABLE_TRANSITIONS, 0, SP_CELL_REWARD, "17");

  sp_session_go (session, SP_UNDO);
  g_assert_cmpfloat_with_epsilon (await_gain (session), 0, 1e-14);
  for (int drag = 1; drag >= 0; drag--)
    {
      sp_session_go (session, SP_UNDO);
      g_assert_cmpfloat (value[SP_SETTING_SIGMA2], ==, 8 * drag);
    }
  g_assert_false (sp_session_can_go (session, SP_UNDO));

  for (int i = 0; i < 3; i++)
    sp_session_go (session, SP_REDO);
  g_assert_cmpfloat (value[SP_SETTING_SIGMA2], ==, 16);
  sp_assert_close (await_gain (session), 1, 1e-14);

  sp_session_go (session, SP_UNDO);
  sp_session_set_setting (session, SP_SETTING_B, 1);
  g_assert_false (sp_session_can_go (session, SP_REDO));
}

/* A formula is built on another thread, and cannot arrive before the main loop turns. */
static void
test_undo_withdraws_a_build (void)
{
  g_autoptr (SpSession) session = sp_session_new ();
  g_autoptr (SpOpened) opened = sp_source_open ("example:quadratic", NULL, NULL);
  SpDescentEditor *editor = sp_descent_editor_new (session);
  SpPendingOperations *operations = sp_session_get_pending_operations (session);

  g_assert_true (sp_session_open (session, opened, "example:quadratic", NULL));
  sp_session_set_setting (session, SP_SETTING_SIGMA2, 7);
  sp_descent_editor_set_formula (editor, "x^2 + y^2");
  sp_session_go (session, SP_UNDO);
  g_assert_true (sp_pending_operations_is_empty (operations));
  g_assert_cmpfloat (sp_session_get_settings (session)->value[SP_SETTING_SIGMA2], ==, 7);

  sp_descent_editor_set_formula (editor, "x^2 + 2 * y^2");
  ITERATE_UNTIL (sp_pending_operations_is_empty (operations));
  g_assert_cmpstr (sp_descent_editor_get_problem (editor)->objective->formula, ==, "x^2 + 2 * y^2");
  sp_session_go (session, SP_UNDO);
  g_assert_null (sp_descent_editor_get_problem (editor)->objective->formula);
  sp_descent_editor_free (editor);
}

static void
add_pin (SpSession *session)
{
  g_autoptr (SpDocument) changed = sp_session_dup_document (session);

  g_assert_true (sp_pins_add (
      changed->pins, (SpPin){ sp_experiment_ref (sp_session_get_experiment (session)) }, NULL));
  sp_session_amend (session, changed, SP_EDIT_WORK, 0);
}

static const SpModel *
get_pinned_model (SpSession *session, guint index)
{
  return sp_pins_get (sp_session_get_document (session)->pins, index)->experiment->model;
}

static void
test_pinned_methods_follow_the_model (void)
{
  g_autoptr (SpSession) session = sp_session_new ();
  g_autoptr (SpOpened) opened = sp_source_open ("example:quadratic", NULL, NULL);
  const SpModel *original = opened->document->model;
  SpDescentEditor *editor = sp_descent_editor_new (session);

  g_assert_true (sp_session_open (session, opened, "example:quadratic", NULL));
  add_pin (session);
  sp_session_set_setting (session, SP_SETTING_METHOD, SP_METHOD_HEAVY_BALL);
  add_pin (session);

  sp_descent_editor_set_parts (editor,
                               &(SpDescentParts){ .start = g_new0 (double, original->dimension) });
  g_assert_true (sp_session_get_document (session)->model != original);
  g_assert_true (get_pinned_model (session, 0) == sp_session_get_document (session)->model);
  g_assert_true (get_pinned_model (session, 1) == original);

  sp_session_go (session, SP_UNDO);
  g_assert_true (get_pinned_model (session, 0) == original);
  sp_descent_editor_free (editor);
}

static void
select_scene (SpSession *session, guint index)
{
  g_autoptr (SpDocument) changed = sp_session_dup_document (session);

  sp_talk_select (changed, index);
  sp_session_replace (session, changed, SP_EDIT_NAVIGATION);
}

static void
test_undo_skips_page_turns (void)
{
  g_autoptr (SpSession) session = sp_session_new ();
  g_autoptr (SpMdpEditor) editor = sp_mdp_editor_new (session);
  g_autoptr (SpOpened) opened = sp_source_open ("example:talk-td", NULL, NULL);

  g_assert_true (sp_session_open (session, opened, "example:talk-td", NULL));
  select_scene (session, 1);
  g_assert_false (sp_session_has_changes (session));
  g_assert_false (sp_session_can_go (session, SP_UNDO));

  /* The page turns before the edited model is solved. */
  sp_mdp_editor_type (editor, SP_TABLE_TRANSITIONS, 0, SP_CELL_REWARD, "17");
  select_scene (session, 0);
  g_assert_cmpfloat_with_epsilon (await_gain (session), 0, 1e-14);
  select_scene (session, 1);
  sp_assert_close (await_gain (session), 1, 1e-14);
  select_scene (session, 2);

  sp_session_go (session, SP_UNDO);
  g_assert_cmpuint (sp_session_get_document (session)->talk.selected, ==, 1);
  g_assert_cmpfloat_with_epsilon (await_gain (session), 0, 1e-14);
  g_assert_false (sp_session_has_changes (session));
  select_scene (session, 5);
  select_scene (session, 0);
  sp_session_go (session, SP_REDO);
  g_assert_cmpuint (sp_session_get_document (session)->talk.selected, ==, 1);
  sp_assert_close (await_gain (session), 1, 1e-14);
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/session/newest-request-wins", test_newest_request_wins);
  g_test_add_func ("/session/requests-never-starve", test_requests_never_starve);
  g_test_add_func ("/session/refusal-changes-nothing", test_refusal_changes_nothing);
  g_test_add_func ("/session/playback", test_playback);
  g_test_add_func ("/session/editing", test_editing);
  g_test_add_func ("/session/history", test_history);
  g_test_add_func ("/session/undo-withdraws-a-build", test_undo_withdraws_a_build);
  g_test_add_func ("/session/pinned-methods-follow-the-model",
                   test_pinned_methods_follow_the_model);
  g_test_add_func ("/session/undo-skips-page-turns", test_undo_skips_page_turns);
  return g_test_run ();
}
