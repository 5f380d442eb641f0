/* Synchronization is by pthreads and standard atomics, which ThreadSanitizer understands. */
#include "engine/sp-run.h"

#include <math.h>
#include <pthread.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __SSE2__
#include <xmmintrin.h>
#endif

#include "core/sp-memory.h"
#include "engine/sp-companions.h"
#include "engine/sp-recorder.h"

/* Slices start short, for a quick first picture, and then double. In nanoseconds. */
static constexpr double FIRST_SLICE = 2e6;
static constexpr double LONGEST_SLICE = 12e6;

/* Steps `from` to `to`, in which records `first` up to `end` fall. */
typedef struct
{
  guint64 from;
  guint64 to;
  guint first;
  guint end;
  double cost;
} Slice;

typedef struct
{
  SpRun *run;
  pthread_t thread;
  guint index;
  guint first_group;
  guint n_groups;
  SpLanes *rows; /* For one group's channels. */
} Worker;

struct SpRun
{
  SpRunOptions options;
  SpTrace *trace;
  const SpExperiment *experiment;

  SpGroup *groups;
  SpCompanions companions;
  double *theory;
  SpRecorder *recorder;
  Slice inherited; /* What an earlier run has done. */

  Worker *workers;
  guint n_workers;
  gboolean joined;
  pthread_barrier_t barrier;

  pthread_mutex_t lock; /* Guards the two requests. */
  pthread_cond_t wake;
  gboolean held;
  gboolean cancelled;
  gboolean stopping; /* What the first worker saw of `cancelled`, so that all stop together. */
  _Atomic gboolean stopped;
  _Atomic guint64 step;
};

static SpGroup *
group_at (const SpRun *self, guint index)
{
  return sp_plan_group_at (self->experiment->plan, self->groups, index);
}

/* Every worker works out the same slices, so none has to be told. */
static Slice
next_slice (const SpRun *self, const Slice *last)
{
  const SpPlan *plan = self->experiment->plan;
  const SpTrace *trace = self->trace;
  double runs = SP_LANES * ceil ((double) self->experiment->n_groups / self->n_workers);
  Slice slice = { last->to, last->to, last->end, last->end,
                  CLAMP (2 * last->cost, FIRST_SLICE, LONGEST_SLICE) };
  double step_cost = plan->step_cost + plan->extra_cost / runs;
  double left = slice.cost / runs;

  while (left > 0 && slice.end < trace->capacity
         && slice.end - slice.first < sp_recorder_get_room (self->recorder))
    {
      guint64 affordable = (guint64) ceil (left / step_cost);
      guint64 stride = trace->records[slice.end].step - slice.to;

      slice.to += MIN (stride, affordable);
      slice.end += stride <= affordable;
      left -= (double) stride * step_cost + plan->measure_cost;
    }
  return slice;
}

static void
advance (const Worker *worker, const Slice *slice)
{
  const SpRun *self = worker->run;
  const SpPlan *plan = self->experiment->plan;
  SpGroup *groups = group_at (self, worker->first_group);
  double *theory = worker->index == self->n_workers - 1 ? self->theory : NULL;
  guint64 step = slice->from;

  for (guint i = slice->first; i < slice->end; i++)
    {
      SpRecord *record = &self->trace->records[i];

      sp_experiment_advance (self->experiment, groups, worker->n_groups, theory, step,
                             record->step);
      sp_companions_advance (&self->companions, worker->first_group, worker->n_groups, step,
                             record->step);
      step = record->step;
      for (guint group = worker->first_group; group < worker->first_group + worker->n_groups;
           group++)
        sp_recorder_measure (self->recorder, i, group, group_at (self, group), worker->rows);
      if (theory != NULL)
        memcpy (record->theory, theory, MIN (plan->theory_length, SP_MAX_THEORY) * sizeof (double));
    }
  sp_experiment_advance (self->experiment, groups, worker->n_groups, theory, step, slice->to);
  sp_companions_advance (&self->companions, worker->first_group, worker->n_groups, step, slice->to);
}

