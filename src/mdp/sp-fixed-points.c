#include "mdp/sp-fixed-points.h"

#include <math.h>

#include "core/sp-linear-algebra.h"

SpFixedPoints *
sp_fixed_points_new (double discount, double gain, double *values, const guint *recurrent,
                     guint n_recurrent)
{
  SpFixedPoints *self = g_atomic_rc_box_new0 (SpFixedPoints);
  guint m = n_recurrent;
  double length;

  *self = (SpFixedPoints){ discount, gain, .across = g_new0 (double, m) };
  self->values = values;
  for (guint i = 0; i < m; i++)
    self->mean_value += values[recurrent[i]];
  self->mean_value /= m;

  for (guint i = 0; i < m; i++)
    self->across[i] = self->mean_value - values[recurrent[i]];
  self->spread = sp_norm (m, self->across);
  self->least_radius = sp_fixed_points_are_a_line (self)
                           ? self->spread
                           : hypot (self->spread, sqrt (m) * self->mean_value);

  /* Equal values give no such direction, and then any at right angles will do. */
  for (guint i = 0; self->spread == 0 && i < m; i++)
    self->across[i] = (i == 0) - 1.0 / m;
  length = sp_norm (m, self->across);
  for (guint i = 0; length > 0 && i < m; i++)
    self->across[i] /= length;
  return self;
}

SpFixedPoints *
sp_fixed_points_ref (const SpFixedPoints *self)
{
  return g_atomic_rc_box_acquire ((SpFixedPoints *) self);
}

static void
clear (gpointer data)
{
  SpFixedPoints *self = data;

  g_free (self->values);
  g_free (self->across);
}

void
sp_fixed_points_unref (SpFixedPoints *self)
{
  g_atomic_rc_box_release_full (self, clear);
}
