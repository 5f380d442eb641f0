/* Runs an experiment on worker threads, and streams its trace.
 *
 * All groups advance through a slice of a few milliseconds, and then it is published. The trace has
 * the same bits whatever the number of threads. One thread owns an SpRun and makes all calls on it.
 */
#pragma once

#include <gio/gio.h>

#include "engine/sp-trace.h"

typedef struct SpRun SpRun;

/* As a niceness. */
typedef enum
{
  SP_PRIORITY_USUAL = 0,
  SP_PRIORITY_LOW = 10,  /* Drawing comes first. */
  SP_PRIORITY_IDLE = 19, /* So does the run on screen. */
} SpPriority;

typedef struct
{
  guint threads; /* 0: one for each processor. */
  SpPriority priority;
  GCancellable *cancellable; /* Optional; it must outlive the run. A held run does not notice it. */

  /* Optional. Called on a worker thread after each slice, the last time with the run stopped. */
  void (*notify) (gpointer data);
  gpointer data;

  SpDetail detail;
} SpRunOptions;

SpRun *sp_run_start (const SpExperiment *experiment, const SpRunOptions *options);

/* Takes `earlier`, which may be NULL. If that is complete, with the same detail, and the experiment
 * extends it, the new run goes on from its end. */
SpRun *sp_run_start_after (SpRun *earlier, const SpExperiment *experiment,
                           const SpRunOptions *options);

/* Runs to the end, and gives the trace; or NULL, if that was cancelled. */
SpTrace *sp_run_complete (const SpExperiment *experiment, const SpRunOptions *options);

const SpTrace *sp_run_get_trace (const SpRun *self);

/* The share of the steps that is done. */
double sp_run_get_progress (const SpRun *self);

/* A held run sleeps after its present slice, until it is let go or cancelled. */
void sp_run_set_held (SpRun *self, gboolean held);

/* Asks the run to stop after its present slice, and returns at once. */
void sp_run_cancel (SpRun *self);

/* Whether it is complete or has heeded a cancel, so that waiting for it takes no time. */
gboolean sp_run_is_stopped (const SpRun *self);
void sp_run_wait (SpRun *self);

/* After waiting: the iterate at which one of the runs stopped. */
void sp_run_read_iterate (const SpRun *self, guint run, double *iterate);

/* Cancels and waits, if need be. */
void sp_run_free (SpRun *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpRun, sp_run_free)
