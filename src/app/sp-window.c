#include "app/sp-window.h"

#include <glib/gi18n.h>

#include "app/sp-descent-panel.h"
#include "app/sp-graph-editor.h"
#include "app/sp-model-panel.h"
#include "app/sp-operator-panel.h"
#include "app/sp-pin-list.h"
#include "app/sp-recent.h"
#include "app/sp-stage.h"
#include "app/sp-sweep-form.h"
#include "app/sp-talk-actions.h"
#include "app/sp-talk-panel.h"
#include "app/sp-theory-panel.h"
#include "app/sp-transport.h"
#include "app/sp-tune-panel.h"
#include "app/sp-tuning-actions.h"
#include "app/sp-window-actions.h"
#include "app/sp-window-keys.h"
#include "app/sp-window-open.h"
#include "app/sp-window-recovery.h"
#include "app/sp-window-save.h"
#include "mdp/sp-mdp-layout.h"
#include "mdp/sp-mdp.h"
#include "operator/sp-operator.h"

struct _SpWindow
{
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *heading;
  GtkStack *panels;
  GtkSpinner *spinner;
  AdwToastOverlay *toasts;
  SpTunePanel *tune_panel;
  SpModelPanel *model_panel;
  SpDescentPanel *descent_panel;
  SpOperatorPanel *operator_panel;
  SpTheoryPanel *theory_panel;
  SpTalkPanel *talk_panel;
  GtkWidget *header;
  GtkWidget *side;
  GtkWidget *controls;
  SpStage *stage;
  SpPinList *pin_list;
  SpSweepForm *sweep_form;
  GtkToggleButton *graph_toggle;
  SpGraphEditor *graph_editor;
  SpDashboard *dashboard;
  SpTransport *transport;

  GtkMenuButton *menu_button;
  GMenu *recent;

  SpSession *session;
  SpAutosave *autosave;
  SpMdpEditor *editor;
  SpToaster *toaster;
  guint n_tasks;
};

typedef struct
{
  GWeakRef window;
  void (*done) (SpWindow *self, GTask *task);
} Completion;

G_DEFINE_FINAL_TYPE (SpWindow, sp_window, ADW_TYPE_APPLICATION_WINDOW)

static void
update_title (SpWindow *self)
{
  const SpDocument *document = sp_session_get_document (self->session);
  const char *path = sp_session_get_origin (self->session)->path;
  g_autofree char *file = path != NULL ? g_filename_display_basename (path) : NULL;
  const char *name = sp_document_get_name (document) != NULL ? sp_document_get_name (document)
                     : file != NULL                          ? file
                                                             : _ ("Untitled");
  guint algorithm = (guint) sp_session_get_settings (self->session)->value[SP_SETTING_ALGORITHM];
  const char *method = document->kind == &sp_mdp_kind
                           ? _ (sp_setting_info (SP_SETTING_ALGORITHM)->choices[algorithm].label)
                       : document->kind == &sp_operator_kind
                           ? _ ("Krasnoselskii–Mann iteration")
                           : _ ("Projected quasi-gradient descent");
  g_autofree char *title =
      g_strconcat (sp_session_has_changes (self->session) ? "• " : "", name, NULL);
  g_autofree char *long_title = g_strdup_printf (_ ("%s – Stillpoint"), title);

  adw_window_title_set_title (self->heading, title);
  adw_window_title_set_subtitle (self->heading, method);
  if (g_strcmp0 (long_title, gtk_window_get_title (GTK_WINDOW (self))) != 0)
    gtk_window_set_title (GTK_WINDOW (self), long_title);
}

/* Beside the Model page, an MDP's graph takes the place of half the plots. */
static void
update_graph (SpWindow *self)
{
  const SpMdpDraft *draft = sp_session_get_document (self->session)->draft;
  gboolean is_offered =
      draft != NULL && gtk_widget_get_visible (self->side)
      && g_strcmp0 (gtk_stack_get_visible_child_name (self->panels), "model") == 0;
  gboolean suits = is_offered && sp_mdp_layout_suits (draft);
  gboolean is_shown = suits && gtk_toggle_button_get_active (self->graph_toggle);
  g_autofree char *too_large =
      g_strdup_printf (_ ("A graph is drawn for up to %d states and %d transitions."),
                       SP_MAX_DRAWN_STATES, SP_MAX_DRAWN_TRANSITIONS);

  gtk_widget_set_visible (GTK_WIDGET (self->graph_toggle), is_offered);
  gtk_widget_set_sensitive (GTK_WIDGET (self->graph_toggle), suits);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->graph_toggle),
                               suits ? _ ("Show the Graph Beside the Plots") : too_large);
  gtk_widget_set_visible (GTK_WIDGET (self->graph_editor), is_shown);
  sp_dashboard_set_narrow (self->dashboard, is_shown);
}

