#include "app/sp-viewport.h"

void
sp_viewport_apply (SpViewport *self, SpPlot *plot, SpFit fit)
{
  for (guint axis = SP_X; axis <= SP_Y; axis++)
    {
      plot->axes[axis].log =
          !plot->is_map && plot->axes[axis].log != (self->flipped[axis] && !plot->is_framed);
      if (plot->axes[axis].log != self->axes[axis].log)
        sp_viewport_reset (self);
    }
  sp_plot_fit (plot);

  for (guint axis = SP_X; axis <= SP_Y; axis++)
    {
      SpAxis *own = &self->axes[axis];
      gboolean is_time = (axis == SP_X && !plot->is_map) || plot->is_framed;

      if (!self->by_hand && (!self->placed || fit == SP_FIT_FRESH || is_time))
        *own = plot->axes[axis];
      else if (!self->by_hand && fit == SP_FIT_GROW)
        *own = (SpAxis){ own->log, fmin (own->min, plot->axes[axis].min),
                         fmax (own->max, plot->axes[axis].max) };
      plot->axes[axis] = *own;
    }
  self->placed = TRUE;
}

void
sp_viewport_flip (SpViewport *self, guint axis)
{
  self->flipped[axis] = !self->flipped[axis];
}

void
sp_viewport_reset (SpViewport *self)
{
  self->placed = self->by_hand = FALSE;
}

/* Shows `length` of each of the frame's axes, from the position `from`. */
static void
show_section (SpViewport *self, const SpFrame *frame, SpPoint from, double length)
{
  self->axes[SP_X] = sp_axis_section (&frame->axes[SP_X], from.x, from.x + length);
  self->axes[SP_Y] = sp_axis_section (&frame->axes[SP_Y], from.y, from.y + length);
  self->placed = self->by_hand = TRUE;
}

void
sp_viewport_zoom (SpViewport *self, const SpFrame *frame, SpPoint centre, double factor)
{
  SpPoint fixed = sp_frame_locate (frame, centre);

  show_section (self, frame, (SpPoint){ fixed.x * (1 - 1 / factor), fixed.y * (1 - 1 / factor) },
                1 / factor);
}

void
sp_viewport_pan (SpViewport *self, const SpFrame *frame, SpPoint offset)
{
  show_section (self, frame,
                sp_frame_locate (
                    frame, (SpPoint){ frame->area.left - offset.x, frame->area.bottom - offset.y }),
                1);
}
