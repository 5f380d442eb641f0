/* b = (D − I)Q. Each coordinate keeps a running mean square v of its noisy gradients, and D = √(max
 * v / v), up to ten. So flat directions take longer steps, and the steepest keeps its own. D scales
 * the noise too, so the step is −αD(Q + noise). */
#include "descent/sp-units.h"

static void
correct (const SpStep *step)
{
  const double rate = step->plan->learning_rate;
  SpVector most[SP_VECTORS] = {};

  SP_FOR_EACH_ENTRY (i, h, step->n)
    most[h] = sp_vector_max (SP_AT (step->memory[i], h), most[h]);

  SP_FOR_EACH_ENTRY (i, h, step->n)
    {
      SpVector square = SP_AT (step->memory[i], h);
      SpVector stretch =
          sp_vector_clamp (sp_vector_sqrt (most[h] / square), 1, SP_MAX_PRECONDITIONER);

      SP_AT (step->noise_gain[i], h) =
          sp_vector_select (most[h] > 0, stretch - 1, sp_vector_splat (0));
      SP_AT (step->correction[i], h) =
          SP_AT (step->noise_gain[i], h) * SP_AT (step->gradient[i], h);
      SP_AT (step->memory[i], h) +=
          rate * (SP_AT (step->sample[i], h) * SP_AT (step->sample[i], h) - square);
    }
}

static double
get_bound (const SpDescentPlan *plan, double gradient_bound)
{
  return (SP_MAX_PRECONDITIONER - 1) * gradient_bound;
}

const SpCorrection SP_KERNEL (sp_preconditioner) = { .spelling = "(<i>D</i> − <i>I</i>)<i>Q</i>",
                                                     .learns = TRUE,
                                                     .scales_noise = TRUE,
                                                     .count_rows = sp_correction_count_one_vector,
                                                     .correct = correct,
                                                     .get_bound = get_bound };
