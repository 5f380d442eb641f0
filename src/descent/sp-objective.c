#include "descent/sp-objective.h"

#include <glib/gi18n.h>

#include "core/sp-error.h"
#include "core/sp-linear-algebra.h"
#include "core/sp-memory.h"
#include "core/sp-rows.h"
#include "descent/sp-minimizers.h"

gpointer
sp_objective_new (const SpObjectiveType *type, gsize size, guint dimension)
{
  SpObjective *self = g_atomic_rc_box_alloc0 (size);

  g_assert (sp_objective_check_dimension (dimension, NULL));
  *self = (SpObjective){ type, dimension, NAN, NAN, .landmark = g_new0 (double, dimension) };
  pthread_mutex_init (&self->lock, NULL);
  return self;
}

SpObjective *
sp_objective_ref (const SpObjective *self)
{
  return g_atomic_rc_box_acquire ((SpObjective *) self);
}

static void
clear (gpointer data)
{
  SpObjective *self = data;

  self->type->clear (self);
  g_clear_pointer (&self->latest, sp_minimizers_unref);
  pthread_mutex_destroy (&self->lock);
  g_free (self->landmark);
  g_free (self->second_minimizer);
  g_free (self->formula);
}

void
sp_objective_unref (SpObjective *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

gboolean
sp_objective_check_dimension (double n, GError **error)
{
  return (n >= 1 && n <= SP_MAX_DIMENSION)
         || sp_fail (error, _ ("the dimension is %.0f, but must be from 1 to %d"), n,
                     SP_MAX_DIMENSION);
}

gboolean
sp_objective_check_dense_size (double n_rows, double n, GError **error)
{
  /* The copies that exist at once, including LAPACK's workspace. */
  return sp_objective_check_dimension (n, error)
         && sp_memory_check (sizeof (double) * n * (6 * n + 3 * n_rows), error);
}

SpGoal
sp_goal_make (const SpObjective *objective, const SpSettings *settings, double ridge)
{
  SpGoal self = { objective, objective->type->get_evaluator (objective), ridge,
                  .radius = INFINITY };
  SpConstraint constraint = SP_CONSTRAINT_BALL;

  if (settings != NULL)
    {
      self.ridge = sp_settings_in_effect (settings, SP_SETTING_RIDGE);
      self.batch = (guint) sp_settings_in_effect (settings, SP_SETTING_BATCH);
      self.radius = settings->value[SP_SETTING_RADIUS];
      constraint =
          isinf (self.radius) ? constraint : (SpConstraint) settings->value[SP_SETTING_CONSTRAINT];
    }
  self.set = SP_KERNEL_PICK (sp_sets)[constraint];
  self.mu = objective->mu + self.ridge;
  self.lipschitz = objective->lipschitz + self.ridge;
  return self;
}

gboolean
sp_goal_check (const SpGoal *self, GError **error)
{
  return isfinite (self->radius) || self->objective->type->check_bounded (self, error);
}

double
sp_goal_get_convexity (const SpGoal *self)
{
  const SpObjectiveType *type = self->objective->type;

  return self->mu <= 0 && isfinite (self->radius) && type->get_convexity_on_set != NULL
             ? type->get_convexity_on_set (self)
             : self->mu;
}

double
sp_goal_get_outer_radius (const SpGoal *self)
{
  return self->radius * (self->set->order > 2 ? sqrt (self->objective->dimension) : 1);
}

double
sp_goal_get_gradient_bound (const SpGoal *self, double origin_gradient_norm)
{
  return origin_gradient_norm + self->lipschitz * sp_goal_get_outer_radius (self);
}

double
sp_goal_evaluate (const SpGoal *self, const double *x, double *gradient)
{
  gsize n = self->objective->dimension;
  SpLanes *rows = sp_rows_alloca (2 * n);
  SpLanes value;

  if (self->objective->type->evaluate != NULL)
    return self->objective->type->evaluate (self, x, gradient);

  sp_rows_fill (n, rows, x);
  self->evaluate (self, rows, NULL, rows + n, value);
  sp_rows_read_lane (n, rows + n, 0, gradient);
  return value[0];
}

gboolean
sp_goal_is_defined_at (const SpGoal *self, const double *x)
{
  g_autofree double *gradient = g_new0 (double, self->objective->dimension);

  return isfinite (sp_goal_evaluate (self, x, gradient))
         && isfinite (sp_norm (self->objective->dimension, gradient));
}
