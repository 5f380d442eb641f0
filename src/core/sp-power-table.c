/* The knot x₀ below x is x with its low bits cleared, and its number is in the bits that are left.
 * From there, x^−b = x₀^−b (1 + u)^−b with u = (x − x₀)/x₀ < 2⁻⁸, by the binomial series. */
#include "core/sp-power-table.h"

#include "core/sp-vector.h"

static constexpr int LOW_BITS = DBL_MANT_DIG - 1 - SP_POWER_BITS;
/* The top bits of 1.0. */
static constexpr guint64 FIRST_KNOT = (guint64) (DBL_MAX_EXP - 1) << SP_POWER_BITS;

void
SP_KERNEL (sp_power_table_fill) (SpPowerTable *self, const SpPowerLaw *law)
{
  SpPowerLaw unshifted = { law->scale, 0, law->exponent };
  double term = 1;

  self->shift = law->shift;
  for (guint i = 0; i < SP_POWER_TERMS; i++)
    self->series[i] = term *= -(law->exponent + i) / (i + 1);

  for (gsize first = 0; first < G_N_ELEMENTS (self->knots); first += SP_LANES)
    {
      SpLanes knots;

      SP_FOR_EACH_LANE (lane)
        memcpy (&knots[lane], &(guint64){ (FIRST_KNOT + first + lane) << LOW_BITS },
                sizeof (double));
      SP_KERNEL (sp_power_law_apply) (&unshifted, 1, &knots);
      memcpy (self->knots + first, knots, sizeof knots);
    }
}

void
SP_KERNEL (sp_power_table_apply) (const SpPowerTable *self, gsize rows, SpLanes *k)
{
  for (SpVector *at = (SpVector *) k; at < (SpVector *) (k + rows); at++)
    {
      SpVector x = *at + self->shift;
      SpBits top = (SpBits) x >> LOW_BITS;
      SpVector knot = (SpVector) (top << LOW_BITS);
      SpVector u = (x - knot) / knot;
      SpVector change = u * self->series[SP_POWER_TERMS - 1];
      SpVector value = {};

#pragma GCC unroll 8
      for (int i = SP_POWER_TERMS - 2; i >= 0; i--)
        change = u * (self->series[i] + change);
      SP_FOR_EACH_PLACE (i)
        value[i] = self->knots[top[i] - FIRST_KNOT];
      *at = value + value * change;
    }
}
