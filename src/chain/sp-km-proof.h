/* The theory curves of operators and TD: τ, and on request the proof's noise terms along the first
 * run. Equations are those of Blaser and Zhang, arXiv 2409.19546.
 *
 *   H(xₙ, Yₙ₊₁) − h(xₙ) = M + ε² + ε³          (13)
 *   U ← (1 − α) U + α (M + ε¹ + ε² + ε³)       (19), and the same filter on each term */
#pragma once

#include "chain/sp-km-theorem.h"

/* The norms of the filtered terms and of their sum, and the pathwise bound (41). */
typedef enum
{
  SP_PROOF_MARTINGALE = SP_KM_TAU + 1,
  SP_PROOF_ADDED,
  SP_PROOF_TELESCOPING,
  SP_PROOF_DRIFT,
  SP_PROOF_TOTAL,
  SP_PROOF_BOUND,
  SP_KM_N_THEORY,
} SpProofCurve;

/* An update's Y is given by its operands. */
typedef struct
{
  /* ν(x, Y) and (Pν)(x, Y), which solve H − h = ν − Pν (12). */
  void (*solve_poisson) (const SpPlan *plan, const double *x, const double *operands, double *nu,
                         double *p_nu);

  /* ε¹, for the step of size α that took x to `next`. */
  void (*get_added_noise) (const SpPlan *plan, const double *x, const double *next,
                           const double *operands, double alpha, double *noise);
} SpProofRules;

/* Each of the two kinds' plans starts with this. */
typedef struct
{
  SpPlan plan;
  SpSampling sampling;
  gboolean in_theorem;

  /* For the proof. */
  const char
      *why_no_proof; /* A sentence, or NULL if there is one, whether or not it was asked for. */
  const SpProofRules *rules; /* NULL unless it is worked out. */
  guint dimension;
  double order;          /* Of the norm. */
  double first_distance; /* At least that from the start to the fixed points; NaN unless h is
                            nonexpansive and has one. */
} SpKmPlan;

/* Once the group's size and the dimension are known. `obstacle` is the kind's own reason for having
 * no proof, or NULL, and `cost` that of solve_poisson(), in nanoseconds. */
void sp_km_plan_prepare_theory (SpKmPlan *self, const SpSettings *settings,
                                const SpProofRules *rules, const char *obstacle, double cost);

/* SpKind's start_theory() and advance_theory(). */
void sp_km_theory_start (const SpPlan *base, double *state);
void sp_km_theory_advance (const SpPlan *base, double *state, const SpSteps *steps);

/* One of the filtered terms, from SP_PROOF_MARTINGALE to SP_PROOF_TOTAL. */
const double *sp_km_theory_get_term (const SpPlan *plan, const double *state, SpProofCurve term);
