/* Polyak's heavy ball, as the correction b = −β (x − previous x) / α. */
#include "descent/sp-units.h"

static void
start (const SpDescentPlan *plan, const SpLanes *x, SpLanes *memory)
{
  memcpy (memory, x, plan->problem->model.dimension * sizeof (SpLanes));
}

static void
correct (const SpStep *step)
{
  double weight = step->plan->beta / step->alpha;

  SP_FOR_EACH_ENTRY (i, h, step->n)
    {
      SP_AT (step->correction[i], h) =
          weight * (SP_AT (step->memory[i], h) - SP_AT (step->x[i], h));
      SP_AT (step->memory[i], h) = SP_AT (step->x[i], h);
    }
}

static SpMode
get_mode (const SpDescentPlan *plan)
{
  return (SpMode){ .pull = 1, .momentum = plan->beta, .copy = 1 };
}

const SpCorrection SP_KERNEL (sp_momentum) = {
  .is_weighted = TRUE,
  .spelling = "(<i>x</i><sub><i>k</i>−1</sub> − <i>x</i><sub><i>k</i></sub>) / <i>α</i>",
  .count_rows = sp_correction_count_one_vector,
  .start = start,
  .correct = correct,
  .get_mode = get_mode
};
