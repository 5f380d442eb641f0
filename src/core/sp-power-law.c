#include "core/sp-power-law.h"

#include "core/sp-vector.h"

void
SP_KERNEL (sp_power_law_apply) (const SpPowerLaw *self, gsize rows, SpLanes *k)
{
  SpVector *x = (SpVector *) k;
  gsize count = rows * SP_VECTORS;

  if (self->exponent == 0)
    for (gsize i = 0; i < count; i++)
      x[i] = sp_vector_splat (self->scale);
  else if (self->exponent == 1)
    for (gsize i = 0; i < count; i++)
      x[i] = self->scale / (x[i] + self->shift);
  else
    {
      /* Faster than pow(), at a relative error of |exponent · log k| units in the last place. */
      for (gsize i = 0; i < count; i++)
        x[i] = SP_SLEEF_DOUBLE (log) (x[i] + self->shift);
      for (gsize i = 0; i < count; i++)
        x[i] = self->scale * (SpVector) SP_SLEEF_DOUBLE (exp) (-self->exponent * x[i]);
    }
}
