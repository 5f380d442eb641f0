#include "figures/sp-series.h"

#include <glib/gi18n.h>

#include "figures/sp-ghosts.h"
#include "plot/sp-type.h"

static constexpr int MOST_NAMED_CHANGES = 6;
static constexpr int DENSE_RECORDS = 40;
static constexpr int SAMPLES_OF_A_RUN = 250;

static void
mark_changes (SpPlot *plot, const SpSettings *settings)
{
  for (guint i = 0; i < settings->n_changes; i++)
    {
      const SpChange *change = &settings->changes[i];
      g_autofree char *text = sp_setting_show (change->setting, change->value);

      sp_plot_add_mark (plot, SP_COLOR_MUTED,
                        settings->n_changes <= MOST_NAMED_CHANGES ? g_markup_escape_text (text, -1)
                                                                  : NULL,
                        (double) change->step, i);
    }
}

void
sp_series_begin (SpPlot *plot, const SpMoment *moment, const char *label, gboolean logarithmic,
                 const char *hint)
{
  plot->hint = g_strdup (hint);
  plot->labels[SP_X] = g_strdup (_ ("step"));
  plot->labels[SP_Y] = g_strdup (label);
  plot->axes[SP_X].log = moment->experiment->steps > 10;
  plot->axes[SP_Y].log = logarithmic;
  plot->x_is_whole = TRUE;
  sp_plot_include (plot, 1, NAN);
  sp_plot_include (plot, (double) moment->experiment->steps, NAN);
  mark_changes (plot, &moment->experiment->settings);
}

void
sp_series_excuse (SpPlot *plot, const char *reason)
{
  plot->is_map = plot->is_bare = TRUE;
  plot->hint = g_strdup ("");
  sp_plot_include (plot, 0, 0);
  sp_plot_add_text (plot, g_markup_escape_text (reason, -1), 0, 0);
}

SpLayer *
sp_series_add (SpPlot *plot, const SpMoment *moment, const SpStyle *style, const char *label)
{
  SpLayer *layer = sp_plot_add (plot, style, label, moment->length);

  layer->shown = moment->now + 1;
  for (guint i = 0; i < moment->length; i++)
    layer->x[i] = (double) moment->trace->records[i].step;
  return layer;
}

gboolean
sp_series_is_sampled (const SpMoment *moment, guint record)
{
  /* Odd, like the strides between records, so that a cycle of period 2 is not aliased. */
  guint stride = (1 + moment->trace->capacity / SAMPLES_OF_A_RUN) | 1;

  return record < DENSE_RECORDS || record % stride == 0 || record == moment->trace->capacity - 1;
}

SpLayer *
sp_series_add_run (SpPlot *plot, const SpMoment *moment, const SpStyle *style, const char *label)
{
  SpLayer *run = sp_plot_add (plot, style, label, moment->length);

  run->length = run->shown = 0;
  return run;
}

gboolean
sp_series_offer (SpLayer *run, const SpMoment *moment, guint record, double height)
{
  if (!sp_series_is_sampled (moment, record))
    return FALSE;

  run->x[run->length] = (double) moment->trace->records[record].step;
  run->y[run->length++] = height;
  run->shown += record <= moment->now;
  return TRUE;
}

const char *
sp_series_get_oracle_suffix (SpOracle oracle)
{
  return oracle == SP_ORACLE_MINIMIZER  ? _ (" (oracle: uses <i>x</i>*)")
         : oracle == SP_ORACLE_GRADIENT ? _ (" (oracle: uses the noise-free gradient)")
                                        : "";
}

const char *
sp_series_band_label (void)
{
  /* xgettext:no-c-format */
  return _ ("10–90% of runs");
}

