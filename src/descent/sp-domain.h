/* Tells a domain error, such as log(−1), from an overflow. For kernels. */
#pragma once

#include "core/sp-rows.h"
#include "descent/sp-objective.h"

/**
 * sp_detect_domain_errors:
 * @value: read only if the objective implements is_undefined_at()
 *
 * Returns: a bit for each lane in which the objective or its gradient is undefined at @x
 */
SP_INLINE guint
sp_detect_domain_errors (const SpGoal *goal, const SpLanes *x, const SpLanes *gradient,
                         const SpLanes value)
{
  const SpObjective *objective = goal->objective;
  SpMask is_not_finite = {};
  guint lanes = 0;
  SpLanes total;

  if (objective->type->is_undefined_at == NULL)
    return 0;

  memcpy (total, value, sizeof total);
  SP_FOR_EACH_ENTRY (i, h, objective->dimension)
    SP_AT (total, h) += SP_AT (gradient[i], h);
  SP_FOR_EACH_VECTOR (h)
    is_not_finite |= ~(sp_vector_abs (SP_AT (total, h)) <= DBL_MAX);
  if (G_LIKELY (!sp_mask_any (is_not_finite)))
    return 0;

  /* A run that has already failed has no finite iterate. */
  for (guint lane = 0; lane < SP_LANES; lane++)
    if (!isfinite (total[lane]) && isfinite (x[0][lane])
        && objective->type->is_undefined_at (objective, x, lane))
      lanes |= 1U << lane;
  return lanes;
}
