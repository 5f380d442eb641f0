/* Finds a local minimizer over the set, to the last digits that the objective allows. */
#pragma once

#include "descent/sp-objective.h"

/* Improves the point in place, and gives its value unless that is NULL: infinity if it has none.
 * Returns FALSE if the search was still on the move when it gave up. */
gboolean sp_local_search (const SpGoal *goal, double *x, double *value);
