#include "descent/sp-descent-theorem.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-linear-algebra.h"
#include "descent/sp-descent-assumptions.h"
#include "descent/sp-descent-theory.h"

static constexpr double EIGENVALUE_ROUNDING = 1e-12;

/* Up to this dimension, the stability of `rotating` is decided by an eigendecomposition. */
static constexpr guint MAX_ROTATION_DIMENSION = 12;

static gboolean
is_entropic (const SpDescentFacts *facts)
{
  return facts->settings->value[SP_SETTING_GEOMETRY] == SP_GEOMETRY_ENTROPIC;
}

static double
get_last_step_size (const SpDescentFacts *facts)
{
  return sp_power_law_at (&facts->step, facts->settings->value[SP_SETTING_STEPS]);
}

/* With Assumption 6, this gives the bound G on the gradients. */
static void
check_bounded_iterates (SpTheorem *self, const SpDescentFacts *facts)
{
  sp_theorem_assume (self, "bounded", _ ("Bounded iterates"), SP_DEPENDS_ON (RADIUS));
  if (isfinite (facts->goal.radius))
    sp_theorem_judge (self, SP_HOLDS, "%s", _ ("the set is bounded"));
  else if (sp_settings_in_effect (facts->settings, SP_SETTING_SIGMA2) > 0)
    sp_theorem_judge (self, SP_FAILS, "%s", _ ("without a set, noise can take the runs anywhere"));
  else
    sp_theorem_judge (self, SP_UNCHECKED, "%s", _ ("no bound is known without a set"));
}

static void
check_contraction (SpTheorem *self, const SpDescentFacts *facts)
{
  double first = sp_power_law_at (&facts->step, 1);
  double most = 1 / (2 * facts->mu_on_set * (1 - facts->eta));

  sp_theorem_assume (self, "step", _ ("Step α < 1/(2μ(1 − η))"),
                     SP_DEPENDS_ON (B) | SP_DEPENDS_ON (ETA));
  if (!(facts->mu_on_set > 0 && facts->eta < 1 && first > 0))
    sp_theorem_judge (self, SP_UNCHECKED, "%s", _ ("that needs μ > 0 and η < 1"));
  else
    sp_theorem_judge (self, first < most ? SP_HOLDS : SP_FAILS,
                      first < most ? _ ("α₁ = %.4g is below %.4g")
                                   : _ ("α₁ = %.4g is not below %.4g"),
                      first, most);
}

static void
check_short_step (SpTheorem *self, const SpDescentFacts *facts)
{
  double most = 1 / facts->goal.lipschitz;
  gboolean is_short = facts->step.scale <= most * (1 + EIGENVALUE_ROUNDING);

  sp_theorem_assume (self, "step", _ ("Constant step α ≤ 1/L"), SP_DEPENDS_ON (B));
  if (isfinite (facts->goal.radius) || is_entropic (facts))
    sp_theorem_judge (self, SP_FAILS, "%s", _ ("the theorem is for steps that are not projected"));
  else if (facts->step.exponent != 0)
    sp_theorem_judge (self, SP_FAILS, "%s", _ ("the steps shrink"));
  else if (isnan (most))
    sp_theorem_judge (self, SP_UNCHECKED, "%s", _ ("L is not known"));
  else
    sp_theorem_judge (self, is_short ? SP_HOLDS : SP_FAILS,
                      is_short ? _ ("α = %.4g is at most %.4g") : _ ("α = %.8g is above %.8g"),
                      facts->step.scale, most);
}

