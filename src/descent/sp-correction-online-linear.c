/* b = βWφ, with φ = (1, x): equations (24) and (25) of the paper. From W = 0, normalized LMS fits
 * Wφ to the noisy gradients. Each weight is clipped at twice what a quadratic of this curvature
 * could need. */
#include "descent/sp-units.h"

static gsize
count_rows (gsize n)
{
  return n * (n + 1);
}

static void
correct (const SpStep *step)
{
  const SpDescentPlan *plan = step->plan;
  const gsize n = step->n;
  const double limit = 2 * plan->curvature;
  SpLanes rate;

  sp_rows_dot (n, step->x, step->x, rate);
  SP_FOR_EACH_VECTOR (h)
    SP_AT (rate, h) = plan->learning_rate / (1 + SP_AT (rate, h));

  for (gsize i = 0; i < n; i++)
    {
      SpLanes *weights = step->memory + i * (n + 1);
      SpVector change[SP_VECTORS];
      SpLanes product;

      sp_rows_dot (n, weights, step->x, product);
      SP_FOR_EACH_VECTOR (h)
        {
          SpVector guess = SP_AT (product, h) + SP_AT (weights[n], h);

          SP_AT (step->correction[i], h) = plan->beta * guess;
          change[h] = SP_AT (rate, h) * (SP_AT (step->sample[i], h) - guess);
          SP_AT (weights[n], h) = sp_vector_clamp (SP_AT (weights[n], h) + change[h],
                                                   -limit * plan->reach, limit * plan->reach);
        }
      SP_FOR_EACH_ENTRY (j, h, n)
        SP_AT (weights[j], h) = sp_vector_clamp (
            SP_AT (weights[j], h) + change[h] * SP_AT (step->x[j], h), -limit, limit);
    }
}

static double
get_bound (const SpDescentPlan *plan, double gradient_bound)
{
  double root = sqrt (plan->problem->model.dimension);

  return fabs (plan->beta) * 2 * plan->curvature * root * (plan->reach + root * plan->outer_radius);
}

const SpCorrection SP_KERNEL (sp_online_linear) = { .is_weighted = TRUE,
                                                    .spelling = "<i>W</i>(1, <i>x</i>)",
                                                    .learns = TRUE,
                                                    .count_rows = count_rows,
                                                    .correct = correct,
                                                    .get_bound = get_bound };
