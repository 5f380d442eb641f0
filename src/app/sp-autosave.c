#include "app/sp-autosave.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "io/sp-document-json.h"
#include "io/sp-file.h"
#include "io/sp-recovery-info.h"

static constexpr int PAUSE_MS = 1000;

struct SpAutosave
{
  SpSession *session;
  SpShelf *shelf; /* NULL until there is something to keep. */
  guint timer;
  guint revision; /* That of the last write, or 0 if the shelf is bare. */
  gboolean has_failed;
  SpRecoveryInfo typing; /* Only its page, field and text are set. */
  gboolean has_typing_changed;

  /* The writer alone uses these three, and the shelf, until it clears `is_writing`. */
  SpDocument *document;
  SpRecoveryInfo info;
  GError *error;
  GThread *writer;
  int is_writing;
};

static gpointer
write_document (gpointer data)
{
  SpAutosave *self = data;
  g_autoptr (GBytes) json = sp_document_to_json (self->document);

  if (sp_recovery_info_write (&self->info, self->shelf, &self->error))
    sp_file_write (sp_shelf_get_path (self->shelf), json, &self->error);
  sp_recovery_info_clear (&self->info);
  g_clear_pointer (&self->document, sp_document_free);
  g_atomic_int_set (&self->is_writing, FALSE);
  return NULL;
}

static void
await_writer (SpAutosave *self)
{
  if (self->writer != NULL)
    g_thread_join (g_steal_pointer (&self->writer));
}

/* The user is told once, and it is tried again until it works. */
static void
report_failure (SpAutosave *self)
{
  g_autoptr (GError) error = g_steal_pointer (&self->error);
  g_autofree char *message =
      g_strdup_printf (_ ("Changes cannot be kept for recovery after a crash: %s"), error->message);

  if (!self->has_failed)
    sp_session_tell (self->session, message);
  self->has_failed = TRUE;
  self->revision = G_MAXUINT;
}

static guint
get_expected_revision (SpAutosave *self)
{
  return sp_session_has_changes (self->session) || self->typing.text != NULL
             ? sp_session_get_revision (self->session).last[SP_EDIT_ANY]
             : 0;
}

static gboolean
is_up_to_date (SpAutosave *self)
{
  return self->revision == get_expected_revision (self) && !self->has_typing_changed;
}

static SpRecoveryInfo
collect_info (SpAutosave *self)
{
  const SpOrigin *origin = sp_session_get_origin (self->session);

  return (SpRecoveryInfo){
    .name = origin->path != NULL ? g_filename_display_basename (origin->path)
                                 : g_strdup (sp_document_get_name (self->document)),
    .path = g_strdup (origin->path),
    .etag = origin->stamp,
    .page = g_strdup (self->typing.page),
    .field = g_strdup (self->typing.field),
    .text = g_strdup (self->typing.text),
  };
}

static void
start_writer (SpAutosave *self)
{
  self->revision = get_expected_revision (self);
  self->has_typing_changed = FALSE;
  if (self->revision == 0)
    g_clear_pointer (&self->shelf, sp_shelf_discard);
  else if (self->shelf == NULL)
    self->shelf = sp_shelf_new (&self->error);
  if (self->shelf == NULL)
    return;

  self->document = sp_session_dup_document (self->session);
  self->info = collect_info (self);
  g_atomic_int_set (&self->is_writing, TRUE);
  self->writer = g_thread_new ("autosave", write_document, self);
}

static gboolean
catch_up (gpointer data)
{
  SpAutosave *self = data;

  if (g_atomic_int_get (&self->is_writing))
    return G_SOURCE_CONTINUE;
  await_writer (self);
  if (self->error != NULL)
    report_failure (self);
  else
    self->has_failed = FALSE;
  if (is_up_to_date (self))
    {
      self->timer = 0;
      return G_SOURCE_REMOVE;
    }

  start_writer (self);
  return G_SOURCE_CONTINUE;
}

static void
on_edited (SpAutosave *self)
{
  if (self->timer == 0 && !is_up_to_date (self))
    self->timer = g_timeout_add (PAUSE_MS, catch_up, self);
}

SpAutosave *
sp_autosave_new (SpSession *session)
{
  SpAutosave *self = g_new0 (SpAutosave, 1);

  self->session = session;
  g_signal_connect_swapped (session, "edited", G_CALLBACK (on_edited), self);
  return self;
}

void
sp_autosave_adopt (SpAutosave *self, SpShelf *shelf)
{
  await_writer (self);
  g_clear_pointer (&self->shelf, sp_shelf_discard);
  self->shelf = shelf;
  self->revision = get_expected_revision (self);
}

void
sp_autosave_set_typing (SpAutosave *self, const char *page, const char *field, const char *text)
{
  if (g_strcmp0 (text, self->typing.text) == 0)
    return;
  sp_recovery_info_clear (&self->typing);
  self->typing = (SpRecoveryInfo){ .page = g_strdup (page),
                                   .field = g_strdup (field),
                                   .text = g_strdup (text) };
  self->has_typing_changed = TRUE;
  on_edited (self);
}

void
sp_autosave_flush (SpAutosave *self)
{
  await_writer (self);
  g_clear_error (&self->error);
  start_writer (self);
  await_writer (self);
}

void
sp_autosave_release (SpAutosave *self)
{
  sp_autosave_flush (self);
  g_clear_pointer (&self->shelf, sp_shelf_free);
}

void
sp_autosave_free (SpAutosave *self)
{
  g_signal_handlers_disconnect_by_data (self->session, self);
  g_clear_handle_id (&self->timer, g_source_remove);
  sp_autosave_adopt (self, NULL);
  sp_recovery_info_clear (&self->typing);
  g_clear_error (&self->error);
  g_free (self);
}