static SpTheorem *
check_lemma (const SpDescentFacts *facts)
{
  gboolean is_constant = facts->step.exponent == 0;
  gboolean is_curvature = facts->settings->value[SP_SETTING_SCHEDULE] >= SP_SCHEDULE_CURVATURE;
  SpTheorem *self = sp_theorem_new (
      is_constant    ? _ ("Theorem 2 of Pérez-Lechuga et al.")
      : is_curvature ? _ ("Theorem 1 of Pérez-Lechuga et al.")
                     : _ ("Lemma 1 of Pérez-Lechuga et al."),
      is_constant ? _ ("The mean squared error stays below a bound that converges geometrically to "
                       "a floor in proportion to α.")
      : is_curvature ? _ ("The mean squared error is at most C/k for some C.")
                     : _ ("The mean squared error stays below the lemma’s recursion."));

  self->measured = _ ("mean squared error");
  self->metric = SP_DESCENT_SQ_ERROR;
  self->bound = SP_DESCENT_LOOSE_BOUND;
  sp_descent_check_convexity (self, facts);
  sp_descent_check_correction (self, facts, FALSE);
  sp_descent_check_variance (self, facts);
  sp_descent_check_linear_growth (self, facts);
  check_bounded_iterates (self, facts);
  check_contraction (self, facts);
  if (is_entropic (facts))
    {
      sp_theorem_assume (self, "iteration", _ ("The paper’s iteration"), 0);
      sp_theorem_judge (self, SP_FAILS, "%s", _ ("the lemma is for steps that are projected"));
    }
  return self;
}

static SpTheorem *
check_smooth (const SpDescentFacts *facts, gboolean has_pl)
{
  SpTheorem *self = sp_theorem_new (
      has_pl ? _ ("Theorem 3 of Pérez-Lechuga et al., corrected")
             : _ ("Theorem 4 of Pérez-Lechuga et al., corrected"),
      has_pl ? _ ("The mean gap stays below a bound that converges geometrically to a floor in "
                  "proportion to α.")
             : _ ("The squared gradient, averaged over the steps, is at most C/k plus a floor in "
                  "proportion to α."));

  self->measured = has_pl ? _ ("mean gap") : _ ("averaged squared gradient");
  self->metric = has_pl ? SP_DESCENT_GAP : (guint) SP_DESCENT_SQ_GRADIENT;
  self->is_summary = !has_pl;
  self->bound = has_pl ? SP_DESCENT_GAP_BOUND : SP_DESCENT_SQ_GRADIENT_BOUND;
  if (has_pl)
    sp_descent_check_pl (self, facts);
  else
    sp_descent_check_minimum (self, facts);
  sp_descent_check_smoothness (self, facts);
  sp_descent_check_correction (self, facts, TRUE);
  sp_descent_check_variance (self, facts);
  check_short_step (self, facts);
  return self;
}

gboolean
sp_descent_result_holds (const SpProblem *problem, const SpSettings *settings,
                         SpDescentResult result)
{
  SpDescentFacts facts = sp_descent_collect_facts (problem, settings);

  /* Every result needs L, so a formula is spared the search for witnesses. */
  return !isnan (facts.goal.lipschitz)
         && sp_theorem_take_verdict (result == SP_RESULT_LEMMA
                                         ? check_lemma (&facts)
                                         : check_smooth (&facts, result == SP_RESULT_PL));
}

/* Of I − α((1 − η)A + βLS). */
static double
compute_rotation_radius (const SpDescentFacts *facts, const SpQuadratic *quadratic, double alpha)
{
  gsize n = quadratic->objective.dimension;
  double rotation = facts->settings->value[SP_SETTING_BETA] * facts->goal.lipschitz;
  double matrix[MAX_ROTATION_DIMENSION * MAX_ROTATION_DIMENSION];

  for (gsize i = 0; i < n; i++)
    for (gsize j = 0; j < n; j++)
      matrix[i * n + j] = (i == j)
                          - alpha * (1 - facts->eta) * sp_quadratic_get_entry (quadratic, i, j)
                          - (j == (i ^ 1) ? alpha * (i > j ? rotation : -rotation) : 0);
  return sp_get_spectral_radius (n, matrix);
}

/* The paper's range of step sizes does not ensure stability: on a set, an unstable step ends in a
 * cycle below the lemma's bound. The row is added only where it can be decided.
 * Returns whether it was. */
