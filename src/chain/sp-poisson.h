#pragma once

#include "chain/sp-classes.h"

/* For the fates of one recurrent class: the stationary law d, the gain d·r, and the
 * values that solve v = r − gain + Pv with d·v = 0. A state of SP_FATE_OTHER has the value NaN.
 * Both arrays must start as zeros. */
gboolean sp_poisson_solve (const SpChain *chain, const SpFate *fates, double *stationary,
                           double *gain, double *values, GError **error);
