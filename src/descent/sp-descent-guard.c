/* `norm` shrinks b until ‖b‖ ≤ |η| ‖Q‖. `aligned` adds the least multiple of e that makes ⟨b, e⟩ ≥
 * −η⟨Q, e⟩, and so uses x*. */
#include "core/sp-rows.h"
#include "descent/sp-descent.h"

static void
shrink (const SpStep *step)
{
  SpLanes factor;
  SpLanes size2;

  sp_rows_dot (step->n, step->gradient, step->gradient, factor);
  sp_rows_dot (step->n, step->correction, step->correction, size2);
  SP_FOR_EACH_VECTOR (h)
    SP_AT (factor, h) = sp_vector_min (fabs (step->plan->plan.eta)
                                           * sp_vector_sqrt (SP_AT (factor, h) / SP_AT (size2, h)),
                                       sp_vector_splat (1));
  SP_FOR_EACH_ENTRY (i, h, step->n)
    SP_AT (step->correction[i], h) *= SP_AT (factor, h);
  if (step->noise_gain != NULL)
    SP_FOR_EACH_ENTRY (i, h, step->n)
      SP_AT (step->noise_gain[i], h) *= SP_AT (factor, h);
}

static void
align (const SpStep *step)
{
  SpLanes descent;
  SpLanes help;
  SpLanes multiple;

  sp_rows_dot (step->n, step->gradient, step->error, descent);
  sp_rows_dot (step->n, step->correction, step->error, help);
  sp_rows_dot (step->n, step->error, step->error, multiple);
  SP_FOR_EACH_VECTOR (h)
    {
      SpVector lack = -step->plan->plan.eta * SP_AT (descent, h) - SP_AT (help, h);

      SP_AT (multiple, h) = sp_vector_select ((lack > 0) & (SP_AT (multiple, h) > 0),
                                              lack / SP_AT (multiple, h), sp_vector_splat (0));
    }
  SP_FOR_EACH_ENTRY (i, h, step->n)
    SP_AT (step->correction[i], h) += SP_AT (multiple, h) * SP_AT (step->error[i], h);
}

void
SP_KERNEL (sp_descent_guard) (const SpStep *step)
{
  (step->plan->guard == SP_GUARD_NORM ? shrink : align) (step);
}
