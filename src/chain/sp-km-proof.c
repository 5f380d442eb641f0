/* M needs the draw after next, so a copy of the first group runs one step ahead of the terms. The
 * bound, with σ(y) = min (1, 1/√(πy)) and every norm the model's own, is
 *
 *   (2 dist (x₀, fixed points) + Σ αₖ‖Uₖ₋₁‖) σ(τₙ) + 2 Σ αₖ σ(τₙ − τₖ) ‖Uₖ₋₁‖ + 4‖Uₙ‖
 *
 * So that memory does not grow, the second sum's terms are pooled, each pool at its latest τ. That
 * only raises the bound, by 2% at most. */
#include "chain/sp-km-proof.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "core/sp-linear-algebra.h"

static constexpr int N_POOLS = 2048;
static constexpr double LEAST_POOL = 0.005; /* In τ. */
static constexpr double POOL_SHARE = 0.04;  /* Of its age. */

enum
{
  N_TERMS = SP_PROOF_TOTAL - SP_PROOF_MARTINGALE + 1,
  X = N_TERMS, /* xₙ. */
  NEXT_X,
  NU, /* ν(xₙ, Yₙ₊₁). */
  P_NU,
  NU_AHEAD, /* ν(xₙ, Yₙ₊₂). */
  NEXT_NU,  /* ν(xₙ₊₁, Yₙ₊₂). */
  NEXT_P_NU,
  ADDED,
  N_VECTORS,
};

typedef struct
{
  double tau;
  double weight;
} Pool;

/* The group follows it, and then the vectors. */
typedef struct
{
  double curves[SP_MAX_THEORY];
  double tau;
  double weight; /* Σ αₖ‖Uₖ₋₁‖. */
  double pool_start;
  guint n_pools;
  Pool pools[N_POOLS];
  SpLanes rest[];
} Proof;

static SpGroup *
get_group (Proof *self)
{
  return (SpGroup *) self->rest;
}

static double *
get_vector (const Proof *self, const SpKmPlan *plan, gsize index)
{
  return (double *) ((const char *) self->rest + plan->plan.group_size) + index * plan->dimension;
}

static const char *
find_obstacle (const SpKmPlan *self, const SpSettings *settings)
{
  if (self->sampling == SP_SAMPLING_EXPECTED)
    return _ ("The proof is about noise, and the expected update draws none.");
  if (settings->n_changes > 0)
    return _ ("The proof is for a run that is not steered.");
  if (settings->value[SP_SETTING_ETA] != 0 || isfinite (settings->value[SP_SETTING_RADIUS]))
    return _ ("The proof is for η = 0 and no ball.");
  return NULL;
}

void
sp_km_plan_prepare_theory (SpKmPlan *self, const SpSettings *settings, const SpProofRules *rules,
                           const char *obstacle, double cost)
{
  self->why_no_proof = obstacle != NULL ? obstacle : find_obstacle (self, settings);
  self->plan.theory_length = SP_KM_N_THEORY;
  if (self->why_no_proof != NULL || !(settings->extras & SP_EXTRA_PROOF))
    return;

  self->rules = rules;
  self->plan.theory_length = (sizeof (Proof) + self->plan.group_size) / sizeof (double)
                             + (gsize) N_VECTORS * self->dimension;
  self->plan.extra_cost += 200 + SP_LANES * self->plan.step_cost + 2 * cost + 6.0 * self->dimension;
}

static double
decay (double tau)
{
  return fmin (1, 1 / sqrt (G_PI * tau));
}

/* Joins each pool to the next while together they are narrow beside their age. */
static void
merge_pools (Proof *self)
{
  guint kept = 0;

  for (guint i = 1; i < self->n_pools; i++)
    {
      double start = kept > 0 ? self->pools[kept - 1].tau : 0;

      if (self->pools[i].tau - start <= POOL_SHARE * (self->tau - self->pools[i].tau))
        self->pools[kept] =
            (Pool){ self->pools[i].tau, self->pools[kept].weight + self->pools[i].weight };
      else
        self->pools[++kept] = self->pools[i];
    }
  self->n_pools = kept + 1;
}

static void
pool (Proof *self, double weight)
{
  if (self->n_pools == N_POOLS)
    merge_pools (self);
  if (self->n_pools == 0 || (self->tau - self->pool_start > LEAST_POOL && self->n_pools < N_POOLS))
    {
      self->pool_start = self->tau;
      self->pools[self->n_pools++].weight = 0;
    }
  self->pools[self->n_pools - 1] =
      (Pool){ self->tau, self->pools[self->n_pools - 1].weight + weight };
  self->weight += weight;
}

