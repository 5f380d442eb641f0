/* What the time plots of a descent share. Private to this folder. */
#pragma once

#include <glib/gi18n.h>

#include "descent/sp-descent-theory.h"
#include "figures/sp-figure-list.h"
#include "figures/sp-series.h"

/* Returns whether each run's nearest minimizer is known. If not, the plot says so. */
static inline gboolean
sp_descent_parts_check_error (SpPlot *plot, const SpMoment *moment)
{
  const SpMinimizers *minimizers = sp_descent_plan_from (moment->experiment->plan)->minimizers;

  if (minimizers->is_scattered)
    sp_series_excuse (
        plot, minimizers->is_bottomless
                  ? _ ("The objective falls for ever, so there is no minimizer. See the residual.")
                  : _ ("The minimizers form a continuum, so the nearest is not known. See the gap "
                       "or the residual."));
  return !minimizers->is_scattered;
}
