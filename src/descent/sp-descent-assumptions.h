/* The assumptions of the quasi-gradient paper, one function each. Private to sp-descent-theorem.c.
 *
 * An assumption holds only by a proof and fails only by a proof or a witness. Otherwise it is
 * unchecked. */
#pragma once

#include "descent/sp-descent-theorem.h"

typedef struct
{
  const SpProblem *problem;
  const SpSettings *settings;
  SpGoal goal;
  double mu_on_set;
  double eta;
  SpCorrectionKind correction; /* Opposing for one that equals it; with η = 0, for none. */
  SpGuard guard;
  gboolean has_momentum;
  SpPowerLaw step; /* Its scale is NaN if the schedule has no meaning here. */
} SpDescentFacts;

SpDescentFacts sp_descent_collect_facts (const SpProblem *problem, const SpSettings *settings);

/* Each adds one assumption to the theorem. */
void sp_descent_check_convexity (SpTheorem *self, const SpDescentFacts *facts);
void sp_descent_check_pl (SpTheorem *self, const SpDescentFacts *facts);
void sp_descent_check_minimum (SpTheorem *self, const SpDescentFacts *facts);
void sp_descent_check_smoothness (SpTheorem *self, const SpDescentFacts *facts);
void sp_descent_check_linear_growth (SpTheorem *self, const SpDescentFacts *facts);
void sp_descent_check_variance (SpTheorem *self, const SpDescentFacts *facts);

/* Lemma 1 needs ⟨b, e⟩ ≥ −η⟨Q, e⟩. Theorems 3 and 4 need ‖b‖ ≤ |η| ‖Q‖, which is @by_norm. */
void sp_descent_check_correction (SpTheorem *self, const SpDescentFacts *facts, gboolean by_norm);
