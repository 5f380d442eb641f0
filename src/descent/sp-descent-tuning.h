#pragma once

#include "descent/sp-descent.h"

/* Chooses a number of steps in which the default step, 1/L, plainly converges on a quadratic or
 * logistic model that starts at the origin, within a few seconds' work. Returns the share of the
 * first squared error that is left after them, and in `needed` the steps that leave under a
 * quarter. The share is NaN if the start has no error. */
double sp_descent_tune (const SpModel *model, SpSettings *settings, double *needed);
