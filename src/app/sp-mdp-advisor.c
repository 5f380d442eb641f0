#include "app/sp-mdp-advisor.h"

#include <glib/gi18n.h>

#include "app/sp-chore.h"
#include "core/sp-error.h"
#include "core/sp-number.h"
#include "mdp/sp-mdp-edits.h"
#include "mdp/sp-mdp-tuning.h"
#include "mdp/sp-mdp-words.h"

typedef enum
{
  OPTIMUM,
  SPEED,
  TUNING,
  GREEDY,
  N_CHORES
} Chore;

typedef struct
{
  char *words;
  gboolean needs_tuning;
} Speed;

/* The input of every chore. */
typedef struct
{
  SpDocument *document;
  SpExperiment *experiment; /* May be NULL, for a greedy policy. */
  double epsilon;
} Question;

struct _SpMdpAdvisor
{
  GObject parent_instance;

  SpSession *session;
  SpChore *chores[N_CHORES];
  SpExperiment *experiment; /* That the next two are, or will be, about. */
  SpMdpOptimum *optimum;
  Speed *speed;
  GError *failure; /* To find that optimum. */
};

G_DEFINE_FINAL_TYPE (SpMdpAdvisor, sp_mdp_advisor, G_TYPE_OBJECT)

static guint changed_signal;

static void
question_free (gpointer data)
{
  Question *question = data;

  sp_document_free (question->document);
  g_clear_pointer (&question->experiment, sp_experiment_unref);
  g_free (question);
}

static void
speed_free (gpointer data)
{
  g_free (((Speed *) data)->words);
  g_free (data);
}

static void
ask (SpMdpAdvisor *self, Chore chore, double epsilon)
{
  const SpExperiment *experiment = sp_session_get_experiment (self->session);
  Question *question = g_new (Question, 1);

  *question = (Question){ sp_document_copy (sp_session_get_document (self->session)),
                          experiment != NULL ? sp_experiment_ref (experiment) : NULL, epsilon };
  sp_chore_request (self->chores[chore], question);
}

static gpointer
find_optimum (gpointer input, GCancellable *cancellable, GError **error)
{
  return sp_mdp_optimum_find (sp_mdp_from_model (((Question *) input)->document->model),
                              cancellable, error);
}

static void
on_optimum (gpointer data, gpointer input, gpointer optimum, const GError *error)
{
  SpMdpAdvisor *self = data;

  self->optimum = optimum;
  self->failure = optimum == NULL ? g_error_copy (error) : NULL;
  g_signal_emit (self, changed_signal, 0);
}

static gpointer
find_speed (gpointer input, GCancellable *cancellable, GError **error)
{
  Speed *speed = g_new0 (Speed, 1);

  speed->words =
      sp_mdp_words_for_speed (((Question *) input)->experiment, &speed->needs_tuning, cancellable);
  return speed;
}

static void
on_speed (gpointer data, gpointer input, gpointer speed, const GError *error)
{
  SpMdpAdvisor *self = data;

  self->speed = speed;
  g_signal_emit (self, changed_signal, 0);
}

static gpointer
tune (gpointer input, GCancellable *cancellable, GError **error)
{
  const SpDocument *document = ((Question *) input)->document;
  SpSettings *settings = g_memdup2 (&document->settings, sizeof *settings);

  sp_mdp_tune (document->model, settings, NULL);
  return settings;
}

static void
on_tuned (gpointer data, gpointer input, gpointer result, const GError *error)
{
  static const SpSetting chosen[] = { SP_SETTING_STEPS, SP_SETTING_CLOCK, SP_SETTING_SCHEDULE,
                                      SP_SETTING_ALPHA, SP_SETTING_B,     SP_SETTING_K0 };
  SpMdpAdvisor *self = data;
  g_autofree SpSettings *tuned = result;
  const SpDocument *document = sp_session_get_document (self->session);
  SpSettings complete = sp_model_complete_settings (NULL, tuned);
  SpSettings settings = document->settings;

  for (gsize i = 0; i < G_N_ELEMENTS (chosen); i++)
    settings.value[chosen[i]] = complete.value[chosen[i]];
  if (sp_settings_equal (tuned, &((Question *) input)->document->settings)
      || sp_settings_equal (&settings, &document->settings))
    sp_session_refuse (self->session, g_error_new_literal (
                                          SP_ERROR, SP_ERROR_INVALID,
                                          _ ("No better step sizes were found; take more steps")));
  else if (document->model == ((Question *) input)->document->model)
    {
      g_autofree char *steps = sp_number_show_count (settings.value[SP_SETTING_STEPS]);
      g_autofree char *message =
          g_strdup_printf (settings.value[SP_SETTING_CLOCK] == SP_CLOCK_VISITS
                               ? _ ("Chose α = %g, k₀ = %g and b = %g, by visits, for %s steps")
                               : _ ("Chose α = %g, k₀ = %g and b = %g, for %s steps"),
                           settings.value[SP_SETTING_ALPHA], settings.value[SP_SETTING_K0],
                           settings.value[SP_SETTING_B], steps);

      sp_session_set_settings (self->session, &settings);
      sp_session_tell (self->session, message);
    }
  g_signal_emit (self, changed_signal, 0);
}

