/* The parts of plots that show the iterates in a plane. Private to this folder. */
#pragma once

#include "figures/sp-figure.h"

/* The constraint's shadow. The axes make room for it unless it would dwarf a scene of size `reach`.
 */
void sp_orbits_add_ball (SpPlot *plot, double x, double y, double radius, double reach);

/* The paths of a few runs, every kept run as it stands now, and the start. Points that a step had
 * to project are marked. Returns the start's layer. */
SpLayer *sp_orbits_add_runs (SpPlot *plot, const SpMoment *moment);
