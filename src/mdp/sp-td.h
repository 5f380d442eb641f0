/* Average-reward TD: equation (53) of Blaser and Zhang, arXiv 2409.19546, with η, noise and a ball.
 *
 *   δ = r − J + v(s′) − v(s),   v(s) += α((1 − η)δ + noise),   J += (r − J)/k,   v ← Π(v)
 *
 * and its two contrasts. Differential TD (Wan, Naik and Sutton, arXiv 2006.16318) has J +=
 * gain-rate · α(1 − η)δ instead. Discounted TD has no J, and γv(s′) in place of v(s′). */
#pragma once

#include "chain/sp-km-proof.h"
#include "core/sp-power-table.h"
#include "mdp/sp-mdp.h"

/* The operands of one update, in SpGroup's `operands`. Values are from before it. At step 0 there
 * is only the next state. */
typedef enum
{
  SP_TD_STATE,
  SP_TD_NEXT_STATE,
  SP_TD_REWARD,
  SP_TD_GAIN,
  SP_TD_VALUE,
  SP_TD_NEXT_VALUE,
  SP_TD_ALPHA,
  SP_TD_NOISE,
  SP_TD_RESULT,       /* v(s) afterwards, projected. */
  SP_TD_ENDS_EPISODE, /* 1 if it did not bootstrap. */
} SpTdOperand;

typedef struct
{
  SpKmPlan km;
  const SpMdp *mdp;
  const SpChain *chain; /* The P of its Bellman equation: the episodic one, if `is_episodic`. */
  gboolean is_episodic; /* Episodes end, and it does not bootstrap through them. */
  SpAlgorithm algorithm;
  double discount;         /* 1 unless the algorithm has one. */
  double gain_rate;        /* 0 unless it has one. */
  SpFixedPoints *target;   /* Once the plan is prepared. */
  const double *deviation; /* The same, for the proof along the chain. */
  gboolean by_visits;
  SpPowerTable step_sizes[]; /* One, on the visits clock. */
} SpTdPlan;

/* The values are scale · weights. With ‖v‖² kept alongside, a projection touches no weight. */
typedef struct
{
  SpGroup group;
  SpStream transitions;
  SpStream states; /* For independent draws. */
  SpLanes gain;
  SpLanes scale;
  SpLanes norm2;
  guint32 state[SP_LANES];
  gboolean confined; /* Whether the last step had a ball, and so kept `norm2` up to date. */
  SpLanes weights[]; /* By state, and 0 for the end of an episode if the plan `is_episodic`; on the
                        visits clock, each state's visit count follows. The expected update has room
                        for its errors and noise there. */
} SpTdGroup;

static inline const SpTdPlan *
sp_td_plan_from (const SpPlan *plan)
{
  g_assert (plan->kind == &sp_mdp_kind);
  return (const SpTdPlan *) plan;
}

/* The discount that complete settings ask for, or 1. */
double sp_td_get_discount (const SpSettings *settings);

/* These are sp_mdp_kind's. */
SpPlan *sp_td_make_plan (const SpModel *model, const SpSettings *settings, GError **error);
void sp_td_prepare_plan (SpPlan *plan);
void sp_td_clear_plan (SpPlan *plan);
void sp_td_start (const SpPlan *plan, SpGroup *group);
void sp_td_advance (const SpPlan *plan, SpGroup *group, const SpSteps *steps);
void sp_td_measure (const SpPlan *plan, const SpGroup *group, guint64 step, SpLanes *channels);
void sp_td_read_iterate (const SpPlan *plan, const SpGroup *group, guint64 step, guint lane,
                         double *iterate);

SP_KERNEL_DECLARE (sp_td_advance, const SpTdPlan *plan, SpTdGroup *group, const SpSteps *steps);
SP_KERNEL_DECLARE (sp_td_advance_expected, const SpTdPlan *plan, SpTdGroup *group,
                   const SpSteps *steps);
SP_KERNEL_DECLARE (sp_td_measure, const SpTdPlan *plan, const SpTdGroup *group, SpLanes *channels);
