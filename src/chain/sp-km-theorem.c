#include "chain/sp-km-theorem.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-number.h"
#include "core/sp-step-size.h"

static void
judge_ergodicity (SpTheorem *self, const SpKmFacts *facts, SpSampling sampling)
{
  const SpClasses *classes = facts->classes;

  sp_theorem_assume (self, facts->ergodicity_number, _ ("Ergodic chain"), 0);
  if (classes->reached->len > 1)
    sp_theorem_judge (self, SP_FAILS, _ ("the start leads to %u recurrent classes"),
                      classes->reached->len);
  else if (sampling != SP_SAMPLING_MARKOV)
    sp_theorem_judge (self, SP_HOLDS, "%s",
                      sampling == SP_SAMPLING_IID ? _ ("the draws are independent")
                                                  : _ ("nothing is drawn"));
  else if (facts->n_transient > 0)
    sp_theorem_judge (
        self, SP_FAILS,
        ngettext ("%u state is transient", "%u states are transient", facts->n_transient),
        facts->n_transient);
  else if (classes->period > 1)
    sp_theorem_judge (self, SP_FAILS, _ ("the chain has period %u"), classes->period);
  else if (classes->n_unreachable > 0)
    sp_theorem_judge (
        self, SP_HOLDS,
        ngettext ("irreducible and aperiodic, but for %u state that is never reached",
                  "irreducible and aperiodic, but for %u states that are never reached",
                  classes->n_unreachable),
        classes->n_unreachable);
  else
    sp_theorem_judge (self, SP_HOLDS, "%s", _ ("irreducible and aperiodic"));
}

static void
judge_lipschitz (SpTheorem *self, const SpKmFacts *facts, double eta)
{
  sp_theorem_assume (self, "2.2", _ ("Nonexpansive map"), SP_DEPENDS_ON (ETA));
  if (eta >= 1)
    sp_theorem_judge (self, SP_FAILS,
                      eta == 1 ? _ ("η = %g cancels the map") : _ ("η = %g reverses the map"), eta);
  else if (isnan (facts->lipschitz))
    sp_theorem_judge (self, SP_UNCHECKED, "%s",
                      facts->departure != NULL
                          ? _ ("this is not the map that the theorem is about")
                          : _ ("the model is too large to measure with this η"));
  else if (facts->lipschitz > 1 + SP_LIPSCHITZ_SLACK)
    sp_theorem_judge (self, SP_FAILS,
                      eta != 0 ? _ ("with η, the Lipschitz constant is 1 + %.3g")
                               : _ ("the Lipschitz constant is 1 + %.3g"),
                      facts->lipschitz - 1);
  else
    sp_theorem_judge (self, SP_HOLDS, _ ("the Lipschitz constant is at most %.4g"),
                      sp_number_round_above (CLAMP (facts->lipschitz, 1e-4, 1), 4));
}

static void
judge_fixed_points (SpTheorem *self, const SpKmFacts *facts, double radius)
{
  sp_theorem_assume (self, "2.3", _ ("A fixed point"), SP_DEPENDS_ON (RADIUS));
  if (isnan (facts->least_radius))
    sp_theorem_judge (self, SP_UNCHECKED, "%s",
                      _ ("this is not the map that the theorem is about"));
  else if (isinf (facts->least_radius))
    sp_theorem_judge (self, SP_FAILS, "%s", _ ("the expected map has no fixed point"));
  else if (radius < facts->least_radius)
    sp_theorem_judge (self, SP_FAILS, _ ("the ball misses the fixed points: R ≥ %g is needed"),
                      sp_number_round_above (facts->least_radius, 3));
  else
    sp_theorem_judge (self, SP_HOLDS, "%s",
                      isinf (radius) ? _ ("the expected map has at least one")
                                     : _ ("the ball holds one"));
}

