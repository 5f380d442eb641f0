/* A movie that is being made on another thread, as a pending operation of a window's session. */

#pragma once

#include "app/sp-window.h"
#include "jobs/sp-movie.h"

typedef struct SpFilming SpFilming;

/* It copies the movie's parts. The window tells the user how it ended. */
SpFilming *sp_filming_start (SpWindow *window, const SpMovie *movie, const char *path);

double sp_filming_get_progress (const SpFilming *self);
gboolean sp_filming_has_ended (const SpFilming *self);

/* Cancels it, unless it has ended. */
void sp_filming_release (SpFilming *self);
