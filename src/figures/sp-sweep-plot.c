#include "figures/sp-sweep-plot.h"

#include <glib/gi18n.h>

#include "core/sp-error.h"
#include "figures/sp-figure-list.h"
#include "figures/sp-series.h"
#include "figures/sp-sweep-parts.h"

static constexpr int MOST_NAMED_CURVES = 6;
static constexpr double FARTHEST_BELOW = 1e3;

/* A curve that exceeds this multiple of its initial value does not set the scale. */
static constexpr double MAX_FITTED_GROWTH = 100;

static const SpVariation *
get_across (const SpDesign *design)
{
  return sp_design_get_variation (design, 0);
}

static guint
count_curves (const SpDesign *design)
{
  return sp_design_get_stride (design, 0);
}

gboolean
sp_sweep_plot_check (const SpDesign *design, GError **error)
{
  return (design->variations->len <= 2
          && (sp_sweep_parts_is_map (design) || count_curves (design) <= SP_N_OTHER_COLORS))
         || sp_fail (error,
                     _ ("a figure shows one setting, two ranges, or two settings of which the "
                        "second has up to %d values"),
                     SP_N_OTHER_COLORS);
}

/* Choices, "none" and lists out of order stand side by side, under their names. */
static gboolean
stands_apart (const SpVariation *variation)
{
  gboolean is_ordered = sp_setting_info (variation->setting)->type != SP_VALUE_CHOICE;

  for (guint i = 0; variation->spacing == SP_SPACING_LISTED && i < variation->values->len; i++)
    is_ordered &=
        isfinite (sp_variation_get (variation, i))
        && (i == 0 || sp_variation_get (variation, i) >= sp_variation_get (variation, i - 1));
  return !is_ordered;
}

static char *
name_value (const SpVariation *variation, guint index)
{
  g_autofree char *text = sp_variation_show (variation, index);

  return g_markup_escape_text (text, -1);
}

static double
get_place (const SpDesign *design, gboolean is_apart, guint point)
{
  guint index = point / count_curves (design);

  return is_apart
             ? index + 0.08 * (point % count_curves (design) - (count_curves (design) - 1) / 2.0)
             : sp_variation_get (get_across (design), index);
}

static SpLayer *
add_exact (SpPlot *plot, const char *label, guint length)
{
  static const SpStyle joined = { SP_SHAPE_LINE, SP_COLOR_INK, 1.2, 1, .dashed = TRUE };
  static const SpStyle apart = { SP_SHAPE_RINGS, SP_COLOR_INK, 6, 1 };

  return sp_plot_add (plot, plot->x_names != NULL ? &apart : &joined, label, length);
}

/* A bar for each of a band's points, in its place. */
static void
replace_by_bars (SpPlot *plot, SpLayer *band)
{
  SpLayer *bars = sp_plot_add (plot, &(SpStyle){ SP_SHAPE_LINE, band->style.color, 1.6, 1 }, NULL,
                               3 * band->length);

  for (guint i = 0; i < bars->length; i++)
    {
      bars->x[i] = band->x[i / 3];
      bars->y[i] = (double[]){ band->y[i / 3], band->top[i / 3], NAN }[i % 3];
    }
  bars->name = g_steal_pointer (&band->name);
  band->shown = 0;
}

