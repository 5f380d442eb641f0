/* The model of the `descent` kind: an objective, with a start. */
#pragma once

#include "core/sp-model.h"
#include "descent/sp-objective.h"

typedef struct
{
  SpModel model;
  SpObjective *objective;
  double *start;
  double *bias; /* The matrix of the `linear` correction, or NULL. */

  /* The objective's L; or where that is not known, the most curvature on the way from the start to
   * the landmark. */
  double curvature;

  double origin_gradient_norm; /* ‖Q(0)‖, which does not depend on the ridge. */
  double bias_norm;            /* Frobenius. */
  double landmark_bias_norm;   /* ‖Bx‖ at the objective's landmark. */
} SpProblem;

extern const SpKind sp_descent_kind;

/* Shares the objective, and copies the start (NULL: zeros) and the bias (which may be NULL). */
SpModel *sp_problem_new (const SpObjective *objective, const double *start, const double *bias);

/* With another objective, or another start, unless that is NULL. The start and the bias stay if
 * they still fit. */
SpModel *sp_problem_vary (const SpProblem *self, const SpObjective *objective, const double *start);

void sp_problem_clear (SpModel *model);

static inline const SpProblem *
sp_problem_from_model (const SpModel *model)
{
  g_assert (model->kind == &sp_descent_kind);
  return (const SpProblem *) model;
}
