#include "app/sp-window-open.h"

#include <glib/gi18n.h>

#include "app/sp-file-chooser.h"
#include "app/sp-mend-dialog.h"
#include "app/sp-recent.h"
#include "app/sp-window-save.h"
#include "core/sp-error.h"
#include "core/sp-number.h"
#include "io/sp-file.h"
#include "io/sp-talk.h"

#define LATEST_KEY "sp-latest-open"

typedef struct
{
  char *source;
  GBytes *text;   /* If there is any, `source` only names it. */
  SpShelf *shelf; /* If `source` is being recovered from one. */
  SpWindowFunc on_recovered;
  SpImportOptions options;
  gboolean adds_scenes;
  const char *then; /* An action for when it is open. */
  SpOpened *opened;
} Request;

static Request *
request_new (const char *source, gboolean adds_scenes)
{
  Request *self = g_atomic_rc_box_new0 (Request);

  self->source = g_strdup (source);
  self->adds_scenes = adds_scenes;
  self->options.keep_unfinished = !adds_scenes;
  self->options.asks_absorbing = TRUE;
  return self;
}

static void
request_clear (gpointer data)
{
  Request *self = data;

  g_free (self->source);
  g_clear_pointer (&self->text, g_bytes_unref);
  g_clear_pointer (&self->shelf, sp_shelf_free);
  sp_import_options_clear (&self->options);
  g_clear_pointer (&self->opened, sp_opened_free);
}

static void
request_unref (gpointer self)
{
  g_atomic_rc_box_release_full (self, request_clear);
}

static void start (SpWindow *self, Request *request);

static void
on_mend_chosen (SpWindow *self, const char *response, AdwMessageDialog *dialog)
{
  const Request *failed = g_object_get_data (G_OBJECT (dialog), LATEST_KEY);
  Request *again;

  if (g_str_equal (response, "close"))
    return;
  again = request_new (failed->source, failed->adds_scenes);
  again->text = failed->text != NULL ? g_bytes_ref (failed->text) : NULL;
  again->options = sp_import_options_copy (&failed->options);
  sp_mend_dialog_apply (dialog, response, &again->options);
  start (self, again);
}

static void
report (SpWindow *self, const GError *error)
{
  AdwMessageDialog *dialog = sp_window_report (
      self,
      g_error_matches (error, SP_ERROR, SP_ERROR_NO_START)    ? _ ("Where Do Episodes Start?")
      : g_error_matches (error, SP_ERROR, SP_ERROR_ABSORBING) ? _ ("Restart After Absorption?")
                                                              : _ ("Cannot Open"),
      error->message);

  sp_mend_dialog_offer (dialog, error);
  g_object_set_data_full (G_OBJECT (dialog), LATEST_KEY,
                          g_atomic_rc_box_acquire (g_object_get_data (G_OBJECT (self), LATEST_KEY)),
                          request_unref);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_mend_chosen), self,
                           G_CONNECT_SWAPPED);
}

static void
show_latest (SpWindow *self)
{
  Request *request = g_object_get_data (G_OBJECT (self), LATEST_KEY);
  g_autoptr (SpOpened) opened = g_steal_pointer (&request->opened);
  g_autoptr (GError) error = NULL;

  if (opened == NULL)
    return;

  /* The user may just have saved over it. */
  if (g_file_test (request->source, G_FILE_TEST_IS_REGULAR) && opened->stamp != 0
      && opened->is_experiment_file && opened->stamp != sp_file_get_stamp (request->source))
    {
      start (self, g_atomic_rc_box_acquire (request));
      return;
    }
  opened->is_recovered = request->shelf != NULL;
  opened->is_experiment_file &= !opened->is_recovered;
  if (!sp_session_open (sp_window_get_session (self), opened, request->source, &error))
    report (self, error);
  else if (opened->is_recovered)
    {
      sp_autosave_adopt (sp_window_get_autosave (self), g_steal_pointer (&request->shelf));
      request->on_recovered (self);
    }
  else if (opened->stamp != 0)
    sp_recent_add (request->source);
  else if (request->then != NULL)
    g_action_group_activate_action (G_ACTION_GROUP (self), request->then, NULL);
}

