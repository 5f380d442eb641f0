/* Which part of a plot is in view. Fitted axes hold still while the user drags a slider, and only
 * grow while a trace streams in. A zeroed struct follows the plot. */
#pragma once

#include "plot/sp-frame.h"

typedef enum
{
  SP_FIT_FRESH,
  SP_FIT_GROW,
  SP_FIT_HOLD,
} SpFit;

typedef struct
{
  gboolean flipped[2]; /* Between linear and logarithmic, from the figure's own choice. */
  gboolean placed;     /* Whether `axes` is set. */
  gboolean by_hand;
  SpAxis axes[2];
} SpViewport;

/* Sets the axes of a plot that was just built. */
void sp_viewport_apply (SpViewport *self, SpPlot *plot, SpFit fit);

void sp_viewport_flip (SpViewport *self, guint axis);
void sp_viewport_reset (SpViewport *self);

/* Both start from the frame as it was drawn, and take the picture's coordinates. */
void sp_viewport_zoom (SpViewport *self, const SpFrame *frame, SpPoint centre, double factor);
void sp_viewport_pan (SpViewport *self, const SpFrame *frame, SpPoint offset);