static void
on_presenting (SpWindow *self, const char *action, GVariant *state)
{
  gboolean is_presenting = g_variant_get_boolean (state);

  gtk_widget_set_visible (self->header, !is_presenting);
  gtk_widget_set_visible (self->side, !is_presenting);
  gtk_widget_set_visible (self->controls, !is_presenting);
  update_graph (self);
}

/* A stack hands the focus to the new page's first entry, which would then take the playback keys.
 */
static void
on_page_changed (SpWindow *self)
{
  if (GTK_IS_EDITABLE (gtk_window_get_focus (GTK_WINDOW (self))))
    gtk_window_set_focus (GTK_WINDOW (self), NULL);
  update_graph (self);
}

/* A model that cannot run yet opens where it can be mended. */
static void
on_opened (SpWindow *self)
{
  if (sp_verdict_is_stale (sp_session_get_verdict (self->session))
      || sp_session_get_document (self->session)->unfinished_formula != NULL)
    gtk_stack_set_visible_child_name (self->panels, "model");
}

static void
on_menu_shown (SpWindow *self)
{
  sp_recent_fill (self->recent);
}

/* GTK 4.8 leaves the focus in a closed submenu, where no key reaches the window. */
static void
on_menu_closed (SpWindow *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->menu_button));
}

static void
destroy_now (gpointer window)
{
  g_clear_pointer (&SP_WINDOW (window)->autosave, sp_autosave_free);
  gtk_window_destroy (window);
  g_object_unref (window);
}

/* Not at once: the dialog or signal that led here still refers to the window. */
void
sp_window_destroy_soon (SpWindow *self)
{
  g_idle_add_once (destroy_now, g_object_ref (self));
}

static gboolean
sp_window_close_request (GtkWindow *window)
{
  sp_window_save_then (SP_WINDOW (window), sp_window_destroy_soon);
  return GDK_EVENT_STOP;
}

static void
sp_window_dispose (GObject *object)
{
  SpWindow *self = SP_WINDOW (object);

  g_clear_pointer (&self->autosave, sp_autosave_free);
  g_clear_object (&self->toaster);
  if (self->panels != NULL)
    g_signal_handlers_disconnect_by_data (self->panels, self);
  gtk_widget_dispose_template (GTK_WIDGET (self), SP_TYPE_WINDOW);

  G_OBJECT_CLASS (sp_window_parent_class)->dispose (object);
}

static void
sp_window_finalize (GObject *object)
{
  g_object_unref (SP_WINDOW (object)->editor);
  g_object_unref (SP_WINDOW (object)->session);

  G_OBJECT_CLASS (sp_window_parent_class)->finalize (object);
}

static void
sp_window_class_init (SpWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_window_dispose;
  G_OBJECT_CLASS (klass)->finalize = sp_window_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = sp_window_close_request;

  g_type_ensure (SP_TYPE_TUNE_PANEL);
  g_type_ensure (SP_TYPE_MODEL_PANEL);
  g_type_ensure (SP_TYPE_DESCENT_PANEL);
  g_type_ensure (SP_TYPE_OPERATOR_PANEL);
  g_type_ensure (SP_TYPE_THEORY_PANEL);
  g_type_ensure (SP_TYPE_PIN_LIST);
  g_type_ensure (SP_TYPE_TALK_PANEL);
  g_type_ensure (SP_TYPE_STAGE);
  g_type_ensure (SP_TYPE_SWEEP_FORM);
  g_type_ensure (SP_TYPE_GRAPH_EDITOR);
  g_type_ensure (SP_TYPE_DASHBOARD);
  g_type_ensure (SP_TYPE_TRANSPORT);
  gtk_widget_class_set_template_from_resource (widget_class, SP_RESOURCE_PATH "/sp-window.ui");
  gtk_widget_class_bind_template_child (widget_class, SpWindow, heading);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, panels);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, graph_toggle);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, graph_editor);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, spinner);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, tune_panel);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, model_panel);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, descent_panel);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, operator_panel);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, theory_panel);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, pin_list);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, talk_panel);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, header);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, side);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, controls);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, stage);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, sweep_form);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, dashboard);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, transport);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, recent);
}

