/* b = βm, after m ← ρm + (1 − ρ)Q: equations (27) and (28) of the paper. */
#include "descent/sp-units.h"

static void
correct (const SpStep *step)
{
  double beta = step->plan->beta;
  double rho = step->plan->rho;

  SP_FOR_EACH_ENTRY (i, h, step->n)
    {
      SP_AT (step->memory[i], h) =
          rho * SP_AT (step->memory[i], h) + (1 - rho) * SP_AT (step->gradient[i], h);
      SP_AT (step->correction[i], h) = beta * SP_AT (step->memory[i], h);
    }
}

static double
get_bound (const SpDescentPlan *plan, double gradient_bound)
{
  return fabs (plan->beta) * gradient_bound;
}

static SpMode
get_mode (const SpDescentPlan *plan)
{
  return (SpMode){ .pull = 1 + plan->beta * (1 - plan->rho),
                   .recall = plan->beta * plan->rho,
                   .keep = plan->rho,
                   .feed = 1 - plan->rho };
}

const SpCorrection SP_KERNEL (sp_filter) = {
  .is_weighted = TRUE,
  .spelling = "<i>m</i>,  <i>m</i> ← <i>ρm</i> + (1 − <i>ρ</i>)<i>Q</i>",
  .count_rows = sp_correction_count_one_vector,
  .correct = correct,
  .get_bound = get_bound,
  .get_mode = get_mode
};
