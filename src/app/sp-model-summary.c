#include "app/sp-model-summary.h"

#include <glib/gi18n.h>
#include <math.h>

#include "mdp/sp-mdp-words.h"

struct _SpModelSummary
{
  AdwBin parent_instance;

  GtkLabel *structure;
  GtkLabel *speed;
  GtkWidget *tune;
  GtkSpinner *spinner;

  SpSession *session;
  SpMdpAdvisor *advisor;
};

G_DEFINE_FINAL_TYPE (SpModelSummary, sp_model_summary, ADW_TYPE_BIN)

static char *
describe_mdp (SpModelSummary *self, const SpMdp *mdp)
{
  const SpMdpOptimum *optimum = sp_mdp_advisor_get_optimum (self->advisor);
  const SpMdpDraft *draft = sp_session_get_document (self->session)->draft;
  const GError *failure = sp_mdp_advisor_get_failure (self->advisor);
  g_autofree char *excuse =
      failure != NULL
          ? g_strdup_printf (_ ("The optimal gain was not found: %s."), failure->message)
          : NULL;
  g_autofree char *structure = sp_mdp_words_for_structure (
      mdp, &(sp_mdp_draft_runs_like (draft, mdp->draft) ? draft : mdp->draft)->states);
  g_autofree char *gain =
      mdp->line != NULL ? sp_mdp_words_for_gain (mdp, optimum != NULL ? optimum->gain : NAN) : NULL;

  return g_strjoin (" ", structure, gain, excuse, NULL);
}

static char *
describe (SpModelSummary *self)
{
  const SpVerdict *verdict = sp_session_get_verdict (self->session);
  const SpExperiment *experiment = sp_session_get_experiment (self->session);

  if (sp_verdict_get_refused (verdict) != NULL)
    return describe_mdp (self, sp_mdp_from_model (sp_verdict_get_refused (verdict)));
  if (sp_verdict_is_stale (verdict) || experiment == NULL)
    return g_strdup (sp_verdict_is_solving (verdict) ? _ ("Solving the model…")
                                                     : _ ("The model is not finished yet."));
  return describe_mdp (self, sp_mdp_from_model (experiment->model));
}

static gboolean
is_running_mdp (SpModelSummary *self)
{
  return sp_session_get_document (self->session)->draft != NULL
         && sp_session_get_experiment (self->session) != NULL
         && !sp_verdict_is_stale (sp_session_get_verdict (self->session));
}

static void
update (SpModelSummary *self)
{
  g_autofree char *structure = NULL;
  const char *speed;
  gboolean needs_tuning;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self))
      || sp_session_get_document (self->session)->draft == NULL)
    return;

  sp_mdp_advisor_catch_up (self->advisor);
  structure = describe (self);
  speed = sp_mdp_advisor_get_speed (self->advisor, &needs_tuning);
  gtk_label_set_text (self->structure, structure);
  gtk_label_set_text (self->speed, !is_running_mdp (self) ? "" : speed != NULL ? speed : "…");
  gtk_widget_set_visible (self->tune, is_running_mdp (self) && needs_tuning);
  gtk_widget_set_sensitive (self->tune, !sp_mdp_advisor_is_busy (self->advisor));
  gtk_spinner_set_spinning (self->spinner, sp_mdp_advisor_is_busy (self->advisor));
}

static void
tune_steps (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SpModelSummary *self = data;

  if (is_running_mdp (self))
    sp_mdp_advisor_tune (self->advisor);
}

static void
sp_model_summary_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_MODEL_SUMMARY);
  G_OBJECT_CLASS (sp_model_summary_parent_class)->dispose (object);
}

static void
sp_model_summary_class_init (SpModelSummaryClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_model_summary_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SP_RESOURCE_PATH "/sp-model-summary.ui");
  gtk_widget_class_bind_template_child (widget_class, SpModelSummary, structure);
  gtk_widget_class_bind_template_child (widget_class, SpModelSummary, speed);
  gtk_widget_class_bind_template_child (widget_class, SpModelSummary, tune);
  gtk_widget_class_bind_template_child (widget_class, SpModelSummary, spinner);
}

static void
sp_model_summary_init (SpModelSummary *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
sp_model_summary_bind (SpModelSummary *self, SpSession *session, SpMdpAdvisor *advisor,
                       GActionMap *actions)
{
  static const GActionEntry entries[] = { { "tune-steps", tune_steps } };

  self->session = session;
  self->advisor = advisor;
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (session, "edited", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (advisor, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
}
