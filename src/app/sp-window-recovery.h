/* Keeps a window's unsaved work across a crash or a termination signal. */
#pragma once

#include "app/sp-window.h"

/* Adds the action through which entries report uncommitted text. */
void sp_window_recovery_install (SpWindow *self);

/* Takes @shelf, and asks whether to recover the work on it. */
void sp_window_offer_recovery (SpWindow *self, SpShelf *shelf);

/* Destroys the window without asking, once its files are written. The next start offers its unsaved
 * work. */
void sp_window_terminate (SpWindow *self);