/* Returns whether an exact value is known anywhere on it. */
static gboolean
add_curve (SpPlot *plot, const SpSweep *sweep, guint metric, guint curve)
{
  const SpDesign *design = sweep->design;
  gboolean is_apart = plot->x_names != NULL;
  gboolean is_alone = design->variations->len == 1;
  SpColor color = is_alone ? SP_COLOR_RUNS : SP_COLOR_OTHER + curve;
  g_autofree char *plain = is_alone
                               ? g_strdup (_ ("mean"))
                               : sp_variation_show (sp_design_get_variation (design, 1), curve);
  g_autofree char *label = g_markup_escape_text (plain, -1);
  guint length = get_across (design)->values->len;
  SpLayer *band =
      sp_plot_add (plot, &(SpStyle){ SP_SHAPE_BAND, color, .opacity = 0.2 }, NULL, length);
  SpLayer *line = sp_plot_add (plot, &(SpStyle){ SP_SHAPE_LINE, color, 1.6, 1 },
                               is_apart ? NULL : label, length);
  SpLayer *exact = add_exact (plot, NULL, length);
  SpLayer *dots = sp_plot_add (plot,
                               &(SpStyle){ SP_SHAPE_DOTS, color,
                                           is_apart      ? 3.6
                                           : length > 64 ? 1
                                                         : 2.4,
                                           1 },
                               is_apart ? label : NULL, length);
  SpAxis scale = sp_sweep_parts_choose_scale (sweep, metric);
  gboolean has_exact = FALSE;
  guint count = 0;

  for (guint point = curve; point < design->n_points; point += count_curves (design))
    if (sp_sweep_get_result (sweep, point) != NULL)
      {
        SpEstimate estimate = sp_sweep_estimate (sweep, point, metric);

        band->x[count] = line->x[count] = exact->x[count] = dots->x[count] =
            get_place (design, is_apart, point);
        line->y[count] = dots->y[count] = sp_sweep_parts_get_mean (sweep, point, metric);
        band->y[count] = dots->y[count] - 2 * estimate.error;
        band->top[count] = dots->y[count] + 2 * estimate.error;

        /* The band of a point that has blown up would only paint over the whole plot. */
        if (dots->y[count] > scale.max && band->y[count] < scale.min)
          band->y[count] = band->top[count] = NAN;
        exact->y[count++] = estimate.exact;
        has_exact |= isfinite (estimate.exact);
      }

  band->name = g_strconcat (plain, " ± 2 SE", NULL);
  exact->name = has_exact ? g_strconcat (plain, ", exact", NULL) : g_strdup ("");
  dots->name = g_strdup (is_apart ? plain : "");
  band->length = band->shown = exact->shown = dots->shown = count;
  line->shown = is_apart ? 0 : count;
  if (is_apart)
    replace_by_bars (plot, band);
  return has_exact;
}

/* A noise-free curve, or choice, may lie far below all others, which it must not flatten. */
static double
find_floor (const SpSweep *sweep, guint metric, gboolean is_apart)
{
  const SpDesign *design = sweep->design;
  guint n_groups =
      count_curves (design) == 1 && is_apart ? design->n_points : count_curves (design);
  double lowest[] = { INFINITY, INFINITY };

  for (guint group = 0; group < n_groups; group++)
    {
      double least = INFINITY;

      for (guint point = group; point < design->n_points; point += n_groups)
        least = fmin (least, sp_sweep_parts_get_mean (sweep, point, metric));
      lowest[1] = fmin (lowest[1], fmax (lowest[0], least));
      lowest[0] = fmin (lowest[0], least);
    }
  return isfinite (lowest[1]) && lowest[0] >= 0 ? lowest[1] / FARTHEST_BELOW : -INFINITY;
}

/* For the error bars of all that is on the scale. Returns whether that is all there is. */
static gboolean
make_room (SpPlot *plot, const SpSweep *sweep, guint metric)
{
  const SpDesign *design = sweep->design;
  SpAxis scale = sp_sweep_parts_choose_scale (sweep, metric);
  gboolean is_apart = plot->x_names != NULL;
  double bottom = scale.log ? find_floor (sweep, metric, is_apart) : -INFINITY;
  double low = INFINITY;
  double high = -INFINITY;
  gboolean has_all = TRUE;

  for (guint point = 0; point < design->n_points; point++)
    {
      double mean = sp_sweep_parts_get_mean (sweep, point, metric);
      double margin = fmax (0, 2 * sp_sweep_estimate (sweep, point, metric).error);

      has_all &= !(mean < bottom || mean > scale.max);
      if (mean >= bottom && mean <= scale.max)
        {
          low = fmin (low, scale.log ? fmax (mean - margin, mean / 3) : mean - margin);
          high = fmax (high, mean + margin);
        }
    }
  plot->axes[SP_Y].log = scale.log;
  sp_plot_include (plot, get_place (design, is_apart, 0) - 0.4 * is_apart,
                   isfinite (low) ? low : NAN);
  sp_plot_include (plot, get_place (design, is_apart, design->n_points - 1) + 0.4 * is_apart,
                   isfinite (high) ? high : NAN);
  return has_all;
}

static void
add_marks (SpPlot *plot, const SpSweep *sweep, const SpExperiment *present)
{
  const SpVariation *across = get_across (sweep->design);
  const SpStability *stability = sweep->stability;

  for (guint i = 0; stability != NULL && i < across->values->len; i++)
    if (!isnan (stability[i].crossing[0]))
      sp_plot_add_mark (plot, SP_COLOR_WARNING, g_strdup (_ ("stability boundary")),
                        sp_variation_interpolate (across, i + stability[i].crossing[0]), 1);
  if (present != NULL && plot->x_names == NULL)
    sp_plot_add_mark (plot, SP_COLOR_MUTED, g_strdup (_ ("present")),
                      present->settings.value[across->setting], 0);
}

