/* A run's numbers as CSV. They read back exactly; no value is a blank, and overflow is "inf". */
#pragma once

#include "engine/sp-run.h"
#include "jobs/sp-search.h"

/* A row for each record. */
GBytes *sp_report_records (const SpTrace *trace);

/* A row for each run, with its last iterate. The run must have been waited for. */
GBytes *sp_report_iterates (const SpRun *run);

/* A row each for the winner as the search saw it, for the winner on a fresh seed, and for the given
 * settings on that seed; then one for each tie. */
GBytes *sp_report_finding (const SpDesign *design, const SpFinding *finding);

/* A row for each point of a finished sweep, all of which ran: its values, its last record, and any
 * steady values. */
GBytes *sp_report_sweep (const SpSweep *sweep);

/* A row for each kept run at each record, with its metrics. */
GBytes *sp_report_runs (const SpTrace *trace);
