/* Solves the Poisson equation by iteration. That suits a chain whose states are widely connected:
 * it tends to mix quickly, while its elimination fills in. Private to this folder. */
#pragma once

#include "chain/sp-classes.h"

/* How often a solve goes through the transitions, for each sweep that it needs. */
constexpr int SP_MIXING_PASSES = 3;

/* Gives up early, with nothing written, unless the chain is seen to forget its start to the last
 * bit within `most_sweeps`. The values are right up to a constant, and 0 for SP_FATE_OTHER. */
gboolean sp_mixing_solve (const SpChain *chain, const SpFate *fates, double most_sweeps,
                          double *stationary, double *gain, double *values);
