/* What theory says of a descent. Each number is NaN unless it holds for the plan. */
#pragma once

#include "descent/sp-descent.h"

/* Up to this dimension there are exact curves for a correction that is a full matrix. */
constexpr int SP_MAX_COUPLED_DIMENSION = 64;

typedef enum
{
  SP_DESCENT_EXACT, /* The expected squared error. */
  SP_DESCENT_BOUND,
  SP_DESCENT_FLOOR,
  SP_DESCENT_LOOSE_BOUND,
  SP_DESCENT_EXACT_SQ_BIAS,
  SP_DESCENT_EXACT_GAP,
  SP_DESCENT_GAP_BOUND,
  SP_DESCENT_SQ_GRADIENT_BOUND,
  SP_DESCENT_LIMIT, /* The asymptotic limit of any estimate from as many noisy gradients. */
  SP_DESCENT_N_CURVES,

  /* The exact mean and covariance of the runs, in the plane. */
  SP_DESCENT_CENTRE_X = SP_DESCENT_N_CURVES,
  SP_DESCENT_CENTRE_Y,
  SP_DESCENT_SPREAD_XX,
  SP_DESCENT_SPREAD_XY,
  SP_DESCENT_SPREAD_YY,
  SP_DESCENT_N_THEORY,
} SpDescentTheory;

/* In doubles, for a plan that has its goal and its method. */
gsize sp_descent_theory_get_length (const SpDescentPlan *plan);

/* These are SpKind's start_theory(), steer_theory() and advance_theory(). */
void sp_descent_theory_steer (const SpPlan *plan, const SpPlan *before, double *state);
void sp_descent_theory_start (const SpPlan *plan, double *state);
void sp_descent_theory_advance (const SpPlan *plan, double *state, const SpSteps *steps);

/* The paper's equation (36), σ² / (μ (1 − η)). It is neither a value nor a bound, but the trend in
 * σ² and η for a small constant step. */
double sp_descent_get_scaling_law (const SpDescentPlan *plan);
