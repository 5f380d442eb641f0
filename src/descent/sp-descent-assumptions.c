#include "descent/sp-descent-assumptions.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-linear-algebra.h"
#include "core/sp-step-size.h"
#include "descent/sp-witness.h"

static constexpr double ROUNDING = 1e-9;

/* Whether the correction is −ηQ at every point, although it has another name. */
static gboolean
equals_opposing (const SpDescentFacts *facts)
{
  const SpProblem *problem = facts->problem;

  if (facts->correction == SP_CORRECTION_ROTATING)
    return facts->settings->value[SP_SETTING_BETA] == 0 || problem->model.dimension == 1;
  if (facts->correction == SP_CORRECTION_LINEAR && problem->bias != NULL)
    return problem->bias_norm == 0 && facts->eta == 0;
  if (facts->correction == SP_CORRECTION_LINEAR)
    return facts->eta == 0 || problem->origin_gradient_norm == 0;
  return facts->guard == SP_GUARD_NORM && facts->eta == 0;
}

SpDescentFacts
sp_descent_collect_facts (const SpProblem *problem, const SpSettings *settings)
{
  SpDescentFacts facts = {
    problem,
    settings,
    sp_goal_make (problem->objective, settings, 0),
    .eta = sp_settings_in_effect (settings, SP_SETTING_ETA),
    .correction = (SpCorrectionKind) sp_settings_in_effect (settings, SP_SETTING_CORRECTION),
    .guard = (SpGuard) sp_settings_in_effect (settings, SP_SETTING_GUARD),
    .has_momentum = settings->value[SP_SETTING_METHOD] == SP_METHOD_HEAVY_BALL
                    && settings->value[SP_SETTING_BETA] != 0,
    .step = { NAN, 0, 1 },
  };

  facts.mu_on_set = sp_goal_get_convexity (&facts.goal);
  if (equals_opposing (&facts))
    facts.correction = SP_CORRECTION_OPPOSING;
  sp_step_size_from_settings (settings, isnan (facts.goal.mu) ? 0 : facts.goal.mu,
                              facts.goal.lipschitz, &facts.step, NULL);
  return facts;
}

/* A formula that is not a quadratic. */
static gboolean
has_unknown_constants (const SpDescentFacts *facts)
{
  return isnan (facts->goal.lipschitz);
}

void
sp_descent_check_convexity (SpTheorem *self, const SpDescentFacts *facts)
{
  g_autofree char *witness =
      has_unknown_constants (facts)
          ? sp_witness_find_nonconvexity (&facts->goal, facts->problem->model.radius_scale)
          : NULL;

  sp_theorem_assume (self, "3", _ ("Strong convexity"), 0);
  if (witness != NULL)
    sp_theorem_judge (self, SP_FAILS, _ ("⟨Q(x) − Q(y), x − y⟩ < 0 at %s"), witness);
  else if (isnan (facts->mu_on_set))
    sp_theorem_judge (self, SP_UNCHECKED, "%s", _ ("no constant is known for this objective"));
  else
    sp_theorem_judge (self, facts->mu_on_set > 0 ? SP_HOLDS : SP_FAILS,
                      facts->mu_on_set == facts->goal.mu ? _ ("the least curvature is μ = %.4g")
                                                         : _ ("μ = %.4g on the feasible set"),
                      facts->mu_on_set);
}

double
sp_descent_get_pl_constant (const SpGoal *goal)
{
  const SpQuadratic *quadratic = sp_quadratic_from (goal->objective);
  double least = goal->mu > 0 ? goal->mu : NAN;

  for (guint i = 0; quadratic != NULL && goal->mu == 0 && i < goal->objective->dimension; i++)
    least = quadratic->eigenvalues[i] > 0 ? fmin (least, quadratic->eigenvalues[i]) : least;
  return least;
}

