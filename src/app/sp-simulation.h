/* Keeps a trace of the newest experiment on hand, without ever making the main loop wait.
 *
 * Requests never queue and never starve the screen: the run under way is shown, at least in part,
 * and then the newest request starts. "changed" is emitted when the trace is replaced or grows. */
#pragma once

#include <glib-object.h>

#include "engine/sp-trace.h"

#define SP_TYPE_SIMULATION (sp_simulation_get_type ())
G_DECLARE_FINAL_TYPE (SpSimulation, sp_simulation, SP, SIMULATION, GObject)

SpSimulation *sp_simulation_new (void);

void sp_simulation_request (SpSimulation *self, const SpExperiment *experiment);

/* Shows a whole trace from elsewhere, unless something has been requested already. */
gboolean sp_simulation_begin_with (SpSimulation *self, const SpTrace *trace);

/* A long run sleeps once it is past this step. It may be infinite, as it is at first. */
void sp_simulation_set_horizon (SpSimulation *self, double step);

/* The trace to show, which has begun. NULL until the first one has. */
const SpTrace *sp_simulation_get_trace (SpSimulation *self);
