/* The floor and the bounds, as docs/descent.md states them. The exact curves are in
 * sp-descent-moments.c. The state is the curves, three constants, two flags, and then the moments.
 */
#include "descent/sp-descent-theory.h"

#include <math.h>

#include "descent/sp-descent-moments.h"
#include "descent/sp-descent-theorem.h"

enum
{
  FIRST_GAP = SP_DESCENT_N_THEORY,
  LEMMA_CONSTANT,
  LIMIT_CONSTANT,
  HAS_MOMENTS,
  WAS_STEERED,
  MOMENTS,
};

static gboolean
is_opposing (const SpDescentPlan *self)
{
  return self->correction->opposes && self->correction->correct == NULL;
}

static gboolean
has_constant_step (const SpDescentPlan *self)
{
  return self->plan.step_size.exponent == 0;
}

static double
get_variance (const SpDescentPlan *self)
{
  return self->plan.deviation.scale * self->plan.deviation.scale;
}

/* A bound on the factor by which the correction multiplies the noise's variance. */
static double
get_variance_gain (const SpDescentPlan *self)
{
  return self->correction->scales_noise ? pow (SP_MAX_PRECONDITIONER, 2) : 1;
}

/* σ² tr(A⁻²) (Polyak and Juditsky, 1992). */
static double
get_limit_constant (const SpDescentPlan *self)
{
  const SpQuadratic *quadratic = sp_quadratic_from (self->goal.objective);
  double total = 0;

  if (quadratic == NULL || !(self->goal.mu > 0) || isfinite (self->goal.radius)
      || get_variance (self) == 0 || self->plan.deviation.exponent != 0)
    return NAN;
  for (guint i = 0; i < quadratic->objective.dimension; i++)
    total += 1 / (quadratic->eigenvalues[i] * quadratic->eigenvalues[i]);
  return get_variance (self) * total;
}

/* Without a set, flat directions hold no error. With one they must count, since a projection
 * carries their noise into the others. */
static guint
find_spectrum (const SpDescentPlan *self, double *least, double *most)
{
  const SpQuadratic *quadratic = sp_quadratic_from (self->goal.objective);
  guint count = 0;

  g_assert (quadratic != NULL);
  *least = INFINITY;
  *most = -INFINITY;
  for (guint i = 0; i < quadratic->objective.dimension; i++)
    if (isfinite (self->goal.radius) || quadratic->eigenvalues[i] != 0)
      {
        *least = MIN (*least, quadratic->eigenvalues[i]);
        *most = MAX (*most, quadratic->eigenvalues[i]);
        count++;
      }
  return count;
}

/* Heavy ball's formula is the other's at β = 0. */
static double
get_floor (const SpDescentPlan *self)
{
  const SpQuadratic *quadratic = sp_quadratic_from (self->goal.objective);
  double alpha = self->plan.step_size.scale;
  double total = 0;
  SpMode mode;

  if (quadratic == NULL || isfinite (self->goal.radius) || self->correction->get_mode == NULL
      || !has_constant_step (self) || self->plan.deviation.exponent != 0)
    return NAN;
  mode = self->correction->get_mode (self);
  if (!(is_opposing (self) || mode.copy == 1) || fabs (mode.momentum) >= 1)
    return NAN;

  for (guint i = 0; i < quadratic->objective.dimension; i++)
    {
      double m = mode.pull * quadratic->eigenvalues[i];
      double room = 2 * (1 + mode.momentum) - alpha * m;

      if (quadratic->eigenvalues[i] != 0)
        total += m > 0 && room > 0 ? alpha * get_variance (self) * (1 + mode.momentum)
                                         / ((1 - mode.momentum) * m * room)
                                   : NAN;
    }
  return total;
}

/* 2G² + 2 sup‖b‖² of Lemma 1. */
static double
get_lemma_constant (const SpDescentPlan *self)
{
  double g = sp_goal_get_gradient_bound (&self->goal, self->problem->origin_gradient_norm);
  double b;

  if (!self->holds[SP_RESULT_LEMMA])
    return NAN;

  /* The linear corrections have no get_bound(), and satisfy the lemma only if their own part is 0.
   */
  b = fabs (self->plan.eta) * g
      + (self->correction->get_bound != NULL ? self->correction->get_bound (self, g) : 0);
  return 2 * g * g + 2 * b * b;
}

/* Theorems 3 and 4. */
static void
evaluate_closed_forms (const SpDescentPlan *self, double *state, double k)
{
  double alpha = self->plan.step_size.scale;
  double noise = self->goal.lipschitz * alpha * self->goal.objective->dimension
                 * get_variance (self) * get_variance_gain (self);
  double progress = 1 - self->plan.eta * self->plan.eta;
  double m = self->holds[SP_RESULT_PL] ? progress * sp_descent_get_pl_constant (&self->goal) : NAN;

  state[SP_DESCENT_GAP_BOUND] = pow (1 - alpha * m, k) * state[FIRST_GAP] + noise / (2 * m);
  state[SP_DESCENT_SQ_GRADIENT_BOUND] =
      k > 0 && self->holds[SP_RESULT_SMOOTH]
          ? (2 * state[FIRST_GAP] / (alpha * k) + noise) / progress
          : NAN;
}