static gboolean
check_stability (SpTheorem *self, const SpDescentFacts *facts)
{
  const SpQuadratic *quadratic = sp_quadratic_from (facts->goal.objective);
  double alpha = get_last_step_size (facts);
  gboolean is_flat = isfinite (facts->goal.radius) && facts->goal.set->is_flat;
  double lipschitz =
      is_flat && quadratic != NULL ? quadratic->tangent_lipschitz : facts->goal.lipschitz;
  double product = alpha * (1 - facts->eta) * lipschitz;
  guint64 sliders = SP_DEPENDS_ON (B) | SP_DEPENDS_ON (ETA);

  if (is_entropic (facts) || facts->has_momentum || !(product > 0 && facts->mu_on_set > 0))
    return FALSE;
  if (facts->correction == SP_CORRECTION_OPPOSING && (quadratic != NULL || product < 2))
    {
      sp_theorem_assume (self, "stability", _ ("Stable step α(1 − η)L < 2"), sliders);
      sp_theorem_judge (
          self, product < 2 ? SP_HOLDS : SP_FAILS,
          product < 2
              ? _ ("α(1 − η)L = %.4g at the last step")
              : _ ("α(1 − η)L = %.4g at the last step, which is unstable inside the feasible set"),
          product);
      return TRUE;
    }
  if (facts->correction == SP_CORRECTION_ROTATING && quadratic != NULL && !is_flat
      && quadratic->objective.dimension <= MAX_ROTATION_DIMENSION)
    {
      double radius = compute_rotation_radius (facts, quadratic, alpha);

      /* A very short step rounds the radius to 1. */
      gboolean is_stable = radius < 1 + EIGENVALUE_ROUNDING;

      sp_theorem_assume (self, "stability", _ ("Stable step"), sliders);
      sp_theorem_judge (self, is_stable ? SP_HOLDS : SP_FAILS,
                        is_stable
                            ? _ ("the last update has spectral radius %.4g")
                            : _ ("the last update has spectral radius %.4g, which is unstable"),
                        radius);
      return TRUE;
    }
  return FALSE;
}

/* The lemma's recursion tends to αB / (2μ(1 − η)). B omits the correction's own part here, so this
 * floor is a lower bound. */
static char *
describe_vacuous_bound (const SpDescentFacts *facts)
{
  double g = sp_goal_get_gradient_bound (&facts->goal, facts->problem->origin_gradient_norm);
  double variance = facts->goal.objective->dimension
                    * sp_settings_in_effect (facts->settings, SP_SETTING_SIGMA2)
                    / pow (facts->settings->value[SP_SETTING_STEPS],
                           facts->settings->value[SP_SETTING_NOISE_DECAY]);
  double bound_floor = get_last_step_size (facts)
                       * (2 * g * g * (1 + facts->eta * facts->eta) + variance)
                       / (2 * facts->mu_on_set * (1 - facts->eta));
  double diameter2 = pow (2 * sp_goal_get_outer_radius (&facts->goal), 2);

  return isfinite (diameter2) && bound_floor >= diameter2
             ? g_strdup_printf (
                   _ ("The bound is vacuous: its floor is at least %.3g, and no squared "
                      "error on the feasible set exceeds %.3g."),
                   bound_floor, diameter2)
             : NULL;
}

SpTheorem *
sp_descent_state_theorem (const SpModel *model, const SpSettings *settings)
{
  SpDescentFacts facts = sp_descent_collect_facts (sp_problem_from_model (model), settings);
  gboolean is_lemma = isfinite (facts.goal.radius) || facts.step.exponent != 0;
  SpTheorem *self =
      is_lemma ? check_lemma (&facts)
               : check_smooth (&facts, settings->value[SP_SETTING_SCHEDULE] != SP_SCHEDULE_HORIZON);

  if (is_lemma && sp_theorem_find_obstacle (self) == NULL)
    self->warning = describe_vacuous_bound (&facts);
  if (is_lemma && !check_stability (self, &facts) && self->warning == NULL
      && sp_theorem_find_obstacle (self) == NULL)
    self->warning = g_strdup (_ ("The step may be unstable: these assumptions do not rule that "
                                 "out, and it cannot be checked for these settings."));
  sp_theorem_judge_steering (self, settings);
  return self;
}
