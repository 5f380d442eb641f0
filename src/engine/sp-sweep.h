/* Runs a design's points on the same random numbers, from coarse to fine. Each result has the last
 * record that a run of those settings alone would have.
 *
 * Any thread may read what is ready while the rest is worked out. */

#pragma once

#include "core/sp-design.h"
#include "engine/sp-run.h"
#include "engine/sp-stability.h"

/* A sweep of one setting keeps the curves of at most this many points, evenly spread. */
constexpr int SP_MAX_OUTLINES = 33;

typedef struct
{
  double mean;
  double error; /* Standard; NaN for one run. */
  double exact; /* NaN where theory does not give it. */
} SpEstimate;

typedef struct
{
  guint runs; /* 0 if these settings cannot run, and then there is nothing else. */
  SpOracle oracle;
  double first[SP_MAX_METRICS]; /* The means at step 0. */
  SpRecord last;
  SpEstimate steady[SP_MAX_METRICS]; /* For a steady design. */
  SpRecord *outline;                 /* May be NULL. */
  guint outline_length;

  /* Private. */
  _Atomic gboolean is_ready;
} SpResult;

typedef struct
{
  SpDesign *design;
  atomic_uint n_done;
  SpStability *_Atomic stability; /* NULL until it is found, and where there is none. */
  _Atomic gboolean is_stopped;    /* Finished, or cancelled. */

  /* Private. */
  SpResult *results;
  gboolean is_drawn;
} SpSweep;

/* One that `is_drawn` also finds the curves and the stability boundary that its plots need. */
SpSweep *sp_sweep_new (const SpDesign *design, gboolean is_drawn);
SpSweep *sp_sweep_ref (const SpSweep *self);
void sp_sweep_unref (SpSweep *self);

/* Returns when all points are done, or it is cancelled. Of the options, `notify` is called after
 * each point, and `detail` is not used. */
void sp_sweep_run (SpSweep *self, const SpRunOptions *options);

/* NULL until it is ready. */
const SpResult *sp_sweep_get_result (const SpSweep *self, guint point);

/* The point itself if it is ready, or else the nearest ready one of a coarser grid. G_MAXUINT if
 * there is none. */
guint sp_sweep_find_stand_in (const SpSweep *self, guint point);

/* The last value or the steady one, as the design asks. It is all NaN for a point that has no
 * result. */
SpEstimate sp_sweep_estimate (const SpSweep *self, guint point, guint metric);

/* Returns: (transfer full) (nullable): sentences on the oracles that the finished points use */
char *sp_sweep_describe_oracles (const SpSweep *self);

SpEstimate sp_estimate_from_record (const SpKind *kind, const SpRecord *record, guint runs,
                                    guint metric);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpSweep, sp_sweep_unref)