void
sp_series_add_spread (SpPlot *plot, const SpMoment *moment, guint metric, SpColor color, guint runs,
                      const char *label)
{
  const SpTrace *trace = moment->trace;
  const char *name = sp_figures_name_metric (trace->experiment->model->kind, metric);
  SpLayer *band = sp_series_add (
      plot, moment, &(SpStyle){ SP_SHAPE_BAND, color, .opacity = 0.17, .fitted = TRUE },
      trace->kept_runs > 1 ? label : NULL);

  band->name = g_strdup_printf ("%s, %s", name, sp_series_band_label ());
  for (guint i = 0; i < moment->length; i++)
    {
      band->y[i] = trace->records[i].statistics[metric].p10;
      band->top[i] = trace->records[i].statistics[metric].p90;
    }

  /* Where the runs are the point of a plot it fits them; a stray dip must not stretch a log axis.
   */
  for (guint run = 0; run < MIN (runs, trace->kept_runs); run++)
    {
      SpStyle style = { SP_SHAPE_LINE, color, 0.8, runs > SP_FEW_RUNS ? 0.5 : 0.35,
                        .fitted = runs > SP_FEW_RUNS };
      SpLayer *line = sp_series_add_run (plot, moment, &style, NULL);

      line->name = g_strdup_printf (_ ("%s of run %u"), name, run);

      for (guint i = 0; i < moment->length; i++)
        sp_series_offer (line, moment, i, sp_trace_get_runs (trace, i, metric)[run]);
    }
}

void
sp_series_add_mean (SpPlot *plot, const SpMoment *moment, guint metric, SpColor color,
                    const char *label)
{
  gboolean is_compared =
      g_strcmp0 (moment->compared, moment->experiment->model->kind->metrics[metric]) == 0;
  g_autofree char *own = is_compared ? sp_ghosts_add (plot, moment, metric, label) : NULL;
  SpLayer *line =
      sp_series_add (plot, moment, &(SpStyle){ SP_SHAPE_LINE, color, 2, 1, .fitted = TRUE },
                     own != NULL ? own : label);

  for (guint i = 0; i < moment->length; i++)
    line->y[i] = moment->trace->records[i].statistics[metric].mean;

  /* The head of a growing curve, which is all there is of it at first. */
  if (moment->now + 1 < moment->trace->capacity)
    sp_plot_add_point (plot, &(SpStyle){ SP_SHAPE_DOTS, color, 3.5, 1 }, NULL, line->x[moment->now],
                       line->y[moment->now])
        ->name = g_strdup ("");
}

void
sp_series_add_ensemble (SpPlot *plot, const SpMoment *moment, guint metric, SpColor color,
                        guint runs)
{
  g_autofree char *mean =
      sp_type_format_number (moment->trace->records[moment->now].statistics[metric].mean, 3);

  sp_series_add_spread (plot, moment, metric, color, runs, sp_series_band_label ());
  sp_series_add_mean (plot, moment, metric, color, _ ("mean"));
  plot->status = g_strdup_printf (_ ("mean %s"), mean);
}

SpLayer *
sp_series_add_theory (SpPlot *plot, const SpMoment *moment, guint curve, const char *label)
{
  const SpRecord *records = moment->trace->records;
  SpLayer *line;

  guint last = moment->length - 1;

  while (last > 0 && isnan (records[last].theory[curve]))
    last--;
  if (isnan (records[last].theory[curve]))
    return NULL;

  line = sp_series_add (
      plot, moment,
      &(SpStyle){ SP_SHAPE_LINE, SP_COLOR_INK, 1.5, 1, .dashed = TRUE, .fitted = TRUE }, label);
  for (guint i = 0; i < moment->length; i++)
    line->y[i] = records[i].theory[curve];

  /* A bound may blow up while the runs converge, and then it must not take the axis along. */
  line->style.fitted =
      line->y[last] <= 1e3 * fmax (line->y[0], line->y[MIN (1, moment->length - 1)]);
  return line;
}

gboolean
sp_series_has_set (const SpMoment *moment)
{
  const SpExperiment *phase = moment->trace->experiment;

  while (phase != NULL && isinf (phase->plan->radius))
    phase = phase->next_phase;
  return phase != NULL;
}
