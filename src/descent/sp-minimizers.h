/* Where an objective is least over a set. Immutable and shared; it borrows from the objective. */
#pragma once

#include "descent/sp-objective.h"

constexpr int SP_MAX_MINIMIZERS = 32;

struct SpMinimizers
{
  SpGoal goal;
  double minimum;
  gboolean is_proven;     /* Otherwise these are the best found from many starts. */
  gboolean is_scattered;  /* Those found are samples of many more, so the nearest is not
                             known. */
  gboolean is_bottomless; /* The objective has a pole in the set, so there is really none. */
  guint count;
  double *points;

  /* If `loose_max` is positive, the first point may move along the objective's lowest directions.
   * On a ball its part along them may have any length in this range. On another set it may go
   * anywhere inside at right angles to `tilt`, which is a unit vector or zero. */
  double loose_min;
  double loose_max;
  double *tilt;

  double *start; /* Private: what the search started from. */
};

/* The goal must have a minimizer. This may take seconds, unless it was the objective's latest.
 * `start` is one of the search's starts. */
SpMinimizers *sp_minimizers_find (const SpGoal *goal, const double *start);
void sp_minimizers_unref (SpMinimizers *self);

static inline gboolean
sp_minimizers_are_several (const SpMinimizers *self)
{
  return self->count > 1 || self->loose_max > 0 || self->is_scattered;
}

void sp_minimizers_get_nearest (const SpMinimizers *self, const double *x, double *nearest);

/* x less its nearest minimizer. */
SP_KERNEL_DECLARE (sp_minimizers_get_error, const SpMinimizers *self, const SpLanes *x,
                   SpLanes *error);

/* The part of x that lies in a subspace. */
SP_KERNEL_DECLARE (sp_span_project, const SpSpan *self, gsize n, const SpLanes *x, SpLanes *part);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpMinimizers, sp_minimizers_unref)