void
sp_descent_check_pl (SpTheorem *self, const SpDescentFacts *facts)
{
  double constant = sp_descent_get_pl_constant (&facts->goal);

  sp_theorem_assume (self, "7", _ ("The PL inequality"), 0);
  if (facts->goal.mu < 0)
    sp_theorem_judge (self, SP_FAILS, "%s", _ ("the matrix is indefinite"));
  else if (!has_unknown_constants (facts) && !sp_goal_check (&facts->goal, NULL))
    sp_theorem_judge (self, SP_FAILS, "%s", _ ("the objective has no minimum"));
  else if (isnan (constant))
    sp_theorem_judge (self, SP_UNCHECKED, "%s", _ ("no constant is known for this objective"));
  else
    sp_theorem_judge (self, SP_HOLDS, _ ("with μ = %.4g"), constant);
}

void
sp_descent_check_minimum (SpTheorem *self, const SpDescentFacts *facts)
{
  sp_theorem_assume (self, "minimum", _ ("A minimum"), 0);
  if (has_unknown_constants (facts))
    sp_theorem_judge (self, SP_UNCHECKED, "%s", _ ("a search cannot prove that a formula has one"));
  else if (sp_goal_check (&facts->goal, NULL))
    sp_theorem_judge (self, SP_HOLDS, "%s", _ ("there is a minimizer"));
  else
    sp_theorem_judge (self, SP_FAILS, "%s", _ ("the objective has no minimum"));
}

/* Sets the status of an assumption that a known L implies, and that needs a gradient everywhere. */
static void
check_lipschitz_gradient (SpTheorem *self, const SpDescentFacts *facts)
{
  g_autofree char *witness =
      has_unknown_constants (facts)
          ? sp_witness_find_domain_error (&facts->goal, facts->problem->model.radius_scale)
          : NULL;

  if (witness != NULL)
    sp_theorem_judge (self, SP_FAILS, _ ("the formula or its gradient is undefined at %s"),
                      witness);
  else if (has_unknown_constants (facts))
    sp_theorem_judge (self, SP_UNCHECKED, "%s", _ ("a formula’s greatest curvature is not known"));
  else
    sp_theorem_judge (self, SP_HOLDS, _ ("with L = %.4g"), facts->goal.lipschitz);
}

void
sp_descent_check_smoothness (SpTheorem *self, const SpDescentFacts *facts)
{
  sp_theorem_assume (self, "8", _ ("Smoothness"), 0);
  check_lipschitz_gradient (self, facts);
}

void
sp_descent_check_linear_growth (SpTheorem *self, const SpDescentFacts *facts)
{
  sp_theorem_assume (self, "6", _ ("Linear growth of the gradient"), 0);
  check_lipschitz_gradient (self, facts);
}

void
sp_descent_check_variance (SpTheorem *self, const SpDescentFacts *facts)
{
  double total =
      facts->goal.objective->dimension * sp_settings_in_effect (facts->settings, SP_SETTING_SIGMA2);

  sp_theorem_assume (self, "5", _ ("Bounded variance"), SP_DEPENDS_ON (SIGMA2));
  if (facts->goal.batch > 0)
    sp_theorem_judge (self, SP_UNCHECKED, "%s", _ ("the variance of a batch is not worked out"));
  else if (facts->correction == SP_CORRECTION_PRECONDITIONER)
    sp_theorem_judge (self, SP_HOLDS, _ ("at most ‖D‖² nσ² = %.4g"),
                      pow (SP_MAX_PRECONDITIONER, 2) * total);
  else
    sp_theorem_judge (self, SP_HOLDS, _ ("at most nσ² = %.4g"), total);
}

/* Whether x* is known to be the only minimizer near it, and interior. Then Q(x*) = 0, and both
 * conditions on the correction imply b(x*) = 0. */
