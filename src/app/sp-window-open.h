/* Opening a source in a window. Whatever goes wrong, the open experiment is untouched. */
#pragma once

#include "app/sp-window-wait.h"

void sp_window_open (SpWindow *self, const char *source);
/* An MDP with one state, to be drawn. */
void sp_window_open_blank (SpWindow *self);
/* A descent with few settings, whose formula is there to be typed over. */
void sp_window_open_formula (SpWindow *self);
void sp_window_choose_and_open (SpWindow *self);

/* The same two, but what is opened becomes the next scenes of the window's talk. */
void sp_window_add_scenes (SpWindow *self, const char *source);
void sp_window_choose_and_add_scenes (SpWindow *self);

/* A file, or else text in any format that a file could have. */
void sp_window_open_clipboard (SpWindow *self);
void sp_window_accept_drops (SpWindow *self);

/* Takes @shelf. Calls @on_recovered once the work on it is open. */
void sp_window_open_autosave (SpWindow *self, SpShelf *shelf, SpWindowFunc on_recovered);
