/* TD's errors, and its gain, against the step. */
#include <glib/gi18n.h>

#include "figures/sp-figure-list.h"
#include "figures/sp-series.h"
#include "figures/sp-td-parts.h"
#include "plot/sp-type.h"

static void
build_convergence (SpPlot *plot, const SpMoment *moment)
{
  g_autofree char *distance = sp_type_format_number (
      moment->trace->records[moment->now].statistics[SP_MDP_DISTANCE].mean, 3);

  sp_series_begin (plot, moment, _ ("error, in the sup norm"), TRUE,
                   _ ("Trust the distance: the residual discounts rare states."));
  sp_series_add_spread (plot, moment, SP_MDP_RESIDUAL, SP_COLOR_RESIDUAL, 0, NULL);
  sp_series_add_spread (plot, moment, SP_MDP_DISTANCE, SP_COLOR_RUNS, SP_FEW_RUNS,
                        sp_series_band_label ());
  sp_series_add_mean (plot, moment, SP_MDP_RESIDUAL, SP_COLOR_RESIDUAL, _ ("mean residual"));
  sp_series_add_mean (plot, moment, SP_MDP_DISTANCE, SP_COLOR_RUNS, _ ("mean distance"));
  plot->status = g_strdup_printf (_ ("distance %s"), distance);
}

static void
build_distance (SpPlot *plot, const SpMoment *moment)
{
  sp_series_begin (plot, moment, _ ("distance, in the sup norm"), TRUE,
                   _ ("How far the values are from the nearest fixed point."));
  sp_series_add_ensemble (plot, moment, SP_MDP_DISTANCE, SP_COLOR_RUNS, SP_FEW_RUNS);
  sp_td_parts_warn_of_small_ball (plot, moment);
  if (sp_td_parts_has_line (moment))
    return;
  g_free (plot->title);
  plot->title = g_strdup (_ ("Distance to the fixed point"));
}

static void
build_gain (SpPlot *plot, const SpMoment *moment)
{
  const SpTdPlan *plan = sp_td_parts_get_plan (moment);

  if (plan->algorithm == SP_ALGORITHM_DISCOUNTED)
    {
      sp_series_excuse (plot, _ ("Discounted TD keeps no estimate of the gain."));
      return;
    }

  sp_series_begin (plot, moment, _ ("gain estimate <i>J</i>"), FALSE,
                   plan->algorithm == SP_ALGORITHM_TD
                       ? _ ("The running mean of the rewards; no slider changes it.")
                       : _ ("It learns from the same errors as the values do."));
  sp_plot_add_point (plot, &(SpStyle){ SP_SHAPE_RULE, SP_COLOR_TRUTH, 2, 1, .fitted = TRUE },
                     _ ("exact gain"), 0, plan->mdp->gain);
  sp_series_add_ensemble (plot, moment, SP_MDP_GAIN, SP_COLOR_RUNS, SP_FEW_RUNS);
}

const SpFigure sp_figure_convergence = { "convergence", N_ ("Residual and distance"),
                                         build_convergence, .compared = "distance" };
const SpFigure sp_figure_distance = { "distance", N_ ("Distance to the line"), build_distance,
                                      .compared = "distance" };
const SpFigure sp_figure_gain = { "gain", N_ ("Gain"), build_gain, .compared = "gain" };
