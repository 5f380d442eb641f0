#include "app/sp-sweep-form.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/sp-finder.h"
#include "app/sp-metric-list.h"
#include "app/sp-range-row.h"
#include "app/sp-tuning-actions.h"
#include "app/sp-typing.h"
#include "figures/sp-sweep-plot.h"

static constexpr int PROGRESS_PERIOD = 100;

struct _SpSweepForm
{
  GtkBox parent_instance;

  SpRangeRow *first;
  SpRangeRow *second;
  GtkDropDown *metric;
  GtkCheckButton *steady;
  GtkWidget *busy;
  GtkProgressBar *progress;
  GtkWidget *result;
  GtkLabel *report;

  SpWindow *window;
  SpSession *session;
  SpFinder *finder;
  SpDesign *shown;      /* The document's sweep, as the rows last knew it. */
  gboolean is_outdated; /* They belong to another document. */
  guint timer;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (SpSweepForm, sp_sweep_form, GTK_TYPE_BOX)

static gboolean on_timer (gpointer self);

static void
show_progress (gpointer data)
{
  SpSweepForm *self = data;
  const SpSweep *sweep = sp_study_get_asides (sp_session_get_study (self->session))->sweep;
  const char *report = sp_finder_get_report (self->finder);
  double share = sp_finder_get_progress (self->finder);
  const SpModel *model;

  if (isnan (share))
    g_clear_handle_id (&self->timer, g_source_remove);
  else if (self->timer == 0)
    self->timer = g_timeout_add (PROGRESS_PERIOD, on_timer, self);

  if (isnan (share) && sweep != NULL && !sweep->is_stopped)
    share = (double) sweep->n_done / sweep->design->n_points;
  gtk_widget_set_visible (self->busy, !isnan (share));
  gtk_progress_bar_set_fraction (self->progress, fmax (share, 0));
  gtk_widget_set_visible (self->result, report != NULL);
  gtk_label_set_markup (self->report, report != NULL ? report : "");
  sp_window_enable_action (self->window, "adopt-best",
                           sp_finder_get_best (self->finder, &model) != NULL);
}

static gboolean
on_timer (gpointer self)
{
  show_progress (self);
  return G_SOURCE_CONTINUE;
}

static void
remember (SpSweepForm *self, const SpDesign *design)
{
  g_clear_pointer (&self->shown, sp_design_unref);
  self->shown = design != NULL ? sp_design_ref (design) : NULL;
}

static void
fill_rows (SpSweepForm *self)
{
  const SpDocument *document = sp_session_get_document (self->session);
  const SpDesign *design = document->sweep;

  sp_range_row_update (self->first);
  sp_range_row_update (self->second);
  self->updating = TRUE;
  if (self->is_outdated || (design != NULL && design != self->shown))
    {
      sp_range_row_show (self->first, design != NULL ? sp_design_get_variation (design, 0) : NULL);
      sp_range_row_show (self->second, design != NULL && design->variations->len > 1
                                           ? sp_design_get_variation (design, 1)
                                           : NULL);
      gtk_check_button_set_active (self->steady, design != NULL && design->is_steady);
    }
  if (self->is_outdated || design != NULL)
    sp_metric_list_show (self->metric, document->kind,
                         design != NULL ? document->sweep_metric : document->kind->error_metric);
  self->updating = self->is_outdated = FALSE;
  remember (self, design);
}

static void
update (SpSweepForm *self)
{
  gboolean runs = sp_session_get_experiment (self->session) != NULL;

  sp_window_enable_action (self->window, "sweep", runs);
  sp_window_enable_action (self->window, "find-best", runs);
  sp_window_enable_action (self->window, "clear-sweep",
                           sp_session_get_document (self->session)->sweep != NULL);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    fill_rows (self);
}

static void
on_opened (SpSweepForm *self)
{
  self->is_outdated = TRUE;
  sp_finder_start (self->finder, NULL, 0);
  show_progress (self);
}

static guint
get_metric (SpSweepForm *self)
{
  return MIN (gtk_drop_down_get_selected (self->metric),
              sp_session_get_document (self->session)->kind->n_metrics - 1);
}

/* NULL, with the user told, if the rows make none. A range goes across a plot, and a choice gets a
 * curve each. */
static SpDesign *
make_design (SpSweepForm *self, gboolean is_search)
{
  const SpExperiment *present = sp_session_get_experiment (self->session);
  g_autoptr (SpDesign) design = NULL;
  g_autofree char *first = NULL;
  g_autofree char *second = NULL;
  GError *error = NULL;
  gboolean swaps;

  fill_rows (self);
  first = sp_range_row_dup_text (self->first);
  second = sp_range_row_dup_text (self->second);
  swaps = second != NULL && sp_range_row_is_choice (self->first)
          && !sp_range_row_is_choice (self->second);
  design = sp_design_new (present->model, &present->given,
                          (const char *[]){ swaps ? second : first, swaps ? first : second, NULL },
                          gtk_check_button_get_active (self->steady), &error);
  if (design != NULL
      && (is_search ? sp_search_check (design, get_metric (self), &error)
                    : sp_sweep_plot_check (design, &error)))
    return g_steal_pointer (&design);
  sp_session_refuse (self->session, error);
  return NULL;
}

/* Its figures take the last tiles, unless they are shown already. */
static void
place_figures (SpDocument *document)
{
  guint tile = SP_DASHBOARD_SIZE;

  for (const SpFigure *const *figure = sp_figures_list (document->kind); *figure != NULL; figure++)
    {
      const SpFigure *shown[SP_DASHBOARD_SIZE];
      gboolean is_shown = FALSE;

      if (!(*figure)->is_sweep || !sp_figure_suits (*figure, document))
        continue;
      sp_figures_get_dashboard (document, shown);
      for (guint i = 0; i < SP_DASHBOARD_SIZE; i++)
        is_shown |= shown[i] == *figure;
      if (!is_shown)
        document->n_tiles = SP_DASHBOARD_SIZE;
      while (!is_shown && shown[--tile]->is_sweep)
        ;
      if (!is_shown)
        sp_figures_set_tile (document, tile, *figure);
    }
}

/* The design may be NULL. */
static void
set_sweep (SpSweepForm *self, const SpDesign *design)
{
  g_autoptr (SpDocument) changed = sp_document_copy (sp_session_get_document (self->session));

  remember (self, design);
  g_clear_pointer (&changed->sweep, sp_design_unref);
  changed->sweep = design != NULL ? sp_design_ref (design) : NULL;
  changed->sweep_metric = get_metric (self);
  place_figures (changed);
  sp_session_amend (self->session, changed, SP_EDIT_WORK, 0);
}

static void
on_measure_chosen (SpSweepForm *self)
{
  const SpDesign *design = self->updating ? NULL : sp_session_get_document (self->session)->sweep;
  gboolean is_steady = gtk_check_button_get_active (self->steady);
  g_autoptr (SpDesign) wanted = NULL;

  if (design == NULL)
    return;
  wanted = design->is_steady == is_steady
               ? sp_design_ref (design)
               : sp_design_new (design->model, &design->given, (const char *const *) design->texts,
                                is_steady, NULL);
  set_sweep (self, wanted);
}

static void
sweep (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (SpDesign) design = make_design (self, FALSE);

  if (design == NULL)
    return;
  set_sweep (self, design);

  /* An enlarged plot could hide the result. */
  gtk_widget_activate_action (self, "win.enlarge", "i", SP_ALL_TILES);
}

static void
clear_sweep (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  set_sweep (self, NULL);
}

static void
find_best (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SpSweepForm *self = data;
  g_autoptr (SpDesign) design = make_design (self, TRUE);

  sp_finder_start (self->finder, design, get_metric (self));
  show_progress (self);
}

static void
adopt_best (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SpSweepForm *self = data;
  const SpModel *model = NULL;
  const SpSettings *best = sp_finder_get_best (self->finder, &model);

  sp_tuning_adopt (self->session, model, best);
}

static void
stop (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SpSweepForm *self = data;

  if (!isnan (sp_finder_get_progress (self->finder)))
    sp_finder_start (self->finder, NULL, 0);
  sp_study_stop_sweep (sp_session_get_study (self->session));
  show_progress (self);
}

static void
clear (SpSweepForm *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->finder, sp_finder_free);
  remember (self, NULL);
}

