/* What a run of an experiment recorded. It is a pure function of the experiment.
 *
 * A trace is append-only: any thread may read the records below sp_trace_get_length() while the
 * engine writes later ones. Its memory does not grow with the number of steps. */
#pragma once

#include <stdatomic.h>

#include "core/sp-experiment.h"
#include "engine/sp-grid.h"
#include "engine/sp-statistics.h"

constexpr int SP_MAX_KEPT_RUNS = 256;

typedef struct
{
  guint64 step;
  guint diverged; /* Runs with any failure. */
  guint failure_counts[SP_N_FAILURES];
  guint64 first_divergence; /* The first step with an overflow or a domain error, or 0. */
  SpStatistics statistics[SP_MAX_METRICS];
  double summary[SP_MAX_SUMMARY];
  double companions[SP_N_SAMPLINGS]; /* Each one's mean of the first metric, or NaN. */
  double theory[SP_MAX_THEORY];
  double operands[SP_MAX_OPERANDS]; /* Of the update that brought run 0 to this step. */
} SpRecord;

typedef struct
{
  SpExperiment *experiment;
  guint capacity;  /* Every record has its step from the beginning. */
  guint kept_runs; /* The first runs, whose channels are kept one by one. */
  SpRecord *records;

  /* Private. */
  atomic_uint length;
  double *kept;
  double *followed;
  gsize *slots; /* For each record, its place in `followed` from 1, or 0. */
} SpTrace;

/* `earlier` is NULL, or the whole trace of an experiment that this one extends. Its records are
 * taken over. */
SpTrace *sp_trace_new (const SpExperiment *experiment, SpDetail detail, const SpTrace *earlier);
SpTrace *sp_trace_ref (const SpTrace *self);
void sp_trace_unref (SpTrace *self);

guint sp_trace_get_length (const SpTrace *self);
gboolean sp_trace_is_complete (const SpTrace *self);

/* The last record whose step is at most `step`, whether or not it is written yet. */
guint sp_trace_find (const SpTrace *self, double step);

/* One channel of the kept runs. */
double *sp_trace_get_runs (const SpTrace *self, guint record, guint channel);

/* The whole iterate of run 0, or NULL at a record that had no room for it. The first and the last
 * always have. */
double *sp_trace_get_followed (const SpTrace *self, guint record);

/**
 * sp_record_describe_failures:
 *
 * Returns: (transfer full) (nullable): sentences on the runs that diverged, by cause
 */
char *sp_record_describe_failures (const SpRecord *self, guint n_runs);

/* For the engine: makes the records below `length` visible to readers. */
void sp_trace_publish (SpTrace *self, guint length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpTrace, sp_trace_unref)
