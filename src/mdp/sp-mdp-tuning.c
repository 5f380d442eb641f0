#include "mdp/sp-mdp-tuning.h"

#include <math.h>
#include <stdlib.h>

#include "core/sp-experiment.h"
#include "core/sp-number.h"

/* A trial is one group of runs, on a seed of its own. Its target is well under the quarter that
 * users are promised, so that chance in eight runs does not break the promise. */
static constexpr double TARGET = 0.12;
static constexpr double PROMISE = 0.2;
static constexpr guint64 TRIAL_SEED = 0x5717;
static constexpr int N_TRIALS = 5;

typedef struct
{
  SpSettings settings;
  SpExperiment *experiment;
  SpGroup *group;
  guint64 step;
  double first_distance;
  double share_left;
  double pace; /* The power of the steps that −log (share) last grew as. */
} Trial;

static double
mean_distance (const Trial *self, double step)
{
  SpLanes channels[SP_N_CHANNELS];
  double total = 0;

  sp_plan_measure (self->experiment->plan, self->group, (guint64) step, channels);
  SP_FOR_EACH_LANE (lane)
    total += channels[SP_MDP_DISTANCE][lane];
  return total / SP_LANES;
}

/* By visits, with a first step just under 1 that starts to shrink after about `delay` visits. The
 * slower the chain mixes, the longer it must stay large. */
static void
trial_init (Trial *self, const SpModel *model, const SpSettings *given, double delay)
{
  SpSettings trial;

  *self = (Trial){ .settings = *given };
  self->settings.value[SP_SETTING_SCHEDULE] = self->settings.value[SP_SETTING_B] = NAN;
  self->settings.value[SP_SETTING_CLOCK] = SP_CLOCK_VISITS;
  if (given->value[SP_SETTING_SAMPLING] == SP_SAMPLING_EXPECTED)
    self->settings.value[SP_SETTING_SAMPLING] = NAN;
  self->settings.value[SP_SETTING_K0] = delay;
  self->settings.value[SP_SETTING_ALPHA] =
      sp_number_round (delay > 1 ? 0.9 * pow (delay, 0.9) : 1, 2);

  trial = self->settings;
  trial.extras = 0;
  trial.value[SP_SETTING_SEED] = TRIAL_SEED;
  trial.value[SP_SETTING_RUNS] = SP_LANES;
  trial.value[SP_SETTING_RADIUS] = NAN;
  self->experiment = sp_experiment_new (model, &trial, NULL);
  g_assert (self->experiment != NULL);
  sp_experiment_prepare (self->experiment);

  self->group = g_aligned_alloc (1, self->experiment->plan->group_size, SP_ALIGNMENT);
  sp_plan_start (self->experiment->plan, self->group, 0);
  self->first_distance = mean_distance (self, 0);
}

static void
trial_advance (Trial *self, double to)
{
  double before = self->share_left;

  sp_plan_advance (self->experiment->plan, self->group, 1, NULL, self->step, (guint64) to);
  self->share_left = self->first_distance > 0 ? mean_distance (self, to) / self->first_distance : 0;
  self->pace = log (log (self->share_left) / log (before)) / log (to / (double) self->step);
  self->step = (guint64) to;
}

static int
compare_trials (const void *a, const void *b)
{
  double first = ((const Trial *) a)->share_left;
  double second = ((const Trial *) b)->share_left;

  return (first > second) - (first < second);
}

/* While the steps stay large, the distance falls exponentially: the pace is 1. It slows as they
 * shrink. */
static double
extrapolate (const Trial *self)
{
  if (self->share_left < PROMISE)
    return (double) self->step;
  if (!(self->share_left < 1))
    return INFINITY;
  return sp_number_round_up (
      (double) self->step
      * pow (log (PROMISE) / log (self->share_left), 1
                                                         / (self->pace > 0.1 ? fmin (self->pace, 1)
                                                            : isnan (self->pace) ? 1
                                                                                 : 0.1)));
}

double
sp_mdp_tune (const SpModel *model, SpSettings *settings, double *needed)
{
  /* Successive halving: the longer the trials get, the fewer go on. */
  static const struct
  {
    double steps;
    guint n_trials;
  } rounds[] = {
    { 1e5, N_TRIALS }, { 3e5, N_TRIALS }, { 1e6, N_TRIALS }, { 3e6, 2 }, { 1e7, 1 },
  };

  Trial trials[N_TRIALS] = {};

  for (guint i = 0; i < N_TRIALS; i++)
    trial_init (&trials[i], model, settings, pow (10, i));

  for (gsize round = 0; round < G_N_ELEMENTS (rounds); round++)
    {
      for (guint i = 0; i < rounds[round].n_trials; i++)
        trial_advance (&trials[i], rounds[round].steps);
      qsort (trials, rounds[round].n_trials, sizeof (Trial), compare_trials);
      if (trials[0].share_left < TARGET)
        break;
    }

  if (needed != NULL)
    *needed = extrapolate (&trials[0]);
  *settings = trials[0].settings;
  settings->value[SP_SETTING_STEPS] = (double) trials[0].step;
  for (guint i = 0; i < N_TRIALS; i++)
    {
      g_aligned_free (trials[i].group);
      sp_experiment_unref (trials[i].experiment);
    }
  return trials[0].first_distance > 0 ? trials[0].share_left : NAN;
}