static void
sp_sweep_form_dispose (GObject *object)
{
  clear (SP_SWEEP_FORM (object));
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_SWEEP_FORM);
  G_OBJECT_CLASS (sp_sweep_form_parent_class)->dispose (object);
}

static void
sp_sweep_form_class_init (SpSweepFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_sweep_form_dispose;
  g_type_ensure (SP_TYPE_RANGE_ROW);
  gtk_widget_class_set_template_from_resource (widget_class, SP_RESOURCE_PATH "/sp-sweep-form.ui");
  gtk_widget_class_bind_template_child (widget_class, SpSweepForm, first);
  gtk_widget_class_bind_template_child (widget_class, SpSweepForm, second);
  gtk_widget_class_bind_template_child (widget_class, SpSweepForm, metric);
  gtk_widget_class_bind_template_child (widget_class, SpSweepForm, steady);
  gtk_widget_class_bind_template_child (widget_class, SpSweepForm, busy);
  gtk_widget_class_bind_template_child (widget_class, SpSweepForm, progress);
  gtk_widget_class_bind_template_child (widget_class, SpSweepForm, result);
  gtk_widget_class_bind_template_child (widget_class, SpSweepForm, report);
  gtk_widget_class_bind_template_callback (widget_class, on_measure_chosen);
}

static void
sp_sweep_form_init (SpSweepForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
sp_sweep_form_bind (SpSweepForm *self, SpWindow *window)
{
  static const GActionEntry actions[] = { { "sweep", sweep },
                                          { "clear-sweep", clear_sweep },
                                          { "find-best", find_best },
                                          { "adopt-best", adopt_best },
                                          { "stop-tuning", stop } };

  self->window = window;
  self->session = sp_window_get_session (window);
  self->finder = sp_finder_new (show_progress, self);
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), self);
  sp_range_row_bind (self->first, self->session, SP_RANGE_FIRST);
  sp_range_row_bind (self->second, self->session, SP_RANGE_SECOND);

  g_signal_connect_object (self->session, "opened", G_CALLBACK (on_opened), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "edited", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (sp_session_get_study (self->session), "swept",
                           G_CALLBACK (show_progress), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
  on_opened (self);
  update (self);
}
