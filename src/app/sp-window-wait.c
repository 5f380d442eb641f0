#include "app/sp-window-wait.h"

#include "app/sp-typing.h"

typedef struct
{
  SpWindow *window;
  SpWindowStep step;
  SpWindowFunc next;
} Wait;

static void
resume (SpSession *session, const Wait *wait)
{
  Wait due = *wait;

  if (!sp_pending_operations_is_empty (sp_session_get_pending_operations (session)))
    return;

  g_signal_handlers_disconnect_by_func (session, resume, (gpointer) wait);
  due.step (due.window, due.next);
}

static void
wait_free (gpointer wait, GClosure *closure)
{
  g_free (wait);
}

void
sp_window_when_settled (SpWindow *self, SpWindowStep step, SpWindowFunc next)
{
  sp_typing_finish_in_window (GTK_WIDGET (self));
  sp_window_when_idle (self, step, next);
}

void
sp_window_when_idle (SpWindow *self, SpWindowStep step, SpWindowFunc next)
{
  SpSession *session = sp_window_get_session (self);
  GClosure *closure;

  if (sp_pending_operations_is_empty (sp_session_get_pending_operations (session)))
    {
      step (self, next);
      return;
    }

  closure = g_cclosure_new (G_CALLBACK (resume),
                            g_memdup2 (&(Wait){ self, step, next }, sizeof (Wait)), wait_free);
  g_object_watch_closure (G_OBJECT (self), closure);
  g_signal_connect_closure (session, "edited", closure, TRUE);
}

void
sp_window_drop_waiting_steps (SpWindow *self)
{
  g_signal_handlers_disconnect_matched (sp_window_get_session (self), G_SIGNAL_MATCH_FUNC, 0, 0,
                                        NULL, resume, NULL);
}
