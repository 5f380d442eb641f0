/* ν(x, y) = Σ Z[y, y′] H(x, y′), with Z the chain's deviation matrix. For independent draws that is
 * I − 1dᵀ. Since PZ = Z − I + 1dᵀ, Pν has the same form. */
#include "operator/sp-km.h"

static void
solve_poisson (const SpPlan *plan, const double *x, const double *operands, double *nu,
               double *p_nu)
{
  const SpOperatorPlan *self = sp_operator_plan_from (plan);
  const SpOperator *model = self->model;
  gsize n = model->model.dimension;
  gsize y = (gsize) operands[SP_OPERATOR_MAP];
  double image[SP_MAX_OPERATOR_DIMENSION];

  memset (nu, 0, n * sizeof (double));
  memset (p_nu, 0, n * sizeof (double));
  for (guint other = 0; other < model->parts.n_maps; other++)
    {
      double own = (other == y) - model->stationary[other];
      double weight = self->km.sampling == SP_SAMPLING_IID
                          ? own
                          : model->deviation[y * model->parts.n_maps + other];

      sp_operator_apply (n, sp_operator_parts_get_map (&model->parts, other), x, image);
      for (gsize i = 0; i < n; i++)
        {
          nu[i] += weight * image[i];
          p_nu[i] += (weight - own) * image[i];
        }
    }
}

/* It is what the map leaves unexplained of the step. */
static void
get_added_noise (const SpPlan *plan, const double *x, const double *next, const double *operands,
                 double alpha, double *noise)
{
  const SpOperatorParts *parts = &sp_operator_plan_from (plan)->model->parts;

  sp_operator_apply (parts->dimension,
                     sp_operator_parts_get_map (parts, (guint) operands[SP_OPERATOR_MAP]), x,
                     noise);
  for (guint i = 0; i < parts->dimension; i++)
    noise[i] = plan->deviation.scale > 0 ? (next[i] - x[i]) / alpha - (noise[i] - x[i]) : 0;
}

const SpProofRules sp_operator_proof_rules = { solve_poisson, get_added_noise };
