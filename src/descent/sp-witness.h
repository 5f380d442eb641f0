/* Searches the feasible set for points that refute an assumption on a formula. The samples are
 * deterministic, and take microseconds for a short formula. */
#pragma once

#include "descent/sp-objective.h"

/**
 * sp_witness_find_nonconvexity:
 * @scale: a length on the scale of the start and the minimizers
 *
 * Returns: (transfer full) (nullable): text such as "x = (0, 1) and y = (2, 3)", for two points
 *   with ⟨Q(x) − Q(y), x − y⟩ < 0
 */
char *sp_witness_find_nonconvexity (const SpGoal *goal, double scale);

/* Likewise for one point at which the value or the gradient is undefined. */
char *sp_witness_find_domain_error (const SpGoal *goal, double scale);
