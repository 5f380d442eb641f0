/* Shows one figure of a session's trace. The wheel zooms, a drag pans, a double click fits, and the
 * pointer reads values. A drag from one of the figure's handles edits the experiment. */
#pragma once

#include <gtk/gtk.h>

#include "app/sp-session.h"
#include "figures/sp-figure.h"

#define SP_TYPE_PLOT_VIEW (sp_plot_view_get_type ())
G_DECLARE_FINAL_TYPE (SpPlotView, sp_plot_view, SP, PLOT_VIEW, GtkWidget)

/* The session must outlive the view. */
void sp_plot_view_bind (SpPlotView *self, SpSession *session);

/* Also forgets the zoom and the choice of scales. */
void sp_plot_view_set_figure (SpPlotView *self, const SpFigure *figure);
const SpFigure *sp_plot_view_get_figure (SpPlotView *self);

/* As for the dashboard. */
void sp_plot_view_set_type_size (SpPlotView *self, int size);

void sp_plot_view_flip_scale (SpPlotView *self, guint axis);
void sp_plot_view_reset_zoom (SpPlotView *self);

/* The plot as it now stands, or NULL if there is no trace yet. */
SpPlot *sp_plot_view_dup_plot (SpPlotView *self);
