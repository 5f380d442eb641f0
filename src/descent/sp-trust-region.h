/* The minimizers of a quadratic over a ball, exactly: the trust-region subproblem. */
#pragma once

#include "descent/sp-quadratic.h"

/* At a minimizer the gradient is −multiplier · x. A direction is loose if its eigenvalue is
 * −multiplier too. The minimizers are then the points that agree with the one found on all other
 * directions, and whose loose part has a length from `loose_min` to `loose_max`. */
typedef struct
{
  double minimum;
  double multiplier;
  double loose_min;
  double loose_max;
} SpTrustRegion;

/* Writes a minimizer of least norm to `point`, along the eigenvectors. The radius may be infinite,
 * and then this fails if the quadratic is unbounded below. */
gboolean sp_trust_region_solve (SpTrustRegion *self, const SpQuadratic *quadratic, double radius,
                                double *point, GError **error);
