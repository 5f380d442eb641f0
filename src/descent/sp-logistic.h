/* The objective of logistic regression, with no intercept:
 *
 *   f(x) = mean log (1 + exp (−y aᵀx)) + (ridge / 2) ‖x‖² */
#pragma once

#include <stdatomic.h>

#include "descent/sp-objective.h"

constexpr int SP_MAX_DATA = 20000000;

typedef struct
{
  SpObjective objective;
  double *features; /* As given, like the labels. */
  double *labels;
  double *signs;     /* y: −1 for the smaller label, and otherwise 1. */
  double *null_rows; /* For the objective's lowest directions. */
  double origin_mu;  /* The smallest eigenvalue of the Hessian at 0, without the ridge. */
  double max_row_norm;
  atomic_int separability; /* Private: 0 until it is known. */
} SpLogistic;

gboolean sp_logistic_check_size (double n_rows, double n, GError **error);

/* Copies the data. Fails unless the labels take two values. Large data take seconds. */
SpObjective *sp_logistic_new (guint n_rows, guint n, const double *features, const double *labels,
                              GError **error);

SP_KERNEL_DECLARE (sp_logistic_evaluate, const SpGoal *goal, const SpLanes *x, const guint64 *words,
                   SpLanes *gradient, double *value);
