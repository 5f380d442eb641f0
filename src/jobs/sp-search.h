/* Finds the settings that minimize a metric. It runs a design's points, and then ever finer grids
 * around the best point of each method. The winner is run again on a seed that the search has not
 * seen. */

#pragma once

#include "engine/sp-sweep.h"

typedef struct
{
  SpSettings settings;
  SpEstimate estimate;
} SpCandidate;

typedef struct
{
  guint metric;
  SpSettings best;
  gboolean is_at_edge; /* Of a range, beyond which there may be a better value. */
  double fresh_seed;

  SpEstimate searched; /* On the search's own seed, and so biased low. */
  SpEstimate fresh;
  SpEstimate given; /* The design's own settings, on the fresh seed; NaN if they cannot run. */

  /* Of SpCandidate, by rising mean: the design's other points, and the other methods' best, that
   * are within one standard error of the difference from `searched`. */
  GArray *ties;
} SpFinding;

/* Rejects a design that varies what does not belong to the method, such as the seed, and a metric
 * that is not an error or has no value. */
gboolean sp_search_check (const SpDesign *design, guint metric, GError **error);

/* About how many points a search runs. */
guint sp_search_count_points (const SpDesign *design);

/* The options are as for sp_sweep_run(). It fails if it is cancelled, or no point has a finite
 * value of @metric. */
SpFinding *sp_search_run (const SpDesign *design, guint metric, const SpRunOptions *options,
                          GError **error);
void sp_finding_free (SpFinding *self);

/**
 * sp_finding_describe_caveats:
 *
 * Returns: (transfer full): sentences of plain text on ties, oracles and the ends of ranges
 */
GStrv sp_finding_describe_caveats (const SpFinding *self, const SpDesign *design);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpFinding, sp_finding_free)
