/* The plain Krasnoselskii–Mann iteration on h(v) = v + d∘δ̄, with any noise on every entry. */
#include "mdp/sp-td-expected.h"

#include "core/sp-ball.h"
#include "core/sp-rows.h"

void
SP_KERNEL (sp_td_advance_expected) (const SpTdPlan *plan, SpTdGroup *group, const SpSteps *steps)
{
  const SpPlan *base = &plan->km.plan;
  const gsize n = plan->mdp->model.dimension;
  SpLanes *errors = group->weights + n;
  SpLaneFloats *noise = (SpLaneFloats *) (errors + n);

  for (guint k = 0; k < steps->count; k++)
    {
      double pull = steps->alpha[k] * (1 - base->eta);
      SpLanes norm2;

      if (base->deviation.scale > 0)
        SP_KERNEL (sp_stream_normals) (&group->group.noise, steps->from + k, 1, n, noise);
      SP_FOR_EACH_ENTRY (s, h, n)
        SP_AT (errors[s], h) =
            pull * plan->mdp->stationary[s] * sp_td_get_expected_error (plan, group, s, h);
      SP_FOR_EACH_ENTRY (s, h, n)
        SP_AT (group->weights[s], h) +=
            SP_AT (errors[s], h)
            + steps->alpha[k] * steps->sigma[k]
                  * sp_vector_from_floats (&noise[s][(gsize) h * SP_WIDTH]);

      sp_rows_dot (n, group->weights, group->weights, norm2);
      sp_ball_confine (base->radius, n, group->weights, norm2, &group->group, steps->from + k + 1);
    }
}
