#pragma once

#include <adwaita.h>

#include "app/sp-autosave.h"
#include "app/sp-dashboard.h"
#include "app/sp-session.h"
#include "app/sp-toaster.h"

#define SP_TYPE_WINDOW (sp_window_get_type ())
G_DECLARE_FINAL_TYPE (SpWindow, sp_window, SP, WINDOW, AdwApplicationWindow)

SpWindow *sp_window_new (GtkApplication *application);

/* Without asking about unsaved changes. */
void sp_window_destroy_soon (SpWindow *self);

SpSession *sp_window_get_session (SpWindow *self);
SpAutosave *sp_window_get_autosave (SpWindow *self);
SpToaster *sp_window_get_toaster (SpWindow *self);
SpDashboard *sp_window_get_dashboard (SpWindow *self);

void sp_window_enable_action (SpWindow *self, const char *name, gboolean enabled);

/* Both take plain text. A toast replaces the last one; a report waits to be read, over any
 * GtkWindow. */
void sp_window_toast (SpWindow *self, const char *message);
AdwMessageDialog *sp_window_report (gpointer parent, const char *heading, const char *message);

/* Runs `work` on another thread, with a spinner in the header bar. `done` is not called if the
 * window has closed by then. `destroy` frees `data` in either case. */
void sp_window_run_task (SpWindow *self, GTaskThreadFunc work,
                         void (*done) (SpWindow *self, GTask *task), gpointer data,
                         GDestroyNotify destroy);
