/* A small picture of an experiment. */
#pragma once

#include "io/sp-document.h"
#include "plot/sp-theme.h"

/* Runs a few of the document's runs, and draws its first plot without any text. The document must
 * be one that runs. `scale` is in pixels to the unit. Any thread may call this. */
cairo_surface_t *sp_thumbnail_render (const SpDocument *document, const SpTheme *theme, int width,
                                      int height, int scale);
