/* The exact mean and covariance of the error, for a linear method on a quadratic with no set. */
#pragma once

#include "descent/sp-descent.h"

/* Of the state, in doubles; 0 where they are not known. */
gsize sp_moments_get_length (const SpDescentPlan *plan);

/* Both write the exact ones among the SpDescentTheory to `curves`. */
void sp_moments_start (const SpDescentPlan *plan, double *state, double *curves);
void sp_moments_advance (const SpDescentPlan *plan, double *state, const SpSteps *steps,
                         double *curves);

/* Carries the state over to a plan with another step, η or noise. */
void sp_moments_steer (const SpDescentPlan *plan, double *state);

/* SpKind's get_growth(): for a constant step, the spectral radius of F, off the flat directions. */
double sp_moments_get_growth (const SpPlan *plan);
