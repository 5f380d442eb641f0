/* What a method adds to the gradient Q: the paper's b. Each is one kernel file, listed in
 * sp-units.c.
 *
 * A correction is −ηQ if it `opposes`, plus a part of its own if it has correct(). */
#pragma once

#include "core/sp-kernel.h"
#include "core/sp-settings.h"

typedef struct SpDescentPlan SpDescentPlan;

/* The upper limit of the preconditioner's entries. */
constexpr double SP_MAX_PRECONDITIONER = 10;

/* Two more than the setting offers. */
enum
{
  SP_CORRECTION_BIAS_MATRIX = SP_N_CORRECTIONS, /* `linear`, for a model that has one. */
  SP_CORRECTION_MOMENTUM,                       /* Heavy ball. */
};

/* One step of a group, before it moves. */
typedef struct
{
  const SpDescentPlan *plan;
  gsize n;
  double alpha;
  SpLanes *x;
  SpLanes *gradient;
  SpLanes *error;  /* x − x*, if it `needs_error`. */
  SpLanes *sample; /* Q + noise, if it `learns`; only to be used after the correction is made. */
  SpLanes *memory;
  SpLanes *correction; /* The result. */
  SpLanes
      *noise_gain; /* If it `scales_noise`, a second result: the noise is multiplied by 1 + this. */
} SpStep;

/* How the method acts along an eigenvector of a quadratic, with one number m of memory:
 *
 *   e ← e − α (pull·λe + lure·λx* + recall·m) + momentum·(e − m),   m ← keep·m + (copy + feed·λ) e
 *
 * At first m = copy·e. */
typedef struct
{
  double pull;
  double lure;
  double recall;
  double momentum;
  double keep;
  double copy;
  double feed;
} SpMode;

/* Any function may be NULL. */
typedef struct
{
  gboolean opposes;
  gboolean is_weighted; /* Its own part has the factor β. */
  const char *spelling; /* Markup for what follows the last of those two factors. */
  gboolean needs_error;
  gboolean learns;
  gboolean scales_noise;

  gsize (*count_rows) (gsize n); /* Of memory, which starts as zeros. */
  void (*start) (const SpDescentPlan *plan, const SpLanes *x, SpLanes *memory);
  void (*correct) (const SpStep *step);

  /* A bound on the size of its own part, given one on ‖Q‖ and the radius on ‖x‖. */
  double (*get_bound) (const SpDescentPlan *plan, double gradient_bound);

  /* A linear correction has one of these. With a mode it does not notice a rotation. The matrix
   * starts as zeros, and its product with e (if it `needs_error`) or x is the own part. */
  SpMode (*get_mode) (const SpDescentPlan *plan);
  void (*fill_matrix) (const SpDescentPlan *plan, double *matrix);
} SpCorrection;

SP_KERNEL_DECLARE_TABLE (const SpCorrection *const, sp_corrections);

static inline gsize
sp_correction_count_one_vector (gsize n)
{
  return n;
}
