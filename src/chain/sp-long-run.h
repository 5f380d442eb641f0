/* What a chain earns from each of its states, whatever its classes. */
#pragma once

#include "chain/sp-chain.h"

/* Solves g = Pg and h = r − g + Ph, with h averaging zero over each recurrent class. `is_hub` marks
 * each such class's commonest state. */
gboolean sp_long_run_solve (const SpChain *chain, double *gain, double *bias, gboolean *is_hub,
                            GError **error);

/* Solves v = r + γPv, for γ below 1. */
gboolean sp_long_run_discount (const SpChain *chain, double gamma, double *values, GError **error);
