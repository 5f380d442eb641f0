#include "app/sp-theory-panel.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/sp-assumption-row.h"
#include "app/sp-rows.h"
#include "core/sp-number.h"

struct _SpTheoryPanel
{
  AdwBin parent_instance;

  GtkLabel *update;
  GtkLabel *name;
  GtkBox *assumptions;
  GtkLabel *verdict;
  GtkLabel *promise;
  GtkLabel *warning;
  GtkInscription *measured;

  SpSession *session;
  SpTheorem *theorem; /* NULL unless the page is seen, and something runs. */
};

G_DEFINE_FINAL_TYPE (SpTheoryPanel, sp_theory_panel, ADW_TYPE_BIN)

static char *
describe_record (const SpTheorem *theorem, const SpRecord *record)
{
  double value = theorem->is_summary ? record->summary[theorem->metric]
                                     : record->statistics[theorem->metric].mean;
  double bound = theorem->bound != SP_NO_CURVE ? record->theory[theorem->bound] : NAN;
  double tau = theorem->tau != SP_NO_CURVE ? record->theory[theorem->tau] : NAN;
  g_autofree char *step = sp_number_show_count ((double) record->step);
  GString *text = g_string_new (NULL);

  if (!isfinite (value))
    g_string_printf (text, _ ("At step %s the %s has no value."), step, theorem->measured);
  else
    g_string_printf (text, _ ("At step %s the %s is %.3g."), step, theorem->measured, value);
  if (isfinite (bound) && sp_theorem_find_obstacle (theorem) == NULL)
    g_string_append_printf (
        text, _ (" The paper’s bound is %.3g; the plots may have a sharper one."), bound);
  if (tau > 0 && isfinite (value))
    g_string_append_printf (text, _ (" That is %.3g/√τ, with τ = %.3g."), value * sqrt (tau), tau);
  return g_string_free (text, FALSE);
}

static void
show_measured (SpTheoryPanel *self)
{
  const SpTrace *trace = sp_session_get_fresh_trace (self->session);
  g_autofree char *text = NULL;

  if (self->theorem == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (trace != NULL)
    text = describe_record (
        self->theorem,
        &trace->records[MIN (sp_player_get_record (sp_session_get_player (self->session)),
                             sp_trace_get_length (trace) - 1)]);
  gtk_inscription_set_text (self->measured, text);
}

static void
show_assumption (gpointer row, guint index, gpointer theorem)
{
  sp_assumption_row_show (row, sp_theorem_get (theorem, index));
}

static void
update (SpTheoryPanel *self)
{
  const SpExperiment *experiment = sp_session_get_experiment (self->session);
  g_autofree char *formula = NULL;
  const SpAssumption *obstacle;

  g_clear_pointer (&self->theorem, sp_theorem_free);
  gtk_widget_set_visible (adw_bin_get_child (ADW_BIN (self)), experiment != NULL);
  if (experiment == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  self->theorem = experiment->model->kind->state_theorem (experiment->model, &experiment->settings);
  formula = experiment->model->kind->spell_update (experiment->plan);
  obstacle = sp_theorem_find_obstacle (self->theorem);

  gtk_label_set_markup (self->update, formula);
  gtk_label_set_text (self->name, self->theorem->name);
  sp_rows_show (self->assumptions, SP_TYPE_ASSUMPTION_ROW, self->theorem->assumptions->len,
                show_assumption, self->theorem);
  gtk_label_set_text (self->verdict, obstacle == NULL ? _ ("The promise")
                                     : obstacle->standing == SP_FAILS
                                         ? _ ("Nothing is promised for these settings")
                                         : _ ("The promise, if the rest holds too"));
  gtk_label_set_text (self->promise, self->theorem->promise);
  gtk_widget_set_sensitive (GTK_WIDGET (self->promise), obstacle == NULL);
  gtk_label_set_text (self->warning, self->theorem->warning != NULL ? self->theorem->warning : "");
  gtk_widget_set_visible (GTK_WIDGET (self->warning), self->theorem->warning != NULL);
  show_measured (self);
}

static void
sp_theory_panel_dispose (GObject *object)
{
  g_clear_pointer (&SP_THEORY_PANEL (object)->theorem, sp_theorem_free);
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_THEORY_PANEL);
  G_OBJECT_CLASS (sp_theory_panel_parent_class)->dispose (object);
}

static void
sp_theory_panel_class_init (SpTheoryPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_theory_panel_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SP_RESOURCE_PATH "/sp-theory-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, SpTheoryPanel, update);
  gtk_widget_class_bind_template_child (widget_class, SpTheoryPanel, name);
  gtk_widget_class_bind_template_child (widget_class, SpTheoryPanel, assumptions);
  gtk_widget_class_bind_template_child (widget_class, SpTheoryPanel, verdict);
  gtk_widget_class_bind_template_child (widget_class, SpTheoryPanel, promise);
  gtk_widget_class_bind_template_child (widget_class, SpTheoryPanel, warning);
  gtk_widget_class_bind_template_child (widget_class, SpTheoryPanel, measured);
}

static void
sp_theory_panel_init (SpTheoryPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
sp_theory_panel_bind (SpTheoryPanel *self, SpSession *session)
{
  self->session = session;
  g_signal_connect_object (session, "edited", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "moved", G_CALLBACK (show_measured), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
}
