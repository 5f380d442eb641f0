#include "engine/sp-sweep.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-memory.h"

/* No variation has more values than two to this power. */
static constexpr int COARSEST = 17;

/* What the threads of one sp_sweep_run() share. */
typedef struct
{
  SpSweep *sweep;
  const SpRunOptions *options;
  guint threads_each;
  guint *order;
  atomic_uint n_taken;
  _Atomic gboolean stability_is_taken;
} Work;

SpSweep *
sp_sweep_new (const SpDesign *design, gboolean is_drawn)
{
  SpSweep *self = g_atomic_rc_box_new0 (SpSweep);

  self->design = sp_design_ref (design);
  self->results = g_new0 (SpResult, design->n_points);
  self->is_drawn = is_drawn;
  return self;
}

SpSweep *
sp_sweep_ref (const SpSweep *self)
{
  return g_atomic_rc_box_acquire ((SpSweep *) self);
}

static void
clear (gpointer data)
{
  SpSweep *self = data;

  for (guint point = 0; point < self->design->n_points; point++)
    g_free (self->results[point].outline);
  g_free (self->results);
  g_free (self->stability);
  sp_design_unref (self->design);
}

void
sp_sweep_unref (SpSweep *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

/* The point at or before this one, on the grid of every 2^level-th value of each range. */
static guint
coarsen (const SpDesign *design, guint point, guint level)
{
  guint coarse = point;

  for (guint i = 0; i < design->variations->len; i++)
    if (sp_design_get_variation (design, i)->spacing != SP_SPACING_LISTED)
      coarse -=
          sp_design_get_index (design, point, i) % (1U << level) * sp_design_get_stride (design, i);
  return coarse;
}

static guint *
order_points (const SpDesign *design)
{
  g_autofree guint8 *levels = g_malloc0 (design->n_points);
  guint *order = g_new0 (guint, design->n_points);
  guint count = 0;

  for (guint point = 0; point < design->n_points; point++)
    while (levels[point] < COARSEST && coarsen (design, point, levels[point] + 1) == point)
      levels[point]++;
  for (int level = COARSEST; level >= 0; level--)
    for (guint point = 0; point < design->n_points; point++)
      if (levels[point] == level)
        order[count++] = point;
  return order;
}

SpEstimate
sp_estimate_from_record (const SpKind *kind, const SpRecord *record, guint runs, guint metric)
{
  guint exact = sp_kind_find_exact (kind, metric);

  return (SpEstimate){ record->statistics[metric].mean,
                       record->statistics[metric].deviation / sqrt (runs),
                       exact != G_MAXUINT ? record->theory[exact] : NAN };
}

/* A run's steps are not independent of each other, so the error comes from the spread between runs.
 */
static SpEstimate
average_tail (const SpTrace *trace, guint metric)
{
  const SpExperiment *experiment = trace->experiment;
  guint first = sp_trace_find (trace, floor ((double) experiment->steps / 2)) + 1;
  double count = trace->capacity - first;
  double means[SP_MAX_KEPT_RUNS] = {};
  SpEstimate total = {};

  for (guint i = first; i < trace->capacity; i++)
    {
      SpEstimate one = sp_estimate_from_record (experiment->model->kind, &trace->records[i],
                                                experiment->runs, metric);

      total.mean += one.mean / count;
      total.exact += one.exact / count;
      for (guint run = 0; run < trace->kept_runs; run++)
        means[run] += sp_trace_get_runs (trace, i, metric)[run] / count;
    }
  total.error = sp_statistics_take (means, trace->kept_runs).deviation / sqrt (experiment->runs);
  return total;
}

static gboolean
has_outline (const SpSweep *self, guint point)
{
  guint last = self->design->n_points - 1;

  return self->is_drawn && self->design->variations->len == 1
         && (point == last || point % (1 + (MAX (last, 1) - 1) / (SP_MAX_OUTLINES - 1)) == 0);
}

static void
fill (const Work *work, guint point)
{
  SpSweep *self = work->sweep;
  SpResult *result = &self->results[point];
  SpSettings settings = sp_design_get_settings (self->design, point);
  g_autoptr (SpExperiment) experiment = sp_experiment_new (self->design->model, &settings, NULL);
  SpRunOptions options = { work->threads_each, work->options->priority, work->options->cancellable,
                           .detail = has_outline (self, point) ? SP_DETAIL_OUTLINE
                                     : self->design->is_steady ? SP_DETAIL_TAIL
                                                               : SP_DETAIL_ENDS };
  g_autoptr (SpTrace) trace = experiment != NULL ? sp_run_complete (experiment, &options) : NULL;

  if (experiment != NULL && trace == NULL)
    return;
  if (trace != NULL)
    {
      result->runs = experiment->runs;
      result->oracle = sp_settings_get_oracle (&experiment->settings);
      for (guint metric = 0; metric < SP_MAX_METRICS; metric++)
        result->first[metric] = trace->records[0].statistics[metric].mean;
      result->last = trace->records[trace->capacity - 1];
      for (guint metric = 0; self->design->is_steady && metric < experiment->model->kind->n_metrics;
           metric++)
        result->steady[metric] = average_tail (trace, metric);
      result->outline_length = has_outline (self, point) ? trace->capacity : 0;
      result->outline = g_memdup2 (trace->records, result->outline_length * sizeof (SpRecord));
    }
  result->is_ready = TRUE;
  self->n_done++;
}

static void *
take_points (void *data)
{
  Work *work = data;
  SpSweep *self = work->sweep;
  const SpRunOptions *options = work->options;

  for (guint i; !g_cancellable_is_cancelled (options->cancellable)
                && (i = work->n_taken++) < self->design->n_points;)
    {
      fill (work, work->order[i]);
      if (self->is_drawn && !atomic_exchange (&work->stability_is_taken, TRUE))
        self->stability = sp_stability_find (self->design, options->cancellable);
      if (options->notify != NULL)
        options->notify (options->data);
    }
  return NULL;
}

void
sp_sweep_run (SpSweep *self, const SpRunOptions *options)
{
  guint total = sp_choose_thread_count (options->threads);
  guint at_once = MIN (total, self->design->n_points);
  g_autofree guint *order = order_points (self->design);
  g_autofree pthread_t *threads = g_new0 (pthread_t, at_once);
  Work work = { self, options, (total + at_once - 1) / at_once, order };
  guint n_started = 0;

  /* This thread takes points too, so one that fails to start only costs time. */
  while (n_started + 1 < at_once
         && pthread_create (&threads[n_started], NULL, take_points, &work) == 0)
    n_started++;
  take_points (&work);
  while (n_started > 0)
    pthread_join (threads[--n_started], NULL);
  self->is_stopped = TRUE;
}

const SpResult *
sp_sweep_get_result (const SpSweep *self, guint point)
{
  return self->results[point].is_ready ? &self->results[point] : NULL;
}

guint
sp_sweep_find_stand_in (const SpSweep *self, guint point)
{
  for (guint level = 0; level <= COARSEST; level++)
    if (self->results[coarsen (self->design, point, level)].is_ready)
      return coarsen (self->design, point, level);
  return G_MAXUINT;
}

SpEstimate
sp_sweep_estimate (const SpSweep *self, guint point, guint metric)
{
  const SpResult *result = sp_sweep_get_result (self, point);

  if (result == NULL || result->runs == 0)
    return (SpEstimate){ NAN, NAN, NAN };
  return self->design->is_steady ? result->steady[metric]
                                 : sp_estimate_from_record (self->design->model->kind,
                                                            &result->last, result->runs, metric);
}

char *
sp_sweep_describe_oracles (const SpSweep *self)
{
  guint counts[SP_ORACLE_MINIMIZER + 1] = {};
  guint n_points = 0;
  GString *text = g_string_new (NULL);

  for (guint point = 0; point < self->design->n_points; point++)
    if (self->results[point].is_ready && self->results[point].runs > 0)
      {
        counts[self->results[point].oracle]++;
        n_points++;
      }
  for (SpOracle oracle = SP_ORACLE_GRADIENT; oracle <= SP_ORACLE_MINIMIZER; oracle++)
    if (counts[oracle] > 0)
      {
        g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "",
                                sp_oracle_describe (oracle));
        if (counts[oracle] < n_points)
          g_string_append_printf (text, _ (" (%u of %u points)"), counts[oracle], n_points);
      }
  return g_string_free (text, text->len == 0);
}
