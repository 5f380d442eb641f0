/* A descent's errors against the step, with what theory says of them. */
#include <glib/gi18n.h>
#include <math.h>

#include "figures/sp-descent-parts.h"

#define SQ_ERROR "‖<i>x</i> − <i>x</i>*‖²"

static const SpDescentPlan *
get_plan (const SpMoment *moment)
{
  return sp_descent_plan_from (moment->experiment->plan);
}

static gboolean
holds (const SpMoment *moment, SpDescentTheory curve)
{
  return !isnan (moment->trace->records[moment->now].theory[curve]);
}

static void
add_bound (SpPlot *plot, const SpMoment *moment, SpDescentTheory curve, SpColor color,
           const char *label)
{
  SpLayer *line = sp_series_add_theory (plot, moment, curve, label);

  if (line != NULL)
    line->style.color = color;
}

static void
add_level (SpPlot *plot, double level, SpColor color, const char *label)
{
  if (level > 0)
    sp_plot_add_point (plot,
                       &(SpStyle){ SP_SHAPE_RULE, color, 1.2, 0.9, .dashed = TRUE, .fitted = TRUE },
                       label, 0, level);
}

/* Steering moves it, and may end it. */
static void
add_floor (SpPlot *plot, const SpMoment *moment)
{
  SpLayer *line = moment->experiment->plan->is_steered
                      ? sp_series_add_theory (plot, moment, SP_DESCENT_FLOOR, _ ("exact floor"))
                      : NULL;

  if (line != NULL)
    line->style =
        (SpStyle){ SP_SHAPE_LINE, SP_COLOR_TRUTH, 1.2, 0.9, .dashed = TRUE, .fitted = TRUE };
  else
    add_level (plot, moment->trace->records[0].theory[SP_DESCENT_FLOOR], SP_COLOR_TRUTH,
               _ ("exact floor"));
}

/* It is neither a value nor a bound at a finite step, and does not set the scale. */
static void
add_limit (SpPlot *plot, const SpMoment *moment)
{
  SpLayer *line = sp_series_add_theory (plot, moment, SP_DESCENT_LIMIT, _ ("asymptotic limit"));

  if (line != NULL)
    line->style = (SpStyle){ SP_SHAPE_LINE, SP_COLOR_MUTED, 1.4, 1, .pattern = SP_PATTERN_DOTS };
}

static const char *
choose_error_hint (const SpMoment *moment)
{
  if (holds (moment, SP_DESCENT_EXACT))
    return _ ("The more runs, the closer the mean is to the exact curve.");
  if (holds (moment, SP_DESCENT_BOUND))
    return _ ("On a set, theory bounds the expected error.");
  if (!get_plan (moment)->minimizers->is_proven)
    return _ ("To the nearest of the best points found from many starts.");
  return _ ("No exact curve or tight bound holds for these settings.");
}

static void
build_sq_error (SpPlot *plot, const SpMoment *moment)
{
  if (!sp_descent_parts_check_error (plot, moment))
    return;

  sp_series_begin (plot, moment, SQ_ERROR, TRUE, choose_error_hint (moment));
  sp_series_add_ensemble (plot, moment, SP_DESCENT_SQ_ERROR, SP_COLOR_RUNS, SP_FEW_RUNS);
  add_limit (plot, moment);
  add_floor (plot, moment);
  if (sp_series_add_theory (plot, moment, SP_DESCENT_EXACT, _ ("exact")) == NULL)
    sp_series_add_theory (plot, moment, SP_DESCENT_BOUND, _ ("upper bound"));
}