static void
report (Proof *self, const SpKmPlan *plan)
{
  double recent = 0;

  for (guint term = 0; term < N_TERMS; term++)
    self->curves[SP_PROOF_MARTINGALE + term] =
        sp_measure (plan->dimension, get_vector (self, plan, term), plan->order);
  for (guint i = 0; i < self->n_pools; i++)
    recent += self->pools[i].weight * decay (self->tau - self->pools[i].tau);
  self->curves[SP_PROOF_BOUND] = sp_power_law_at (&plan->plan.step_size, 1) > 1
                                     ? NAN
                                     : (2 * plan->first_distance + self->weight) * decay (self->tau)
                                           + 2 * recent + 4 * self->curves[SP_PROOF_TOTAL];
}

/* Takes the terms from step n to step n + 1. */
static void
take_step (Proof *self, const SpKmPlan *plan, guint64 n, double alpha)
{
  const SpPlan *base = &plan->plan;
  SpGroup *group = get_group (self);
  double *v[N_VECTORS];

  for (gsize i = 0; i < N_VECTORS; i++)
    v[i] = get_vector (self, plan, i);
  self->tau += alpha * (1 - alpha);
  pool (self, alpha * sp_measure (plan->dimension, v[N_TERMS - 1], plan->order));

  base->kind->read_iterate (base, group, n + 1, 0, v[NEXT_X]);
  plan->rules->get_added_noise (base, v[X], v[NEXT_X], group->operands, alpha, v[ADDED]);
  sp_plan_advance (base, group, 1, NULL, n + 1, n + 2);
  plan->rules->solve_poisson (base, v[X], group->operands, v[NU_AHEAD], v[NEXT_P_NU]);
  plan->rules->solve_poisson (base, v[NEXT_X], group->operands, v[NEXT_NU], v[NEXT_P_NU]);

  for (guint i = 0; i < plan->dimension; i++)
    {
      double terms[N_TERMS] = { v[NU_AHEAD][i] - v[P_NU][i], v[ADDED][i], v[NU][i] - v[NEXT_NU][i],
                                v[NEXT_NU][i] - v[NU_AHEAD][i] };

      terms[N_TERMS - 1] = terms[0] + terms[1] + terms[2] + terms[3];
      for (guint term = 0; term < N_TERMS; term++)
        v[term][i] += alpha * (terms[term] - v[term][i]);
      v[X][i] = v[NEXT_X][i];
      v[NU][i] = v[NEXT_NU][i];
      v[P_NU][i] = v[NEXT_P_NU][i];
    }
}

void
sp_km_theory_start (const SpPlan *base, double *state)
{
  const SpKmPlan *plan = (const SpKmPlan *) base;
  Proof *self = (Proof *) state;

  for (guint i = 0; i < SP_KM_N_THEORY; i++)
    state[i] = i == SP_KM_TAU && plan->in_theorem ? 0 : NAN;
  if (plan->rules == NULL)
    return;

  sp_plan_start (base, get_group (self), 0);
  base->kind->read_iterate (base, get_group (self), 0, 0, get_vector (self, plan, X));
  sp_plan_advance (base, get_group (self), 1, NULL, 0, 1);
  plan->rules->solve_poisson (base, get_vector (self, plan, X), get_group (self)->operands,
                              get_vector (self, plan, NU), get_vector (self, plan, P_NU));
  report (self, plan);
}

void
sp_km_theory_advance (const SpPlan *base, double *state, const SpSteps *steps)
{
  const SpKmPlan *plan = (const SpKmPlan *) base;
  double tau = state[SP_KM_TAU];

  for (guint k = 0; plan->in_theorem && k < steps->count; k++)
    tau += steps->alpha[k] * (1 - steps->alpha[k]);
  state[SP_KM_TAU] = tau;
  if (plan->rules == NULL)
    return;

  for (guint k = 0; k < steps->count; k++)
    take_step ((Proof *) state, plan, steps->from + k, steps->alpha[k]);
  report ((Proof *) state, plan);
}

const double *
sp_km_theory_get_term (const SpPlan *plan, const double *state, SpProofCurve term)
{
  return get_vector ((const Proof *) state, (const SpKmPlan *) plan, term - SP_PROOF_MARTINGALE);
}
