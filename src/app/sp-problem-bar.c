#include "app/sp-problem-bar.h"

#include <glib/gi18n.h>

#include "app/sp-typing.h"
#include "mdp/sp-mdp-edits.h"
#include "mdp/sp-mdp-faults.h"
#include "mdp/sp-mdp.h"

static constexpr double RESTART_PROBABILITY = 0.05;

struct _SpProblemBar
{
  AdwBin parent_instance;

  GtkLabel *message;
  GtkButton *mend;
  GtkWidget *mend_all;
  GtkWidget *discard;
  GtkWidget *revert;

  SpMdpEditor *editor;
};

G_DEFINE_FINAL_TYPE (SpProblemBar, sp_problem_bar, ADW_TYPE_BIN)

static const SpVerdict *
get_verdict (SpProblemBar *self)
{
  return sp_session_get_verdict (sp_mdp_editor_get_session (self->editor));
}

/* The fault of what is selected, or else the first. NULL if there is none. */
static const SpFault *
choose_fault (SpProblemBar *self)
{
  const GArray *faults = sp_verdict_get_faults (get_verdict (self));
  SpSelection selection = sp_mdp_editor_get_selection (self->editor);
  const SpFault *fault = NULL;

  if (faults->len == 0)
    return NULL;
  if (selection.transition != SP_NONE)
    selection.state =
        sp_mdp_draft_transition (sp_mdp_editor_get_draft (self->editor), selection.transition)
            ->state;
  for (SpFaultKind kind = SP_FAULT_ROW; fault == NULL && kind < SP_FAULT_START; kind++)
    fault = sp_mdp_faults_lookup (faults, kind, selection.state, selection.action);
  return fault != NULL ? fault : &g_array_index (faults, SpFault, 0);
}

/* The classes that the start leads to, if there are several. */
static const SpClasses *
get_split_classes (SpProblemBar *self)
{
  const SpModel *refused = sp_verdict_get_refused (get_verdict (self));

  return refused != NULL && !sp_mdp_check_gain (sp_mdp_from_model (refused), NULL)
             ? sp_mdp_from_model (refused)->classes
             : NULL;
}

static void
offer (SpProblemBar *self, const char *label, const char *help)
{
  gtk_button_set_label (self->mend, label);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->mend), help);
  gtk_accessible_update_property (
      GTK_ACCESSIBLE (self->mend), GTK_ACCESSIBLE_PROPERTY_LABEL,
      gtk_label_get_text (GTK_LABEL (gtk_button_get_child (self->mend))), -1);
}

static void
update (SpProblemBar *self)
{
  const SpVerdict *verdict = get_verdict (self);
  const SpFault *fault = choose_fault (self);
  g_autoptr (GError) explained =
      fault != NULL ? sp_mdp_fault_explain (fault, sp_mdp_editor_get_draft (self->editor)) : NULL;
  const GError *problem = fault != NULL ? explained : sp_verdict_get_obstacle (verdict);
  guint others = fault != NULL ? sp_verdict_get_faults (verdict)->len - 1 : 0;
  g_autofree char *cause = NULL;
  g_autofree char *message = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), problem != NULL);
  if (problem == NULL)
    return;

  cause = sp_typing_capitalize (problem->message);
  message = others > 0 ? g_strdup_printf (ngettext ("%s. There is %u more problem.",
                                                    "%s. There are %u more problems.", others),
                                          cause, others)
                       : g_strconcat (cause, ".", NULL);
  gtk_label_set_text (self->message, message);

  if (fault == NULL)
    offer (self, _ ("Add Re_starts"),
           _ ("Let every recurrent state go back to the start, one time in twenty"));
  else if (fault->kind == SP_FAULT_DEAD_END)
    offer (self, _ ("Return to _Start"), _ ("Give this state a transition to the start"));
  else
    offer (self, _ ("_Normalize"), _ ("Rescale these probabilities to sum to 1"));
  gtk_widget_set_visible (GTK_WIDGET (self->mend),
                          fault != NULL || get_split_classes (self) != NULL);
  gtk_widget_set_visible (self->mend_all, others > 0);
  gtk_widget_set_visible (self->discard,
                          others == 0 && fault != NULL && fault->kind == SP_FAULT_DEAD_END
                              && sp_mdp_editor_get_draft (self->editor)->states.count > 1);
  gtk_widget_set_visible (self->revert, sp_verdict_get_last_valid (verdict) != NULL);
}

static void
mend (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SpProblemBar *self = data;
  g_auto (SpWorksheet) sheet = {};
  const GArray *faults;

  sp_typing_finish_in_window (GTK_WIDGET (self));
  faults = sp_verdict_get_faults (get_verdict (self));
  if (faults->len == 0 && get_split_classes (self) == NULL)
    return;

  sheet = sp_mdp_editor_begin (self->editor);
  if (faults->len == 0)
    sp_mdp_add_restarts (sheet.draft, get_split_classes (self), RESTART_PROBABILITY);
  else if (g_str_equal (g_action_get_name (G_ACTION (action)), "mend-all"))
    sp_mdp_faults_mend (sheet.draft, (const SpFault *) faults->data, faults->len);
  else
    sp_mdp_faults_mend (sheet.draft, choose_fault (self), 1);
  sp_mdp_editor_commit (self->editor, &sheet, NULL);
}

static void
delete_dead_end (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SpProblemBar *self = data;
  g_auto (SpWorksheet) sheet = {};
  g_autofree gboolean *doomed = NULL;
  GError *error = NULL;
  const SpFault *fault;

  sp_typing_finish_in_window (GTK_WIDGET (self));
  fault = choose_fault (self);
  if (fault == NULL || fault->kind != SP_FAULT_DEAD_END)
    return;

  sheet = sp_mdp_editor_begin (self->editor);
  doomed = g_new0 (gboolean, sheet.draft->states.count);
  doomed[fault->state] = TRUE;
  sp_worksheet_remove_rows (&sheet, SP_TABLE_STATES, doomed, &error);
  sp_mdp_editor_commit (self->editor, &sheet, error);
}

static void
revert (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SpProblemBar *self = data;

  sp_typing_finish_in_window (GTK_WIDGET (self));
  if (sp_verdict_get_last_valid (get_verdict (self)) != NULL)
    sp_session_set_draft (sp_mdp_editor_get_session (self->editor),
                          sp_verdict_get_last_valid (get_verdict (self)));
}

static void
sp_problem_bar_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_PROBLEM_BAR);
  G_OBJECT_CLASS (sp_problem_bar_parent_class)->dispose (object);
}

static void
sp_problem_bar_class_init (SpProblemBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_problem_bar_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, SP_RESOURCE_PATH "/sp-problem-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, SpProblemBar, message);
  gtk_widget_class_bind_template_child (widget_class, SpProblemBar, mend);
  gtk_widget_class_bind_template_child (widget_class, SpProblemBar, mend_all);
  gtk_widget_class_bind_template_child (widget_class, SpProblemBar, revert);
  gtk_widget_class_bind_template_child (widget_class, SpProblemBar, discard);
}

static void
sp_problem_bar_init (SpProblemBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
sp_problem_bar_bind (SpProblemBar *self, SpMdpEditor *editor, GActionMap *actions)
{
  static const GActionEntry entries[] = { { "mend", mend },
                                          { "mend-all", mend },
                                          { "delete-dead-end", delete_dead_end },
                                          { "revert-model", revert } };

  self->editor = editor;
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (editor, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "selected", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}
