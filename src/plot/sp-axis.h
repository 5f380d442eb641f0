/* An axis's range, and its ticks. */
#pragma once

#include <glib.h>
#include <math.h>

typedef struct
{
  gboolean log;
  double min; /* Finite, below `max`, and positive if `log`. */
  double max;
} SpAxis;

typedef struct
{
  double value;
  char *label; /* Markup; NULL for a minor tick. */
} SpTick;

/* 0 at the minimum and 1 at the maximum. What a log axis cannot show is at minus infinity. */
static inline double
sp_axis_locate (const SpAxis *self, double value)
{
  if (!self->log)
    return (value - self->min) / (self->max - self->min);
  return value <= 0 ? -INFINITY
                    : (log (value) - log (self->min)) / (log (self->max) - log (self->min));
}

double sp_axis_value_at (const SpAxis *self, double position);

/* The part from one position to another, or the axis unchanged if doubles could not resolve it. */
SpAxis sp_axis_section (const SpAxis *self, double from, double to);

/* A valid axis around `min` and `max`, which may be equal, or crossed if there are no data. It is
 * widened by `margin` of its length, and then outward to roundish ends. */
SpAxis sp_axis_around (gboolean logarithmic, double min, double max, double margin);

/* Rising SpTicks at 0, 1, 2, …, with these labels. */
GArray *sp_axis_get_named_ticks (const SpAxis *self, char *const *names);

/* Rising SpTicks, of which at most about `most` have labels. */
GArray *sp_axis_get_ticks (const SpAxis *self, double most);