static gboolean
has_divergence (const SpSweep *sweep)
{
  for (guint point = 0; point < sweep->design->n_points; point++)
    if (sp_sweep_get_result (sweep, point) != NULL
        && sp_sweep_get_result (sweep, point)->last.diverged > 0)
      return TRUE;
  return FALSE;
}

/* `present` may be NULL; otherwise its settings are marked. */
static void
draw_values (SpPlot *plot, const SpSweep *sweep, guint metric, const SpExperiment *present)
{
  const SpDesign *design = sweep->design;
  const SpVariation *across = get_across (design);
  g_autofree char *hint = NULL;
  gboolean has_exact = FALSE;
  gboolean has_all;

  if (sp_sweep_parts_is_map (design))
    {
      sp_sweep_map_draw (plot, sweep, metric, present);
      return;
    }

  plot->x_names = stands_apart (across) ? g_new0 (char *, across->values->len + 1) : NULL;
  for (guint i = 0; plot->x_names != NULL && i < across->values->len; i++)
    plot->x_names[i] = name_value (across, i);
  plot->labels[SP_X] = sp_sweep_parts_name_axis (across);
  plot->labels[SP_Y] = g_strdup (sp_figures_name_metric (design->model->kind, metric));
  plot->axes[SP_X].log = across->spacing == SP_SPACING_LOG;

  for (guint curve = count_curves (design); curve-- > 0;)
    has_exact |= add_curve (plot, sweep, metric, curve);
  if (has_exact)
    add_exact (plot, _ ("exact"), 0);
  has_all = make_room (plot, sweep, metric);
  add_marks (plot, sweep, present);

  hint =
      g_strconcat (design->is_steady ? _ ("The mean over the second half, ± two standard errors.")
                                     : _ ("The mean at the last step, ± two standard errors."),
                   has_divergence (sweep) ? _ (" Diverged points are left out.") : "",
                   has_all ? "" : _ (" Some lie off the scale."), NULL);
  sp_sweep_parts_explain (plot, sweep, present, hint);
}

guint
sp_sweep_plot_find_point (const SpSweep *sweep, guint metric, SpPoint place)
{
  const SpDesign *design = sweep->design;
  gboolean is_apart = stands_apart (get_across (design));
  SpAxis across = { get_across (design)->spacing == SP_SPACING_LOG, 1, 2 };
  SpAxis up = sp_sweep_parts_choose_scale (sweep, metric);
  SpPoint least = { INFINITY, INFINITY };
  guint nearest = G_MAXUINT;

  if (sp_sweep_parts_is_map (design))
    return sp_sweep_map_find_point (design, place);

  /* The nearest value first, and of its curves the nearest. */
  for (guint point = 0; point < design->n_points; point++)
    {
      SpPoint gap = { fabs (sp_axis_locate (&across, get_place (design, is_apart, point))
                            - sp_axis_locate (&across, place.x)),
                      fmin (
                          fabs (sp_axis_locate (&up, sp_sweep_parts_get_mean (sweep, point, metric))
                                - sp_axis_locate (&up, place.y)),
                          INFINITY) };

      if (gap.x < least.x || (gap.x == least.x && gap.y < least.y))
        {
          least = gap;
          nearest = point;
        }
    }
  return nearest;
}

static gboolean
is_diverging (const SpLayer *curve)
{
  double initial = 0;
  double peak = 0;

  for (guint i = 0; i < curve->length; i++)
    {
      initial = i < 2 || initial == 0 ? fmax (initial, fabs (curve->y[i])) : initial;
      peak = fmax (peak, fabs (curve->y[i]));
    }
  return peak > MAX_FITTED_GROWTH * initial;
}

/* Such curves leave the plot at its top, unless no other remains to set the scale. */
static void
exclude_diverging_curves (SpPlot *plot)
{
  guint n_bounded = 0;

  for (guint i = 0; i < plot->layers->len; i++)
    n_bounded += !is_diverging (g_ptr_array_index (plot->layers, i));
  for (guint i = 0; n_bounded > 0 && i < plot->layers->len; i++)
    {
      SpLayer *curve = g_ptr_array_index (plot->layers, i);

      curve->style.fitted = !is_diverging (curve);
    }
}

