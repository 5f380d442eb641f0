/* A descent's objective and its minimizers, in plain sentences. */
#pragma once

#include "descent/sp-descent.h"

/* The minimizers are left out unless the plan is prepared. */
char *sp_descent_words (const SpDescentPlan *plan, gboolean is_prepared);

/* Returns: (transfer full) (nullable): a sentence on any eigenvalues that were set to zero */
char *sp_descent_describe_rounded_eigenvalues (const SpObjective *objective);
