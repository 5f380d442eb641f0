/* A sweep as a plot, as far as it has come: a heat map over two ranges, and otherwise curves
 * against the first setting. */

#pragma once

#include "figures/sp-figure.h"

gboolean sp_sweep_plot_check (const SpDesign *design, GError **error);

/* The point that the figure "sweep" draws nearest to a place, in the data's units; or G_MAXUINT. */
guint sp_sweep_plot_find_point (const SpSweep *sweep, guint metric, SpPoint place);
