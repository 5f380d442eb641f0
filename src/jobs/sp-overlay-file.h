/* Reads a user's own results from a table with a step column. The other columns are one of:
 *
 * - a column for each seed, all of one metric;
 * - the statistics that `run` prints;
 * - the metrics, with a row for each run and step, as `run --per-run` prints them. */

#pragma once

#include "io/sp-pin.h"

/* A longer table is thinned to about this many steps. */
constexpr int SP_MAX_OVERLAY_STEPS = 2000;

/* Seeds are taken for `metric`. `encoding` may be NULL. `note` gets a sentence on what was
 * understood, and an error names the file. */
SpOverlay *sp_overlay_read (const char *path, const char *encoding, const SpKind *kind,
                            guint metric, char **note, GError **error);
