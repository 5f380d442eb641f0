/* In playback most curves only grow at their right end. So a picture is made from the last one, and
 * only what lies to the right of the first change is drawn. */
#pragma once

#include "plot/sp-frame.h"

/* Stands in for sp_frame_draw_data(), given a picture of `before` in the same frame. Curves may lie
 * a fraction of a pixel from where that would put them, since each stretch is thinned by itself. */
void sp_retouch_data (const SpFrame *frame, const SpPlot *plot, cairo_t *cr, const SpPlot *before,
                      cairo_surface_t *picture);
