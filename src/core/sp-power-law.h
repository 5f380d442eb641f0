/* scale / (k + shift)^exponent: the form of every step-size schedule, and of the noise's decay. */
#pragma once

#include "core/sp-kernel.h"

typedef struct
{
  double scale;
  double shift;
  double exponent;
} SpPowerLaw;

/* Replaces each k in `rows` rows of lanes by the law's value there. */
SP_KERNEL_DECLARE (sp_power_law_apply, const SpPowerLaw *self, gsize rows, SpLanes *k);

static inline double
sp_power_law_at (const SpPowerLaw *self, double k)
{
  SpLanes row;

  SP_FOR_EACH_LANE (lane)
    row[lane] = k;
  SP_KERNEL_PICK (sp_power_law_apply) (self, 1, &row);
  return row[0];
}
