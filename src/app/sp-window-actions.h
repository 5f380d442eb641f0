/* The window's commands. */
#pragma once

#include "app/sp-window.h"

void sp_window_actions_install (SpWindow *self);
