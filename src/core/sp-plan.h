/* A plan is an experiment made ready for its kind's kernel, and a group is the state of SP_LANES
 * of its runs. Each kind extends both, as the first member of its own.
 *
 * Once prepared, a plan is immutable. A group is `group_size` plain bytes with no pointers, so
 * memcpy() saves it, and it can go on under another plan that differs in α, b, η, σ² or R.
 */
#pragma once

#include "core/sp-power-law.h"
#include "core/sp-random.h"

typedef struct SpKind SpKind;

/* What a kind measures of each run: its metrics first, then these. */
enum
{
  SP_MAX_METRICS = 6,
  SP_CHANNEL_X = SP_MAX_METRICS, /* The iterate, in the plane that it is drawn in. */
  SP_CHANNEL_Y,
  SP_CHANNEL_PROJECTED, /* 1 if the last step was active. */
  SP_CHANNEL_FAILURE,   /* An SpFailure. It is SP_FAILURE_NONE unless the kind sets it. */
  SP_N_CHANNELS,
};

/* Why a run counts as diverged. */
typedef enum
{
  SP_FAILURE_NONE,
  SP_FAILURE_OVERFLOW,
  SP_FAILURE_DOMAIN,   /* The objective or its gradient is undefined at the iterate. */
  SP_FAILURE_ROUNDING, /* See sp_detect_rounding(). Unlike the others, a run can recover from it. */
  SP_N_FAILURES,
} SpFailure;

constexpr int SP_MAX_THEORY = 14;
constexpr int SP_MAX_SUMMARY = 9;
constexpr int SP_MAX_OPERANDS = 12;

typedef struct
{
  /* Set by the kind. */
  gsize group_size;    /* In bytes; a multiple of SP_ALIGNMENT. */
  gsize theory_length; /* In doubles. */
  guint n_averaged;    /* Further channels, of which only the mean over the runs is wanted. */
  SpPowerLaw step_size;
  double step_cost;    /* Rough nanoseconds for one run's step, from the model's size. */
  double measure_cost; /* The same for measuring one run. */

  double extra_cost;   /* Of one step's extras, for all runs together. */
  double radius_scale; /* If it differs from the model's. */

  /* Set by the experiment. */
  const SpKind *kind;
  guint64 seed;
  SpPowerLaw deviation; /* Of the noise. */
  double eta;
  double radius;
  gboolean is_steered; /* Other plans may take other steps of the same runs. */
} SpPlan;

typedef struct
{
  SpLanes projections;
  SpLanes projected_at; /* The last active step, or 0. */
  SpLanes diverged_at;  /* Infinite until the run overflows or leaves the domain. */
  guint8 left_domain[SP_LANES];
  SpStream noise;
  double operands[SP_MAX_OPERANDS]; /* Of run 0's last update, in the kind's own order. */
} SpGroup;

/* The `count` steps after step `from`, all in one block, tabulated once for many groups. */
typedef struct
{
  guint64 from;
  guint count;
  const double *alpha;
  const double *sigma;
  const double *reciprocal; /* 1/k. */
} SpSteps;

/* At most `count` of the steps, after the first `skipped`. */
static inline SpSteps
sp_steps_part (const SpSteps *self, guint skipped, guint count)
{
  return (SpSteps) { self->from + skipped, MIN (count, self->count - skipped),
                     self->alpha + skipped, self->sigma + skipped, self->reciprocal + skipped };
}

/* Step 0 of the runs from `first_run` on. */
void sp_plan_start (const SpPlan *self, SpGroup *group, guint first_run);

/* Takes adjacent groups, and the theory's state unless it is NULL, from step `from` to step `to`.
 * Any split of a range gives the same bits. */
void sp_plan_advance (const SpPlan *self, SpGroup *groups, guint n_groups, double *theory,
                      guint64 from, guint64 to);

/* Fills SP_N_CHANNELS rows, and the averaged ones after them. A diverged run's metrics are
 * infinite, and it has no place. */
void sp_plan_measure (const SpPlan *self, const SpGroup *group, guint64 step, SpLanes *channels);

static inline SpGroup *
sp_plan_group_at (const SpPlan *self, SpGroup *groups, gsize index)
{
  return (SpGroup *) ((char *) groups + index * self->group_size);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpGroup, g_aligned_free)
