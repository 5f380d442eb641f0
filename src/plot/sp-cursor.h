/* Reads a plot's values under the pointer. */
#pragma once

#include "plot/sp-frame.h"

/* Markup, with a line for each value: a map's coordinates, or else every named curve at the drawn
 * point nearest to `x`. That point's own x goes back into `x`. A bare map has only its cells to
 * read, and otherwise gives NULL. */
char *sp_cursor_read (const SpPlot *plot, double *x, double y);

/* Plain text, for those who cannot see the plot: its axes, its named curves' present values, and
 * its hint. */
char *sp_cursor_describe (const SpPlot *plot);

void sp_cursor_draw (const SpPlot *plot, const SpFrame *frame, cairo_t *cr, SpPoint pointer);

/* The handle of the layer that a press there would take hold of, or 0. A marker comes before an
 * outline. */
guint sp_cursor_find_handle (const SpPlot *plot, const SpFrame *frame, SpPoint pointer);
