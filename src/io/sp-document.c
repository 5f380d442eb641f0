#include "io/sp-document.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-experiment.h"
#include "core/sp-number.h"
#include "mdp/sp-mdp.h"

SpDocument *
sp_document_new (void)
{
  SpDocument *self = g_new0 (SpDocument, 1);

  self->settings = sp_settings_empty ();
  self->pins = sp_pins_copy (NULL);
  self->n_tiles = SP_DASHBOARD_SIZE;
  self->staging.playhead = NAN;
  return self;
}

SpDocument *
sp_document_new_blank (void)
{
  SpDocument *self = sp_document_new ();

  self->kind = &sp_mdp_kind;
  self->draft = sp_mdp_draft_new (1, 1, NULL);
  self->draft->positions = g_new0 (SpPosition, 1);
  sp_names_set (&self->draft->states, 0, "A");
  /* Translators: the name of a new model's one action. */
  sp_names_set (&self->draft->actions, 0, _ ("go"));
  self->plots = g_strsplit ("graph convergence offset values", " ", -1);
  return self;
}

SpDocument *
sp_document_copy (const SpDocument *self)
{
  SpDocument *copy = g_memdup2 (self, sizeof *self);

  copy->model = self->model != NULL ? sp_model_ref (self->model) : NULL;
  copy->draft = self->draft != NULL ? sp_mdp_draft_ref (self->draft) : NULL;
  copy->last_valid = self->last_valid != NULL ? sp_mdp_draft_ref (self->last_valid) : NULL;
  copy->unfinished_formula = g_strdup (self->unfinished_formula);
  copy->title = g_strdup (self->title);
  copy->description = g_strdup (self->description);
  copy->plots = g_strdupv (self->plots);
  copy->talk.scenes = self->talk.scenes != NULL ? g_ptr_array_ref (self->talk.scenes) : NULL;
  copy->talk.title = g_strdup (self->talk.title);
  copy->pins = sp_pins_copy (self->pins);
  copy->sweep = self->sweep != NULL ? sp_design_ref (self->sweep) : NULL;
  return copy;
}

void
sp_document_free (SpDocument *self)
{
  g_clear_pointer (&self->model, sp_model_unref);
  g_clear_pointer (&self->draft, sp_mdp_draft_unref);
  g_clear_pointer (&self->last_valid, sp_mdp_draft_unref);
  g_free (self->unfinished_formula);
  g_free (self->title);
  g_free (self->description);
  g_strfreev (self->plots);
  g_clear_pointer (&self->talk.scenes, g_ptr_array_unref);
  g_free (self->talk.title);
  g_array_unref (self->pins);
  g_clear_pointer (&self->sweep, sp_design_unref);
  g_free (self);
}

void
sp_document_swap (SpDocument *self, SpDocument *other)
{
  SpDocument own = *self;

  *self = *other;
  *other = own;
}

gboolean
sp_document_take_model (SpDocument *self, SpModel *model)
{
  g_assert (self->model == NULL && self->draft == NULL);
  if (model == NULL)
    return FALSE;

  self->kind = model->kind;
  self->model = model;
  if (model->kind == &sp_mdp_kind)
    self->draft = sp_mdp_draft_ref (sp_mdp_from_model (model)->draft);
  return TRUE;
}

gboolean
sp_models_are_alike (const SpModel *model, const SpModel *other)
{
  if (model == NULL || other == NULL)
    return FALSE;
  return model == other
         || (model->kind == &sp_mdp_kind
             && sp_mdp_draft_runs_like (sp_mdp_from_model (model)->draft,
                                        sp_mdp_from_model (other)->draft));
}

void
sp_document_adopt (SpDocument *self, const SpModel *model, const SpSettings *given)
{
  g_autoptr (SpModel) kept = sp_model_ref (model);

  self->settings = *given;
  if (sp_models_are_alike (self->model, model) && sp_document_is_finished (self))
    return;
  g_clear_pointer (&self->model, sp_model_unref);
  g_clear_pointer (&self->draft, sp_mdp_draft_unref);
  sp_document_take_model (self, g_steal_pointer (&kept));
}

void
sp_document_rebase_pins (SpDocument *self, const SpExperiment *current, const SpModel *model)
{
  for (guint i = 0; i < self->pins->len; i++)
    {
      SpPin *pin = sp_pins_get (self->pins, i);
      SpExperiment *rebased;

      if (pin->experiment == NULL || !sp_models_are_alike (pin->experiment->model, current->model)
          || sp_settings_equal (&pin->experiment->settings, &current->settings))
        continue;
      rebased = sp_experiment_new (model, &pin->experiment->given, NULL);
      if (rebased == NULL)
        continue;
      sp_experiment_unref (pin->experiment);
      pin->experiment = rebased;
    }
}

gboolean
sp_document_is_finished (const SpDocument *self)
{
  return self->model != NULL
         && (self->draft == NULL
             || sp_mdp_draft_runs_like (self->draft, sp_mdp_from_model (self->model)->draft));
}

void
sp_document_set_heading (SpDocument *self, const char *title, const char *description)
{
  g_free (self->title);
  g_free (self->description);
  self->title = g_strdup (title);
  self->description = g_strdup (description);
}

char *
sp_document_supply_constraint (SpDocument *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SpExperiment) experiment =
      self->model != NULL ? sp_experiment_new (self->model, &self->settings, &error) : NULL;

  if (experiment != NULL || error == NULL || !g_error_matches (error, SP_ERROR, SP_ERROR_UNBOUNDED))
    return NULL;
  self->settings.value[SP_SETTING_RADIUS] = sp_number_round (
      CLAMP (self->model->radius_scale, 1 / SP_MAX_MAGNITUDE, SP_MAX_MAGNITUDE), 2);
  return g_strdup_printf (_ ("Added a constraint: %s."), error->message);
}
