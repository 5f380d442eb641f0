#include "app/sp-pending-operations.h"

struct _SpPendingOperations
{
  GObject parent_instance;

  guint counts[SP_N_OPERATION_TYPES];
};

G_DEFINE_FINAL_TYPE (SpPendingOperations, sp_pending_operations, G_TYPE_OBJECT)

static guint changed_signal;
static guint withdrawn_signal;

static void
sp_pending_operations_class_init (SpPendingOperationsClass *klass)
{
  changed_signal = g_signal_new ("changed", SP_TYPE_PENDING_OPERATIONS, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
  withdrawn_signal = g_signal_new ("withdrawn", SP_TYPE_PENDING_OPERATIONS, G_SIGNAL_RUN_LAST, 0,
                                   NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
sp_pending_operations_init (SpPendingOperations *self)
{
}

SpPendingOperations *
sp_pending_operations_new (void)
{
  return g_object_new (SP_TYPE_PENDING_OPERATIONS, NULL);
}

void
sp_pending_operations_begin (SpPendingOperations *self, SpOperationType type)
{
  self->counts[type]++;
  g_signal_emit (self, changed_signal, 0);
}

void
sp_pending_operations_end (SpPendingOperations *self, SpOperationType type)
{
  g_assert (self->counts[type] > 0);
  self->counts[type]--;
  g_signal_emit (self, changed_signal, 0);
}

gboolean
sp_pending_operations_is_empty (SpPendingOperations *self)
{
  return self->counts[SP_OPERATION_EDIT] == 0 && self->counts[SP_OPERATION_WRITE] == 0;
}

gboolean
sp_pending_operations_has_edit (SpPendingOperations *self)
{
  return self->counts[SP_OPERATION_EDIT] > 0;
}

void
sp_pending_operations_withdraw_edit (SpPendingOperations *self)
{
  g_signal_emit (self, withdrawn_signal, 0);
}
