/* A function to minimize. It is immutable and shared. Each type extends this, as the first member
 * of its own struct. */
#pragma once

#include <pthread.h>

#include "descent/sp-set.h"

constexpr int SP_MAX_DIMENSION = 4096;

typedef struct SpObjective SpObjective;
typedef struct SpMinimizers SpMinimizers;
typedef struct SpGoal SpGoal;

/* The gradient in each lane, and the value unless that is NULL. With `words`, which has a random
 * one for each lane, it is estimated from a batch. */
typedef void (*SpEvaluator) (const SpGoal *goal, const SpLanes *x, const guint64 *words,
                             SpLanes *gradient, double *value);

/* An objective with its settings, to be minimized over a set. A plain value that borrows both. */
struct SpGoal
{
  const SpObjective *objective;
  SpEvaluator evaluate;
  double ridge;
  guint batch;
  double mu; /* The objective's, with the ridge. */
  double lipschitz;
  const SpSet *set;
  double radius;
};

/* A subspace, by orthonormal rows, or else by a 1 for each coordinate axis in it. */
typedef struct
{
  guint count;
  const double *rows;
  const double *mask;
} SpSpan;

/* What an objective is made from, and saved as. */
constexpr int SP_MAX_FIELDS = 4;

typedef enum
{
  SP_FIELD_TEXT,
  SP_FIELD_VECTOR, /* A number for each coordinate. */
  SP_FIELD_SQUARE, /* A vector for each coordinate. */
  SP_FIELD_COLUMN, /* A number for each row of data. */
  SP_FIELD_DATA,   /* A vector for each row of data. */
} SpFieldShape;

typedef struct
{
  const char *key;
  SpFieldShape shape;
  gboolean is_optional;
} SpObjectiveField;

typedef struct
{
  guint dimension;
  guint n_rows;
  gpointer fields[SP_MAX_FIELDS]; /* Text, or doubles by rows. NULL where one is absent. */
} SpObjectiveParts;

typedef struct
{
  const char *name;
  SpObjectiveField fields[SP_MAX_FIELDS];
  gboolean (*check_size) (double n_rows, double n, GError **error); /* Optional. */
  SpObjective *(*make) (const SpObjectiveParts *parts, GError **error);
  void (*get_fields) (const SpObjective *self, gconstpointer *fields);

  /* A sentence. `curvature` is L, or the estimate of it that the steps are scaled to. */
  char *(*describe) (const SpGoal *goal, double curvature);

  void (*clear) (SpObjective *self);
  SpEvaluator (*get_evaluator) (const SpObjective *self);

  /* Optional. One point, more exactly than the evaluator does. */
  double (*evaluate) (const SpGoal *goal, const double *x, double *gradient);

  /* Optional. For a lane of @x with a non-finite value or gradient: whether the cause is a domain
   * error, and not an overflow. */
  gboolean (*is_undefined_at) (const SpObjective *self, const SpLanes *x, guint lane);

  /* Optional. See sp_goal_get_convexity(); called only with a set, and if μ ≤ 0. */
  double (*get_convexity_on_set) (const SpGoal *goal);

  /* By rows, or only the diagonal if that is all there is. */
  void (*fill_hessian) (const SpGoal *goal, const double *x, double *hessian);

  /* Fails with SP_ERROR_UNBOUNDED if there is no minimizer without a set. */
  gboolean (*check_bounded) (const SpGoal *goal, GError **error);

  /* Optional. Solves on a ball directly: it writes the first point, and the lengths of its loose
   * part. */
  void (*minimize_on_ball) (const SpGoal *goal, SpMinimizers *minimizers);
} SpObjectiveType;

/* Every type. A line X (NAME) stands for sp_NAME_type, and the first is the default in files. */
#define SP_OBJECTIVES(X)                                                                           \
  X (quadratic)                                                                                    \
  X (formula)                                                                                      \
  X (logistic)

#define SP_DECLARE_OBJECTIVE(name) extern const SpObjectiveType sp_##name##_type;

SP_OBJECTIVES (SP_DECLARE_OBJECTIVE)

struct SpObjective
{
  const SpObjectiveType *type;
  guint dimension;
  double
      mu; /* The least curvature anywhere, and the greatest in size. NaN if they are not known. */
  double lipschitz;
  SpSpan lowest; /* If μ ≤ 0: the directions whose curvature is μ everywhere. */
  gboolean is_diagonal;
  double *landmark;         /* A point that shows the scale: a free minimizer, if there is one. */
  double *second_minimizer; /* (nullable) Of a formula: another one found without a set. */
  double cost;              /* Rough nanoseconds for one run's gradient. */
  guint n_rows;             /* Of data. */
  char *formula;            /* As it was typed, or NULL. */

  /* Private: the latest minimizers, so that a drag of another setting does not solve again. */
  pthread_mutex_t lock;
  SpMinimizers *latest;
};

/* For the types: zeroed, with a landmark at the origin. */
gpointer sp_objective_new (const SpObjectiveType *type, gsize size, guint dimension);
SpObjective *sp_objective_ref (const SpObjective *self);
void sp_objective_unref (SpObjective *self);

gboolean sp_objective_check_dimension (double n, GError **error);

/* Also checks the memory for a dense Hessian with its eigendecomposition, and for @n_rows samples.
 */
gboolean sp_objective_check_dense_size (double n_rows, double n, GError **error);

/* With complete settings; or with NULL, for no set and that ridge. */
SpGoal sp_goal_make (const SpObjective *objective, const SpSettings *settings, double ridge);

/* Fails unless there is a minimizer. */
gboolean sp_goal_check (const SpGoal *self, GError **error);

/**
 * sp_goal_get_convexity:
 *
 * Returns: a strong convexity constant on the feasible set if one is proven; a value ≤ 0 if it is
 *   proven that none exists; and otherwise NaN
 */
double sp_goal_get_convexity (const SpGoal *self);

/* The radius of a ball around the feasible set. */
double sp_goal_get_outer_radius (const SpGoal *self);

/* G = ‖Q(0)‖ + L · max ‖x‖, which bounds ‖Q‖ on the feasible set. */
double sp_goal_get_gradient_bound (const SpGoal *self, double origin_gradient_norm);

/* Whether the value and the gradient are finite there. */
gboolean sp_goal_is_defined_at (const SpGoal *self, const double *x);

/* The value and the gradient at one point. */
double sp_goal_evaluate (const SpGoal *self, const double *x, double *gradient);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpObjective, sp_objective_unref)
