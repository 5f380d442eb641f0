/* The parts of plots that show a descent's objective and set. Private to this folder. */
#pragma once

#include "descent/sp-descent.h"
#include "figures/sp-figure.h"

typedef enum
{
  SP_HANDLE_START = 1,
  SP_HANDLE_FREE_MINIMIZER,
  SP_HANDLE_BOUNDARY,
} SpLandscapeHandle;

/* The axes' labels, and the objective as contours; or in one dimension as a curve from `left` to
 * `right`. */
void sp_landscape_add_objective (SpPlot *plot, const SpDescentPlan *plan, double left,
                                 double right);

/* The set's shadow. The axes make room for it unless it would dwarf a scene of size `reach`. */
void sp_landscape_add_set (SpPlot *plot, const SpDescentPlan *plan, double reach);

void sp_landscape_add_minimizers (SpPlot *plot, const SpDescentPlan *plan, gboolean fitted);

/* The first run's latest step, as arrows from head to tail. */
void sp_landscape_add_step (SpPlot *plot, const SpMoment *moment, gboolean fitted);

/* SpFigure's drag(). */
SpModel *sp_landscape_drag (const SpExperiment *experiment, guint handle, SpPoint from, SpPoint to,
                            SpSettings *given);
