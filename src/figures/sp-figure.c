#include "figures/sp-figure.h"

#include <glib/gi18n.h>

#include "core/sp-error.h"
#include "core/sp-listing.h"
#include "descent/sp-descent.h"
#include "figures/sp-figure-list.h"
#include "figures/sp-series.h"
#include "mdp/sp-mdp.h"
#include "operator/sp-operator.h"
#include "plot/sp-type.h"

/* More than a random walk gains in the longest run. */
static constexpr double BLOW_UP = 1e14;

#define LIST_FIGURE(name) &sp_figure_##name,

static const struct
{
  const SpKind *kind;
  const SpFigure *const *figures;
} lists[] = {
  { &sp_mdp_kind, (const SpFigure *const[]){ SP_MDP_FIGURES (LIST_FIGURE) NULL } },
  { &sp_operator_kind, (const SpFigure *const[]){ SP_OPERATOR_FIGURES (LIST_FIGURE) NULL } },
  { &sp_descent_kind, (const SpFigure *const[]){ SP_DESCENT_FIGURES (LIST_FIGURE) NULL } },
};

void
sp_asides_clear (SpAsides *self)
{
  for (guint i = 0; i < SP_MAX_PINS; i++)
    g_clear_pointer (&self->pins[i], sp_trace_unref);
  g_clear_pointer (&self->sweep, sp_sweep_unref);
}

gboolean
sp_figure_suits (const SpFigure *self, const SpDocument *document)
{
  return self->suits == NULL || self->suits (document);
}

const SpFigure *const *
sp_figures_list (const SpKind *kind)
{
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    if (lists[i].kind == kind)
      return lists[i].figures;
  g_assert_not_reached ();
}

const SpFigure *
sp_figures_find (const SpKind *kind, const char *name, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (const SpFigure *const *figure = sp_figures_list (kind); *figure != NULL; figure++)
    {
      if (g_str_equal ((*figure)->name, name))
        return *figure;
      sp_listing_add (known, "%s", (*figure)->name);
    }

  g_set_error (error, SP_ERROR, SP_ERROR_INVALID,
               _ ("“%s” is not a plot of the kind %s, which has: %s"), name, kind->name,
               known->str);
  return NULL;
}

void
sp_figures_get_dashboard (const SpDocument *document, const SpFigure *figures[SP_DASHBOARD_SIZE])
{
  const SpKind *kind = document->kind;
  const SpFigure *const *usual = sp_figures_list (kind);
  GStrv names = document->plots;
  guint n_names = names != NULL ? g_strv_length (names) : 0;

  for (guint i = 0; i < SP_DASHBOARD_SIZE; i++)
    {
      const SpFigure *named = i < n_names ? sp_figures_find (kind, names[i], NULL) : NULL;
      gboolean is_idle = usual[i]->is_idle != NULL && usual[i]->is_idle (document);

      figures[i] = named != NULL && sp_figure_suits (named, document)
                       ? named
                       : usual[is_idle ? SP_DASHBOARD_SIZE : i];
    }
}

void
sp_figures_set_tile (SpDocument *document, guint tile, const SpFigure *figure)
{
  const SpFigure *figures[SP_DASHBOARD_SIZE];

  sp_figures_get_dashboard (document, figures);
  figures[tile] = figure;
  g_strfreev (document->plots);
  document->plots = g_new0 (char *, SP_DASHBOARD_SIZE + 1);
  for (guint i = 0; i < SP_DASHBOARD_SIZE; i++)
    document->plots[i] = g_strdup (figures[i]->name);
}

guint
sp_figures_get_extras (const SpDocument *document)
{
  const SpFigure *figures[SP_DASHBOARD_SIZE];
  guint extras = 0;

  sp_figures_get_dashboard (document, figures);
  for (guint i = 0; i < document->n_tiles; i++)
    extras |= figures[i]->needs;
  return extras;
}

/* Each kind's first metric is an error. */
static gboolean
is_blowing_up (const SpMoment *moment)
{
  const SpRecord *records = moment->trace->records;
  double first =
      fmax (records[0].statistics[0].mean, records[MIN (1, moment->length - 1)].statistics[0].mean);

  return first > 0 && records[moment->length - 1].statistics[0].mean > BLOW_UP * first;
}

static void
report_divergence (SpPlot *plot, const SpMoment *moment)
{
  char *failures = sp_record_describe_failures (&moment->trace->records[moment->length - 1],
                                                moment->experiment->runs);

  if (failures == NULL && !is_blowing_up (moment))
    return;

  g_free (plot->hint);
  plot->hint_is_warning = TRUE;
  plot->hint = failures != NULL
                   ? failures
                   : g_strdup (_ ("The runs are blowing up, though none has overflowed."));
}

/* Builds the figure with a note on what its metric leaves out, unless that leaves nothing. */
static void
build_with_coverage (const SpFigure *self, const SpMoment *moment, SpPlot *plot)
{
  const SpModel *model = moment->experiment->model;
  const char *name = self->compared != NULL ? self->compared : self->metric;
  g_autofree char *coverage = NULL;
  gboolean is_blank = FALSE;
  guint metric;

  if (name != NULL && sp_kind_find_metric (model->kind, name, &metric, NULL))
    coverage = sp_model_describe_coverage (model, metric, &is_blank);
  if (is_blank)
    {
      sp_series_excuse (plot, coverage);
      return;
    }
  self->build (plot, moment);
  sp_plot_add_caveat (plot, coverage);
}

static gboolean
has_positive_height (const SpPlot *plot)
{
  for (guint i = 0; i < plot->layers->len; i++)
    {
      const SpLayer *layer = g_ptr_array_index (plot->layers, i);

      for (guint j = 0; j < layer->length; j++)
        if (layer->y[j] > 0)
          return TRUE;
    }
  return FALSE;
}

static void
build_of_run (const SpFigure *self, const SpMoment *moment, SpPlot *plot)
{
  const SpTrace *trace = moment->trace;
  guint length = sp_trace_get_length (trace);
  SpMoment whole = *moment;

  g_assert (length > 0);
  whole.length = length;
  whole.now = MIN (moment->now, length - 1);
  whole.experiment = sp_experiment_get_phase (trace->experiment, trace->records[whole.now].step);
  whole.compared = self->compared;

  plot->source = sp_experiment_ref (trace->experiment);
  plot->release_source = (GDestroyNotify) sp_experiment_unref;
  build_with_coverage (self, &whole, plot);
  report_divergence (plot, &whole);
  sp_plot_add_caveat (plot,
                      sp_oracle_describe (sp_settings_get_oracle (&trace->experiment->settings)));
  sp_plot_add_caveat (plot, sp_settings_describe_removed_correction (&whole.experiment->settings));

  /* A handle edits the run from its start, which is not what a later phase shows. */
  for (guint i = 0; whole.experiment != trace->experiment && i < plot->layers->len; i++)
    ((SpLayer *) g_ptr_array_index (plot->layers, i))->handle = 0;

  /* An error that is exactly 0 throughout would leave a log axis empty. */
  if (plot->axes[SP_Y].log && length == trace->capacity && !has_positive_height (plot))
    plot->axes[SP_Y].log = FALSE;
}

SpPlot *
sp_figure_build (const SpFigure *self, const SpMoment *moment)
{
  SpPlot *plot = sp_plot_new ();

  plot->title = g_strdup (_ (self->title));
  if (self->is_sweep)
    self->build (plot, moment);
  else
    build_of_run (self, moment, plot);
  return plot;
}
