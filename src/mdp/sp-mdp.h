/* The `mdp` kind: a Markov decision process under a fixed policy, with its exact solution. */
#pragma once

#include <pthread.h>

#include "chain/sp-classes.h"
#include "chain/sp-km-theorem.h"
#include "chain/sp-sampler.h"
#include "core/sp-model.h"
#include "mdp/sp-fixed-points.h"
#include "mdp/sp-mdp-draft.h"
#include "mdp/sp-mdp-grid.h"

typedef enum
{
  SP_MDP_RESIDUAL = SP_KM_RESIDUAL,
  SP_MDP_DISTANCE,
  SP_MDP_OFFSET,
  SP_MDP_GAIN,
  SP_MDP_GAIN_ERROR,
  SP_MDP_PROJECTIONS,
  SP_MDP_N_METRICS,
} SpMdpMetric;

typedef struct
{
  SpModel model;
  SpMdpDraft *draft;
  SpChain *chain;
  SpClasses *classes;
  SpSampler sampler;
  SpSampler start_sampler;      /* Of one row, like the next. */
  SpSampler stationary_sampler; /* Only with a single gain. */

  /* For discounted algorithms, if episodes end; otherwise NULL and zeros. The chain has a further,
   * absorbing state that every episode's end leads to. The sampler draws the outcomes of
   * sp_mdp_draft_get_episodic_outcomes(), from the same words as `sampler`. */
  SpChain *episodic_chain;
  SpSampler episodic_sampler;

  SpMdpGrid *grid;    /* NULL unless the states form one. */
  SpPosition *layout; /* The automatic one; NULL if the model is too large to draw. */

  /* NaN, NULL or 0 if the start reaches several recurrent classes. */
  double gain;
  double *stationary;
  SpFixedPoints *line;
  guint n_recurrent;
  gboolean is_absorbed; /* Every run ends in one absorbing state, so no error has a meaning. */
  guint *recurrent;

  /* Private: the latest discounted values, so that a drag does not solve for them again. */
  pthread_mutex_t lock;
  SpFixedPoints *discounted;
  double *deviation;
} SpMdp;

extern const SpKind sp_mdp_kind;

/* Checks and solves the draft, which may take seconds, and shares it. `culprit` is as in
 * sp_mdp_faults_check(), and may be NULL. */
SpModel *sp_mdp_new (const SpMdpDraft *draft, guint *culprit, GError **error);

/* Fails, naming the recurrent classes, unless the model has a single gain and so can run. */
gboolean sp_mdp_check_gain (const SpMdp *self, GError **error);

/* For a model with a single gain: the fixed points under a discount, or the line if that is 1. A
 * new discount takes as long as solving the model did. Values that cannot be solved for are NaN. */
SpFixedPoints *sp_mdp_dup_fixed_points (const SpMdp *mdp, double discount);

/* For a model with a single gain: its chain's deviation matrix, or NULL if that cannot be found.
 * The first call takes the cube of the states. */
const double *sp_mdp_get_deviation (const SpMdp *mdp);

/* States that a run may visit and then leave for good. */
static inline guint
sp_mdp_count_transient (const SpMdp *self)
{
  return self->model.dimension - self->classes->n_unreachable - self->n_recurrent;
}

static inline const SpMdp *
sp_mdp_from_model (const SpModel *model)
{
  g_assert (model->kind == &sp_mdp_kind);
  return (const SpMdp *) model;
}
