/* TD's H is (54) and (55) of Blaser and Zhang, with Y = (s, a, s′). With δ the sampled error under
 * the true gain J̄, δ̄ its expectation in each state, and Z the chain's deviation matrix,
 *
 *   ν(v, Y)[u] = 1{u = s} δ + (Z[s′, u] − d(u)) δ̄(u),   (Pν)(v, Y)[u] = Z[s′, u] δ̄(u)
 *
 * For independent draws s′ says nothing of the next Y, and Z is left out. */
#include <string.h>

#include "mdp/sp-td-theory.h"

static void
solve_poisson (const SpPlan *plan, const double *v, const double *operands, double *nu,
               double *p_nu)
{
  const SpTdPlan *self = sp_td_plan_from (plan);
  const SpMdp *mdp = self->mdp;
  const SpChain *chain = mdp->chain;
  gsize s = (gsize) operands[SP_TD_STATE];
  gsize next = (gsize) operands[SP_TD_NEXT_STATE];

  for (gsize u = 0; u < chain->n_states; u++)
    {
      double expected = chain->reward[u] - mdp->gain - v[u];

      for (int i = chain->first[u]; i < chain->first[u + 1]; i++)
        expected += chain->probability[i] * v[chain->next[i]];
      p_nu[u] =
          self->deviation != NULL ? self->deviation[next * chain->n_states + u] * expected : 0;
      nu[u] = p_nu[u] - mdp->stationary[u] * expected;
    }
  nu[s] += operands[SP_TD_REWARD] - mdp->gain + v[next] - v[s];
}

/* The gain's error is noise too: J̄ − J, whose sign (56) has reversed. */
static void
get_added_noise (const SpPlan *plan, const double *v, const double *next, const double *operands,
                 double alpha, double *noise)
{
  const SpMdp *mdp = sp_td_plan_from (plan)->mdp;

  memset (noise, 0, mdp->model.dimension * sizeof (double));
  noise[(gsize) operands[SP_TD_STATE]] = mdp->gain - operands[SP_TD_GAIN] + operands[SP_TD_NOISE];
}

const SpProofRules sp_td_proof_rules = { solve_poisson, get_added_noise };
