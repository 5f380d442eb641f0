#include "core/sp-plan.h"

#include <math.h>
#include <string.h>

#include "core/sp-kind.h"

typedef SpLanes Table[SP_BLOCK_STEPS / SP_LANES];

void
sp_plan_start (const SpPlan *self, SpGroup *group, guint first_run)
{
  memset (group, 0, self->group_size);
  group->noise = sp_stream_make (self->seed, first_run, SP_PURPOSE_NOISE);
  SP_FOR_EACH_LANE (lane)
    group->diverged_at[lane] = INFINITY;
  self->kind->start (self, group);
}

static const double *
tabulate (const SpPowerLaw *law, guint64 from, guint count, Table table)
{
  int rows = (int) (count + SP_LANES - 1) / SP_LANES;
  double first = (double) from + 1;
  double *flat = (double *) table;

  for (int i = 0; i < rows * SP_LANES; i++)
    flat[i] = first + i;
  SP_KERNEL_PICK (sp_power_law_apply) (law, rows, table);
  return flat;
}

void
sp_plan_advance (const SpPlan *self, SpGroup *groups, guint n_groups, double *theory, guint64 from,
                 guint64 to)
{
  static const SpPowerLaw harmonic = { 1, 0, 1 };
  Table alpha;
  Table sigma;
  Table reciprocal;

  while (from < to)
    {
      guint count = MIN (to - from, SP_BLOCK_STEPS - from % SP_BLOCK_STEPS);
      SpSteps steps = {
        .from = from,
        .count = count,
        .alpha = tabulate (&self->step_size, from, count, alpha),
        .sigma = tabulate (&self->deviation, from, count, sigma),
        .reciprocal = tabulate (&harmonic, from, count, reciprocal),
      };

      for (guint i = 0; i < n_groups; i++)
        self->kind->advance (self, sp_plan_group_at (self, groups, i), &steps);
      if (theory != NULL)
        self->kind->advance_theory (self, theory, &steps);
      from += count;
    }
}

/* A metric can overflow while the iterate is still finite. */
static SpFailure
get_failure (const SpPlan *self, const SpGroup *group, const SpLanes *channels, guint lane)
{
  SpFailure measured = (SpFailure) channels[SP_CHANNEL_FAILURE][lane];

  if (isfinite (group->diverged_at[lane]))
    return group->left_domain[lane] ? SP_FAILURE_DOMAIN : SP_FAILURE_OVERFLOW;
  for (guint metric = 0; measured == SP_FAILURE_NONE && metric < self->kind->n_metrics; metric++)
    if (isinf (channels[metric][lane]))
      return SP_FAILURE_OVERFLOW;
  return measured;
}

void
sp_plan_measure (const SpPlan *self, const SpGroup *group, guint64 step, SpLanes *channels)
{
  memset (channels[SP_CHANNEL_FAILURE], 0, sizeof (SpLanes));
  self->kind->measure (self, group, step, channels);
  memcpy (channels[self->kind->projections_metric], group->projections, sizeof (SpLanes));
  SP_FOR_EACH_LANE (lane)
    channels[SP_CHANNEL_PROJECTED][lane] = step > 0 && group->projected_at[lane] == (double) step;

  for (guint lane = 0; lane < SP_LANES; lane++)
    {
      SpFailure failure = get_failure (self, group, channels, lane);

      if (failure == SP_FAILURE_NONE)
        continue;
      for (guint channel = 0; channel < SP_N_CHANNELS + self->n_averaged; channel++)
        channels[channel][lane] = channel < SP_MAX_METRICS ? INFINITY : NAN;
      channels[SP_CHANNEL_FAILURE][lane] = failure;
    }
}
