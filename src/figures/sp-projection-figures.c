/* How often the constraint acts, for every kind. */
#include <glib/gi18n.h>

#include "core/sp-number.h"
#include "core/sp-steering.h"
#include "figures/sp-figure-list.h"
#include "figures/sp-series.h"
#include "plot/sp-type.h"

static constexpr double RECENT_SHARE = 0.1;

static double
mean_count (const SpMoment *moment, guint record)
{
  return moment->trace->records[record]
      .statistics[moment->experiment->model->kind->projections_metric]
      .mean;
}

static const char *
choose_hint (const SpMoment *moment, const char *usual)
{
  if (!sp_series_has_set (moment))
    return _ ("There is no constraint, so nothing is projected. Set a radius to see it act.");
  if (sp_trace_is_complete (moment->trace) && mean_count (moment, moment->length - 1) == 0)
    return _ ("No run ever leaves the set. Shrink the radius to see it act.");
  return usual;
}

static void
set_status (SpPlot *plot, const SpMoment *moment)
{
  double count = mean_count (moment, moment->now);
  g_autofree char *text =
      count >= 1000 ? sp_number_show_count (count) : sp_type_format_number (count, 3);

  g_free (plot->status);
  plot->status = isfinite (count) ? g_strdup_printf (_ ("%s per run so far"), text) : NULL;
}

static void
build_activity (SpPlot *plot, const SpMoment *moment)
{
  const SpRecord *records = moment->trace->records;
  SpLayer *shade;
  SpLayer *overall;
  SpLayer *recent;

  /* xgettext:no-c-format */
  sp_series_begin (
      plot, moment,
      /* xgettext:no-c-format */
      _ ("% of steps projected"), FALSE,
      choose_hint (moment, _ ("It falls to zero only if the runs settle inside the set.")));
  sp_plot_include (plot, NAN, 0);
  sp_plot_include (plot, NAN, 1);

  shade = sp_series_add (plot, moment,
                         &(SpStyle){ SP_SHAPE_BAND, SP_COLOR_CONSTRAINT, .opacity = 0.17 }, NULL);
  overall = sp_series_add (plot, moment, &(SpStyle){ SP_SHAPE_LINE, SP_COLOR_MUTED, 1.4, 1 },
                           _ ("of all steps so far"));
  recent = sp_series_add (plot, moment,
                          &(SpStyle){ SP_SHAPE_LINE, SP_COLOR_CONSTRAINT, 2, 1, .fitted = TRUE },
                          _ ("of the latest tenth"));

  shade->name = g_strdup ("");
  overall->y[0] = recent->y[0] = shade->top[0] = NAN;
  for (guint i = 1, since = 0; i < moment->length; i++)
    {
      double count = records[i].diverged > 0 ? NAN : mean_count (moment, i);

      while ((double) records[since + 1].step <= (1 - RECENT_SHARE) * (double) records[i].step)
        since++;
      overall->y[i] = 100 * count / (double) records[i].step;
      recent->y[i] = shade->top[i] = 100 * (count - mean_count (moment, since))
                                     / (double) (records[i].step - records[since].step);
    }
  set_status (plot, moment);
}

static void
build_projections (SpPlot *plot, const SpMoment *moment)
{
  sp_series_begin (
      plot, moment, _ ("steps projected"), FALSE,
      choose_hint (moment, _ ("The count levels off once the runs stay inside the set.")));
  sp_plot_include (plot, NAN, 1);
  sp_series_add_ensemble (plot, moment, moment->experiment->model->kind->projections_metric,
                          SP_COLOR_CONSTRAINT, SP_FEW_RUNS);
  set_status (plot, moment);
}

static gboolean
has_no_set (const SpDocument *document)
{
  return !isfinite (document->settings.value[SP_SETTING_RADIUS])
         && !sp_steering_touches (&document->settings, SP_SETTING_RADIUS);
}

const SpFigure sp_figure_activity = { "activity", N_ ("Projection activity"), build_activity,
                                      .is_idle = has_no_set };
const SpFigure sp_figure_projections = { "projections", N_ ("Projection count"), build_projections,
                                         .compared = "projections" };
