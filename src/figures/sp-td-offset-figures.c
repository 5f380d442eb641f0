/* Where on the line of fixed points the runs end up. */
#include <glib/gi18n.h>

#include "figures/sp-figure-list.h"
#include "figures/sp-orbits.h"
#include "figures/sp-series.h"
#include "figures/sp-td-parts.h"
#include "plot/sp-type.h"

static constexpr int MANY_RUNS = 12;
static constexpr int N_BINS = 31;

static const SpStyle truth_rule = { SP_SHAPE_RULE, SP_COLOR_TRUTH, 2, 1, .fitted = TRUE };

static const char *
name_sole_limit (const SpMoment *moment)
{
  return sp_td_parts_has_line (moment) ? _ ("the one limit") : _ ("fixed point");
}

static void
build_line_map (SpPlot *plot, const SpMoment *moment)
{
  const SpTdPlan *plan = sp_td_parts_get_plan (moment);
  const SpFixedPoints *target = plan->target;
  double root = sqrt (plan->mdp->n_recurrent);
  double limit = sp_td_get_sole_offset (plan);
  gboolean has_line = sp_td_parts_has_line (moment);

  plot->is_map = TRUE;
  plot->hint = g_strdup (plan->algorithm == SP_ALGORITHM_TD
                             ? _ ("Each run falls onto the line, at a place of its own.")
                             : sp_td_parts_get_limit_hint (moment));
  plot->labels[SP_X] = g_strdup (has_line ? _ ("offset along the line") : _ ("mean error"));
  plot->labels[SP_Y] =
      g_strdup (has_line ? _ ("error across the line") : _ ("error across the states"));

  sp_orbits_add_ball (plot, -target->mean_value, target->spread / root, plan->km.plan.radius / root,
                      target->least_radius / root);
  if (has_line)
    sp_plot_add_point (plot, &truth_rule, _ ("fixed points"), 0, 0);
  sp_orbits_add_runs (plot, moment);
  if (!has_line || !isnan (limit))
    sp_plot_add_point (plot, &(SpStyle){ SP_SHAPE_STARS, SP_COLOR_TRUTH, 7, 1, .fitted = TRUE },
                       name_sole_limit (moment), has_line ? limit : 0, 0);
  sp_td_parts_warn_of_small_ball (plot, moment);
}

static void
show_deviation (SpPlot *plot, const SpMoment *moment)
{
  g_autofree char *spread = sp_type_format_number (
      moment->trace->records[moment->now].statistics[SP_MDP_OFFSET].deviation, 3);

  if (moment->experiment->runs > 1)
    plot->status = g_strdup_printf (_ ("deviation %s"), spread);
}

static void
build_offset (SpPlot *plot, const SpMoment *moment)
{
  double limit = sp_td_get_sole_offset (sp_td_parts_get_plan (moment));

  sp_series_begin (plot, moment, _ ("offset"), FALSE, sp_td_parts_get_limit_hint (moment));
  if (!isnan (limit))
    sp_plot_add_point (plot, &truth_rule, name_sole_limit (moment), 0, limit);
  sp_series_add_spread (plot, moment, SP_MDP_OFFSET, SP_COLOR_RUNS, MANY_RUNS,
                        sp_series_band_label ());
  sp_series_add_mean (plot, moment, SP_MDP_OFFSET, SP_COLOR_RUNS, _ ("mean"));
  show_deviation (plot, moment);
  if (sp_td_parts_has_line (moment))
    return;
  g_free (plot->title);
  plot->title = g_strdup (_ ("Offset from the fixed point"));
}

/* Wide enough for every run at every step, so that the bins hold still during playback. */
static SpAxis
choose_bins (const SpMoment *moment)
{
  double least = INFINITY;
  double most = -INFINITY;

  for (guint record = 0; record < moment->length; record++)
    {
      const double *offsets = sp_trace_get_runs (moment->trace, record, SP_MDP_OFFSET);

      for (guint run = 0; run < moment->trace->kept_runs; run++)
        if (isfinite (offsets[run]))
          {
            least = MIN (least, offsets[run]);
            most = MAX (most, offsets[run]);
          }
    }
  return sp_axis_around (FALSE, least, most, 0.02);
}

/* In percent. Returns the largest. */
static double
fill_bins (const SpMoment *moment, guint record, const SpAxis *bins, double shares[N_BINS])
{
  const double *offsets = sp_trace_get_runs (moment->trace, record, SP_MDP_OFFSET);
  double largest = 0;

  for (guint run = 0; run < moment->trace->kept_runs; run++)
    if (isfinite (offsets[run]))
      {
        double *share =
            &shares[(int) CLAMP (N_BINS * sp_axis_locate (bins, offsets[run]), 0, N_BINS - 1)];

        *share += 100.0 / moment->trace->kept_runs;
        largest = MAX (largest, *share);
      }
  return largest;
}

static void
add_bars (SpPlot *plot, const SpAxis *bins, const double shares[N_BINS])
{
  static const double corners[] = { 0.06, 0.06, 0.94, 0.94 };
  SpLayer *bars = sp_plot_add (
      plot, &(SpStyle){ SP_SHAPE_BAND, SP_COLOR_RUNS, .opacity = 0.75, .is_bars = TRUE },
      _ ("runs"), 4 * N_BINS);

  for (guint i = 0; i < bars->length; i++)
    {
      guint bin = i / 4;

      bars->x[i] = sp_axis_value_at (bins, (bin + corners[i % 4]) / N_BINS);
      bars->top[i] = i % 4 == 1 || i % 4 == 2 ? shares[bin] : 0;
    }
}

static void
build_histogram (SpPlot *plot, const SpMoment *moment)
{
  SpAxis bins = choose_bins (moment);
  double limit = sp_td_get_sole_offset (sp_td_parts_get_plan (moment));
  double present[N_BINS] = {};
  double last[N_BINS] = {};
  double height = fmin (100, 1.4 * fill_bins (moment, moment->length - 1, &bins, last));

  plot->hint = g_strdup (sp_td_parts_get_limit_hint (moment));
  plot->labels[SP_X] = g_strdup (_ ("offset"));
  /* xgettext:no-c-format */
  plot->labels[SP_Y] =
      moment->trace->kept_runs == moment->experiment->runs
          /* xgettext:no-c-format */
          ? g_strdup (_ ("% of runs"))
          : g_strdup_printf (_ ("%% of the first %u runs"), moment->trace->kept_runs);
  sp_plot_include (plot, bins.min, 0);
  sp_plot_include (plot, bins.max, height);

  fill_bins (moment, moment->now, &bins, present);
  add_bars (plot, &bins, present);
  if (!isnan (limit))
    {
      SpLayer *mark = sp_plot_add (plot, &(SpStyle){ SP_SHAPE_LINE, SP_COLOR_TRUTH, 2, 1 },
                                   name_sole_limit (moment), 2);

      mark->x[0] = mark->x[1] = limit;
      mark->y[1] = 200;
    }
  show_deviation (plot, moment);
}

const SpFigure sp_figure_line_map = { "iterates", N_ ("Iterates"), build_line_map,
                                      .metric = "distance" };
const SpFigure sp_figure_offset = { "offset", N_ ("Offset along the line"), build_offset,
                                    .compared = "offset" };
const SpFigure sp_figure_histogram = { "histogram", N_ ("Histogram of offsets"), build_histogram,
                                       .metric = "offset" };
