#include "app/sp-session.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-steering.h"
#include "figures/sp-figure.h"
#include "io/sp-examples.h"
#include "io/sp-file.h"
#include "mdp/sp-mdp-patch.h"
#include "mdp/sp-mdp.h"

/* No drag has a number above this. */
static constexpr int TYPING = G_MAXINT;

struct _SpSession
{
  GObject parent_instance;

  SpDocument *document;
  SpExperiment *experiment;
  SpSettings settings;
  SpVerdict *verdict;
  SpOrigin origin;
  SpPendingOperations *operations;

  SpHistory *history;
  gboolean dragging;
  guint n_drags;

  SpPlayer *player;
  SpStudy *study;
  gboolean is_steering;
  guint64 drag_step; /* Where the playhead was when the drag began. */
};

G_DEFINE_FINAL_TYPE (SpSession, sp_session, G_TYPE_OBJECT)

enum
{
  OPENED,
  EDITED,
  MOVED,
  REFUSED,
  TOLD,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

/* Returns whether they have changed. */
static gboolean
find_settings (SpSession *self)
{
  SpSettings before = self->settings;
  SpSettings given = sp_steering_apply (&self->document->settings,
                                        self->is_steering ? sp_player_get_step (self->player) : 0);

  self->settings = sp_model_complete_settings (self->document->model, &given);
  return !sp_settings_equal (&before, &self->settings);
}

static void
on_moved (SpSession *self)
{
  if (self->is_steering && find_settings (self))
    g_signal_emit (self, signals[EDITED], 0);
  g_signal_emit (self, signals[MOVED], 0);
}

static void
on_operations_changed (SpSession *self)
{
  if (sp_pending_operations_is_empty (self->operations))
    g_signal_emit (self, signals[EDITED], 0);
}

/* Makes them the document's, unless they cannot run. The model may be NULL. */
static gboolean
run (SpSession *self, const SpModel *model, const SpSettings *given, GError **error)
{
  SpSettings wanted = *given;
  SpExperiment *experiment;

  wanted.extras = sp_figures_get_extras (self->document);
  experiment = model != NULL ? sp_experiment_new (model, &wanted, error) : NULL;

  if (model != NULL && experiment == NULL)
    return FALSE;

  if (model != NULL && model != self->document->model && self->experiment != NULL)
    sp_document_rebase_pins (self->document, self->experiment, model);
  self->document->settings = *given;
  g_clear_pointer (&self->experiment, sp_experiment_unref);
  self->experiment = experiment;
  g_clear_pointer (&self->document->model, sp_model_unref);
  self->document->model = experiment != NULL ? sp_model_ref (model) : NULL;
  find_settings (self);
  if (experiment != NULL)
    sp_player_request (self->player, experiment, sp_study_find_trace (self->study, experiment));
  return TRUE;
}

/* What only a plot needs is worked out only while that is on the dashboard. */
static void
follow_dashboard (SpSession *self)
{
  if (self->experiment != NULL
      && self->experiment->settings.extras != sp_figures_get_extras (self->document))
    {
      g_autoptr (SpModel) model = sp_model_ref (self->experiment->model);

      run (self, model, &self->document->settings, NULL);
    }
}

static void
restart (SpSession *self)
{
  SpPlayback *playback = sp_session_get_playback (self);
  double playhead = self->document->staging.playhead;

  sp_playback_set_step (playback, isnan (playhead) ? 0 : playhead,
                        self->settings.value[SP_SETTING_STEPS]);
  sp_playback_set_playing (playback, self->experiment != NULL && isnan (playhead));
  on_moved (self);
}

static gboolean
adopt (gpointer data, const SpModel *model, GError **error)
{
  SpSession *self = data;
  gboolean is_first = self->experiment == NULL;

  if (!run (self, model, &self->document->settings, error))
    return FALSE;
  if (is_first)
    restart (self);
  return TRUE;
}

static void
announce_edit (gpointer data)
{
  SpSession *self = data;

  follow_dashboard (self);
  sp_study_update (self->study, self->document, sp_session_get_trace (self));
  g_signal_emit (self, signals[EDITED], 0);
}

static void
sp_session_finalize (GObject *object)
{
  SpSession *self = SP_SESSION (object);

  g_clear_pointer (&self->verdict, sp_verdict_free);
  g_clear_pointer (&self->history, sp_history_free);
  g_clear_object (&self->operations);
  g_clear_object (&self->player);
  g_clear_object (&self->study);
  g_clear_pointer (&self->experiment, sp_experiment_unref);
  g_clear_pointer (&self->document, sp_document_free);
  sp_origin_clear (&self->origin);

  G_OBJECT_CLASS (sp_session_parent_class)->finalize (object);
}

static void
sp_session_class_init (SpSessionClass *klass)
{
  static const char *const names[] = { [OPENED] = "opened",
                                       [EDITED] = "edited",
                                       [MOVED] = "moved",
                                       [REFUSED] = "refused",
                                       [TOLD] = "told" };

  G_OBJECT_CLASS (klass)->finalize = sp_session_finalize;
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], SP_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, i >= REFUSED, G_TYPE_STRING);
}

