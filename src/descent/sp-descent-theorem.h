/* The assumptions of the quasi-gradient paper's theorems, as corrected. */
#pragma once

#include "core/sp-theorem.h"
#include "descent/sp-descent.h"

/* For complete settings: whether the result's curve is valid. */
gboolean sp_descent_result_holds (const SpProblem *problem, const SpSettings *settings,
                                  SpDescentResult result);

/* The least curvature that is not zero, for a convex objective; or NaN if no PL constant is known.
 */
double sp_descent_get_pl_constant (const SpGoal *goal);

/* These two are sp_descent_kind's. The theorem is the one that suits the set and the steps. */
SpTheorem *sp_descent_state_theorem (const SpModel *model, const SpSettings *settings);
char *sp_descent_spell_update (const SpPlan *plan);
