/* b = Bx, as in section 7.3 of the paper. It does not vanish at x*, so it moves the limit. B is the
 * model's bias matrix, or else −ηA. */
#include "descent/sp-quadratic.h"
#include "descent/sp-units.h"

/* −ηAx = −ηQ − ηc. */
static void
add_constant (const SpStep *step)
{
  const double *c = ((const SpQuadratic *) step->plan->goal.objective)->vector;

  SP_FOR_EACH_ENTRY (i, h, step->n)
    SP_AT (step->correction[i], h) = sp_vector_splat (-step->plan->plan.eta * c[i]);
}

static SpMode
get_mode (const SpDescentPlan *plan)
{
  return (SpMode){ .pull = 1 - plan->plan.eta, .lure = -plan->plan.eta };
}

static void
multiply (const SpStep *step)
{
  memset (step->correction, 0, step->n * sizeof (SpLanes));
  sp_rows_add_product (sp_block_make (step->plan->problem->bias, step->n, step->n), step->x,
                       step->correction);
}

static void
fill_matrix (const SpDescentPlan *plan, double *matrix)
{
  gsize n = plan->problem->model.dimension;

  memcpy (matrix, plan->problem->bias, n * n * sizeof (double));
}

const SpCorrection SP_KERNEL (sp_linear) = {
  .opposes = TRUE, .spelling = "<i>Ax</i>", .correct = add_constant, .get_mode = get_mode
};
const SpCorrection SP_KERNEL (sp_bias_matrix) = { .spelling = "<i>Bx</i>",
                                                  .correct = multiply,
                                                  .fill_matrix = fill_matrix };
