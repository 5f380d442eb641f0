/* Averaged over the chain, the error e = v − v_π on the recurrent states obeys
 *
 *     de(s) = (1 − η) (γPe − e)(s) · dw(s)
 *
 * where w(s) is the sum of the step sizes that s has had. That is integrated by Euler's method. On
 * the global clock its slowest mode fades as exp(−g Σα), g being the least non-zero real part among
 * the eigenvalues of diag(d)(I − P); but this also knows how much of the first error is in that
 * mode, and it needs no eigenvalues of a large matrix. */
#include "mdp/sp-td-forecast.h"

#include <math.h>
#include <string.h>

#include "mdp/sp-td.h"

static constexpr int STAGES_A_DECADE = 8;
static constexpr double LONGEST_STRIDE = 0.2;
static constexpr int FEWEST_STRIDES = 4;

/* In transitions passed over. */
static constexpr double MOST_WORK = 4e8;

typedef struct
{
  const SpTdPlan *plan;
  double *error; /* By state, like the next. */
  double *moved;
  double *weights; /* By recurrent state. */
  double work;
} Dynamics;

/* The sum of the first `count` step sizes, as an integral. */
static double
sum_steps (const SpPowerLaw *law, double count)
{
  double origin = law->shift + 0.5;
  double span = log1p (count / origin);
  double power = 1 - law->exponent;

  return law->scale * pow (origin, power) * (power != 0 ? expm1 (power * span) / power : span);
}

static double
get_distance (const Dynamics *self)
{
  const SpMdp *mdp = self->plan->mdp;
  double least = INFINITY;
  double most = -INFINITY;

  for (guint i = 0; i < mdp->n_recurrent; i++)
    {
      least = MIN (least, self->error[mdp->recurrent[i]]);
      most = MAX (most, self->error[mdp->recurrent[i]]);
    }
  return sp_fixed_points_are_a_line (self->plan->target) ? (most - least) / 2 : MAX (most, -least);
}

static void
stride (Dynamics *self, double fraction)
{
  const SpMdp *mdp = self->plan->mdp;
  const SpChain *chain = self->plan->chain;
  double *before = self->error;

  for (guint k = 0; k < mdp->n_recurrent; k++)
    {
      guint s = mdp->recurrent[k];
      double next = 0;

      for (int i = chain->first[s]; i < chain->first[s + 1]; i++)
        next += chain->probability[i] * before[chain->next[i]];
      self->moved[s] =
          before[s] + fraction * self->weights[k] * (self->plan->discount * next - before[s]);
    }
  self->error = self->moved;
  self->moved = before;
}

/* Stops early once the distance is below `floor`. Returns FALSE if the work runs out. */
static gboolean
advance (Dynamics *self, double from, double to, double floor)
{
  const SpTdPlan *plan = self->plan;
  const SpMdp *mdp = plan->mdp;
  const SpPowerLaw *law = &plan->km.plan.step_size;
  double global = sum_steps (law, to) - sum_steps (law, from);
  double strides = FEWEST_STRIDES;

  for (guint k = 0; k < mdp->n_recurrent; k++)
    {
      double d = mdp->stationary[mdp->recurrent[k]];

      self->weights[k] =
          (1 - plan->km.plan.eta)
          * (plan->by_visits ? sum_steps (law, d * to) - sum_steps (law, d * from) : d * global);
      strides = fmax (strides, ceil (self->weights[k] / LONGEST_STRIDE));
    }

  for (guint64 i = 0; (double) i < strides && (i % 64 != 63 || get_distance (self) > floor); i++)
    {
      self->work += mdp->chain->first[mdp->model.dimension] + mdp->n_recurrent;
      if (self->work > MOST_WORK)
        return FALSE;
      stride (self, 1 / strides);
    }
  return TRUE;
}

static SpTdForecast
follow (Dynamics *self, double steps, double horizon, GCancellable *cancellable)
{
  double first = get_distance (self);
  SpTdForecast result = { 0, first > 1e-13 * self->plan->mdp->model.radius_scale ? 1 : NAN,
                          INFINITY, 0 };

  while (result.share > SP_FORECAST_FLOOR && result.last_step < horizon
         && (result.step < steps || isinf (result.steps_to_tenth))
         && !g_cancellable_is_cancelled (cancellable))
    {
      double from = result.last_step;
      double to = fmin (ceil (fmax (1, from * pow (10, 1.0 / STAGES_A_DECADE))),
                        from < steps ? steps : horizon);

      if (!advance (self, from, to, SP_FORECAST_FLOOR * first))
        break;
      result.last_step = to;
      if (to <= steps)
        {
          result.step = to;
          result.share = get_distance (self) / first;
        }
      if (get_distance (self) <= 0.1 * first)
        result.steps_to_tenth = fmin (result.steps_to_tenth, to);
    }
  return result;
}

SpTdForecast
sp_td_forecast (const SpExperiment *experiment, GCancellable *cancellable)
{
  const SpTdPlan *plan = sp_td_plan_from (experiment->plan);
  guint n = experiment->model->dimension;
  gsize length = plan->chain->n_states; /* The error stays 0 at the end of an episode. */
  g_autofree double *storage = g_new0 (double, 3 * length);
  Dynamics self = { plan, storage, storage + length, storage + 2 * length };
  double steps = (double) experiment->steps;

  sp_experiment_prepare (experiment);
  for (guint s = 0; s < n; s++)
    self.error[s] = sp_mdp_draft_get_initial (plan->mdp->draft, s) - plan->target->values[s];

  /* A longer run would change the horizon schedule's steps. */
  return follow (&self, steps,
                 experiment->settings.value[SP_SETTING_SCHEDULE] == SP_SCHEDULE_POWER
                     ? sp_setting_info (SP_SETTING_STEPS)->maximum
                     : steps,
                 cancellable);
}
