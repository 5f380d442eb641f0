/* Works around a race in GDK that loses clicks.
 *
 * After a layout, GDK synthesizes a motion event from the pointer's current state. If a button
 * release is still unread, that event precedes it and reports no button, which cancels the gesture
 * in progress. */
#pragma once

#include <gtk/gtk.h>

/* Discards such events before they reach the gestures in @native, a window or popover. */
void sp_motion_filter_install (GtkWidget *native);
