/* The deviation matrix Z = (I − P + 1dᵀ)⁻¹ − 1dᵀ, which solves every Poisson equation of a chain at
 * once. */
#pragma once

#include "chain/sp-classes.h"

/* By rows, or NULL if it cannot be found. A state of SP_FATE_OTHER counts as drawing its next from
 * d. */
double *sp_deviation_new (const SpChain *chain, const SpFate *fates, const double *stationary);
