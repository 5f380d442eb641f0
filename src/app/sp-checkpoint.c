#include "app/sp-checkpoint.h"

#include <glib/gi18n.h>

#include "io/sp-talk.h"

struct _SpCheckpoint
{
  GObject parent_instance;

  SpWindow *window;
  SpDocument *document;
  SpRevision revision;
  gboolean awaits_edit; /* A model that was requested before the checkpoint is still being built. */
};

G_DEFINE_FINAL_TYPE (SpCheckpoint, sp_checkpoint, G_TYPE_OBJECT)

static void
on_edited (SpCheckpoint *self, SpSession *session)
{
  if (!self->awaits_edit
      && self->revision.document_id == sp_session_get_revision (session).document_id)
    return;
  g_clear_pointer (&self->document, sp_document_free);
  self->document = sp_session_dup_document (session);
  self->revision = sp_session_get_revision (session);
  self->awaits_edit = sp_pending_operations_has_edit (sp_session_get_pending_operations (session));
}

static void
on_response (SpCheckpoint *self, const char *response)
{
  SpSession *session = sp_window_get_session (self->window);
  guint selected = sp_session_get_document (session)->talk.selected;

  if (!g_str_equal (response, "discard"))
    return;
  if (selected < sp_talk_count (self->document))
    sp_talk_select (self->document, selected);
  sp_session_revert (session, self->document, self->revision);
  sp_window_toast (self->window, _ ("The changes were discarded. Ctrl+Z restores them."));
}

static void
sp_checkpoint_finalize (GObject *object)
{
  sp_document_free (SP_CHECKPOINT (object)->document);
  G_OBJECT_CLASS (sp_checkpoint_parent_class)->finalize (object);
}

static void
sp_checkpoint_class_init (SpCheckpointClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sp_checkpoint_finalize;
}

static void
sp_checkpoint_init (SpCheckpoint *self)
{
}

SpCheckpoint *
sp_checkpoint_new (SpWindow *window)
{
  SpCheckpoint *self = g_object_new (SP_TYPE_CHECKPOINT, NULL);
  SpSession *session = sp_window_get_session (window);

  self->window = window;
  g_signal_connect_object (session, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  on_edited (self, session);
  return self;
}

void
sp_checkpoint_offer_changes (SpCheckpoint *self)
{
  SpRevision current = sp_session_get_revision (sp_window_get_session (self->window));
  AdwMessageDialog *dialog;

  if (current.last[SP_EDIT_ANY] == self->revision.last[SP_EDIT_ANY])
    return;

  dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      GTK_WINDOW (self->window), _ ("Keep Changes?"),
      _ ("Changes made while presenting are temporary, unless you keep them.")));
  adw_message_dialog_add_responses (dialog, "discard", _ ("_Discard"), "keep", _ ("_Keep"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "keep", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "keep");
  g_object_set_data_full (G_OBJECT (dialog), "sp-checkpoint", g_object_ref (self), g_object_unref);
  g_signal_connect_swapped (dialog, "response", G_CALLBACK (on_response), self);
  gtk_window_present (GTK_WINDOW (dialog));
}
