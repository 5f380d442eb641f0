/* Draws a scene's arrows and nodes. */
#pragma once

#include "plot/sp-axis.h"
#include "plot/sp-scene.h"
#include "plot/sp-theme.h"

/* With `current_only`, just the arrows that are marked so; otherwise all, as if none were. */
void sp_scene_draw_arrows (const SpScene *self, cairo_t *cr, const SpTheme *theme,
                           gboolean current_only);

/* `scale` is that of the colours, and may be NULL if no node has a value. */
void sp_scene_draw_nodes (const SpScene *self, cairo_t *cr, const SpTheme *theme,
                          const SpAxis *scale);

/* In the source colour. */
void sp_arrow_draw (const SpArrow *self, cairo_t *cr, double width, double head);