/* The optimum does not depend on the policy, so a draft whose policy is at fault has one too. */
static gpointer
find_greedy (gpointer input, GCancellable *cancellable, GError **error)
{
  const SpDocument *document = ((Question *) input)->document;
  g_autoptr (SpMdpDraft) draft = NULL;
  g_autoptr (SpModel) model = NULL;

  if (sp_document_is_finished (document))
    return find_optimum (input, cancellable, error);
  draft = sp_mdp_draft_copy (document->draft);
  g_clear_pointer (&draft->policy, g_free);
  model = sp_mdp_new (draft, NULL, error);
  return model != NULL ? sp_mdp_optimum_find (sp_mdp_from_model (model), cancellable, error) : NULL;
}

static void
on_greedy (gpointer data, gpointer input, gpointer result, const GError *error)
{
  SpMdpAdvisor *self = data;
  const Question *question = input;
  g_autofree SpMdpOptimum *optimum = result;
  const SpMdpDraft *present = sp_session_get_document (self->session)->draft;

  if (optimum == NULL)
    sp_session_refuse (self->session, g_error_copy (error));
  else if (sp_mdp_draft_runs_like (present, question->document->draft))
    {
      g_autoptr (SpMdpDraft) draft = sp_mdp_draft_copy (present);

      sp_mdp_set_greedy_policy (draft, optimum->actions, question->epsilon);
      sp_session_set_draft (self->session, draft);
    }
  g_signal_emit (self, changed_signal, 0);
}

static void
forget (SpMdpAdvisor *self)
{
  for (Chore chore = 0; chore < N_CHORES; chore++)
    sp_chore_cancel (self->chores[chore]);
  g_clear_pointer (&self->experiment, sp_experiment_unref);
  g_clear_pointer (&self->optimum, g_free);
  g_clear_pointer (&self->speed, speed_free);
  g_clear_error (&self->failure);
}

static void
sp_mdp_advisor_finalize (GObject *object)
{
  SpMdpAdvisor *self = SP_MDP_ADVISOR (object);

  forget (self);
  for (Chore chore = 0; chore < N_CHORES; chore++)
    sp_chore_free (self->chores[chore]);
  g_object_unref (self->session);
  G_OBJECT_CLASS (sp_mdp_advisor_parent_class)->finalize (object);
}

static void
sp_mdp_advisor_class_init (SpMdpAdvisorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sp_mdp_advisor_finalize;
  changed_signal = g_signal_new ("changed", SP_TYPE_MDP_ADVISOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
sp_mdp_advisor_init (SpMdpAdvisor *self)
{
  static const SpChoreType types[N_CHORES] = {
    [OPTIMUM] = { find_optimum, on_optimum, question_free, g_free },
    [SPEED] = { find_speed, on_speed, question_free, speed_free },
    [TUNING] = { tune, on_tuned, question_free, g_free },
    [GREEDY] = { find_greedy, on_greedy, question_free, g_free },
  };

  for (Chore chore = 0; chore < N_CHORES; chore++)
    self->chores[chore] = sp_chore_new (&types[chore], self);
}

SpMdpAdvisor *
sp_mdp_advisor_new (SpSession *session)
{
  SpMdpAdvisor *self = g_object_new (SP_TYPE_MDP_ADVISOR, NULL);

  self->session = g_object_ref (session);
  g_signal_connect_object (session, "opened", G_CALLBACK (forget), self, G_CONNECT_SWAPPED);
  return self;
}

void
sp_mdp_advisor_catch_up (SpMdpAdvisor *self)
{
  const SpExperiment *experiment = sp_session_get_experiment (self->session);

  if (experiment == self->experiment || experiment == NULL
      || experiment->model->kind != &sp_mdp_kind)
    return;

  if (self->experiment == NULL || self->experiment->model != experiment->model)
    {
      g_clear_pointer (&self->optimum, g_free);
      g_clear_error (&self->failure);
      ask (self, OPTIMUM, 0);
    }
  g_clear_pointer (&self->speed, speed_free);
  ask (self, SPEED, 0);
  g_clear_pointer (&self->experiment, sp_experiment_unref);
  self->experiment = sp_experiment_ref (experiment);
}

const SpMdpOptimum *
sp_mdp_advisor_get_optimum (SpMdpAdvisor *self)
{
  return self->experiment != NULL
                 && self->experiment->model == sp_session_get_document (self->session)->model
             ? self->optimum
             : NULL;
}

const char *
sp_mdp_advisor_get_speed (SpMdpAdvisor *self, gboolean *needs_tuning)
{
  gboolean is_known =
      self->speed != NULL && self->experiment == sp_session_get_experiment (self->session);

  *needs_tuning = is_known && self->speed->needs_tuning;
  return is_known ? self->speed->words : NULL;
}

void
sp_mdp_advisor_tune (SpMdpAdvisor *self)
{
  ask (self, TUNING, 0);
  g_signal_emit (self, changed_signal, 0);
}

void
sp_mdp_advisor_make_greedy (SpMdpAdvisor *self, double epsilon)
{
  ask (self, GREEDY, epsilon);
  g_signal_emit (self, changed_signal, 0);
}

gboolean
sp_mdp_advisor_is_busy (SpMdpAdvisor *self)
{
  return sp_chore_is_pending (self->chores[TUNING]) || sp_chore_is_pending (self->chores[GREEDY]);
}

const GError *
sp_mdp_advisor_get_failure (SpMdpAdvisor *self)
{
  return self->failure;
}
