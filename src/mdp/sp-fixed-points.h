/* What TD converges to on the recurrent states: the line values + c·1, or with a discount the one
 * point `values`. Immutable and shared. */
#pragma once

#include <glib.h>

typedef struct
{
  double discount; /* 1 for the line. */
  double gain;     /* 0 with a discount. */
  double *values;  /* By state. */

  double mean_value;
  double spread;       /* The length of the values less their mean. */
  double least_radius; /* The smallest ball that holds a fixed point. */
  double *across; /* By recurrent state: a unit vector at right angles to 1, towards the origin. */
} SpFixedPoints;

/* Takes `values`. */
SpFixedPoints *sp_fixed_points_new (double discount, double gain, double *values,
                                    const guint *recurrent, guint n_recurrent);
SpFixedPoints *sp_fixed_points_ref (const SpFixedPoints *self);
void sp_fixed_points_unref (SpFixedPoints *self);

static inline gboolean
sp_fixed_points_are_a_line (const SpFixedPoints *self)
{
  return self->discount == 1;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpFixedPoints, sp_fixed_points_unref)