static gboolean
has_interior_minimizer (const SpDescentFacts *facts)
{
  const SpGoal *goal = &facts->goal;
  guint n = goal->objective->dimension;
  g_autofree double *points = NULL;
  double margin = ROUNDING * goal->radius;

  if (isinf (goal->radius))
    return goal->mu > 0;
  if (sp_quadratic_from (goal->objective) == NULL || goal->mu <= 0 || goal->set->is_flat)
    return FALSE;

  /* It is interior if it stays in the set when every coordinate shrinks, or grows, by `margin`. */
  points = g_new (double, 2 * (gsize) n);
  for (int sign = -1; sign <= 1; sign += 2)
    {
      for (guint i = 0; i < n; i++)
        points[i] = points[n + i] =
            goal->objective->landmark[i] + copysign (margin, goal->objective->landmark[i]) * sign;
      sp_set_project (goal->set, goal->radius, n, points);
      if (memcmp (points, points + n, n * sizeof (double)) != 0)
        return FALSE;
    }
  return TRUE;
}

static void
check_linear_correction (SpTheorem *self, const SpDescentFacts *facts, gboolean by_norm)
{
  const SpProblem *problem = facts->problem;
  const SpObjective *objective = problem->objective;
  gboolean is_stationary = has_interior_minimizer (facts) || (by_norm && facts->goal.mu == 0);

  /* Without a bias matrix, Bx* = −ηc, which is not 0 here. */
  gboolean is_nonzero =
      problem->bias == NULL
      || problem->landmark_bias_norm
             > ROUNDING * problem->bias_norm * sp_norm (objective->dimension, objective->landmark);

  if (sp_quadratic_from (objective) != NULL && is_stationary && is_nonzero)
    sp_theorem_judge (self, SP_FAILS, "%s", _ ("Bx* is not 0, although the gradient at x* is"));
  else
    sp_theorem_judge (self, SP_UNCHECKED, "%s", _ ("it depends on Bx near the minimizer"));
}

void
sp_descent_check_correction (SpTheorem *self, const SpDescentFacts *facts, gboolean by_norm)
{
  gboolean is_equality = facts->correction == SP_CORRECTION_OPPOSING
                         || (!by_norm && facts->correction == SP_CORRECTION_ROTATING);
  gboolean is_guarded = facts->guard == (by_norm ? SP_GUARD_NORM : SP_GUARD_ALIGNED);

  sp_theorem_assume (self, "4",
                     by_norm ? _ ("Correction ‖b‖ ≤ |η| ‖Q‖") : _ ("Alignment ⟨b, e⟩ ≥ −η⟨Q, e⟩"),
                     SP_DEPENDS_ON (ETA));
  if (facts->has_momentum && (by_norm || has_interior_minimizer (facts)))
    sp_theorem_judge (self, SP_FAILS, "%s", _ ("momentum goes on where the gradient vanishes"));
  else if (facts->has_momentum)
    sp_theorem_judge (self, SP_UNCHECKED, "%s", _ ("the momentum term depends on the trajectory"));
  else if (facts->correction == SP_CORRECTION_LINEAR)
    check_linear_correction (self, facts, by_norm);
  /* A gradient has no circulation around x*, so ⟨Q, Se⟩ = 0 at some point with Se ≠ 0. */
  else if (!is_equality && facts->correction == SP_CORRECTION_ROTATING)
    sp_theorem_judge (self, SP_FAILS, "%s", _ ("the rotation adds to its size"));
  else if (!is_equality && !is_guarded)
    sp_theorem_judge (self, SP_UNCHECKED, "%s",
                      by_norm ? _ ("only the norm guard ensures it")
                              : _ ("only the aligned guard ensures it"));
  /* Behind a guard, the correction might meet the condition with a smaller η. */
  else if (facts->eta >= 1 || (by_norm && facts->eta <= -1))
    sp_theorem_judge (self, is_equality ? SP_FAILS : SP_UNCHECKED,
                      by_norm ? _ ("η = %g is not between −1 and 1") : _ ("η = %g is not below 1"),
                      facts->eta);
  else
    sp_theorem_judge (self, SP_HOLDS, _ ("with η = %g"), facts->eta);
}
