/* The objective f(x) = ½xᵀAx − cᵀx + constant, with its eigendecomposition. Its evaluator gives no
 * value. */
#pragma once

#include "descent/sp-objective.h"

/* Above this, a full matrix runs along its eigenvectors wherever that makes no difference. */
constexpr int SP_MAX_DENSE_DIMENSION = 32;

typedef struct SpQuadratic
{
  SpObjective objective;

  /* These three are shared with the quadratics that differ only in c. Eigenvalues within rounding
   * of zero are exactly zero. */
  double *matrix;              /* NULL if A was given by its diagonal. */
  double *eigenvalues;         /* Ascending, unless they are the given diagonal. */
  double *eigenvectors;        /* One to a row; NULL for a diagonal. */
  guint n_rounded_eigenvalues; /* Those that were set to zero. */
  double tangent_mu;           /* The extreme eigenvalues of A on the hyperplane Σx = 0, */
  double tangent_lipschitz;    /* or NaN in dimension 1. */

  double *vector;
  double *eigen_vector; /* c, along the eigenvectors. */
  double constant;
  double *mask; /* For the objective's lowest directions. */
  struct SpQuadratic
      *upright; /* For a large full matrix: the same function along its eigenvectors. */
} SpQuadratic;

/* Copies A, as n rows or as its diagonal (pass NULL for the other), and c. Fails if A is not
 * symmetric. A large matrix takes seconds. */
SpObjective *sp_quadratic_new (guint n, const double *matrix, const double *diagonal,
                               const double *vector, double constant, GError **error);

/* The same A with another c, quickly. */
SpObjective *sp_quadratic_new_with_vector (const SpQuadratic *self, const double *vector);

/* NULL unless it is one. */
static inline const SpQuadratic *
sp_quadratic_from (const SpObjective *objective)
{
  return objective->type == &sp_quadratic_type ? (const SpQuadratic *) objective : NULL;
}

static inline double
sp_quadratic_get_entry (const SpQuadratic *self, gsize row, gsize column)
{
  return self->matrix != NULL ? self->matrix[row * self->objective.dimension + column]
         : row == column      ? self->eigenvalues[row]
                              : 0;
}

void sp_quadratic_multiply (const SpQuadratic *self, const double *x, double *product);
void sp_quadratic_to_eigen (const SpQuadratic *self, const double *x, double *z);
void sp_quadratic_from_eigen (const SpQuadratic *self, const double *z, double *x);

SP_KERNEL_DECLARE (sp_quadratic_evaluate_dense, const SpGoal *goal, const SpLanes *x,
                   const guint64 *words, SpLanes *gradient, double *value);
SP_KERNEL_DECLARE (sp_quadratic_evaluate_diagonal, const SpGoal *goal, const SpLanes *x,
                   const guint64 *words, SpLanes *gradient, double *value);
