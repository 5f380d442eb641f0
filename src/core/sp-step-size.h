#pragma once

#include "core/sp-power-law.h"
#include "core/sp-settings.h"

/* The step sizes that complete settings ask for. `mu` and `lipschitz` are the objective's least and
 * greatest curvature; a kind without an objective passes zeros. */
gboolean sp_step_size_from_settings (const SpSettings *settings, double mu, double lipschitz,
                                     SpPowerLaw *law, GError **error);
