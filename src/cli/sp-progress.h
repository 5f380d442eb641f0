/* A progress bar on standard error, if that is a terminal. */

#pragma once

#include "engine/sp-run.h"

typedef struct
{
  SpRunOptions options;
  guint total;
  atomic_uint done;
  gint64 began;
  _Atomic gint64 drawn_at;
} SpProgress;

/* For a job of so many parts. Each call of the options' `notify`, from any thread, counts one. */
const SpRunOptions *sp_progress_begin (SpProgress *self, guint total, guint threads);
void sp_progress_show (double share, gpointer progress);
void sp_progress_end (const SpProgress *self);

/* Runs an experiment to its end. */
SpRun *sp_progress_run (const SpExperiment *experiment, guint threads, SpDetail detail);
