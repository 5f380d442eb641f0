/* What a sweep's plots share. Private to this folder. */

#pragma once

#include "figures/sp-sweep-plot.h"

gboolean sp_sweep_parts_is_map (const SpDesign *design);

/* The point's value, or NaN if any of its runs diverged. */
double sp_sweep_parts_get_mean (const SpSweep *sweep, guint point, guint metric);

/* A scale around all of those, which is logarithmic if they are far apart. */
SpAxis sp_sweep_parts_choose_scale (const SpSweep *sweep, guint metric);

char *sp_sweep_parts_name_axis (const SpVariation *variation);

/* Sets the status and the hint, which is `usual` unless there is something to warn of. */
void sp_sweep_parts_explain (SpPlot *plot, const SpSweep *sweep, const SpExperiment *present,
                             const char *usual);

void sp_sweep_map_draw (SpPlot *plot, const SpSweep *sweep, guint metric,
                        const SpExperiment *present);
guint sp_sweep_map_find_point (const SpDesign *design, SpPoint place);
