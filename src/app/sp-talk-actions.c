#include "app/sp-talk-actions.h"

#include <glib/gi18n.h>

#include "app/sp-gallery.h"
#include "app/sp-typing.h"
#include "app/sp-window-open.h"
#include "app/sp-window-wait.h"
#include "io/sp-talk.h"

#define REQUESTED_SCENE_KEY "sp-requested-scene"

/* With what is half typed. */
static SpDocument *
dup_document (gpointer window)
{
  sp_typing_finish_in_window (window);
  return sp_session_dup_document (sp_window_get_session (window));
}

static void
select_requested_scene (SpWindow *window, SpWindowFunc next)
{
  g_autofree gint64 *index = g_object_steal_data (G_OBJECT (window), REQUESTED_SCENE_KEY);
  g_autoptr (SpDocument) document = dup_document (window);

  if (index == NULL || *index < 0 || *index >= sp_talk_count (document))
    return;
  sp_talk_select (document, (guint) *index);
  sp_dashboard_toggle_enlarged (sp_window_get_dashboard (window), SP_ALL_TILES);
  sp_session_replace (sp_window_get_session (window), document, SP_EDIT_NAVIGATION);
}

/* A model that is still being built belongs to the selected scene, so this waits for it. */
static void
select_scene (SpWindow *window, gint64 index)
{
  g_object_set_data_full (G_OBJECT (window), REQUESTED_SCENE_KEY, g_memdup2 (&index, sizeof index),
                          g_free);
  sp_typing_finish_in_window (GTK_WIDGET (window));
  if (sp_pending_operations_has_edit (
          sp_session_get_pending_operations (sp_window_get_session (window))))
    sp_window_when_settled (window, select_requested_scene, NULL);
  else
    select_requested_scene (window, NULL);
}

static void
show_scene (GSimpleAction *action, GVariant *index, gpointer window)
{
  select_scene (window, g_variant_get_int32 (index));
}

static void
turn_scene (GSimpleAction *action, GVariant *offset, gpointer window)
{
  select_scene (window,
                (gint64) sp_session_get_document (sp_window_get_session (window))->talk.selected
                    + g_variant_get_int32 (offset));
}

/* Makes the scene start as the window looks: at its playhead, and with an enlarged plot alone. */
static void
apply_view (SpWindow *window, SpDocument *document)
{
  int tile = sp_dashboard_get_enlarged (sp_window_get_dashboard (window));
  const SpFigure *figures[SP_DASHBOARD_SIZE];

  document->staging.playhead = sp_session_get_scene_playhead (sp_window_get_session (window));
  if (tile != SP_ALL_TILES)
    {
      sp_figures_get_dashboard (document, figures);
      sp_figures_set_tile (document, 0, figures[tile]);
      sp_figures_set_tile (document, (guint) tile, figures[0]);
      document->n_tiles = 1;
      sp_dashboard_toggle_enlarged (sp_window_get_dashboard (window), SP_ALL_TILES);
    }
  sp_session_amend (sp_window_get_session (window), document, SP_EDIT_ANY, 0);
}

static void
duplicate_scene (SpWindow *window, SpWindowFunc next)
{
  g_autoptr (SpDocument) changed = dup_document (window);
  GError *error = NULL;

  if (sp_talk_add_scene (changed, &error))
    apply_view (window, changed);
  else
    sp_session_refuse (sp_window_get_session (window), error);
}

static void
add_scene (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sp_window_when_settled (window, duplicate_scene, NULL);
}

static void
set_scene_view (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (SpDocument) changed = dup_document (window);

  apply_view (window, changed);
}

static void
add_source (GSimpleAction *action, GVariant *source, gpointer window)
{
  sp_window_add_scenes (window, g_variant_get_string (source, NULL));
}

static void
add_file (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sp_window_choose_and_add_scenes (window);
}

static void
add_example (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sp_gallery_present (window, TRUE);
}

static void
move_scene (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (SpDocument) changed = dup_document (window);

  sp_talk_move (changed, g_str_equal (g_action_get_name (G_ACTION (action)), "raise-scene")
                             ? changed->talk.selected - 1
                             : changed->talk.selected + 1);
  sp_session_amend (sp_window_get_session (window), changed, SP_EDIT_ANY, 0);
}

static void
remove_scene (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (SpDocument) changed = dup_document (window);

  sp_talk_remove (changed);
  if (sp_talk_count (changed) > 0)
    sp_session_replace (sp_window_get_session (window), changed, SP_EDIT_WORK);
  else
    sp_session_amend (sp_window_get_session (window), changed, SP_EDIT_ANY, 0);
}

static void
update_actions (SpWindow *self)
{
  const SpDocument *document = sp_session_get_document (sp_window_get_session (self));
  guint count = sp_talk_count (document);

  sp_window_enable_action (self, "turn-scene", count > 0);
  sp_window_enable_action (self, "set-scene-view", count > 0);
  sp_window_enable_action (self, "remove-scene", count > 0);
  sp_window_enable_action (self, "raise-scene", count > 0 && document->talk.selected > 0);
  sp_window_enable_action (self, "lower-scene", document->talk.selected + 1 < count);
}

void
sp_talk_actions_install (SpWindow *window)
{
  static const GActionEntry actions[] = {
    { "scene", show_scene, "i" },
    { "turn-scene", turn_scene, "i" },
    { "add-scene", add_scene },
    { "add-source", add_source, "s" },
    { "add-file", add_file },
    { "add-example", add_example },
    { "set-scene-view", set_scene_view },
    { "raise-scene", move_scene },
    { "lower-scene", move_scene },
    { "remove-scene", remove_scene },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  g_signal_connect_object (sp_window_get_session (window), "edited", G_CALLBACK (update_actions),
                           window, G_CONNECT_SWAPPED);
  update_actions (window);
}