static void
prepare_thread (const SpRun *self)
{
  /* On Linux, niceness belongs to the thread. */
  if (self->options.priority != SP_PRIORITY_USUAL)
    setpriority (PRIO_PROCESS, gettid (), self->options.priority);

  sp_experiment_prepare (self->experiment);

#ifdef __SSE2__
  /* A run that converges to zero would otherwise crawl through subnormal numbers for ever. */
  _MM_SET_FLUSH_ZERO_MODE (_MM_FLUSH_ZERO_ON);
#endif
}

/* Sleeps while the run is held, and then tells whether it was cancelled. */
static gboolean
heed_requests (SpRun *self)
{
  gboolean cancelled;

  pthread_mutex_lock (&self->lock);
  while (self->held && !self->cancelled)
    pthread_cond_wait (&self->wake, &self->lock);
  cancelled = self->cancelled || g_cancellable_is_cancelled (self->options.cancellable);
  pthread_mutex_unlock (&self->lock);
  return cancelled;
}

static void
request (SpRun *self, gboolean *flag, gboolean value)
{
  pthread_mutex_lock (&self->lock);
  *flag = value;
  pthread_cond_signal (&self->wake);
  pthread_mutex_unlock (&self->lock);
}

static void
start_groups (const Worker *worker)
{
  const SpRun *self = worker->run;

  if (worker->index == self->n_workers - 1 && self->theory != NULL)
    self->experiment->plan->kind->start_theory (self->experiment->plan, self->theory);
  for (guint i = worker->first_group; i < worker->first_group + worker->n_groups; i++)
    {
      sp_plan_start (self->experiment->plan, group_at (self, i), i * SP_LANES);
      sp_companions_start (&self->companions, i);
    }
}

static void *
work (void *data)
{
  const Worker *worker = data;
  SpRun *self = worker->run;
  Slice slice = self->inherited;
  gboolean done = FALSE;

  prepare_thread (self);
  if (slice.end == 0)
    start_groups (worker);

  while (!done)
    {
      slice = next_slice (self, &slice);
      advance (worker, &slice);
      if (worker->index == 0)
        self->stopping = heed_requests (self);
      pthread_barrier_wait (&self->barrier);

      done = self->stopping || slice.end == self->trace->capacity;
      for (guint i = slice.first + worker->index; i < slice.end; i += self->n_workers)
        sp_recorder_reduce (self->recorder, i);
      pthread_barrier_wait (&self->barrier);

      if (worker->index == 0)
        {
          sp_trace_publish (self->trace, slice.end);
          self->step = slice.to;
          self->stopped = done;
          if (self->options.notify != NULL)
            self->options.notify (self->options.data);
        }
    }
  return NULL;
}

static void
start_workers (SpRun *self)
{
  gsize n_groups = self->experiment->n_groups;

  self->n_workers = MIN (sp_choose_thread_count (self->options.threads), n_groups);
  self->workers = g_new0 (Worker, self->n_workers);
  pthread_mutex_init (&self->lock, NULL);
  pthread_cond_init (&self->wake, NULL);
  pthread_barrier_init (&self->barrier, NULL, self->n_workers);

  for (guint i = 0; i < self->n_workers; i++)
    {
      Worker *worker = &self->workers[i];
      guint first = i * n_groups / self->n_workers;
      int status;

      *worker = (Worker){ .run = self,
                          .index = i,
                          .first_group = first,
                          .n_groups = (i + 1) * n_groups / self->n_workers - first };
      worker->rows = sp_recorder_make_rows (self->recorder);
      status = pthread_create (&worker->thread, NULL, work, worker);
      if (status != 0)
        g_error ("Cannot start a worker thread: %s", g_strerror (status));
    }
}

static void
make_state (SpRun *self)
{
  const SpPlan *plan = self->experiment->plan;

  self->groups = g_aligned_alloc (self->experiment->n_groups, plan->group_size, SP_ALIGNMENT);
  self->companions = sp_companions_make (self->experiment);
  if (plan->kind->start_theory != NULL)
    self->theory = g_aligned_alloc0 (plan->theory_length, sizeof (double), SP_ALIGNMENT);
}

