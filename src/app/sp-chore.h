/* Work on another thread, of which only the newest request counts. One is done at a time: a newer
 * request cancels it, and starts once it has ended. */
#pragma once

#include <gio/gio.h>

typedef struct SpChore SpChore;

typedef struct
{
  /* On the other thread. It returns NULL exactly if it sets the error. */
  gpointer (*work) (gpointer input, GCancellable *cancellable, GError **error);

  /* On the main one, unless the request was overtaken or cancelled. It takes the result. */
  void (*done) (gpointer owner, gpointer input, gpointer result, const GError *error);

  GDestroyNotify free_input;
  GDestroyNotify free_result;
} SpChoreType;

SpChore *sp_chore_new (const SpChoreType *type, gpointer owner);

/* It does not wait, and `done` is never called afterwards. */
void sp_chore_free (SpChore *self);

/* Takes the input. */
void sp_chore_request (SpChore *self, gpointer input);
void sp_chore_cancel (SpChore *self);
gboolean sp_chore_is_pending (const SpChore *self);
