/* A document's pins, as curves beside the present one. */

#pragma once

#include "figures/sp-figure.h"

constexpr guint SP_PRESENT = G_MAXUINT;

/* Plain text that names only what tells a pin, or SP_PRESENT, from the others that are shown. For
 * the present run that may be nothing. */
char *sp_ghosts_dup_label (const GArray *pins, const SpExperiment *present, guint index);

SpStyle sp_ghosts_get_style (guint index);

/* Adds the mean of a metric for each pin that is shown and ready. Returns `label` with what tells
 * the present run from them, or NULL. */
char *sp_ghosts_add (SpPlot *plot, const SpMoment *moment, guint metric, const char *label);
