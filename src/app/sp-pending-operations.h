/* Keeps count of what other threads are doing for a session, which saving and closing wait for.
 *
 * Signals:
 *   "changed"     an operation began or ended
 *   "withdrawn"   the user has taken back the edit that is under way; whoever began it must end it
 */
#pragma once

#include <glib-object.h>

typedef enum
{
  SP_OPERATION_EDIT,  /* A model is being built. */
  SP_OPERATION_WRITE, /* A file is being written. */
  SP_N_OPERATION_TYPES,
} SpOperationType;

#define SP_TYPE_PENDING_OPERATIONS (sp_pending_operations_get_type ())
G_DECLARE_FINAL_TYPE (SpPendingOperations, sp_pending_operations, SP, PENDING_OPERATIONS, GObject)

SpPendingOperations *sp_pending_operations_new (void);

void sp_pending_operations_begin (SpPendingOperations *self, SpOperationType type);
void sp_pending_operations_end (SpPendingOperations *self, SpOperationType type);

gboolean sp_pending_operations_is_empty (SpPendingOperations *self);
gboolean sp_pending_operations_has_edit (SpPendingOperations *self);
void sp_pending_operations_withdraw_edit (SpPendingOperations *self);
