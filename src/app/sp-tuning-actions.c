#include "app/sp-tuning-actions.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/sp-file-chooser.h"
#include "app/sp-paper-window.h"
#include "app/sp-typing.h"
#include "core/sp-error.h"
#include "core/sp-listing.h"
#include "core/sp-steering.h"
#include "jobs/sp-overlay-file.h"

/* An overlay on its way from a file. */
typedef struct
{
  char *path;
  const SpKind *kind;
  char *note;
} Reading;

static void
restore (SpSession *session, const SpModel *model, const SpSettings *given)
{
  g_autoptr (SpDocument) changed = sp_document_copy (sp_session_get_document (session));

  sp_document_adopt (changed, model, given);
  if (changed->draft == sp_session_get_document (session)->draft)
    {
      sp_session_set_document (session, changed);
      return;
    }
  sp_session_replace (session, changed, SP_EDIT_WORK);
}

void
sp_tuning_adopt (SpSession *session, const SpModel *model, const SpSettings *given)
{
  sp_session_set_settings (session, given);
  if (!sp_models_are_alike (model, sp_session_get_document (session)->model))
    sp_session_tell (session, _ ("These settings were found for an earlier model"));
}

gboolean
sp_tuning_setting_matters (SpSession *session, SpSetting setting)
{
  const SpExperiment *experiment = sp_session_get_experiment (session);

  return experiment != NULL && sp_settings_act (&experiment->settings, setting)
         && sp_setting_belongs_to (setting, experiment->model->kind->name)
         && (setting != SP_SETTING_CONSTRAINT || isfinite (experiment->plan->radius));
}

static SpDocument *
dup_document (gpointer window)
{
  return sp_document_copy (sp_session_get_document (sp_window_get_session (window)));
}

/* Pins that no plot would show get one that does. */
static void
show_pins (SpWindow *window, SpDocument *changed)
{
  const SpFigure *figures[SP_DASHBOARD_SIZE];
  gboolean are_seen = FALSE;

  sp_figures_get_dashboard (changed, figures);
  for (guint i = 0; i < changed->n_tiles; i++)
    are_seen |= figures[i]->compared != NULL;
  changed->n_tiles = MAX (changed->n_tiles, are_seen ? 1 : 2);
  if (!are_seen)
    sp_figures_set_tile (
        changed, 1,
        sp_figures_find (changed->kind, changed->kind->metrics[changed->kind->error_metric], NULL));
  sp_session_amend (sp_window_get_session (window), changed, SP_EDIT_WORK, 0);
}

/* An experiment that is pinned already is only shown again. */
static gboolean
add_pin (SpDocument *document, const SpExperiment *experiment, GError **error)
{
  for (guint i = 0; i < document->pins->len; i++)
    {
      SpPin *pin = sp_pins_get (document->pins, i);

      if (pin->experiment != NULL && sp_models_are_alike (pin->experiment->model, experiment->model)
          && sp_settings_equal (&pin->experiment->settings, &experiment->settings))
        {
          pin->is_hidden = FALSE;
          return TRUE;
        }
    }
  return sp_pins_add (document->pins, (SpPin){ sp_experiment_ref (experiment) }, error);
}

static void
pin (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  SpSession *session = sp_window_get_session (window);
  g_autoptr (SpDocument) changed = NULL;
  GError *error = NULL;

  sp_typing_finish_in_window (window);
  changed = dup_document (window);
  if (add_pin (changed, sp_session_get_experiment (session), &error))
    show_pins (window, changed);
  else
    sp_session_refuse (session, error);
}

static void
compare (GSimpleAction *action, GVariant *key, gpointer window)
{
  SpSession *session = sp_window_get_session (window);
  g_autoptr (SpDocument) changed = dup_document (window);
  g_autoptr (GString) left_out = g_string_new (NULL);
  SpSettings given = changed->settings;
  const SpChoice *choices;
  GError *error = NULL;
  SpSetting setting;

  if (!sp_setting_find (g_variant_get_string (key, NULL), changed->kind->name, &setting, NULL))
    return;
  choices = sp_setting_info (setting)->choices;
  for (guint i = 0; error == NULL && choices != NULL && choices[i].name != NULL; i++)
    {
      g_autoptr (SpExperiment) experiment = NULL;

      given.value[setting] = i;
      experiment = sp_experiment_new (changed->model, &given, NULL);
      if (experiment == NULL)
        sp_listing_add (left_out, "“%s”", _ (choices[i].label));
      else if (i != sp_session_get_settings (session)->value[setting])
        add_pin (changed, experiment, &error);
    }

  if (error != NULL)
    {
      sp_session_refuse (session, error);
      return;
    }
  show_pins (window, changed);
  if (left_out->len > 0)
    sp_session_tell (session, g_string_prepend (left_out, _ ("Cannot run here: "))->str);
}

static void
reading_free (gpointer data)
{
  Reading *self = data;

  g_free (self->path);
  g_free (self->note);
  g_free (self);
}

static void
read_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Reading *self = data;
  GError *error = NULL;
  SpOverlay *overlay =
      sp_overlay_read (self->path, NULL, self->kind, self->kind->error_metric, &self->note, &error);

  if (overlay != NULL)
    g_task_return_pointer (task, overlay, (GDestroyNotify) sp_overlay_unref);
  else
    g_task_return_error (task, error);
}