static void
advance_bound (const SpDescentPlan *self, double *bound, const SpSteps *steps)
{
  double least;
  double most;
  guint n = find_spectrum (self, &least, &most);
  double u = *bound;

  for (guint k = 0; n > 0 && k < steps->count; k++)
    {
      double pull = steps->alpha[k] * (1 - self->plan.eta);
      double shake = steps->alpha[k] * steps->sigma[k];
      double q = MAX (fabs (1 - pull * least), fabs (1 - pull * most));

      u = q * q * u + n * shake * shake;
    }
  *bound = u;
}

static void
advance_loose_bound (const SpDescentPlan *self, double *state, const SpSteps *steps)
{
  double rate = 2 * self->mu_on_set * (1 - self->plan.eta);
  double n = self->goal.objective->dimension * get_variance_gain (self);
  double u = state[SP_DESCENT_LOOSE_BOUND];

  for (guint k = 0; k < steps->count; k++)
    u = (1 - rate * steps->alpha[k]) * u
        + steps->alpha[k] * steps->alpha[k]
              * (state[LEMMA_CONSTANT] + n * steps->sigma[k] * steps->sigma[k]);
  state[SP_DESCENT_LOOSE_BOUND] = u;
}

gsize
sp_descent_theory_get_length (const SpDescentPlan *plan)
{
  return MOMENTS + sp_moments_get_length (plan);
}

void
sp_descent_theory_start (const SpPlan *plan, double *state)
{
  const SpDescentPlan *self = sp_descent_plan_from (plan);
  guint n = self->goal.objective->dimension;
  g_autofree double *gradient = g_new0 (double, n);
  double error2 = 0;

  for (guint i = 0; i < n; i++)
    error2 += pow (self->start[i] - self->best[i], 2);
  for (guint i = 0; i < SP_DESCENT_N_THEORY; i++)
    state[i] = NAN;

  state[FIRST_GAP] =
      fmax (0, sp_goal_evaluate (&self->goal, self->start, gradient) - self->minimizers->minimum);
  state[LEMMA_CONSTANT] = get_lemma_constant (self);
  state[LIMIT_CONSTANT] = get_limit_constant (self);
  state[SP_DESCENT_FLOOR] = get_floor (self);
  if (!isnan (state[LEMMA_CONSTANT]))
    state[SP_DESCENT_LOOSE_BOUND] = error2;
  if (sp_quadratic_from (self->goal.objective) != NULL && is_opposing (self) && plan->eta < 1
      && !self->is_entropic && !self->minimizers->is_scattered)
    state[SP_DESCENT_BOUND] = error2;
  evaluate_closed_forms (self, state, 0);
  state[HAS_MOMENTS] = sp_moments_get_length (self) > 0;
  if (state[HAS_MOMENTS] > 0)
    sp_moments_start (self, state + MOMENTS, state);
}

/* A recursion goes on while its conditions hold, and never comes back. The bounds are on the
 * distance to x*, which another radius may move. */
void
sp_descent_theory_steer (const SpPlan *plan, const SpPlan *before, double *state)
{
  const SpDescentPlan *self = sp_descent_plan_from (plan);
  gboolean keeps_set = plan->radius == before->radius;
  double bound = state[SP_DESCENT_BOUND];
  double loose_bound = state[SP_DESCENT_LOOSE_BOUND];

  for (guint i = 0; i < SP_DESCENT_N_THEORY; i++)
    state[i] = NAN;
  state[WAS_STEERED] = TRUE;
  if (state[LIMIT_CONSTANT] != get_limit_constant (self))
    state[LIMIT_CONSTANT] = NAN;
  state[LEMMA_CONSTANT] = get_lemma_constant (self);
  state[SP_DESCENT_FLOOR] = get_floor (self);
  if (keeps_set && plan->eta < 1)
    state[SP_DESCENT_BOUND] = bound;
  if (keeps_set && !isnan (state[LEMMA_CONSTANT]))
    state[SP_DESCENT_LOOSE_BOUND] = loose_bound;

  state[HAS_MOMENTS] *= keeps_set;
  if (state[HAS_MOMENTS] > 0)
    sp_moments_steer (self, state + MOMENTS);
}

void
sp_descent_theory_advance (const SpPlan *plan, double *state, const SpSteps *steps)
{
  const SpDescentPlan *self = sp_descent_plan_from (plan);

  if (!isnan (state[SP_DESCENT_BOUND]))
    advance_bound (self, &state[SP_DESCENT_BOUND], steps);
  if (!isnan (state[SP_DESCENT_LOOSE_BOUND]))
    advance_loose_bound (self, state, steps);
  state[SP_DESCENT_LIMIT] = state[LIMIT_CONSTANT] / (double) (steps->from + steps->count);
  if (state[WAS_STEERED] == 0)
    evaluate_closed_forms (self, state, (double) (steps->from + steps->count));
  if (state[HAS_MOMENTS] > 0)
    sp_moments_advance (self, state + MOMENTS, steps, state);
}

double
sp_descent_get_scaling_law (const SpDescentPlan *plan)
{
  if (plan->plan.is_steered || !is_opposing (plan) || !has_constant_step (plan)
      || plan->plan.deviation.exponent != 0 || !(plan->goal.mu > 0) || plan->plan.eta >= 1
      || plan->is_entropic || plan->goal.batch > 0)
    return NAN;
  return get_variance (plan) / (plan->goal.mu * (1 - plan->plan.eta));
}
