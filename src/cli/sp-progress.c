#include "cli/sp-progress.h"

#include <stdio.h>
#include <unistd.h>

static constexpr int BAR_WIDTH = 40;

/* In microseconds. */
static constexpr int BETWEEN_POLLS = 5000;
static constexpr int BETWEEN_DRAWS = 200000;

void
sp_progress_show (double share, gpointer progress)
{
  SpProgress *self = progress;
  gint64 now = g_get_monotonic_time ();
  gint64 last = self->drawn_at;
  g_autofree char *bar = NULL;

  if (now - last < BETWEEN_DRAWS || !isatty (STDERR_FILENO)
      || !atomic_compare_exchange_strong (&self->drawn_at, &last, now))
    return;
  bar = g_strnfill ((gsize) (share * BAR_WIDTH), '#');
  fprintf (stderr, "\r[%-*s] %3.0f%%", BAR_WIDTH, bar, 100 * share);
}

static void
count (gpointer data)
{
  SpProgress *self = data;

  sp_progress_show ((double) ++self->done / self->total, self);
}

const SpRunOptions *
sp_progress_begin (SpProgress *self, guint total, guint threads)
{
  gint64 now = g_get_monotonic_time ();

  *self = (SpProgress){ { threads, .notify = count, .data = self }, total, 0, now, now };
  return &self->options;
}

void
sp_progress_end (const SpProgress *self)
{
  if (self->drawn_at > self->began)
    fprintf (stderr, "\r%*s\r", BAR_WIDTH + 8, "");
}

SpRun *
sp_progress_run (const SpExperiment *experiment, guint threads, SpDetail detail)
{
  SpRun *run = sp_run_start (experiment, &(SpRunOptions){ .threads = threads, .detail = detail });
  SpProgress progress;

  sp_progress_begin (&progress, 1, threads);
  for (; isatty (STDERR_FILENO) && !sp_run_is_stopped (run); g_usleep (BETWEEN_POLLS))
    sp_progress_show (sp_run_get_progress (run), &progress);
  sp_progress_end (&progress);
  sp_run_wait (run);
  return run;
}
