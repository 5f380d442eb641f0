/* The mouse wheel, and scrolling on a touchpad. */
#pragma once

#include <gtk/gtk.h>

/* A scroll from either, in notches of a wheel. */
double sp_wheel_count_notches (GtkEventControllerScroll *controller, double delta);

/* For a control on a page that scrolls: the wheel must not change it on the way past. */
void sp_wheel_ignore (GtkWidget *control);
