/* Commands that must come after all that the user has asked for so far, such as saving and closing.
 */
#pragma once

#include "app/sp-window.h"

typedef void (*SpWindowFunc) (SpWindow *self);
typedef void (*SpWindowStep) (SpWindow *self, SpWindowFunc next);

/* Takes in what is half typed, and then takes the step as soon as the session has no pending
 * operations. `next` is only handed to the step. */
void sp_window_when_settled (SpWindow *self, SpWindowStep step, SpWindowFunc next);

/* The same, but half-typed text stays uncommitted. */
void sp_window_when_idle (SpWindow *self, SpWindowStep step, SpWindowFunc next);
void sp_window_drop_waiting_steps (SpWindow *self);
