/* Writing a window's experiment or figures to files. Saving and closing wait for the session's
 * pending operations, so that no failure goes untold. */
#pragma once

#include "app/sp-window-wait.h"

/* Asks for a name if the experiment has no file yet. */
void sp_window_save (SpWindow *self);
void sp_window_save_as (SpWindow *self);

/* Calls `next` once any unsaved change has been saved or given up; never if the user cancels. */
void sp_window_save_then (SpWindow *self, SpWindowFunc next);

/* Asks for a name, and writes an MDP as a transition list. */
void sp_window_export_list (SpWindow *self);

/* Takes the sheet. */
void sp_window_export (SpWindow *self, SpSheet *sheet, const char *path);

/* Puts one tile or SP_ALL_TILES on the clipboard, as it stands. */
void sp_window_copy (SpWindow *self, int tile);