static void
sp_session_init (SpSession *self)
{
  self->history = sp_history_new ();
  self->operations = sp_pending_operations_new ();
  self->player = sp_player_new ();
  self->study = sp_study_new ();
  g_signal_connect_object (self->operations, "changed", G_CALLBACK (on_operations_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->player, "moved", G_CALLBACK (on_moved), self, G_CONNECT_SWAPPED);
}

SpSession *
sp_session_new (void)
{
  static const char source[] = SP_EXAMPLE_PREFIX SP_FIRST_EXAMPLE;
  SpSession *self = g_object_new (SP_TYPE_SESSION, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (SpOpened) opened = sp_source_open (source, NULL, &error);

  if (opened == NULL || !sp_session_open (self, opened, source, &error))
    g_error ("%s", error->message);
  return self;
}

/* Starts afresh on the document that it now has. An MDP that cannot run is left to be mended. */
static void
install (SpSession *self)
{
  static const SpVerdictOwner callbacks = { adopt, announce_edit };
  g_autoptr (SpModel) model =
      self->document->model != NULL ? sp_model_ref (self->document->model) : NULL;

  self->is_steering = FALSE;
  sp_player_reset (self->player);
  if (!run (self, model, &self->document->settings, NULL))
    run (self, NULL, &self->document->settings, NULL);

  g_clear_pointer (&self->verdict, sp_verdict_free);
  self->verdict = sp_verdict_new (&callbacks, self);
  sp_verdict_update (self->verdict, self->document);

  sp_study_update (self->study, self->document, sp_session_get_trace (self));
  g_signal_emit (self, signals[OPENED], 0);
  g_signal_emit (self, signals[EDITED], 0);
  restart (self);
}

gboolean
sp_session_open (SpSession *self, const SpOpened *opened, const char *source, GError **error)
{
  const SpDocument *document = opened->document;
  g_autoptr (SpExperiment) trial =
      document->draft == NULL ? sp_experiment_new (document->model, &document->settings, error)
                              : NULL;

  if (trial == NULL && document->draft == NULL)
    return sp_file_blame (source, error);

  g_clear_pointer (&self->document, sp_document_free);
  self->document = sp_document_copy (document);
  sp_origin_set (&self->origin, opened, source);
  sp_history_reset (self->history, !opened->is_recovered);
  install (self);
  return TRUE;
}

void
sp_session_replace (SpSession *self, const SpDocument *document, SpEdit edit)
{
  g_autoptr (SpDocument) copy = sp_document_copy (document);

  sp_history_record_whole (self->history, self->document, edit);
  sp_document_swap (self->document, copy);
  install (self);
}

void
sp_session_revert (SpSession *self, const SpDocument *document, SpRevision revision)
{
  sp_session_replace (self, document, SP_EDIT_WORK);
  sp_history_restore_revision (self->history, revision);
  g_signal_emit (self, signals[EDITED], 0);
}

const SpDocument *
sp_session_get_document (SpSession *self)
{
  return self->document;
}

SpDocument *
sp_session_dup_document (SpSession *self)
{
  SpDocument *copy = sp_document_copy (self->document);
  const SpMdpDraft *last_valid = sp_verdict_get_last_valid (self->verdict);

  g_clear_pointer (&copy->last_valid, sp_mdp_draft_unref);
  copy->last_valid = last_valid != NULL ? sp_mdp_draft_ref (last_valid) : NULL;
  return copy;
}

const SpOrigin *
sp_session_get_origin (SpSession *self)
{
  return &self->origin;
}

const SpVerdict *
sp_session_get_verdict (SpSession *self)
{
  return self->verdict;
}

const SpSettings *
sp_session_get_settings (SpSession *self)
{
  return &self->settings;
}

const SpExperiment *
sp_session_get_experiment (SpSession *self)
{
  return self->experiment;
}

/* `before` is the document as it was, and `draft` the one that it now has or is about to. */
static void
record (SpSession *self, const SpDocument *before, const SpMdpDraft *draft)
{
  gboolean is_work = draft != before->draft
                     || (draft == NULL && self->document->model != before->model)
                     || !sp_steering_equal (&before->settings, &self->document->settings);

  sp_history_record (self->history, before, draft, is_work ? SP_EDIT_WORK : SP_EDIT_ANY,
                     self->dragging && draft == before->draft ? self->n_drags : 0);
}

void
sp_session_set_setting (SpSession *self, SpSetting setting, double value)
{
  SpSettings given = self->document->settings;
  guint64 step = self->dragging ? self->drag_step : sp_player_get_step (self->player);
  GError *error = NULL;

  if (self->settings.value[setting] == value)
    return;
  if (setting == SP_SETTING_STEPS)
    given.extensions = 0;

  if (!self->is_steering || !sp_steering_suits (setting) || step == 0)
    given.value[setting] = value;
  else if ((double) step < self->settings.value[SP_SETTING_STEPS])
    sp_steering_add (&given, (double) step, setting, value, &error);
  else
    error = g_error_new_literal (
        SP_ERROR, SP_ERROR_INVALID,
        _ ("The run has ended. Move the playhead back to steer it, or keep going"));

  if (error == NULL)
    sp_session_set_settings (self, &given);
  else
    {
      sp_session_refuse (self, error);
      announce_edit (self);
    }
}

gboolean
sp_session_get_steering (SpSession *self)
{
  return self->is_steering;
}

void
sp_session_set_steering (SpSession *self, gboolean is_steering)
{
  self->is_steering = is_steering;
  find_settings (self);
  g_signal_emit (self, signals[EDITED], 0);
}

void
sp_session_set_settings (SpSession *self, const SpSettings *given)
{
  g_autoptr (SpDocument) before = sp_document_copy (self->document);
  GError *error = NULL;

  if (run (self, before->model, given, &error))
    record (self, before, before->draft);
  else
    sp_session_refuse (self, error);

  /* It may have been the settings that kept the draft from running. */
  sp_verdict_retry (self->verdict, self->document);

  /* After a refusal too, so that the control goes back. */
  announce_edit (self);
}

gboolean
sp_session_set_document (SpSession *self, const SpDocument *changed)
{
  g_autoptr (SpDocument) before = sp_document_copy (self->document);
  GError *error = NULL;
  gboolean runs;

  g_assert (changed->kind == before->kind && changed->draft == before->draft);
  if (changed->model == before->model && sp_settings_equal (&changed->settings, &before->settings))
    return TRUE;

  runs = run (self, changed->model, &changed->settings, &error);
  if (runs)
    {
      sp_document_set_heading (self->document, changed->title, changed->description);
      g_free (self->document->unfinished_formula);
      self->document->unfinished_formula = g_strdup (changed->unfinished_formula);
      record (self, before, changed->draft);
    }
  else
    sp_session_refuse (self, error);
  announce_edit (self);
  return runs;
}

void
sp_session_set_draft (SpSession *self, const SpMdpDraft *draft)
{
  g_autoptr (SpMdpPatch) change = sp_mdp_patch_new (self->document->draft, draft);

  if (sp_mdp_patch_is_empty (change))
    return;
  record (self, self->document, draft);
  sp_mdp_draft_unref (self->document->draft);
  self->document->draft = sp_mdp_draft_ref (draft);
  sp_verdict_update (self->verdict, self->document);
  announce_edit (self);
}

void
sp_session_amend (SpSession *self, const SpDocument *changed, SpEdit edit, guint field)
{
  g_autoptr (SpDocument) copy = sp_document_copy (changed);

  g_assert (changed->model == self->document->model && changed->draft == self->document->draft);
  sp_history_record (self->history, self->document, changed->draft, edit,
                     field > 0 ? TYPING + field : 0);
  sp_document_swap (self->document, copy);
  announce_edit (self);
}

gboolean
sp_session_can_go (SpSession *self, SpDirection direction)
{
  return sp_pending_operations_has_edit (self->operations)
             ? direction == SP_UNDO
             : sp_history_can_go (self->history, direction);
}

void
sp_session_go (SpSession *self, SpDirection direction)
{
  g_autoptr (SpDocument) before = sp_document_copy (self->document);
  gboolean must_stop;

  if (!sp_session_can_go (self, direction))
    return;
  if (sp_pending_operations_has_edit (self->operations))
    {
      sp_pending_operations_withdraw_edit (self->operations);
      return;
    }
  if (sp_history_go (self->history, direction, self->document))
    {
      install (self);
      return;
    }

  /* Those settings may have been for another model, and then this one gives way until that is
   * solved. */
  must_stop = (self->document->model != before->model
               || !sp_settings_equal (&before->settings, &self->document->settings))
              && !run (self, self->document->model, &self->document->settings, NULL);
  if (must_stop)
    run (self, NULL, &self->document->settings, NULL);
  if (must_stop || self->document->draft != before->draft
      || sp_verdict_get_refused (self->verdict) != NULL)
    sp_verdict_update (self->verdict, self->document);
  announce_edit (self);
}

void
sp_session_refuse (SpSession *self, GError *error)
{
  g_signal_emit (self, signals[REFUSED], 0, error->message);
  g_error_free (error);
}

void
sp_session_tell (SpSession *self, const char *message)
{
  g_signal_emit (self, signals[TOLD], 0, message);
}

SpPendingOperations *
sp_session_get_pending_operations (SpSession *self)
{
  return self->operations;
}

gboolean
sp_session_get_dragging (SpSession *self)
{
  return self->dragging;
}

void
sp_session_set_dragging (SpSession *self, gboolean dragging)
{
  if (self->dragging == dragging)
    return;

  self->dragging = dragging;
  self->drag_step = sp_player_get_step (self->player);
  self->n_drags++;
  g_signal_emit (self, signals[MOVED], 0);
}

gboolean
sp_session_has_changes (SpSession *self)
{
  return sp_history_has_unsaved (self->history);
}

SpRevision
sp_session_get_revision (SpSession *self)
{
  return sp_history_get_revision (self->history);
}

void
sp_session_mark_saved (SpSession *self, const char *path, guint64 stamp, SpRevision revision)
{
  if (sp_history_mark_saved (self->history, revision))
    sp_session_set_file (self, path, stamp);
}

void
sp_session_set_file (SpSession *self, const char *path, guint64 stamp)
{
  sp_origin_set_file (&self->origin, path, stamp);
  g_signal_emit (self, signals[EDITED], 0);
}

SpPlayer *
sp_session_get_player (SpSession *self)
{
  return self->player;
}

SpStudy *
sp_session_get_study (SpSession *self)
{
  return self->study;
}

const SpTrace *
sp_session_get_fresh_trace (SpSession *self)
{
  const SpTrace *trace = sp_session_get_trace (self);

  return trace != NULL && self->experiment != NULL
                 && sp_experiment_equal (trace->experiment, self->experiment)
             ? trace
             : NULL;
}