static void
sp_window_init (SpWindow *self)
{
  g_autoptr (GPropertyAction) page = NULL;

  self->session = sp_session_new ();
  self->editor = sp_mdp_editor_new (self->session);
  gtk_widget_init_template (GTK_WIDGET (self));

  page = g_property_action_new ("page", self->panels, "visible-child-name");
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (page));
  sp_window_actions_install (self);
  sp_window_keys_install (self);
  sp_tuning_actions_install (self);
  sp_pin_list_bind (self->pin_list, self->session);
  sp_sweep_form_bind (self->sweep_form, self);
  sp_tune_panel_bind (self->tune_panel, self->session);
  sp_model_panel_bind (self->model_panel, self->editor, G_ACTION_MAP (self));
  sp_descent_panel_bind (self->descent_panel, self->session, G_ACTION_MAP (self));
  sp_operator_panel_bind (self->operator_panel, self->session, G_ACTION_MAP (self));
  sp_theory_panel_bind (self->theory_panel, self->session);
  sp_graph_editor_bind (self->graph_editor, self->editor, G_ACTION_MAP (self));
  sp_dashboard_bind (self->dashboard, self->session, G_ACTION_MAP (self));
  sp_transport_bind (self->transport, self->session);
  sp_talk_actions_install (self);
  sp_talk_panel_bind (self->talk_panel, self->session);
  sp_stage_bind (self->stage, self);
  sp_window_accept_drops (self);
  sp_window_recovery_install (self);
  self->autosave = sp_autosave_new (self->session);
  g_signal_connect_object (gtk_menu_button_get_popover (self->menu_button), "closed",
                           G_CALLBACK (on_menu_closed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_menu_button_get_popover (self->menu_button), "show",
                           G_CALLBACK (on_menu_shown), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self, "action-state-changed::present", G_CALLBACK (on_presenting), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->panels, "notify::visible-child", G_CALLBACK (on_page_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->graph_toggle, "toggled", G_CALLBACK (update_graph), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "edited", G_CALLBACK (update_graph), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "opened", G_CALLBACK (on_opened), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);

  g_signal_connect_object (self->session, "edited", G_CALLBACK (update_title), self,
                           G_CONNECT_SWAPPED);
  self->toaster = sp_toaster_new (self->toasts, self->session);
  update_title (self);
}

SpWindow *
sp_window_new (GtkApplication *application)
{
  return g_object_new (SP_TYPE_WINDOW, "application", application, NULL);
}

SpSession *
sp_window_get_session (SpWindow *self)
{
  return self->session;
}

SpAutosave *
sp_window_get_autosave (SpWindow *self)
{
  return self->autosave;
}

SpToaster *
sp_window_get_toaster (SpWindow *self)
{
  return self->toaster;
}

SpDashboard *
sp_window_get_dashboard (SpWindow *self)
{
  return self->dashboard;
}

void
sp_window_enable_action (SpWindow *self, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name)), enabled);
}

void
sp_window_toast (SpWindow *self, const char *message)
{
  sp_toaster_show (self->toaster, message);
}

AdwMessageDialog *
sp_window_report (gpointer parent, const char *heading, const char *message)
{
  GtkWidget *dialog = adw_message_dialog_new (GTK_WINDOW (parent), heading, message);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
  return ADW_MESSAGE_DIALOG (dialog);
}

static void
count_tasks (SpWindow *self, int change)
{
  self->n_tasks += change;
  gtk_spinner_set_spinning (self->spinner, self->n_tasks > 0);
}

static void
on_task_done (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Completion *completion = data;
  g_autoptr (SpWindow) self = g_weak_ref_get (&completion->window);

  g_weak_ref_clear (&completion->window);
  if (self != NULL && gtk_window_get_application (GTK_WINDOW (self)) != NULL)
    {
      count_tasks (self, -1);
      completion->done (self, G_TASK (result));
    }
}

void
sp_window_run_task (SpWindow *self, GTaskThreadFunc work,
                    void (*done) (SpWindow *self, GTask *task), gpointer data,
                    GDestroyNotify destroy)
{
  Completion *completion = g_new0 (Completion, 1);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_task_done, completion);

  g_weak_ref_init (&completion->window, self);
  completion->done = done;
  count_tasks (self, 1);
  g_task_set_task_data (task, data, destroy);
  g_task_run_in_thread (task, work);
}
