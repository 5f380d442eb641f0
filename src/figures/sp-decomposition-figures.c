/* Where a descent's error comes from: each step's budget, bias against variance, and the alignment.
 */
#include <glib/gi18n.h>
#include <math.h>

#include "figures/sp-descent-parts.h"
#include "plot/sp-type.h"

/* The noise's cross term has mean zero but a large variance, so the terms are added up over
 * neighbouring records: up to this many on each side, and fewer at the start. */
static constexpr int MOST_NEIGHBOURS = 14;
static constexpr int RECORDS_A_NEIGHBOUR = 5;

/* Terms whose total is below this share of the error are rounding. */
static constexpr double LEAST_BUDGET = 1e-13;

/* In percent of the larger side: all that lowers the error, or all that raises it. */
static void
find_shares (const SpMoment *moment, guint record, double shares[SP_N_TERMS])
{
  guint reach = MIN (MOST_NEIGHBOURS, record / RECORDS_A_NEIGHBOUR);
  double sides[2] = {};
  double scale;

  for (guint term = 0; term < SP_N_TERMS; term++)
    {
      shares[term] = 0;
      for (guint i = record - reach; i <= record + reach && i < moment->length; i++)
        shares[term] += moment->trace->records[i].summary[term];
      sides[shares[term] > 0] += fabs (shares[term]);
    }

  scale = fmax (sides[0], sides[1]);
  for (guint term = 0; term < SP_N_TERMS; term++)
    shares[term] *=
        scale > LEAST_BUDGET * moment->trace->records[record].statistics[SP_DESCENT_SQ_ERROR].mean
                && scale > 1e-28 * moment->trace->records[0].statistics[SP_DESCENT_SQ_ERROR].mean
            ? 100 / scale
            : NAN;
}

/* NULL where it is always zero. */
static const char *
name_last_term (const SpMoment *moment)
{
  const SpDescentPlan *plan = sp_descent_plan_from (moment->experiment->plan);

  if (plan->is_entropic)
    return _ ("mirror map");
  if (sp_series_has_set (moment))
    return _ ("projection");
  return sp_minimizers_are_several (plan->minimizers) ? _ ("nearer minimizer") : NULL;
}

static void
build_budget (SpPlot *plot, const SpMoment *moment)
{

  const struct
  {
    SpColor color;
    const char *label;
  } terms[SP_N_TERMS] = {
    { SP_COLOR_GRADIENT, _ ("contraction") },
    { SP_COLOR_CORRECTION, _ ("bias") },
    { SP_COLOR_MUTED, _ ("finite step") },
    { SP_COLOR_NOISE, _ ("noise") },
    { SP_COLOR_CONSTRAINT, name_last_term (moment) },
  };

  SpLayer *bands[SP_N_TERMS][2];
  SpLayer *change;

  if (!sp_descent_parts_check_error (plot, moment))
    return;

  /* xgettext:no-c-format */
  sp_series_begin (plot, moment,
                   /* xgettext:no-c-format */
                   _ ("% of a step’s budget"), FALSE,
                   _ ("Terms above 0 raise the error. At the floor the sides balance."));
  sp_plot_include (plot, NAN, -100);
  sp_plot_include (plot, NAN, 100);
  for (guint term = SP_N_TERMS; term-- > 0;)
    for (guint side = 0; side < 2; side++)
      {
        bands[term][side] = sp_series_add (
            plot, moment, &(SpStyle){ SP_SHAPE_BAND, terms[term].color, .opacity = 0.62 },
            side == 0 ? terms[term].label : NULL);
        bands[term][side]->name =
            terms[term].label != NULL
                ? g_strdup_printf (side == 0 ? _ ("%s, lowering") : _ ("%s, raising"),
                                   terms[term].label)
                : g_strdup ("");
      }
  change =
      sp_series_add (plot, moment, &(SpStyle){ SP_SHAPE_LINE, SP_COLOR_INK, 1.6, 1 }, _ ("net"));

  for (guint i = 0; i < moment->length; i++)
    {
      double shares[SP_N_TERMS];
      double edges[2] = {};

      find_shares (moment, i, shares);
      for (guint term = 0; term < SP_N_TERMS; term++)
        for (guint side = 0; side < 2; side++)
          {
            bands[term][side]->y[i] = edges[side];
            bands[term][side]->top[i] = edges[side] +=
                isnan (shares[term]) || (shares[term] > 0) == side ? shares[term] : 0;
          }
      change->y[i] = edges[0] + edges[1];
    }
}

