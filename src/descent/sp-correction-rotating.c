/* b = −ηQ + βL·Se, where S turns each pair of coordinates by a right angle and zeroes an odd last
 * one. It has the alignment of −ηQ, but another stable step. */
#include "descent/sp-units.h"

static void
correct (const SpStep *step)
{
  double twist = step->plan->beta * step->plan->curvature;

  memset (step->correction[step->n - 1], 0, sizeof (SpLanes));
  SP_FOR_EACH_ENTRY (pair, h, step->n / 2)
    {
      SP_AT (step->correction[2 * pair], h) = -twist * SP_AT (step->error[2 * pair + 1], h);
      SP_AT (step->correction[2 * pair + 1], h) = twist * SP_AT (step->error[2 * pair], h);
    }
}

static double
get_bound (const SpDescentPlan *plan, double gradient_bound)
{
  return fabs (plan->beta) * plan->curvature * 2 * plan->outer_radius;
}

static void
fill_matrix (const SpDescentPlan *plan, double *matrix)
{
  gsize n = plan->problem->model.dimension;

  for (gsize i = 0; i + 1 < n; i += 2)
    {
      matrix[i * n + i + 1] = -plan->beta * plan->curvature;
      matrix[(i + 1) * n + i] = plan->beta * plan->curvature;
    }
}

const SpCorrection SP_KERNEL (sp_rotating) = { .opposes = TRUE,
                                               .is_weighted = TRUE,
                                               .spelling = "<i>L Se</i>",
                                               .needs_error = TRUE,
                                               .correct = correct,
                                               .get_bound = get_bound,
                                               .fill_matrix = fill_matrix };