static void
draw_family (SpPlot *plot, const SpSweep *sweep, guint metric, const SpExperiment *present)
{
  const SpDesign *design = sweep->design;
  const SpVariation *variation = get_across (design);
  guint last = design->n_points - 1;
  gboolean is_few = stands_apart (variation) && last < SP_N_OTHER_COLORS;
  guint next_named = last;
  gboolean is_positive = TRUE;

  for (guint point = last + 1; point-- > 0;)
    {
      const SpResult *result = sp_sweep_get_result (sweep, point);
      gboolean is_named = is_few || point <= next_named;
      g_autofree char *label = is_named ? name_value (variation, point) : NULL;
      SpLayer *line;

      if (result == NULL || result->outline == NULL)
        continue;
      if (is_named)
        next_named = point - MIN (point, (last + MOST_NAMED_CURVES - 2) / (MOST_NAMED_CURVES - 1));
      line =
          sp_plot_add (plot,
                       &(SpStyle){ SP_SHAPE_LINE, is_few ? SP_COLOR_OTHER + point : SP_COLOR_RAMP,
                                   is_named ? 1.7 : 0.9, is_named ? 1 : 0.6, .fitted = TRUE,
                                   .level = (double) point / MAX (last, 1) },
                       label, result->outline_length);
      line->name = sp_setting_show (variation->setting, sp_variation_get (variation, point));
      for (guint i = 0; i < line->length; i++)
        {
          line->x[i] = (double) result->outline[i].step;
          line->y[i] = result->outline[i].statistics[metric].mean;
          is_positive &= !(line->y[i] < 0);
        }
    }

  if (metric != design->model->kind->projections_metric)
    exclude_diverging_curves (plot);
  plot->labels[SP_X] = g_strdup (_ ("step"));
  plot->labels[SP_Y] = g_strdup (sp_figures_name_metric (design->model->kind, metric));
  plot->x_is_whole = plot->axes[SP_X].log = TRUE;
  plot->axes[SP_Y].log = is_positive && metric != design->model->kind->projections_metric;
  sp_sweep_parts_explain (plot, sweep, present,
                          variation->setting == SP_SETTING_SEED
                              ? _ ("The mean for each seed.")
                              : _ ("The mean for each value, on the same random numbers."));
}

/* NULL, with the reason on the plot, if there is nothing to draw. */
static const SpSweep *
find_sweep (SpPlot *plot, const SpMoment *moment)
{
  const SpSweep *sweep = moment->asides != NULL ? moment->asides->sweep : NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *coverage = NULL;
  gboolean is_blank;

  if (sweep == NULL || !sp_sweep_plot_check (sweep->design, &error))
    {
      sp_series_excuse (plot, error != NULL ? error->message : _ ("There is no sweep."));
      return NULL;
    }
  coverage =
      sp_model_describe_coverage (sweep->design->model, moment->document->sweep_metric, &is_blank);
  (is_blank ? sp_series_excuse : sp_plot_add_caveat) (plot, coverage);
  return is_blank ? NULL : sweep;
}

static void
build_sweep (SpPlot *plot, const SpMoment *moment)
{
  const SpSweep *sweep = find_sweep (plot, moment);

  if (sweep != NULL)
    draw_values (plot, sweep, moment->document->sweep_metric,
                 moment->trace != NULL ? moment->trace->experiment : NULL);
}

static void
build_family (SpPlot *plot, const SpMoment *moment)
{
  const SpSweep *sweep = find_sweep (plot, moment);

  if (sweep != NULL)
    draw_family (plot, sweep, moment->document->sweep_metric,
                 moment->trace != NULL ? moment->trace->experiment : NULL);
}

static gboolean
has_sweep (const SpDocument *document)
{
  return document->sweep != NULL;
}

static gboolean
sweeps_one_setting (const SpDocument *document)
{
  return has_sweep (document) && document->sweep->variations->len == 1;
}

const SpFigure sp_figure_sweep = { "sweep", N_ ("Sweep"), build_sweep, .is_sweep = TRUE,
                                   .suits = has_sweep };
const SpFigure sp_figure_sweep_curves = { "sweep-curves", N_ ("Curves of the sweep"), build_family,
                                          .is_sweep = TRUE, .suits = sweeps_one_setting };
