/* A power law for callers that need it at a different k for every run and step. It is several times
 * quicker than sp_power_law_apply(), and as accurate for exponents up to 2. */
#pragma once

#include "core/sp-power-law.h"

/* It covers k + shift from 1 to 2^SP_POWER_OCTAVES, with 2^SP_POWER_BITS knots an octave. */
constexpr int SP_POWER_OCTAVES = 42;
constexpr int SP_POWER_BITS = 8;
constexpr int SP_POWER_TERMS = 6;

typedef struct
{
  double shift;
  double series[SP_POWER_TERMS];
  double knots[SP_POWER_OCTAVES << SP_POWER_BITS];
} SpPowerTable;

SP_KERNEL_DECLARE (sp_power_table_fill, SpPowerTable *self, const SpPowerLaw *law);

/* Replaces each k in `rows` rows of lanes by the law's value there. */
SP_KERNEL_DECLARE (sp_power_table_apply, const SpPowerTable *self, gsize rows, SpLanes *k);
