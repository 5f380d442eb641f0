#include "app/sp-builder.h"

struct SpBuilder
{
  SpSession *session;
  const SpChoreType *type;
  gpointer owner;
  SpChore *chore;
  gboolean is_busy;
};

static void
set_busy (SpBuilder *self, gboolean is_busy)
{
  if (self->is_busy == is_busy)
    return;

  self->is_busy = is_busy;
  (is_busy ? sp_pending_operations_begin : sp_pending_operations_end) (
      sp_session_get_pending_operations (self->session), SP_OPERATION_EDIT);
}

static void
on_built (gpointer data, gpointer input, gpointer model, const GError *error)
{
  SpBuilder *self = data;

  self->type->done (self->owner, input, model, error);
  set_busy (self, FALSE);
}

static void
abandon (SpBuilder *self)
{
  sp_chore_cancel (self->chore);
  set_busy (self, FALSE);
}

SpBuilder *
sp_builder_new (SpSession *session, const SpChoreType *type, gpointer owner)
{
  SpBuilder *self = g_new0 (SpBuilder, 1);
  SpChoreType relayed = *type;

  relayed.done = on_built;
  *self = (SpBuilder){ session, type, owner, sp_chore_new (&relayed, self) };
  g_signal_connect_swapped (session, "opened", G_CALLBACK (abandon), self);
  g_signal_connect_swapped (sp_session_get_pending_operations (session), "withdrawn",
                            G_CALLBACK (abandon), self);
  return self;
}

void
sp_builder_free (SpBuilder *self)
{
  g_signal_handlers_disconnect_by_data (self->session, self);
  g_signal_handlers_disconnect_by_data (sp_session_get_pending_operations (self->session), self);
  sp_chore_free (self->chore);
  g_free (self);
}

void
sp_builder_request (SpBuilder *self, gpointer input, gboolean is_quick)
{
  g_autoptr (GError) error = NULL;
  gpointer model;

  if (!is_quick)
    {
      sp_chore_request (self->chore, input);
      set_busy (self, TRUE);
      return;
    }

  abandon (self);
  model = self->type->work (input, NULL, &error);
  self->type->done (self->owner, input, model, error);
  self->type->free_input (input);
}

gboolean
sp_builder_is_busy (const SpBuilder *self)
{
  return self->is_busy;
}
