/* The keys of the window's actions, and the window that lists them. */
#pragma once

#include "app/sp-window.h"

void sp_window_keys_install (SpWindow *self);
void sp_window_keys_set_accelerators (GtkApplication *application);
