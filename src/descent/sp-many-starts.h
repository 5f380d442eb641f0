/* The best points that local searches find from many starts, for an objective that may not be
 * convex. The starts are the same every time. */
#pragma once

#include "descent/sp-objective.h"

/* Writes up to SP_MAX_MINIMIZERS points that tie for the least value, those nearest to `start`
 * first, and returns their number. `is_scattered` says whether they are only samples of those that
 * tie. `is_bounded` says whether there is a point, and no sign that the objective falls for ever.
 */
guint sp_many_starts_search (const SpGoal *goal, const double *start, double *points,
                             gboolean *is_scattered, gboolean *is_bounded);
