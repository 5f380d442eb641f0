#include "app/sp-window-save.h"

#include <glib/gi18n.h>

#include "app/sp-file-chooser.h"
#include "app/sp-picture.h"
#include "app/sp-recent.h"
#include "app/sp-typing.h"
#include "io/sp-csv.h"
#include "io/sp-document-json.h"
#include "io/sp-file.h"
#include "jobs/sp-export.h"
#include "plot/sp-surface.h"

#define NEXT_KEY "sp-next"

/* A document, a draft or a sheet on its way to a file. */
typedef struct
{
  char *path;
  SpDocument *document;
  SpRevision revision;
  guint64 stamp;
  SpMdpDraft *draft;
  const char *lost; /* What its list cannot hold. */
  SpSheet *sheet;
  SpWindowFunc next;
} Write;

static void
write_free (gpointer data)
{
  Write *self = data;

  g_free (self->path);
  g_clear_pointer (&self->document, sp_document_free);
  g_clear_pointer (&self->draft, sp_mdp_draft_unref);
  g_clear_pointer (&self->sheet, sp_sheet_free);
  g_free (self);
}

static void
write_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Write *self = data;
  g_autoptr (GBytes) text = self->document != NULL ? sp_document_to_json (self->document)
                            : self->draft != NULL  ? sp_csv_from_draft (self->draft, &self->lost)
                                                   : NULL;
  GError *error = NULL;
  gboolean is_written =
      text != NULL ? sp_file_write (self->path, text, &error) || sp_file_blame (self->path, &error)
                   : sp_export_write (self->sheet, self->path, &error);

  self->stamp = sp_file_get_stamp (self->path);
  if (is_written)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_written (SpWindow *self, GTask *task)
{
  SpSession *session = sp_window_get_session (self);
  const Write *write = g_task_get_task_data (task);
  g_autofree char *name = g_filename_display_basename (write->path);
  g_autofree char *message = g_strdup_printf (write->document == NULL ? _ ("Exported “%s”")
                                              : write->document->unfinished_formula != NULL
                                                  ? _ ("Saved “%s”, with its unfinished formula")
                                                  : _ ("Saved “%s”"),
                                              name);
  g_autoptr (GError) error = NULL;

  if (g_task_propagate_boolean (task, &error))
    {
      sp_toaster_append (sp_window_get_toaster (self), write->lost != NULL ? write->lost : message);
      if (write->document != NULL)
        {
          sp_session_mark_saved (session, write->path, write->stamp, write->revision);
          sp_recent_add (write->path);
        }
      if (write->next != NULL)
        sp_window_save_then (self, write->next);
    }
  else
    {
      /* A close that was waiting would take the message away with it. */
      sp_window_drop_waiting_steps (self);
      sp_window_report (self, write->document != NULL ? _ ("Cannot Save") : _ ("Cannot Export"),
                        error->message);
    }
  sp_pending_operations_end (sp_session_get_pending_operations (session), SP_OPERATION_WRITE);
}

/* Takes what `write` points to. */
static void
start_write (SpWindow *self, const Write *write)
{
  sp_pending_operations_begin (sp_session_get_pending_operations (sp_window_get_session (self)),
                               SP_OPERATION_WRITE);
  sp_window_run_task (self, write_in_thread, on_written, g_memdup2 (write, sizeof *write),
                      write_free);
}

static void
save_to (GtkWindow *window, const char *path, gpointer next)
{
  SpSession *session = sp_window_get_session (SP_WINDOW (window));

  start_write (SP_WINDOW (window), &(Write){ .path = g_strdup (path),
                                             .document = sp_session_dup_document (session),
                                             .revision = sp_session_get_revision (session),
                                             .next = (SpWindowFunc) next });
}

static void
save_as (SpWindow *self, SpWindowFunc next)
{
  g_autofree char *name =
      sp_file_suggest_name (sp_session_get_document (sp_window_get_session (self)), SP_FILE_SUFFIX);

  sp_file_choose (GTK_WINDOW (self), SP_CHOOSE_EXPERIMENT, name, save_to, (gpointer) next);
}

static void
on_conflict_answered (SpWindow *self, const char *response, AdwMessageDialog *dialog)
{
  gpointer next = g_object_get_data (G_OBJECT (dialog), NEXT_KEY);
  const char *path = sp_session_get_origin (sp_window_get_session (self))->path;

  if (g_str_equal (response, "replace") && path != NULL)
    save_to (GTK_WINDOW (self), path, next);
  else if (g_str_equal (response, "save-as"))
    save_as (self, (SpWindowFunc) next);
}

