/* The residual of operators and of TD: beside Theorem 3.1, and under each sampling. */
#include <glib/gi18n.h>
#include <math.h>

#include "chain/sp-km-proof.h"
#include "figures/sp-figure-list.h"
#include "figures/sp-km-parts.h"
#include "figures/sp-series.h"
#include "mdp/sp-mdp.h"
#include "plot/sp-type.h"

/* The slope is fitted over the steps since this fraction of the present one, once there are enough.
 */
static constexpr int SLOPE_SPAN = 30;
static constexpr int FIRST_SLOPE_STEP = 30;
/* A curve whose logarithm strays further than this from the line, as a rule, has no slope. */
static constexpr double MOST_MISFIT = 0.25;

static double
get_mean (const SpMoment *moment, guint record)
{
  return moment->trace->records[record].statistics[SP_KM_RESIDUAL].mean;
}

/* The theorem's constant is unknown, so the least one that bounds the mean is drawn. */
static void
add_theorem_shape (SpPlot *plot, const SpMoment *moment)
{
  SpLayer *shape = sp_series_add (
      plot, moment,
      &(SpStyle){ SP_SHAPE_LINE, SP_COLOR_INK, 1.5, 1, .dashed = TRUE, .fitted = TRUE },
      _ ("shape of Theorem 3.1, <i>C</i>/√<i>τ</i>"));
  double constant = 0;

  for (guint i = 0; i < moment->length; i++)
    {
      shape->y[i] = sqrt (moment->trace->records[i].theory[SP_KM_TAU]);
      constant = fmax (constant, get_mean (moment, i) * shape->y[i]);
    }
  for (guint i = 0; i < moment->length; i++)
    shape->y[i] = i > 0 ? constant / shape->y[i] : NAN;
}

/* Least squares in the logarithms. The line always has its place in the legend, which holds still.
 */
static void
add_slope (SpPlot *plot, const SpMoment *moment)
{
  SpLayer *line =
      sp_plot_add (plot, &(SpStyle){ SP_SHAPE_LINE, SP_COLOR_INK, 1.2, 1 }, _ ("fit"), SLOPE_SPAN);
  double now = (double) moment->trace->records[moment->now].step;
  double n = 0, x = 0, y = 0, xx = 0, xy = 0, yy = 0;
  double slope;
  g_autofree char *text = NULL;

  for (guint i = moment->now; i > 0 && (double) moment->trace->records[i].step >= now / SLOPE_SPAN;
       i--)
    {
      double across = log ((double) moment->trace->records[i].step / now);
      double up = log (get_mean (moment, i));

      n++;
      x += across;
      y += up;
      xx += across * across;
      xy += across * up;
      yy += up * up;
    }
  slope = (n * xy - x * y) / (n * xx - x * x);
  if (now < FIRST_SLOPE_STEP || !isfinite (slope)
      || yy - y * y / n - slope * (xy - x * y / n) > n * MOST_MISFIT * MOST_MISFIT)
    {
      line->shown = 0;
      return;
    }

  for (guint i = 0; i < line->length; i++)
    {
      double across = -log (SLOPE_SPAN) * (1 - i / (line->length - 1.0));

      line->x[i] = now * exp (across);
      line->y[i] = exp (y / n + slope * (across - x / n));
    }
  text = sp_type_format_number (round (100 * slope) / 100, 3);
  g_free (plot->status);
  plot->status = g_strdup_printf (_ ("slope %s"), text);
  plot->status_is_result = TRUE;
}

static void
build_residual (SpPlot *plot, const SpMoment *moment)
{
  const SpModel *model = moment->experiment->model;
  g_autoptr (SpTheorem) theorem = model->kind->state_theorem (model, &moment->experiment->settings);
  const SpAssumption *obstacle = sp_theorem_find_obstacle (theorem);
  g_autofree char *hint =
      obstacle != NULL
          ? g_markup_printf_escaped (_ ("Outside Theorem 3.1: %s."), obstacle->reason)
          : g_strdup (_ ("The theorem is a worst case, and its <i>C</i> is fitted here."));

  sp_km_parts_begin (plot, moment, sp_km_parts_spell_residual (moment), hint);
  sp_series_add_ensemble (plot, moment, SP_KM_RESIDUAL, SP_COLOR_RESIDUAL, SP_FEW_RUNS);
  add_slope (plot, moment);
  if (obstacle == NULL)
    add_theorem_shape (plot, moment);
}

static void
build_sampling (SpPlot *plot, const SpMoment *moment)
{
  static const SpColor colors[SP_N_SAMPLINGS] = { SP_COLOR_RESIDUAL, SP_COLOR_RUNS,
                                                  SP_COLOR_TRUTH };
  SpSampling own = sp_km_parts_get_plan (moment)->sampling;
  gboolean has_all = TRUE;

  sp_km_parts_begin (plot, moment, sp_km_parts_spell_residual (moment), NULL);
  for (SpSampling sampling = SP_N_SAMPLINGS; sampling-- > 0;)
    if (sampling == own || moment->experiment->companions[sampling] != NULL)
      {
        SpLayer *line = sp_series_add (
            plot, moment, &(SpStyle){ SP_SHAPE_LINE, colors[sampling], 2, 1, .fitted = TRUE },
            _ (sp_setting_info (SP_SETTING_SAMPLING)->choices[sampling].label));

        for (guint i = 0; i < moment->length; i++)
          line->y[i] = sampling == own ? get_mean (moment, i)
                                       : moment->trace->records[i].companions[sampling];
      }
    else
      has_all = FALSE;
  if (moment->experiment->model->kind == &sp_mdp_kind
      && moment->experiment->plan->deviation.scale > 0)
    plot->hint = g_strdup (_ ("Added noise hits one state, but all in the expected update."));
  else
    plot->hint =
        g_strdup (has_all ? _ ("The mean residual, with the same steps under each sampling.")
                          : _ ("A sampling is left out if it cannot run, or is far slower."));
}

const SpFigure sp_figure_km_residual = { "residual", N_ ("Residual"), build_residual,
                                         .compared = "residual" };
const SpFigure sp_figure_sampling = { "sampling", N_ ("Samplings"), build_sampling,
                                      .needs = SP_EXTRA_SAMPLINGS, .metric = "residual" };
