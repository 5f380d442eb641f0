/* The desktop's list of recent files, as far as it is ours. */

#pragma once

#include <gtk/gtk.h>

void sp_recent_add (const char *path);

/* Replaces the items with the latest files that still exist. */
void sp_recent_fill (GMenu *menu);