static void
ask_about_conflict (SpWindow *self, SpWindowFunc next)
{
  AdwMessageDialog *dialog =
      sp_window_report (self, _ ("The File Has Changed"),
                        _ ("Something else has written to it. Replacing it loses those changes."));

  adw_message_dialog_set_response_label (dialog, "close", _ ("_Cancel"));
  adw_message_dialog_add_responses (dialog, "replace", _ ("_Replace"), "save-as", _ ("Save _As…"),
                                    NULL);
  adw_message_dialog_set_response_appearance (dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
  g_object_set_data (G_OBJECT (dialog), NEXT_KEY, (gpointer) next);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_conflict_answered), self,
                           G_CONNECT_SWAPPED);
}

static void
save (SpWindow *self, SpWindowFunc next)
{
  const char *path = sp_session_get_origin (sp_window_get_session (self))->path;

  if (path == NULL)
    save_as (self, next);
  else if (sp_origin_has_changed (sp_session_get_origin (sp_window_get_session (self))))
    ask_about_conflict (self, next);
  else
    save_to (GTK_WINDOW (self), path, (gpointer) next);
}

void
sp_window_save (SpWindow *self)
{
  sp_window_when_settled (self, save, NULL);
}

void
sp_window_save_as (SpWindow *self)
{
  sp_window_when_settled (self, save_as, NULL);
}

static void
on_answered (SpWindow *self, const char *response, AdwMessageDialog *dialog)
{
  SpWindowFunc next = (SpWindowFunc) g_object_get_data (G_OBJECT (dialog), NEXT_KEY);

  if (g_str_equal (response, "discard"))
    next (self);
  else if (g_str_equal (response, "save"))
    sp_window_when_settled (self, save, next);
}

static void
ask_if_changed (SpWindow *self, SpWindowFunc next)
{
  AdwMessageDialog *dialog;

  if (!sp_session_has_changes (sp_window_get_session (self)))
    {
      next (self);
      return;
    }

  dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (self), _ ("Save Changes?"),
                              _ ("The open experiment has changes that are not saved.")));
  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "discard", _ ("_Discard"),
                                    "save", _ ("_Save"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  g_object_set_data (G_OBJECT (dialog), NEXT_KEY, (gpointer) next);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_answered), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
sp_window_save_then (SpWindow *self, SpWindowFunc next)
{
  sp_window_when_settled (self, ask_if_changed, next);
}

static void
export_list_to (GtkWindow *window, const char *path, gpointer data)
{
  const SpMdpDraft *draft =
      sp_session_get_document (sp_window_get_session (SP_WINDOW (window)))->draft;

  if (draft != NULL)
    start_write (SP_WINDOW (window),
                 &(Write){ .path = g_strdup (path), .draft = sp_mdp_draft_ref (draft) });
}

void
sp_window_export_list (SpWindow *self)
{
  g_autofree char *name =
      sp_file_suggest_name (sp_session_get_document (sp_window_get_session (self)), ".csv");

  sp_typing_finish_in_window (GTK_WIDGET (self));
  sp_file_choose (GTK_WINDOW (self), SP_CHOOSE_LIST, name, export_list_to, NULL);
}

void
sp_window_export (SpWindow *self, SpSheet *sheet, const char *path)
{
  start_write (self, &(Write){ .path = g_strdup (path), .sheet = sheet });
}

static void
encode_in_thread (GTask *task, gpointer source, gpointer sheet, GCancellable *cancellable)
{
  g_task_return_pointer (task, sp_sheet_to_png (sheet, NULL), (GDestroyNotify) g_bytes_unref);
}

static void
on_encoded (SpWindow *self, GTask *task)
{
  g_autoptr (GBytes) png = g_task_propagate_pointer (task, NULL);
  g_autoptr (GdkContentProvider) content =
      png != NULL ? gdk_content_provider_new_for_bytes ("image/png", png) : NULL;

  sp_window_toast (self, content != NULL
                                 && gdk_clipboard_set_content (
                                     gtk_widget_get_clipboard (GTK_WIDGET (self)), content)
                             ? _ ("Copied as an image")
                             : _ ("The image could not be copied"));
}

void
sp_window_copy (SpWindow *self, int tile)
{
  SpSheet *sheet = sp_dashboard_dup_sheet (sp_window_get_dashboard (self), tile);

  if (sheet == NULL)
    return;
  sp_look_apply (&(SpLook){}, sheet, NULL);
  sheet->theme = sp_picture_get_theme ();
  sp_window_run_task (self, encode_in_thread, on_encoded, sheet, (GDestroyNotify) sp_sheet_free);
}
