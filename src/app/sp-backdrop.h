/* The picture of all in a plot that does not move with the playhead, and what it was drawn from.
 * A zeroed struct has none yet. */
#pragma once

#include <gtk/gtk.h>

#include "figures/sp-figure.h"
#include "plot/sp-frame.h"

typedef struct
{
  cairo_surface_t *picture; /* NULL once it is outdated. */
  SpFrame frame;

  SpTrace *trace;
  guint length;
  gboolean is_stepping;
  const SpExperiment *phase;
  SpAxis axes[2];

  /* The plot that was last drawn over it in playback, and the result. Both or neither are NULL. */
  SpPlot *last_plot;
  cairo_surface_t *last_picture;
} SpBackdrop;

/* Draws it at the widget's size, unless it already suits. The moment's `length` is that of the
 * trace before the plot was built. `type_size` is that for an audience, or 0. */
void sp_backdrop_update (SpBackdrop *self, GtkWidget *widget, const SpPlot *plot,
                         const SpMoment *moment, int type_size);

/* A new picture of the widget's size, with the plot's data drawn over the backdrop. */
cairo_surface_t *sp_backdrop_draw_whole (SpBackdrop *self, GtkWidget *widget, const SpPlot *plot);

/* The same, sooner, for the next plot in playback. It takes the plot, and keeps the picture too, on
 * which the caller must not draw. */
cairo_surface_t *sp_backdrop_draw_next (SpBackdrop *self, GtkWidget *widget, SpPlot *plot);

void sp_backdrop_outdate (SpBackdrop *self);
void sp_backdrop_clear (SpBackdrop *self);
