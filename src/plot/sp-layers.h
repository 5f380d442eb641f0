/* How each shape of layer is drawn. Private to this folder. */
#pragma once

#include "plot/sp-frame.h"

/* In units: the length of the triangle that stands for a marker outside the axes. */
constexpr int SP_OFF_AXIS_MARKER = 7;

void sp_layer_draw (const SpLayer *self, const SpFrame *frame, cairo_t *cr);

/* A sample for the legend, from `left` to the right. */
void sp_layer_draw_swatch (const SpStyle *style, const SpFrame *frame, cairo_t *cr, SpPoint left,
                           double width);
