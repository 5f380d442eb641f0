/* The labels of a scene's arrows. */
#pragma once

#include "plot/sp-scene.h"
#include "plot/sp-theme.h"

/* Gives each label a place by its arrow, inside `area` and clear of the nodes and the other labels.
 * One with no such place is left out. */
void sp_scene_place_labels (SpScene *self, cairo_t *cr, const SpBox *area);
void sp_scene_draw_labels (const SpScene *self, cairo_t *cr, const SpTheme *theme);