static void
add_scenes (SpWindow *self, SpWindowFunc next)
{
  SpSession *session = sp_window_get_session (self);
  Request *request = g_object_get_data (G_OBJECT (self), LATEST_KEY);
  g_autoptr (SpOpened) opened = request->adds_scenes ? g_steal_pointer (&request->opened) : NULL;
  g_autoptr (SpDocument) changed = sp_session_dup_document (session);
  g_autoptr (SpExperiment) trial = NULL;
  g_autoptr (GError) error = NULL;

  if (opened == NULL)
    return;
  trial = sp_experiment_new (opened->document->model, &opened->document->settings, &error);
  if (sp_talk_count (changed) == 0)
    changed->staging.playhead = sp_session_get_scene_playhead (session);
  if (trial != NULL && sp_talk_insert (changed, opened->document, &error))
    sp_session_replace (session, changed, SP_EDIT_WORK);
  else
    report (self, error);
}

static void
open_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  GError *error = NULL;
  SpOpened *opened =
      request->text != NULL
          ? sp_source_read (request->text, request->source, &request->options, &error)
          : sp_source_open (request->source, &request->options, &error);

  if (opened != NULL)
    g_task_return_pointer (task, opened, (GDestroyNotify) sp_opened_free);
  else
    g_task_return_error (task, error);
}

/* The command can be given a radius beforehand, but here it could only be set once the file is
 * open. */
static void
supply_constraint (SpOpened *opened)
{
  char *note = sp_document_supply_constraint (opened->document);

  if (note != NULL)
    g_ptr_array_add (opened->notes, note);
}

static void
on_opened (SpWindow *self, GTask *task)
{
  Request *request = g_task_get_task_data (task);
  g_autoptr (GError) error = NULL;

  if (request != g_object_get_data (G_OBJECT (self), LATEST_KEY))
    return;

  request->opened = g_task_propagate_pointer (task, &error);
  if (request->opened == NULL)
    {
      report (self, error);
      return;
    }

  supply_constraint (request->opened);
  if (request->adds_scenes)
    sp_window_when_settled (self, add_scenes, NULL);
  else
    sp_window_save_then (self, show_latest);
}

/* Takes the request. It overtakes any that is still under way. */
static void
start (SpWindow *self, Request *request)
{
  g_object_set_data_full (G_OBJECT (self), LATEST_KEY, request, request_unref);
  sp_window_run_task (self, open_in_thread, on_opened, g_atomic_rc_box_acquire (request),
                      request_unref);
}

void
sp_window_open (SpWindow *self, const char *source)
{
  start (self, request_new (source, FALSE));
}

void
sp_window_add_scenes (SpWindow *self, const char *source)
{
  start (self, request_new (source, TRUE));
}

void
sp_window_open_blank (SpWindow *self)
{
  Request *request = request_new ("", FALSE);

  request->opened = sp_opened_new (sp_document_new_blank ());
  g_object_set_data_full (G_OBJECT (self), LATEST_KEY, request, request_unref);
  sp_window_save_then (self, show_latest);
}

void
sp_window_open_formula (SpWindow *self)
{
  static const char text[] = "{\"format\": 1, \"kind\": \"descent\","
                             " \"settings\": {\"steps\": 1000, \"sigma2\": 1},"
                             " \"plots\": [\"iterates\", \"sq_error\", \"gap\", \"residual\"],"
                             " \"model\": {\"objective\": \"formula\", \"start\": [0.2, 1.5],"
                             " \"formula\": \"(x^2 - 1)^2 + y^2\"}}";
  Request *request = request_new (_ ("New objective"), FALSE);

  request->text = g_bytes_new_static (text, strlen (text));
  request->then = "edit-formula";
  start (self, request);
}

