/* What the widgets that draw with Cairo share. */
#pragma once

#include <gtk/gtk.h>

#include "plot/sp-theme.h"
#include "plot/sp-type.h"

/* The theme that matches the application's style. */
const SpTheme *sp_picture_get_theme (void);

/* How much larger than usual the user wants text. */
double sp_picture_get_text_scale (GtkWidget *widget);

/* Calls `changed` with the widget whenever either of those changes, or the widget's scale. */
void sp_picture_watch_style (GtkWidget *widget, GCallback changed);

/* An image of the widget's size and scale, and the way to put one on the screen. */
cairo_surface_t *sp_picture_new (GtkWidget *widget);
void sp_picture_show (cairo_surface_t *picture, GtkWidget *widget, GtkSnapshot *snapshot);
