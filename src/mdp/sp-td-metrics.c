/* How far a group's values are from the fixed points. Only recurrent states count. */
#include "core/sp-rounding.h"
#include "mdp/sp-td-expected.h"

void
SP_KERNEL (sp_td_measure) (const SpTdPlan *plan, const SpTdGroup *group, SpLanes *channels)
{
  const SpMdp *mdp = plan->mdp;
  const SpFixedPoints *target = plan->target;
  gboolean is_line = sp_fixed_points_are_a_line (target);

  SP_FOR_EACH_VECTOR (h)
    {
      SpVector gain = SP_AT (group->gain, h) + (is_line ? 0.0 : (double) NAN);
      /* Subtracted first, so that a large offset does not absorb the exact values. */
      SpVector pivot = (is_line ? 1.0 : 0.0) * SP_AT (group->scale, h)
                       * SP_AT (group->weights[mdp->recurrent[0]], h);
      SpVector residual = {};
      SpVector total = {};
      SpVector across = {};
      SpVector least = sp_vector_splat (INFINITY);
      SpVector most = -least;

      for (guint i = 0; i < mdp->n_recurrent; i++)
        {
          guint s = mdp->recurrent[i];
          SpVector error =
              (SP_AT (group->scale, h) * SP_AT (group->weights[s], h) - pivot) - target->values[s];

          residual = sp_vector_max (
              residual,
              mdp->stationary[s] * sp_vector_abs (sp_td_get_expected_error (plan, group, s, h)));
          least = sp_vector_min (least, error);
          most = sp_vector_max (most, error);
          total += error;
          across += target->across[i] * error;
        }

      SP_AT (channels[SP_MDP_RESIDUAL], h) = residual;
      SP_AT (channels[SP_MDP_DISTANCE], h) = (most - least) / 2;
      if (!is_line)
        SP_AT (channels[SP_MDP_DISTANCE], h) = sp_vector_max (most, -least);
      SP_AT (channels[SP_MDP_OFFSET], h) = pivot + total / (double) mdp->n_recurrent;
      SP_AT (channels[SP_MDP_GAIN], h) = gain;
      SP_AT (channels[SP_MDP_GAIN_ERROR], h) = sp_vector_abs (gain - mdp->gain);
      SP_AT (channels[SP_CHANNEL_FAILURE], h) =
          sp_detect_rounding (SP_AT (channels[SP_MDP_DISTANCE], h), sp_vector_abs (pivot),
                              plan->km.plan.radius_scale + fabs (mdp->gain));

      /* Both axes are lengths over √(recurrent states), so a ball stays round. */
      SP_AT (channels[SP_CHANNEL_X], h) = SP_AT (channels[SP_MDP_OFFSET], h);
      SP_AT (channels[SP_CHANNEL_Y], h) = across / sqrt (mdp->n_recurrent);
      for (guint metric = 0; mdp->is_absorbed && metric <= SP_MDP_OFFSET; metric++)
        SP_AT (channels[metric], h) = sp_vector_splat (NAN);
    }
}
