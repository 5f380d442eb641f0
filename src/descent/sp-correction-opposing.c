/* b = −ηQ: the extreme case of the alignment condition. With η = 0 it is no correction. */
#include "descent/sp-units.h"

static double
get_bound (const SpDescentPlan *plan, double gradient_bound)
{
  return 0;
}

static SpMode
get_mode (const SpDescentPlan *plan)
{
  return (SpMode){ .pull = 1 - plan->plan.eta };
}

const SpCorrection SP_KERNEL (sp_opposing) = {
  .opposes = TRUE, .spelling = "<i>Q</i>", .get_bound = get_bound, .get_mode = get_mode
};
