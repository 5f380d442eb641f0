#include "app/sp-window-actions.h"

#include "app/sp-export-dialog.h"
#include "app/sp-gallery.h"
#include "app/sp-typing.h"
#include "app/sp-window-open.h"
#include "app/sp-window-save.h"

static constexpr int LARGEST_NEW_SEED = 999999;

static SpPlayback *
get_playback (gpointer window)
{
  return sp_session_get_playback (sp_window_get_session (window));
}

static void
new_model (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sp_window_open_blank (window);
}

static void
new_formula (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sp_window_open_formula (window);
}

static void
show_examples (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sp_gallery_present (window, FALSE);
}

/* What is half typed is the latest change. */
static void
undo (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sp_typing_finish_in_window (window);
  sp_session_go (sp_window_get_session (window), SP_UNDO);
}

static void
redo (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sp_typing_finish_in_window (window);
  sp_session_go (sp_window_get_session (window), SP_REDO);
}

static void
enable_actions (SpWindow *self)
{
  sp_window_enable_action (self, "export-list",
                           sp_session_get_document (sp_window_get_session (self))->draft != NULL);
  sp_window_enable_action (self, "undo", sp_session_can_go (sp_window_get_session (self), SP_UNDO));
  sp_window_enable_action (self, "redo", sp_session_can_go (sp_window_get_session (self), SP_REDO));
}

static void
open_file (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sp_window_choose_and_open (window);
}

static void
open_source (GSimpleAction *action, GVariant *source, gpointer window)
{
  sp_window_open (window, g_variant_get_string (source, NULL));
}

static void
paste (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sp_window_open_clipboard (window);
}

static void
export_list (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sp_window_export_list (window);
}

static void
save (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sp_window_save (window);
}

static void
save_as (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sp_window_save_as (window);
}

static void
export_figure (GSimpleAction *action, GVariant *tile, gpointer window)
{
  sp_export_dialog_present (
      window, tile != NULL ? g_variant_get_int32 (tile)
                           : sp_dashboard_get_enlarged (sp_window_get_dashboard (window)));
}

static void
copy_figure (GSimpleAction *action, GVariant *tile, gpointer window)
{
  sp_window_copy (window, tile != NULL
                              ? g_variant_get_int32 (tile)
                              : sp_dashboard_get_pointed (sp_window_get_dashboard (window)));
}

static void
enlarge (GSimpleAction *action, GVariant *tile, gpointer window)
{
  sp_dashboard_toggle_enlarged (sp_window_get_dashboard (window), g_variant_get_int32 (tile));
}

static void
play (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sp_playback_set_playing (get_playback (window), !sp_playback_get_playing (get_playback (window)));
}

static void
step (GSimpleAction *action, GVariant *records, gpointer window)
{
  sp_player_step (sp_session_get_player (sp_window_get_session (window)),
                  CLAMP (g_variant_get_int32 (records), -G_MAXINT16, G_MAXINT16));
}

static void
seek (GSimpleAction *action, GVariant *position, gpointer window)
{
  sp_playback_set_playing (get_playback (window), FALSE);
  sp_playback_set_position (get_playback (window), g_variant_get_double (position));
}

static void
change_speed (GSimpleAction *action, GVariant *notches, gpointer window)
{
  sp_playback_change_speed (get_playback (window),
                            CLAMP (g_variant_get_int32 (notches), -SP_N_SPEEDS, SP_N_SPEEDS));
}

static void
restart (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sp_playback_set_position (get_playback (window), 0);
  sp_playback_set_playing (get_playback (window), TRUE);
}

/* The playhead stays, so that the same moment can be compared across seeds. */
static void
new_seed (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  SpSession *session = sp_window_get_session (window);
  guint64 seed = (guint64) sp_session_get_settings (session)->value[SP_SETTING_SEED]
                 + g_random_int_range (1, LARGEST_NEW_SEED);

  sp_session_set_setting (session, SP_SETTING_SEED, (double) (seed % LARGEST_NEW_SEED));
}

void
sp_window_actions_install (SpWindow *self)
{
  static const GActionEntry actions[] = {
    { "new", new_model },
    { "new-formula", new_formula },
    { "examples", show_examples },
    { "undo", undo },
    { "redo", redo },
    { "open", open_file },
    { "open-source", open_source, "s" },
    { "paste", paste },
    { "save", save },
    { "export-list", export_list },
    { "save-as", save_as },
    { "export", export_figure },
    { "export-plot", export_figure, "i" },
    { "copy", copy_figure },
    { "copy-plot", copy_figure, "i" },
    { "enlarge", enlarge, "i" },
    { "play", play },
    { "step", step, "i" },
    { "seek", seek, "d" },
    { "change-speed", change_speed, "i" },
    { "restart", restart },
    { "new-seed", new_seed },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_object (sp_window_get_session (self), "edited", G_CALLBACK (enable_actions),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (sp_session_get_pending_operations (sp_window_get_session (self)),
                           "changed", G_CALLBACK (enable_actions), self, G_CONNECT_SWAPPED);
  enable_actions (self);
}