static void
inherit_state (SpRun *self, SpRun *earlier)
{
  self->groups = g_steal_pointer (&earlier->groups);
  self->theory = g_steal_pointer (&earlier->theory);
  self->companions = earlier->companions;
  self->companions.experiment = self->experiment;
  earlier->companions = (SpCompanions){};
  self->inherited = (Slice){ .to = earlier->step, .end = sp_trace_get_length (self->trace) };
  self->step = self->inherited.to;
}

SpRun *
sp_run_start_after (SpRun *earlier, const SpExperiment *experiment, const SpRunOptions *options)
{
  SpRun *self = g_new0 (SpRun, 1);

  if (earlier != NULL
      && !(sp_trace_is_complete (earlier->trace) && options->detail == earlier->options.detail
           && options->detail <= SP_DETAIL_EVERY_RUN
           && sp_experiment_extends (experiment, earlier->experiment)))
    g_clear_pointer (&earlier, sp_run_free);

  self->options = *options;
  self->trace = sp_trace_new (experiment, options->detail, earlier != NULL ? earlier->trace : NULL);
  self->experiment = self->trace->experiment;
  self->recorder = sp_recorder_new (self->trace, &self->companions);
  if (earlier != NULL)
    {
      sp_run_wait (earlier);
      inherit_state (self, earlier);
      sp_run_free (earlier);
    }
  else
    make_state (self);

  start_workers (self);
  return self;
}

SpRun *
sp_run_start (const SpExperiment *experiment, const SpRunOptions *options)
{
  return sp_run_start_after (NULL, experiment, options);
}

SpTrace *
sp_run_complete (const SpExperiment *experiment, const SpRunOptions *options)
{
  g_autoptr (SpRun) self = sp_run_start (experiment, options);

  sp_run_wait (self);
  return sp_trace_is_complete (self->trace) ? sp_trace_ref (self->trace) : NULL;
}

const SpTrace *
sp_run_get_trace (const SpRun *self)
{
  return self->trace;
}

double
sp_run_get_progress (const SpRun *self)
{
  return (double) self->step / (double) self->experiment->steps;
}

void
sp_run_set_held (SpRun *self, gboolean held)
{
  request (self, &self->held, held);
}

void
sp_run_cancel (SpRun *self)
{
  request (self, &self->cancelled, TRUE);
}

gboolean
sp_run_is_stopped (const SpRun *self)
{
  return self->stopped;
}

void
sp_run_wait (SpRun *self)
{
  for (guint i = 0; !self->joined && i < self->n_workers; i++)
    pthread_join (self->workers[i].thread, NULL);
  self->joined = TRUE;
}

void
sp_run_read_iterate (const SpRun *self, guint run, double *iterate)
{
  const SpPlan *plan = self->experiment->plan;
  const SpGroup *group = group_at (self, run / SP_LANES);

  g_assert (self->joined && run < self->experiment->runs);

  plan->kind->read_iterate (plan, group, self->step, run % SP_LANES, iterate);
  for (guint i = 0;
       isfinite (group->diverged_at[run % SP_LANES]) && i < self->experiment->model->dimension; i++)
    iterate[i] = INFINITY;
}

void
sp_run_free (SpRun *self)
{
  sp_run_cancel (self);
  sp_run_wait (self);

  pthread_mutex_destroy (&self->lock);
  pthread_cond_destroy (&self->wake);
  pthread_barrier_destroy (&self->barrier);
  for (guint i = 0; i < self->n_workers; i++)
    g_aligned_free (self->workers[i].rows);
  g_free (self->workers);
  g_aligned_free (self->groups);
  sp_companions_clear (&self->companions);
  g_aligned_free (self->theory);
  sp_recorder_free (self->recorder);
  sp_trace_unref (self->trace);
  g_free (self);
}
