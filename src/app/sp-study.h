/* Works out a document's pins and sweep, and the scenes around its own, on threads that yield to
 * the run on screen. */

#pragma once

#include <glib-object.h>

#include "figures/sp-figure.h"

/* "pinned" is emitted when a pin's trace is ready, and "swept" when the sweep has more to show or
 * has stopped. */
#define SP_TYPE_STUDY (sp_study_get_type ())
G_DECLARE_FINAL_TYPE (SpStudy, sp_study, SP, STUDY, GObject)

SpStudy *sp_study_new (void);

/* Call it whenever the document has changed. `present` may be NULL; a pin of that trace need not
 * run again. */
void sp_study_update (SpStudy *self, const SpDocument *document, const SpTrace *present);

const SpAsides *sp_study_get_asides (SpStudy *self);

/* A whole trace of that experiment, or NULL. */
const SpTrace *sp_study_find_trace (SpStudy *self, const SpExperiment *experiment);

/* The sweep keeps what it has found. */
void sp_study_stop_sweep (SpStudy *self);
