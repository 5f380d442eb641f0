#include "app/sp-window-recovery.h"

#include <glib/gi18n.h>

#include "app/sp-typing.h"
#include "app/sp-window-open.h"
#include "io/sp-recovery-info.h"

#define RECOVERY_KEY "sp-recovery"

/* A table creates its cells during the first frames in which it is mapped. */
static constexpr int MAX_LAYOUT_FRAMES = 10;

typedef struct
{
  SpShelf *shelf; /* NULL once the user has answered. */
  SpRecoveryInfo info;
  int frame_count;
} Recovery;

static void
recovery_free (gpointer data)
{
  Recovery *self = data;

  g_clear_pointer (&self->shelf, sp_shelf_free);
  sp_recovery_info_clear (&self->info);
  g_free (self);
}

static void
on_typing (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GVariant) page = g_action_group_get_action_state (window, "page");
  const char *field;
  const char *text;

  g_variant_get (parameter, "(&s&s)", &field, &text);
  if (sp_window_get_autosave (window) != NULL)
    sp_autosave_set_typing (sp_window_get_autosave (window), g_variant_get_string (page, NULL),
                            field, *text != '\0' ? text : NULL);
}

void
sp_window_recovery_install (SpWindow *self)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self),
                                   &(GActionEntry){ "typing", on_typing, "(ss)" }, 1, self);
}

static gboolean
restore_typing (GtkWidget *window, GdkFrameClock *clock, gpointer data)
{
  Recovery *recovery = data;
  g_autofree char *message = NULL;

  if (sp_typing_restore (GTK_WINDOW (window), recovery->info.field, recovery->info.text))
    return G_SOURCE_REMOVE;
  if (++recovery->frame_count < MAX_LAYOUT_FRAMES)
    return G_SOURCE_CONTINUE;

  message = g_strdup_printf (_ ("This was being typed in “%s”:\n\n%s"), recovery->info.field,
                             recovery->info.text);
  sp_window_report (window, _ ("Unfinished Text"), message);
  return G_SOURCE_REMOVE;
}

static void
on_recovered (SpWindow *self)
{
  Recovery *recovery = g_object_get_data (G_OBJECT (self), RECOVERY_KEY);
  const SpRecoveryInfo *info = &recovery->info;

  sp_session_set_file (sp_window_get_session (self), info->path, info->etag);
  if (info->page == NULL || info->field == NULL || info->text == NULL)
    return;

  g_action_group_activate_action (G_ACTION_GROUP (self), "page", g_variant_new_string (info->page));
  if (g_str_equal (info->field, _ ("Formula")))
    g_action_group_activate_action (G_ACTION_GROUP (self), "edit-formula", NULL);
  gtk_widget_add_tick_callback (GTK_WIDGET (self), restore_typing, recovery, NULL);
}

static void
on_response (SpWindow *self, const char *response)
{
  Recovery *recovery = g_object_get_data (G_OBJECT (self), RECOVERY_KEY);
  g_autoptr (SpShelf) shelf = g_steal_pointer (&recovery->shelf);

  if (g_str_equal (response, "recover"))
    sp_window_open_autosave (self, g_steal_pointer (&shelf), on_recovered);
  else if (g_str_equal (response, "discard"))
    sp_shelf_discard (g_steal_pointer (&shelf));
}

static char *
format_offer (const SpRecoveryInfo *info)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (info->time);
  g_autofree char *time_text = g_date_time_format (time, "%F %R");

  return g_strdup_printf (_ ("“%s” has unsaved changes from %s."),
                          info->name != NULL ? info->name : _ ("Untitled"), time_text);
}

void
sp_window_offer_recovery (SpWindow *self, SpShelf *shelf)
{
  Recovery recovery = { shelf, sp_recovery_info_read (shelf) };
  g_autofree char *body = format_offer (&recovery.info);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (self), _ ("Recover Unsaved Changes?"), body));

  g_object_set_data_full (G_OBJECT (self), RECOVERY_KEY, g_memdup2 (&recovery, sizeof recovery),
                          recovery_free);
  adw_message_dialog_add_responses (dialog, "close", _ ("_Later"), "discard", _ ("_Discard"),
                                    "recover", _ ("_Recover"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "recover", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "recover");
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_response), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
release_and_destroy (SpWindow *self, SpWindowFunc next)
{
  sp_autosave_release (sp_window_get_autosave (self));
  sp_window_destroy_soon (self);
}

void
sp_window_terminate (SpWindow *self)
{
  if (sp_window_get_autosave (self) == NULL)
    return;

  /* A slow write or build may outlast the signal's grace period. */
  if (!sp_pending_operations_is_empty (
          sp_session_get_pending_operations (sp_window_get_session (self))))
    sp_autosave_flush (sp_window_get_autosave (self));
  sp_window_drop_waiting_steps (self);
  sp_window_when_idle (self, release_and_destroy, NULL);
}
