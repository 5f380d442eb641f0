#include "app/sp-chore.h"

struct SpChore
{
  SpChoreType type;
  gpointer owner;
  gpointer input; /* Of the work under way, like the next. */
  GCancellable *cancellable;
  gpointer next;
};

static void start_next (SpChore *self);

SpChore *
sp_chore_new (const SpChoreType *type, gpointer owner)
{
  SpChore *self = g_rc_box_new0 (SpChore);

  self->type = *type;
  self->owner = owner;
  return self;
}

void
sp_chore_free (SpChore *self)
{
  sp_chore_cancel (self);
  g_rc_box_release (self);
}

static void
work_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const SpChore *self = data;
  GError *error = NULL;
  gpointer result = self->type.work (self->input, cancellable, &error);

  if (result != NULL)
    g_task_return_pointer (task, result, self->type.free_result);
  else
    g_task_return_error (task, error);
}

static void
on_finished (GObject *source, GAsyncResult *task, gpointer data)
{
  SpChore *self = data;
  g_autoptr (GCancellable) cancellable = g_steal_pointer (&self->cancellable);
  gpointer input = g_steal_pointer (&self->input);
  g_autoptr (GError) error = NULL;
  gpointer result = g_task_propagate_pointer (G_TASK (task), &error);

  if (!g_cancellable_is_cancelled (cancellable))
    self->type.done (self->owner, input, result, error);
  self->type.free_input (input);
  start_next (self);
  g_rc_box_release (self);
}

static void
start_next (SpChore *self)
{
  g_autoptr (GTask) task = NULL;

  if (self->next == NULL || self->input != NULL)
    return;
  self->input = g_steal_pointer (&self->next);
  self->cancellable = g_cancellable_new ();
  task = g_task_new (NULL, self->cancellable, on_finished, g_rc_box_acquire (self));
  g_task_set_task_data (task, self, NULL);
  g_task_run_in_thread (task, work_in_thread);
}

void
sp_chore_request (SpChore *self, gpointer input)
{
  sp_chore_cancel (self);
  self->next = input;
  start_next (self);
}

void
sp_chore_cancel (SpChore *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_pointer (&self->next, self->type.free_input);
}

gboolean
sp_chore_is_pending (const SpChore *self)
{
  return self->next != NULL
         || (self->input != NULL && !g_cancellable_is_cancelled (self->cancellable));
}
