/* The `descent` kind: the learning-augmented projected quasi-gradient method of Pérez-Lechuga,
 * Coronel García and Martínez Salazar, Mathematics 14(7), 1202 (2026).
 *
 *   x ← Π(x − α (Q + correction + noise)),   Q = ∇f(x),   e = x − x*
 *
 * A plan works in the model's coordinates, except on a large quadratic where nothing would notice a
 * rotation. There it works along the eigenvectors. */
#pragma once

#include "descent/sp-correction.h"
#include "descent/sp-minimizers.h"
#include "descent/sp-problem.h"
#include "descent/sp-quadratic.h"

typedef enum
{
  SP_DESCENT_SQ_ERROR,
  SP_DESCENT_GAP,
  SP_DESCENT_RESIDUAL,
  SP_DESCENT_ALIGNMENT,
  SP_DESCENT_PROJECTIONS,
  SP_DESCENT_N_METRICS,
} SpDescentMetric;

/* The terms of the last step's budget add up to its change in ‖e‖². */
typedef enum
{
  SP_TERM_CONTRACTION,
  SP_TERM_BIAS,
  SP_TERM_FINITE_STEP,
  SP_TERM_NOISE,
  SP_TERM_PROJECTION,
  SP_N_TERMS,

  SP_DESCENT_CHANGE = SP_N_TERMS,
  SP_DESCENT_SQ_GRADIENT, /* The mean of ‖Q‖² over all steps so far. */
  SP_DESCENT_SQ_BIAS,     /* ‖mean e‖², over the runs. */
  SP_DESCENT_VARIANCE,
  SP_DESCENT_N_SUMMARY,
} SpDescentSummary;

/* The averaged channels are the summary's first, then ‖e‖², and then the coordinates of e. */
enum
{
  SP_AVERAGED_SQ_ERROR = SP_DESCENT_SQ_GRADIENT + 1,
  SP_AVERAGED_ERROR,
};

/* The operands of one update: a pair of coordinates in the plane for each. */
typedef enum
{
  SP_MOVE_ORIGIN,
  SP_MOVE_GRADIENT,
  SP_MOVE_CORRECTION,
  SP_MOVE_NOISE,
  SP_N_MOVES,
} SpMove;

/* The paper's results that give a curve. */
typedef enum
{
  SP_RESULT_LEMMA,  /* Lemma 1, and so Theorems 1 and 2. */
  SP_RESULT_PL,     /* Theorem 3. */
  SP_RESULT_SMOOTH, /* Theorem 4. */
  SP_N_RESULTS,
} SpDescentResult;

struct SpDescentPlan
{
  SpPlan plan;
  const SpProblem *problem;
  const SpQuadratic *rotation; /* The quadratic along whose eigenvectors it works, or NULL. */
  SpGoal goal;
  const SpCorrection *correction;
  SpGuard guard;
  gboolean is_entropic;
  gboolean holds[SP_N_RESULTS];
  double beta;
  double rho;
  double learning_rate;
  double curvature;    /* L, or the problem's estimate of it. */
  double reach;        /* A length on the scale of the way to go: ‖start‖ + ‖Q(start)‖ / L. */
  double outer_radius; /* Of a ball around the set. */
  double mu_on_set;    /* See sp_goal_get_convexity(). */
  SpPlane plane;
  guint plane_numbers[2]; /* From 0. */
  double *start;          /* Projected onto the set. */

  /* Once it is prepared. */
  SpMinimizers *minimizers;
  double *best; /* The one nearest to the start. */
  double minimizer_norm;
  double *axes[2]; /* Of the plane that the iterates are drawn in; orthonormal, or zero past the
                      dimension. */

  double storage[];
};

typedef struct
{
  SpGroup group;
  SpStream batches;
  SpLanes gradient_total; /* Of ‖Q‖², over all steps. */

  /* Of the last step. */
  SpLanes terms[SP_TERM_PROJECTION];
  SpLanes alignment;
  SpLanes error_before; /* ‖e‖². */
  SpLanes error_unprojected;

  SpLanes rows[]; /* x; the logarithms of its coordinates, in entropic geometry; and the
                     correction's memory. */
} SpDescentGroup;

static inline const SpDescentPlan *
sp_descent_plan_from (const SpPlan *plan)
{
  g_assert (plan->kind == &sp_descent_kind);
  return (const SpDescentPlan *) plan;
}

/* The share of Q that the correction takes away, besides its own part. */
static inline double
sp_descent_plan_get_opposition (const SpDescentPlan *self)
{
  return self->correction->opposes ? self->plan.eta : 0;
}

/* The row at which the correction's memory starts. */
static inline gsize
sp_descent_plan_find_memory (const SpDescentPlan *self)
{
  return (gsize) self->problem->model.dimension * (self->is_entropic ? 2 : 1);
}

/* From the frame that it works in. */
void sp_descent_plan_to_model (const SpDescentPlan *self, const double *vector, double *result);

SP_KERNEL_DECLARE (sp_descent_advance, const SpDescentPlan *plan, SpDescentGroup *group,
                   const SpSteps *steps);
SP_KERNEL_DECLARE (sp_descent_measure, const SpDescentPlan *plan, const SpDescentGroup *group,
                   guint64 step, SpLanes *channels);

/* Before a step moves: fills the group's account of it. `noise` is n rows, or NULL. */
SP_KERNEL_DECLARE (sp_descent_note, const SpStep *step, const SpLaneFloats *noise, double sigma,
                   SpDescentGroup *group);

/* Limits a step's correction by η. */
SP_KERNEL_DECLARE (sp_descent_guard, const SpStep *step);
