#include "core/sp-experiment.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-memory.h"
#include "core/sp-steering.h"

static constexpr int MOST_COMPANION_COST = 100;

static gboolean
make_plan (SpExperiment *self, GError **error)
{
  const SpSettings *settings = &self->settings;
  SpPlan *plan = self->model->kind->make_plan (self->model, settings, error);
  double size;
  double limit;

  if (plan == NULL)
    return FALSE;

  self->plan = plan;
  plan->kind = self->model->kind;
  if (plan->radius_scale == 0)
    plan->radius_scale = self->model->radius_scale;
  plan->seed = (guint64) settings->value[SP_SETTING_SEED];
  plan->eta = sp_settings_in_effect (settings, SP_SETTING_ETA);
  plan->radius = settings->value[SP_SETTING_RADIUS];
  plan->is_steered = settings->n_changes > 0;
  plan->deviation = (SpPowerLaw){
    .scale = sqrt (sp_settings_in_effect (settings, SP_SETTING_SIGMA2)),
    .exponent = settings->value[SP_SETTING_NOISE_DECAY] / 2,
  };

  size = (double) plan->group_size * self->n_groups;
  limit = fmin (SP_MAX_ENSEMBLE_SIZE, sp_memory_get_limit ());
  if (size > limit)
    return sp_fail (error,
                    _ ("runs is %u, which needs %.3g GB of memory for this model; the limit is "
                       "%.3g GB, or %u runs"),
                    self->runs, size / 1e9, limit / 1e9,
                    SP_LANES * (guint) (limit / (double) plan->group_size));
  return TRUE;
}

static SpExperiment *
make_phase (const SpModel *model, const SpSettings *given, guint64 since, GError **error)
{
  SpSettings steered = sp_steering_apply (given, since);
  g_autoptr (SpExperiment) self = g_atomic_rc_box_new0 (SpExperiment);

  pthread_mutex_init (&self->lock, NULL);
  self->model = sp_model_ref (model);
  self->since = since;
  self->given = *given;
  self->settings = sp_model_complete_settings (model, &steered);
  self->steps = (guint64) self->settings.value[SP_SETTING_STEPS];
  self->runs = (guint) self->settings.value[SP_SETTING_RUNS];
  self->n_groups = (self->runs + SP_LANES - 1) / SP_LANES;
  return make_plan (self, error) ? g_steal_pointer (&self) : NULL;
}

static SpExperiment *
make_alone (const SpModel *model, const SpSettings *given, GError **error)
{
  g_autoptr (SpExperiment) self = make_phase (model, given, 0, error);
  SpExperiment *last = self;

  for (guint i = 0; last != NULL && i < given->n_changes; i++)
    {
      guint64 since = given->changes[i].step;

      if (since == last->since || since >= self->steps)
        continue;
      last = last->next_phase = make_phase (model, given, since, error);
      if (last == NULL)
        g_prefix_error (error, _ ("after step %.0f: "), (double) since);
      else
        g_assert (last->plan->group_size == self->plan->group_size);
    }
  return last != NULL ? g_steal_pointer (&self) : NULL;
}

static void
add_companions (SpExperiment *self)
{
  SpSettings settings = self->settings;

  settings.extras = 0;
  for (SpSampling sampling = 0; sampling < SP_N_SAMPLINGS; sampling++)
    if (sampling != self->settings.value[SP_SETTING_SAMPLING])
      {
        SpExperiment **companion = &self->companions[sampling];

        settings.value[SP_SETTING_SAMPLING] = sampling;
        *companion = make_alone (self->model, &settings, NULL);
        if (*companion != NULL
            && (*companion)->plan->step_cost > MOST_COMPANION_COST * self->plan->step_cost)
          g_clear_pointer (companion, sp_experiment_unref);
        if (*companion != NULL)
          self->plan->extra_cost += (*companion)->plan->step_cost * self->runs;
      }
}

SpExperiment *
sp_experiment_new (const SpModel *model, const SpSettings *given, GError **error)
{
  SpExperiment *self = make_alone (model, given, error);

  if (self != NULL && (given->extras & SP_EXTRA_SAMPLINGS))
    add_companions (self);
  return self;
}

SpExperiment *
sp_experiment_ref (const SpExperiment *self)
{
  return g_atomic_rc_box_acquire ((SpExperiment *) self);
}

static void
clear (gpointer data)
{
  SpExperiment *self = data;

  if (self->prepared && self->model->kind->clear_plan != NULL)
    self->model->kind->clear_plan (self->plan);
  for (guint i = 0; i < SP_N_SAMPLINGS; i++)
    g_clear_pointer (&self->companions[i], sp_experiment_unref);
  g_clear_pointer (&self->next_phase, sp_experiment_unref);
  pthread_mutex_destroy (&self->lock);
  g_free (self->plan);
  sp_model_unref (self->model);
}

void
sp_experiment_unref (SpExperiment *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static void
prepare_alone (SpExperiment *self)
{
  const SpKind *kind = self->model->kind;

  pthread_mutex_lock (&self->lock);
  for (SpExperiment *phase = self; phase != NULL && !phase->prepared; phase = phase->next_phase)
    {
      if (kind->prepare_plan != NULL)
        kind->prepare_plan (phase->plan);
      if (phase != self && kind->inherit_plan != NULL)
        kind->inherit_plan (phase->plan, self->plan);
      phase->prepared = TRUE;
    }
  pthread_mutex_unlock (&self->lock);
}

void
sp_experiment_prepare (const SpExperiment *experiment)
{
  prepare_alone ((SpExperiment *) experiment);
  for (guint i = 0; i < SP_N_SAMPLINGS; i++)
    if (experiment->companions[i] != NULL)
      prepare_alone (experiment->companions[i]);
}

const SpExperiment *
sp_experiment_get_phase (const SpExperiment *self, guint64 step)
{
  while (self->next_phase != NULL && self->next_phase->since < step)
    self = self->next_phase;
  return self;
}

void
sp_experiment_advance (const SpExperiment *self, SpGroup *groups, guint n_groups, double *theory,
                       guint64 from, guint64 to)
{
  const SpKind *kind = self->model->kind;

  while (from < to)
    {
      const SpExperiment *before = sp_experiment_get_phase (self, from);
      const SpExperiment *phase = sp_experiment_get_phase (before, from + 1);
      guint64 end = phase->next_phase != NULL ? MIN (to, phase->next_phase->since) : to;

      if (phase != before && theory != NULL && kind->steer_theory != NULL)
        kind->steer_theory (phase->plan, before->plan, theory);
      sp_plan_advance (phase->plan, groups, n_groups, theory, from, end);
      from = end;
    }
}

static gboolean
has (const SpExperiment *self, const SpModel *model, const SpSettings *settings)
{
  return self->model == model && sp_settings_equal (&self->settings, settings)
         && self->settings.extras == settings->extras
         && self->settings.extensions == settings->extensions;
}

gboolean
sp_experiment_equal (const SpExperiment *self, const SpExperiment *other)
{
  return has (self, other->model, &other->settings);
}

gboolean
sp_experiment_extends (const SpExperiment *self, const SpExperiment *earlier)
{
  SpSettings longer = earlier->settings;

  longer.value[SP_SETTING_STEPS] *= 10;
  longer.extensions++;
  return has (self, earlier->model, &longer)
         && longer.value[SP_SETTING_SCHEDULE] != SP_SCHEDULE_HORIZON;
}
