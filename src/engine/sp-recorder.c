#include "engine/sp-recorder.h"

#include <math.h>
#include <string.h>

#include "core/sp-linear-algebra.h"

/* The room for measurements, in doubles. */
static constexpr int SAMPLE_BUDGET = 262144;

/* The samples of a record are rows over all runs: the channels, and then this one. */
enum
{
  ROW_DIVERGED_AT = SP_N_CHANNELS,
  N_ROWS
};

struct SpRecorder
{
  SpTrace *trace;
  const SpExperiment *experiment;
  const SpCompanions *companions;
  guint room;
  gsize n_sums;
  double *samples;
  double *sums; /* By record and group: of the companions, and then of the averaged channels. */
};

SpRecorder *
sp_recorder_new (SpTrace *trace, const SpCompanions *companions)
{
  const SpExperiment *experiment = trace->experiment;
  gsize n_samples = (gsize) N_ROWS * experiment->n_groups * SP_LANES;
  gsize n_sums = (gsize) SP_N_SAMPLINGS + experiment->plan->n_averaged;
  gsize room =
      CLAMP (SAMPLE_BUDGET / (n_samples + n_sums * experiment->n_groups), 2, trace->capacity);
  SpRecorder *self = g_new0 (SpRecorder, 1);

  *self = (SpRecorder){ trace, experiment, companions, room, n_sums };
  self->samples = g_malloc_n (room * n_samples, sizeof (double));
  self->sums = g_malloc_n (room * n_sums * experiment->n_groups, sizeof (double));
  return self;
}

void
sp_recorder_free (SpRecorder *self)
{
  g_free (self->samples);
  g_free (self->sums);
  g_free (self);
}

guint
sp_recorder_get_room (const SpRecorder *self)
{
  return self->room;
}

SpLanes *
sp_recorder_make_rows (const SpRecorder *self)
{
  return g_aligned_alloc0 (N_ROWS + self->experiment->plan->n_averaged, sizeof (SpLanes),
                           SP_ALIGNMENT);
}

static double *
get_samples (const SpRecorder *self, guint record, guint row)
{
  return self->samples
         + ((gsize) (record % self->room) * N_ROWS + row) * self->experiment->n_groups * SP_LANES;
}

static double *
get_sums (const SpRecorder *self, guint record, guint group)
{
  return self->sums
         + ((gsize) (record % self->room) * self->experiment->n_groups + group) * self->n_sums;
}

void
sp_recorder_measure (const SpRecorder *self, guint record, guint index, const SpGroup *group,
                     SpLanes *rows)
{
  guint64 step = self->trace->records[record].step;
  const SpPlan *plan = sp_experiment_get_phase (self->experiment, step)->plan;
  guint lanes = MIN (SP_LANES, self->experiment->runs - index * SP_LANES);
  double *followed = sp_trace_get_followed (self->trace, record);
  double *sums = get_sums (self, record, index);

  sp_plan_measure (plan, group, step, rows);
  sp_companions_measure (self->companions, index, step, sums);
  for (guint j = 0; j < plan->n_averaged; j++)
    sums[SP_N_SAMPLINGS + j] = sp_sum (lanes, rows[SP_N_CHANNELS + j]);
  memcpy (rows[ROW_DIVERGED_AT], group->diverged_at, sizeof (SpLanes));
  for (guint row = 0; row < N_ROWS; row++)
    memcpy (get_samples (self, record, row) + (gsize) index * SP_LANES, rows[row],
            sizeof (SpLanes));

  if (index == 0)
    memcpy (self->trace->records[record].operands, group->operands, sizeof group->operands);
  if (index == 0 && followed != NULL)
    plan->kind->read_iterate (plan, group, step, 0, followed);
}

static void
summarize (const SpRecorder *self, guint record)
{
  const SpPlan *plan = self->experiment->plan;
  double *means = get_sums (self, record, 0);

  for (guint group = 1; group < self->experiment->n_groups; group++)
    for (gsize j = 0; j < self->n_sums; j++)
      means[j] += means[group * self->n_sums + j];
  for (gsize j = 0; j < self->n_sums; j++)
    means[j] /= self->experiment->runs;

  memcpy (self->trace->records[record].companions, means, SP_N_SAMPLINGS * sizeof (double));
  if (plan->n_averaged > 0)
    plan->kind->summarize (plan, means + SP_N_SAMPLINGS, self->trace->records[record].summary);
}

static void
count_failures (const SpRecorder *self, guint record, SpRecord *result)
{
  const double *failures = get_samples (self, record, SP_CHANNEL_FAILURE);
  const double *diverged_at = get_samples (self, record, ROW_DIVERGED_AT);
  double first_step = INFINITY;

  for (guint run = 0; run < self->experiment->runs; run++)
    if (failures[run] != SP_FAILURE_NONE)
      {
        result->diverged++;
        result->failure_counts[(guint) failures[run]]++;

        /* The kernel detects a domain error only in the step after this record. */
        if (failures[run] != SP_FAILURE_ROUNDING)
          first_step = fmin (first_step, fmin (diverged_at[run], (double) result->step));
      }
  result->first_divergence = isfinite (first_step) ? (guint64) first_step : 0;
}

void
sp_recorder_reduce (const SpRecorder *self, guint record)
{
  const SpTrace *trace = self->trace;
  SpRecord *result = &trace->records[record];

  for (guint channel = 0; channel < SP_N_CHANNELS; channel++)
    memcpy (sp_trace_get_runs (trace, record, channel), get_samples (self, record, channel),
            trace->kept_runs * sizeof (double));

  for (guint metric = 0; metric < self->experiment->model->kind->n_metrics; metric++)
    result->statistics[metric] =
        sp_statistics_take (get_samples (self, record, metric), self->experiment->runs);

  summarize (self, record);

  count_failures (self, record, result);
}
