/* Text as SVG elements that can be edited, which Cairo cannot write. Private to this folder. */

#pragma once

#include "plot/sp-type.h"

/* An SpTypeSink's function, for a GString. */
void sp_svg_text_append (const SpType *text, cairo_t *cr, gpointer elements);