static void
on_read (SpWindow *window, GTask *task)
{
  const Reading *reading = g_task_get_task_data (task);
  g_autoptr (SpDocument) changed = dup_document (window);
  g_autoptr (GError) error = NULL;
  g_autoptr (SpOverlay) overlay = g_task_propagate_pointer (task, &error);

  if (changed->kind != reading->kind)
    return;
  if (overlay == NULL
      || !sp_pins_add (changed->pins, (SpPin){ .overlay = g_steal_pointer (&overlay) }, &error))
    {
      sp_window_report (window, _ ("Cannot Overlay"), error->message);
      return;
    }
  show_pins (window, changed);
  sp_window_toast (window, reading->note);
}

static void
on_overlay_chosen (GtkWindow *window, const char *path, gpointer data)
{
  Reading reading = { g_strdup (path),
                      sp_session_get_document (sp_window_get_session (SP_WINDOW (window)))->kind };

  sp_window_run_task (SP_WINDOW (window), read_in_thread, on_read,
                      g_memdup2 (&reading, sizeof reading), reading_free);
}

static void
overlay (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sp_file_choose (window, SP_CHOOSE_OVERLAY, NULL, on_overlay_chosen, NULL);
}

static void
edit_pin (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *name = g_action_get_name (G_ACTION (action));
  g_autoptr (SpDocument) changed = dup_document (window);
  guint index = g_variant_get_int32 (parameter);

  if (index >= changed->pins->len)
    return;
  if (g_str_equal (name, "remove-pin"))
    g_array_remove_index (changed->pins, index);
  else
    sp_pins_get (changed->pins, index)->is_hidden ^= TRUE;
  sp_session_amend (sp_window_get_session (window), changed, SP_EDIT_WORK, 0);
}

static void
restore_pin (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (SpDocument) document = dup_document (window);
  guint index = g_variant_get_int32 (parameter);
  const SpExperiment *experiment =
      index < document->pins->len ? sp_pins_get (document->pins, index)->experiment : NULL;

  if (experiment != NULL)
    restore (sp_window_get_session (window), experiment->model, &experiment->given);
}

static void
clear_pins (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (SpDocument) changed = dup_document (window);

  g_array_set_size (changed->pins, 0);
  sp_session_amend (sp_window_get_session (window), changed, SP_EDIT_WORK, 0);
}

/* At the end of a run there is nothing left to steer, so the playhead goes back to its middle. */
static void
steer (GSimpleAction *action, GVariant *state, gpointer window)
{
  SpSession *session = sp_window_get_session (window);
  double steps = sp_session_get_settings (session)->value[SP_SETTING_STEPS];

  if (g_variant_get_boolean (state)
      && sp_playback_get_step (sp_session_get_playback (session), steps) >= steps)
    sp_playback_set_position (sp_session_get_playback (session), 0.6);
  sp_session_set_steering (session, g_variant_get_boolean (state));
}

static void
remove_change (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  SpSettings given = sp_session_get_document (sp_window_get_session (window))->settings;
  guint index = g_variant_get_int32 (parameter);

  if (index >= given.n_changes)
    return;
  sp_steering_remove (&given, index);
  sp_session_set_settings (sp_window_get_session (window), &given);
}

static void
keep_going (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  SpSession *session = sp_window_get_session (window);
  SpPlayback *playback = sp_session_get_playback (session);
  SpSettings given = sp_session_get_document (session)->settings;
  double steps = sp_session_get_settings (session)->value[SP_SETTING_STEPS];
  double step = sp_playback_get_step (playback, steps);

  given.value[SP_SETTING_STEPS] = 10 * steps;
  given.extensions++;
  sp_session_set_settings (session, &given);
  sp_playback_set_step (playback, step, 10 * steps);
  sp_playback_set_playing (playback, TRUE);
  if (given.value[SP_SETTING_SCHEDULE] == SP_SCHEDULE_HORIZON)
    sp_session_tell (session,
                     _ ("This schedule depends on the number of steps, so the runs start again"));
}

static void
show_tables (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sp_paper_window_present (window);
}

static void
update_actions (SpWindow *self)
{
  SpSession *session = sp_window_get_session (self);
  const SpExperiment *experiment = sp_session_get_experiment (session);

  sp_window_enable_action (self, "pin", experiment != NULL);
  sp_window_enable_action (self, "compare", experiment != NULL);
  sp_window_enable_action (self, "clear-pins", sp_session_get_document (session)->pins->len > 0);
  sp_window_enable_action (self, "keep-going",
                           experiment != NULL
                               && 10 * (double) experiment->steps
                                      <= sp_setting_info (SP_SETTING_STEPS)->maximum);
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), "steer")),
      g_variant_new_boolean (sp_session_get_steering (session)));
}

void
sp_tuning_actions_install (SpWindow *window)
{
  static const GActionEntry actions[] = {
    { "pin", pin },
    { "compare", compare, "s" },
    { "overlay", overlay },
    { "toggle-pin", edit_pin, "i" },
    { "remove-pin", edit_pin, "i" },
    { "restore-pin", restore_pin, "i" },
    { "clear-pins", clear_pins },
    { "steer", NULL, NULL, "false", steer },
    { "remove-change", remove_change, "i" },
    { "keep-going", keep_going },
    { "tables", show_tables },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  g_signal_connect_object (sp_window_get_session (window), "edited", G_CALLBACK (update_actions),
                           window, G_CONNECT_SWAPPED);
  update_actions (window);
}
