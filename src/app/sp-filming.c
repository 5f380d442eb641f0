#include "app/sp-filming.h"

#include <glib/gi18n.h>

struct SpFilming
{
  SpMovie movie; /* It borrows the next three. */
  SpDocument *document;
  SpLook look;
  char *variation;
  char *path;
  GCancellable *cancellable;
  _Atomic double progress;
  gboolean has_ended;
};

static void
clear (gpointer data)
{
  SpFilming *self = data;

  sp_document_free (self->document);
  sp_look_clear (&self->look);
  g_free (self->variation);
  g_free (self->path);
  g_object_unref (self->cancellable);
}

static void
unref (gpointer self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static void
note_progress (double share, gpointer self)
{
  ((SpFilming *) self)->progress = share;
}

static void
film_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  SpFilming *self = data;
  GError *error = NULL;

  if (sp_movie_write (
          &self->movie, self->path,
          &(SpRunOptions){ .priority = SP_PRIORITY_LOW, .cancellable = self->cancellable }, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_filmed (SpWindow *window, GTask *task)
{
  SpFilming *self = g_task_get_task_data (task);
  g_autofree char *name = g_filename_display_basename (self->path);
  g_autofree char *message = g_strdup_printf (_ ("Exported “%s”"), name);
  g_autoptr (GError) error = NULL;

  self->has_ended = TRUE;
  if (g_task_propagate_boolean (task, &error))
    sp_window_toast (window, message);
  else if (!g_cancellable_is_cancelled (self->cancellable))
    sp_window_report (window, _ ("Cannot Export"), error->message);
  sp_pending_operations_end (sp_session_get_pending_operations (sp_window_get_session (window)),
                             SP_OPERATION_WRITE);
}

SpFilming *
sp_filming_start (SpWindow *window, const SpMovie *movie, const char *path)
{
  SpFilming *self = g_atomic_rc_box_new0 (SpFilming);

  self->document = sp_document_copy (movie->document);
  self->look = sp_look_copy (movie->look);
  self->variation = g_strdup (movie->variation);
  self->path = g_strdup (path);
  self->cancellable = g_cancellable_new ();
  self->movie = (SpMovie){ self->document, movie->figure, &self->look, self->variation,
                           movie->seconds, note_progress, self };

  sp_pending_operations_begin (sp_session_get_pending_operations (sp_window_get_session (window)),
                               SP_OPERATION_WRITE);
  sp_window_run_task (window, film_in_thread, on_filmed, g_atomic_rc_box_acquire (self), unref);
  return self;
}

double
sp_filming_get_progress (const SpFilming *self)
{
  return self->progress;
}

gboolean
sp_filming_has_ended (const SpFilming *self)
{
  return self->has_ended;
}

void
sp_filming_release (SpFilming *self)
{
  g_cancellable_cancel (self->cancellable);
  unref (self);
}