static void
judge_steps (SpTheorem *self, const double *value)
{
  double b = value[SP_SETTING_B];

  sp_theorem_assume (self, "2.4", _ ("Steps of 1/(k + 1)ᵇ"), SP_DEPENDS_ON (B));
  if (value[SP_SETTING_SCHEDULE] != SP_SCHEDULE_POWER)
    sp_theorem_judge (self, SP_FAILS, "%s", _ ("the schedule is not a power"));
  else if (value[SP_SETTING_CLOCK] != SP_CLOCK_GLOBAL)
    sp_theorem_judge (self, SP_FAILS, "%s", _ ("k counts visits, not all steps"));
  else if (value[SP_SETTING_ALPHA] != 1)
    sp_theorem_judge (self, SP_FAILS, _ ("α = %.12g is not 1"), value[SP_SETTING_ALPHA]);
  else if (value[SP_SETTING_K0] != 1)
    sp_theorem_judge (self, SP_FAILS, _ ("k₀ = %.12g is not 1"), value[SP_SETTING_K0]);
  else if (b <= 0.8 || b > 1)
    sp_theorem_judge (self, SP_FAILS,
                      b > 1     ? _ ("b = %.12g is above 1")
                      : b < 0.8 ? _ ("b = %.12g is below 4/5")
                                : _ ("b = %.12g is not above 4/5"),
                      b);
  else
    sp_theorem_judge (self, SP_HOLDS, _ ("b = %g is above 4/5, and at most 1"), b);
}

/* A variance of O(1/k) is (8). With such steps as 2.4 asks for, it gives (7) too. */
static void
judge_noise (SpTheorem *self, const SpSettings *settings)
{
  double decay = settings->value[SP_SETTING_NOISE_DECAY];

  sp_theorem_assume (self, "2.5", _ ("Fading added noise"), SP_DEPENDS_ON (SIGMA2));
  if (settings->value[SP_SETTING_SIGMA2] == 0)
    sp_theorem_judge (self, SP_HOLDS, "%s", _ ("none is added"));
  else if (decay < 1)
    sp_theorem_judge (self, SP_FAILS, _ ("the noise decay is %.12g, but must be at least 1"),
                      decay);
  else if (sp_settings_in_effect (settings, SP_SETTING_B) + decay / 2 <= 1)
    sp_theorem_judge (self, SP_FAILS, "%s", _ ("with these steps its total is infinite"));
  else
    sp_theorem_judge (self, SP_HOLDS, "%s", _ ("its variance falls at least like 1/k"));
}

SpTheorem *
sp_km_state_theorem (const SpKmFacts *facts, const SpSettings *settings)
{
  SpTheorem *self = sp_theorem_new (
      facts->name,
      _ ("Every run converges to a fixed point, which may be its own. The mean residual is at most "
         "C/√τ for some C, where τ\u00a0=\u00a0Σ\u00a0α(1\u00a0−\u00a0α)."));
  double radius = settings->value[SP_SETTING_RADIUS];

  self->measured = _ ("mean residual");
  self->metric = SP_KM_RESIDUAL;
  self->tau = SP_KM_TAU;
  judge_ergodicity (self, facts, (SpSampling) settings->value[SP_SETTING_SAMPLING]);
  judge_lipschitz (self, facts, settings->value[SP_SETTING_ETA]);
  judge_fixed_points (self, facts, radius);
  judge_steps (self, settings->value);
  judge_noise (self, settings);

  sp_theorem_assume (self, "iteration", _ ("The paper’s iteration"), 0);
  if (facts->departure != NULL || isfinite (radius))
    sp_theorem_judge (self, SP_FAILS, "%s",
                      facts->departure != NULL ? facts->departure : _ ("the paper has no ball"));
  else
    sp_theorem_judge (self, SP_HOLDS, "%s", _ ("nothing is projected"));
  sp_theorem_judge_steering (self, settings);
  return self;
}

gboolean
sp_km_check_settings (const SpSettings *settings, SpPowerLaw *step_size, GError **error)
{
  return (settings->value[SP_SETTING_CONSTRAINT] == SP_CONSTRAINT_BALL
          || sp_fail (error, _ ("constraint must be “ball” here; the other sets are for descents")))
         && sp_step_size_from_settings (settings, 0, 0, step_size, error);
}