/* With N runs, the square of their mean error is expected to hold 1/N of the variance. */
static void
add_exact_split (SpPlot *plot, const SpMoment *moment)
{
  SpLayer *bias = sp_series_add_theory (plot, moment, SP_DESCENT_EXACT_SQ_BIAS, _ ("exact"));
  SpLayer *variance = sp_series_add_theory (plot, moment, SP_DESCENT_EXACT, NULL);

  if (bias == NULL || variance == NULL)
    return;
  bias->name = g_strdup (_ ("exact squared bias"));
  variance->name = g_strdup (_ ("exact variance"));
  for (guint i = 0; i < moment->length; i++)
    {
      double spread = variance->y[i] - bias->y[i];

      bias->y[i] += spread / moment->experiment->runs;
      variance->y[i] = spread - spread / moment->experiment->runs;
    }
}

static void
build_bias_variance (SpPlot *plot, const SpMoment *moment)
{
  g_autofree char *hint =
      g_strdup_printf (_ ("They add up to the error. Chance shows 1/%u of the variance as bias."),
                       moment->experiment->runs);
  SpLayer *variance;
  SpLayer *bias;

  if (!sp_descent_parts_check_error (plot, moment))
    return;

  sp_series_begin (plot, moment, _ ("squared error"), TRUE, hint);
  sp_series_add_mean (plot, moment, SP_DESCENT_SQ_ERROR, SP_COLOR_RUNS, _ ("sum"));
  variance = sp_series_add (plot, moment,
                            &(SpStyle){ SP_SHAPE_LINE, SP_COLOR_NOISE, 1.8, 1, .fitted = TRUE },
                            _ ("variance"));
  bias = sp_series_add (plot, moment, &(SpStyle){ SP_SHAPE_LINE, SP_COLOR_CORRECTION, 4, 0.6 },
                        _ ("squared bias"));
  for (guint i = 0; i < moment->length; i++)
    {
      variance->y[i] = moment->trace->records[i].summary[SP_DESCENT_VARIANCE];
      bias->y[i] = moment->trace->records[i].summary[SP_DESCENT_SQ_BIAS];
    }
  add_exact_split (plot, moment);

  /* The axis has room for the level of the bias, but not for its chance dips. */
  sp_plot_include (plot, NAN,
                   fmax (bias->y[moment->length - 1],
                         0.1 * variance->y[moment->length - 1] / moment->experiment->runs));
}

/* A ratio of two small numbers has wild outliers, so this shows the median, and the axis fits only
 * that. */
static void
build_alignment (SpPlot *plot, const SpMoment *moment)
{
  g_autofree char *now = sp_type_format_number (
      moment->trace->records[moment->now].statistics[SP_DESCENT_ALIGNMENT].p50, 3);
  SpLayer *median;

  if (!sp_descent_parts_check_error (plot, moment))
    return;

  sp_series_begin (plot, moment, "−⟨<i>b</i>, <i>e</i>⟩ / ⟨<i>Q</i>, <i>e</i>⟩", FALSE,
                   _ ("The η that each step really had: below 0 helps, 1 cancels."));
  sp_series_add_spread (plot, moment, SP_DESCENT_ALIGNMENT, SP_COLOR_CORRECTION, 0,
                        sp_series_band_label ());
  ((SpLayer *) g_ptr_array_index (plot->layers, plot->layers->len - 1))->style.fitted = FALSE;
  median = sp_series_add (plot, moment,
                          &(SpStyle){ SP_SHAPE_LINE, SP_COLOR_CORRECTION, 2, 1, .fitted = TRUE },
                          _ ("median"));
  for (guint i = 0; i < moment->length; i++)
    median->y[i] = moment->trace->records[i].statistics[SP_DESCENT_ALIGNMENT].p50;

  sp_plot_include (plot, NAN, -1);
  sp_plot_include (plot, NAN, 1);
  if (sp_settings_why_idle (&moment->experiment->settings, SP_SETTING_ETA) == NULL)
    {
      SpLayer *asked = sp_series_add (
          plot, moment,
          &(SpStyle){ SP_SHAPE_LINE, SP_COLOR_INK, 1.2, 1, .dashed = TRUE, .fitted = TRUE }, "η");

      for (guint i = 0; i < moment->length; i++)
        asked->y[i] =
            sp_experiment_get_phase (moment->trace->experiment, moment->trace->records[i].step)
                ->plan->eta;
    }
  plot->status = g_strdup_printf (_ ("median %s"), now);
}

const SpFigure sp_figure_budget = { "budget", N_ ("Contraction, bias and noise"), build_budget };
const SpFigure sp_figure_bias_variance = { "bias-variance", N_ ("Bias and variance"),
                                           build_bias_variance };
const SpFigure sp_figure_alignment = { "alignment", N_ ("Measured alignment"), build_alignment };