static void
on_chosen (GtkWindow *window, const char *path, gpointer adds_scenes)
{
  start (SP_WINDOW (window), request_new (path, GPOINTER_TO_INT (adds_scenes)));
}

void
sp_window_choose_and_open (SpWindow *self)
{
  sp_file_choose (GTK_WINDOW (self), SP_CHOOSE_SOURCE, NULL, on_chosen, NULL);
}

void
sp_window_choose_and_add_scenes (SpWindow *self)
{
  sp_file_choose (GTK_WINDOW (self), SP_CHOOSE_SOURCE, NULL, on_chosen, GINT_TO_POINTER (TRUE));
}

static gboolean
open_value (SpWindow *self, const GValue *value)
{
  const char *text = G_VALUE_HOLDS_STRING (value) ? g_value_get_string (value) : NULL;
  const char *path =
      G_VALUE_HOLDS (value, G_TYPE_FILE) ? g_file_peek_path (g_value_get_object (value)) : NULL;
  Request *request;

  if (text == NULL && path == NULL)
    {
      sp_window_toast (self, _ ("Only text, or a file on this computer, can be opened"));
      return FALSE;
    }
  request = request_new (path != NULL ? path : _ ("Pasted text"), FALSE);
  request->text = text != NULL ? g_bytes_new (text, strlen (text)) : NULL;
  start (self, request);
  return TRUE;
}

static void
on_clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer window)
{
  g_autoptr (SpWindow) self = window;
  const GValue *value = gdk_clipboard_read_value_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  if (gtk_window_get_application (GTK_WINDOW (self)) != NULL)
    open_value (self, value != NULL ? value : &(GValue) G_VALUE_INIT);
}

void
sp_window_open_clipboard (SpWindow *self)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (self));
  gboolean has_file =
      gdk_content_formats_contain_gtype (gdk_clipboard_get_formats (clipboard), G_TYPE_FILE);

  gdk_clipboard_read_value_async (clipboard, has_file ? G_TYPE_FILE : G_TYPE_STRING,
                                  G_PRIORITY_DEFAULT, NULL, on_clipboard_read, g_object_ref (self));
}

/* GTK prefers COPY, then MOVE, then LINK. */
static gboolean
is_move (GdkDrop *drop)
{
  return (gdk_drop_get_actions (drop) & (GDK_ACTION_COPY | GDK_ACTION_MOVE)) == GDK_ACTION_MOVE;
}

/* A file manager leaves a move to the target, but an editor deletes the text that was moved. */
static gboolean
accepts_drop (GtkDropTarget *target, GdkDrop *drop, gpointer data)
{
  GdkContentFormats *formats = gdk_drop_get_formats (drop);

  return gdk_content_formats_contain_gtype (formats, G_TYPE_FILE)
         || (gdk_content_formats_contain_gtype (formats, G_TYPE_STRING) && !is_move (drop));
}

/* Stillpoint has not moved the file, and does not report that it has. */
static gboolean
on_drop (GtkDropTarget *target, const GValue *value, double x, double y, SpWindow *self)
{
  return open_value (self, value) && !is_move (gtk_drop_target_get_current_drop (target));
}

void
sp_window_accept_drops (SpWindow *self)
{
  GtkDropTarget *target =
      gtk_drop_target_new (G_TYPE_INVALID, GDK_ACTION_COPY | GDK_ACTION_MOVE | GDK_ACTION_LINK);

  gtk_drop_target_set_gtypes (target, (GType[]){ G_TYPE_FILE, G_TYPE_STRING }, 2);
  g_signal_connect (target, "accept", G_CALLBACK (accepts_drop), NULL);
  g_signal_connect (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}

void
sp_window_open_autosave (SpWindow *self, SpShelf *shelf, SpWindowFunc on_recovered)
{
  Request *request = request_new (sp_shelf_get_path (shelf), FALSE);

  request->shelf = shelf;
  request->on_recovered = on_recovered;
  start (self, request);
}
