#include "figures/sp-orbits.h"

#include <glib/gi18n.h>

#include "figures/sp-series.h"

static constexpr int BALL_CORNERS = 360;
static constexpr int TRAILS = 4;
static constexpr int CROWD = 100;

/* Marks that are closer together than this share of the way from the start would only smear. */
static constexpr double MARK_SPACING = 0.035;

void
sp_orbits_add_ball (SpPlot *plot, double x, double y, double radius, double reach)
{
  SpStyle style = { SP_SHAPE_REGION, SP_COLOR_CONSTRAINT, 1.4, 1, .fitted = radius <= 2.5 * reach };
  SpLayer *outline;

  if (isinf (radius))
    return;

  outline = sp_plot_add (plot, &style, _ ("ball"), BALL_CORNERS);
  for (guint i = 0; i < BALL_CORNERS; i++)
    {
      outline->x[i] = x + radius * cos (2 * G_PI * i / BALL_CORNERS);
      outline->y[i] = y + radius * sin (2 * G_PI * i / BALL_CORNERS);
    }
}

static void
place (SpLayer *layer, guint index, const SpTrace *trace, guint record, guint run)
{
  layer->x[index] = sp_trace_get_runs (trace, record, SP_CHANNEL_X)[run];
  layer->y[index] = sp_trace_get_runs (trace, record, SP_CHANNEL_Y)[run];
}

static gboolean
was_projected (const SpTrace *trace, guint record, guint run)
{
  return sp_trace_get_runs (trace, record, SP_CHANNEL_PROJECTED)[run] == 1;
}

static void
add_trail (SpPlot *plot, const SpMoment *moment, guint run)
{
  gboolean is_alone = moment->experiment->runs == 1;
  SpLayer *trail = sp_plot_add (plot,
                                &(SpStyle){ SP_SHAPE_LINE, SP_COLOR_RUNS, is_alone ? 1.4 : 0.9,
                                            is_alone ? 0.8 : 0.35, .fitted = TRUE },
                                NULL, moment->length);
  SpLayer *marks = sp_plot_add (plot, &(SpStyle){ SP_SHAPE_DOTS, SP_COLOR_CONSTRAINT, 1.9, 0.85 },
                                NULL, moment->length);
  gboolean is_marked = moment->experiment->settings.value[SP_SETTING_CONSTRAINT]
                       != SP_CONSTRAINT_PROBABILITY; /* There every step would be. */
  double last_x = INFINITY;
  double last_y = INFINITY;

  trail->name = g_strdup_printf (_ ("path of run %u"), run);
  marks->name = g_strdup ("");
  trail->length = trail->shown = marks->shown = 0;
  for (guint record = 0; record < moment->length; record++)
    {
      guint i = trail->length;

      if (!sp_series_is_sampled (moment, record))
        continue;

      place (trail, trail->length++, moment->trace, record, run);
      trail->shown += record <= moment->now;
      if (is_marked && record <= moment->now && was_projected (moment->trace, record, run)
          && hypot (trail->x[i] - last_x, trail->y[i] - last_y)
                 > MARK_SPACING * hypot (trail->x[i] - trail->x[0], trail->y[i] - trail->y[0]))
        {
          last_x = marks->x[marks->shown] = trail->x[i];
          last_y = marks->y[marks->shown++] = trail->y[i];
        }
    }
}

static void
add_cloud (SpPlot *plot, const SpMoment *moment, gboolean projected, const char *label)
{
  gboolean is_crowd = moment->trace->kept_runs > CROWD;
  SpStyle style = { SP_SHAPE_DOTS, projected ? SP_COLOR_CONSTRAINT : SP_COLOR_RUNS,
                    is_crowd ? 2 : 2.8, is_crowd ? 0.55 : 0.8 };
  SpLayer *cloud = sp_plot_add (plot, &style, label, moment->trace->kept_runs);

  cloud->shown = 0;
  for (guint run = 0; run < cloud->length; run++)
    if (was_projected (moment->trace, moment->now, run) == projected)
      place (cloud, cloud->shown++, moment->trace, moment->now, run);
}

SpLayer *
sp_orbits_add_runs (SpPlot *plot, const SpMoment *moment)
{
  const SpTrace *trace = moment->trace;
  SpLayer *start;
  SpLayer *ends =
      sp_plot_add (plot, &(SpStyle){ SP_SHAPE_DOTS, .fitted = TRUE }, NULL, trace->kept_runs);

  /* Unseen, this makes room for where the runs end up. */
  ends->shown = 0;
  for (guint run = 0; run < trace->kept_runs; run++)
    place (ends, run, trace, moment->length - 1, run);

  for (guint run = 0; run < MIN (TRAILS, trace->kept_runs); run++)
    add_trail (plot, moment, run);
  start = sp_plot_add (plot, &(SpStyle){ SP_SHAPE_RINGS, SP_COLOR_INK, 3.5, 1 }, _ ("start"), 1);
  place (start, 0, trace, 0, 0);
  if (isfinite (moment->experiment->plan->radius)
      && moment->experiment->settings.value[SP_SETTING_GEOMETRY] == SP_GEOMETRY_EUCLIDEAN)
    add_cloud (plot, moment, TRUE, _ ("projected"));
  add_cloud (plot, moment, FALSE, _ ("runs"));
  return start;
}
