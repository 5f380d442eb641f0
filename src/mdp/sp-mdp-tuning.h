#pragma once

#include "mdp/sp-mdp.h"

/* Chooses a clock, step sizes and a number of steps under which TD converges on this model, by
 * short trial runs that take up to a few seconds. Other settings stay, and hold in the trials,
 * except for the ball. The model must have a single gain. Returns the share of the first distance
 * that the trial had left at its end. `needed`, unless it is NULL, gets an estimate of the steps
 * that leave under a quarter, which may be infinite. The share is NaN if the start has no distance.
 */
double sp_mdp_tune (const SpModel *model, SpSettings *settings, double *needed);
