/* Private to the kernels. */
#pragma once

#include "core/sp-vector.h"
#include "mdp/sp-td.h"

/* The expected TD error in state `s`: r − gain + γPv − v. */
SP_INLINE SpVector
sp_td_get_expected_error (const SpTdPlan *plan, const SpTdGroup *group, guint s, guint h)
{
  const SpChain *chain = plan->chain;
  SpVector rise = -SP_AT (group->weights[s], h);

  for (int i = chain->first[s]; i < chain->first[s + 1]; i++)
    rise += plan->discount * chain->probability[i] * SP_AT (group->weights[chain->next[i]], h);
  return (chain->reward[s] - plan->target->gain) + SP_AT (group->scale, h) * rise;
}
