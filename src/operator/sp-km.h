/* The stochastic Krasnoselskii–Mann iteration of Blaser and Zhang, arXiv 2409.19546, with η and a
 * ball.
 *
 *   x ← Π(x + α ((1 − η) (H(x, Y) − x) + noise)) */
#pragma once

#include "chain/sp-km-proof.h"
#include "operator/sp-operator.h"

typedef enum
{
  SP_OPERATOR_RESIDUAL = SP_KM_RESIDUAL,
  SP_OPERATOR_DISTANCE,
  SP_OPERATOR_PROJECTIONS,
  SP_OPERATOR_N_METRICS,
} SpOperatorMetric;

/* The one operand of an update. */
enum
{
  SP_OPERATOR_MAP
};

typedef struct
{
  SpKmPlan km;
  const SpOperator *model;
} SpOperatorPlan;

typedef struct
{
  SpGroup group;
  SpStream draws;
  guint32 map[SP_LANES]; /* For the next step. */
  SpLanes rows[];
} SpOperatorGroup;

static inline const SpOperatorPlan *
sp_operator_plan_from (const SpPlan *plan)
{
  g_assert (plan->kind == &sp_operator_kind);
  return (const SpOperatorPlan *) plan;
}

extern const SpProofRules sp_operator_proof_rules;

SP_KERNEL_DECLARE (sp_km_advance, const SpOperatorPlan *plan, SpOperatorGroup *group,
                   const SpSteps *steps);
SP_KERNEL_DECLARE (sp_km_measure, const SpOperatorPlan *plan, const SpOperatorGroup *group,
                   SpLanes *channels);