static void
build_bounds (SpPlot *plot, const SpMoment *moment)
{
  double law = sp_descent_get_scaling_law (get_plan (moment));

  if (!sp_descent_parts_check_error (plot, moment))
    return;

  sp_series_begin (plot, moment, SQ_ERROR, TRUE,
                   law > 0 ? _ ("The scaling law is a trend in σ² and η, not a value or a bound.")
                           : _ ("Every curve that holds for these settings."));
  add_level (plot, law, SP_COLOR_MUTED, _ ("the paper’s scaling law"));
  add_bound (plot, moment, SP_DESCENT_LOOSE_BOUND, SP_COLOR_CORRECTION, _ ("Lemma 1 (loose)"));
  add_bound (plot, moment, SP_DESCENT_BOUND, SP_COLOR_CONSTRAINT, _ ("upper bound"));
  add_limit (plot, moment);
  add_floor (plot, moment);
  sp_series_add_mean (plot, moment, SP_DESCENT_SQ_ERROR, SP_COLOR_RUNS, _ ("mean"));
  sp_series_add_theory (plot, moment, SP_DESCENT_EXACT, _ ("exact"));
}

static void
build_gap (SpPlot *plot, const SpMoment *moment)
{
  sp_series_begin (plot, moment, "<i>f</i>(<i>x</i>) − <i>f</i>(<i>x</i>*)", TRUE,
                   get_plan (moment)->minimizers->is_proven
                       ? _ ("Steep directions weigh most, so the gap falls first.")
                       : _ ("Above the best value found from many starts."));
  add_bound (plot, moment, SP_DESCENT_GAP_BOUND, SP_COLOR_CONSTRAINT, _ ("Theorem 3, corrected"));
  sp_series_add_ensemble (plot, moment, SP_DESCENT_GAP, SP_COLOR_RUNS, SP_FEW_RUNS);
  sp_series_add_theory (plot, moment, SP_DESCENT_EXACT_GAP, _ ("exact"));
}

static void
build_residual (SpPlot *plot, const SpMoment *moment)
{
  const char *label = !sp_series_has_set (moment)
                          ? "‖∇<i>f</i>(<i>x</i>)‖"
                          : "‖<i>x</i> − Π(<i>x</i> − ∇<i>f</i>(<i>x</i>))‖";

  sp_series_begin (plot, moment, label, TRUE,
                   _ ("It is zero at a minimizer, and needs none to be known."));
  sp_series_add_ensemble (plot, moment, SP_DESCENT_RESIDUAL, SP_COLOR_RESIDUAL, SP_FEW_RUNS);
}

static void
build_sq_gradient (SpPlot *plot, const SpMoment *moment)
{
  SpLayer *mean;

  sp_series_begin (plot, moment, _ ("‖∇<i>f</i>‖², averaged so far"), TRUE,
                   _ ("What Theorem 4 bounds, given a known <i>L</i>, no set and α ≤ 1/<i>L</i>."));
  add_bound (plot, moment, SP_DESCENT_SQ_GRADIENT_BOUND, SP_COLOR_CONSTRAINT,
             _ ("Theorem 4, corrected"));
  mean = sp_series_add (plot, moment,
                        &(SpStyle){ SP_SHAPE_LINE, SP_COLOR_RESIDUAL, 2, 1, .fitted = TRUE },
                        _ ("mean"));
  for (guint i = 0; i < moment->length; i++)
    mean->y[i] = moment->trace->records[i].summary[SP_DESCENT_SQ_GRADIENT];
}

const SpFigure sp_figure_sq_error = { "sq_error", N_ ("Squared error"), build_sq_error,
                                      .compared = "sq_error" };
const SpFigure sp_figure_bounds = { "bounds", N_ ("Error and its bounds"), build_bounds,
                                    .compared = "sq_error" };
const SpFigure sp_figure_gap = { "gap", N_ ("Optimality gap"), build_gap, .compared = "gap" };
const SpFigure sp_figure_descent_residual = { "residual", N_ ("Residual"), build_residual,
                                              .compared = "residual" };
const SpFigure sp_figure_sq_gradient = { "sq_gradient", N_ ("Mean squared gradient"),
                                         build_sq_gradient };
