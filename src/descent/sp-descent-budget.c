/* The account of one step. With g = Q + b + w and y = x − αg,
 *
 *   ‖e′‖² − ‖e‖² = −2α⟨Q, e⟩                           contraction
 *                  − 2α⟨b, e⟩                          bias
 *                  + α²‖Q + b‖²                        finite step
 *                  + α²(‖g‖² − ‖Q + b‖²) − 2α⟨w, e⟩    noise
 *                  + ‖e′‖² − ‖y − x*‖²                 projection
 *
 * The last term needs e′, so it is finished when the step is measured. */
#include "core/sp-rows.h"
#include "descent/sp-descent.h"

void
SP_KERNEL (sp_descent_note) (const SpStep *step, const SpLaneFloats *noise, double sigma,
                             SpDescentGroup *group)
{
  const SpDescentPlan *plan = step->plan;
  const double alpha = step->alpha;
  const double opposition = sp_descent_plan_get_opposition (plan);
  const SpLanes zeros = {};
  const SpLaneFloats silence = {};
  double (*moves)[2] = memset (group->group.operands, 0, sizeof group->group.operands);

  SP_KERNEL (sp_minimizers_get_error) (plan->minimizers, step->x, step->error);
  memset (group->terms, 0, sizeof group->terms);
  memset (group->error_unprojected, 0, sizeof (SpLanes));
  sp_rows_dot (step->n, step->error, step->error, group->error_before);

  SP_FOR_EACH_ENTRY (i, h, step->n)
    {
      SpVector e = SP_AT (step->error[i], h);
      SpVector q = alpha * SP_AT (step->gradient[i], h);
      SpVector b = alpha * SP_AT (step->correction != NULL ? step->correction[i] : zeros, h)
                   - opposition * q;
      SpVector w =
          alpha * sigma
          * sp_vector_from_floats (noise != NULL ? &noise[i][(gsize) h * SP_WIDTH] : silence);
      const double first_run[SP_N_MOVES] = { step->x[i][0], -q[0], -b[0], -w[0] };

      SP_AT (group->terms[SP_TERM_CONTRACTION], h) -= 2 * q * e;
      SP_AT (group->terms[SP_TERM_BIAS], h) -= 2 * b * e;
      SP_AT (group->terms[SP_TERM_FINITE_STEP], h) += (q + b) * (q + b);
      SP_AT (group->terms[SP_TERM_NOISE], h) += w * (w + 2 * (q + b - e));
      SP_AT (group->error_unprojected, h) += (e - q - b - w) * (e - q - b - w);
      for (guint k = 0; h == 0 && group->group.noise.first_run == 0 && k < 2 * SP_N_MOVES; k++)
        moves[k / 2][k % 2] += plan->axes[k % 2][i] * first_run[k / 2];
    }

  SP_FOR_EACH_VECTOR (h)
    {
      SpVector contraction = SP_AT (group->terms[SP_TERM_CONTRACTION], h);

      SP_AT (group->alignment, h) = sp_vector_select (
          contraction != 0, 0 - SP_AT (group->terms[SP_TERM_BIAS], h) / contraction,
          sp_vector_splat (NAN));
    }
}
