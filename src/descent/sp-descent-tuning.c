#include "descent/sp-descent-tuning.h"

#include <math.h>

#include "core/sp-experiment.h"
#include "core/sp-linear-algebra.h"
#include "core/sp-number.h"
#include "descent/sp-descent.h"
#include "descent/sp-quadratic.h"

static constexpr double TARGET = 1e-6;
static constexpr double PROMISE = 0.25;

/* Budgets, in steps times their cost: for a picture that follows a drag, and to keep the promise.
 * The unit is one coordinate of a quadratic's step. */
static constexpr double QUICK_WORK = 2e6;
static constexpr double MOST_WORK = 4e8;

/* A step on data takes about a unit for each of this many nanoseconds that the objective says. */
static constexpr double DATA_COST = 1.5;

/* The objective near its minimizer. Without noise, the error along an eigenvector shrinks by 1 −
 * λ/L a step. */
typedef struct
{
  guint n;
  double *eigenvalues;
  double *errors;
  double lipschitz;
} Modes;

static void
modes_clear (Modes *self)
{
  g_free (self->eigenvalues);
  g_free (self->errors);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Modes, modes_clear)

static Modes
find_modes (const SpModel *model)
{
  SpSettings given = sp_settings_empty ();
  const SpObjective *objective = sp_problem_from_model (model)->objective;
  const SpQuadratic *quadratic = sp_quadratic_from (objective);
  SpSettings settings = sp_model_complete_settings (model, &given);
  SpGoal goal = sp_goal_make (objective, &settings, 0);
  gsize n = objective->dimension;
  Modes self = { n, g_new0 (double, n), g_new0 (double, n), goal.lipschitz };
  g_autofree double *hessian = quadratic == NULL ? g_new0 (double, n *n) : NULL;

  if (quadratic == NULL)
    {
      objective->type->fill_hessian (&goal, objective->landmark, hessian);
      sp_symmetric_eigen (n, hessian, self.eigenvalues, NULL);
      sp_multiply (n, hessian, objective->landmark, self.errors);
    }
  for (guint i = 0; quadratic != NULL && i < n; i++)
    {
      self.eigenvalues[i] = quadratic->eigenvalues[i];
      self.errors[i] = quadratic->eigenvalues[i] > 0
                           ? quadratic->eigen_vector[i] / quadratic->eigenvalues[i]
                           : 0;
    }
  return self;
}

static double
sq_error_after (const Modes *modes, double steps)
{
  double total = 0;

  for (guint i = 0; i < modes->n; i++)
    if (modes->eigenvalues[i] > 0)
      total +=
          pow (modes->errors[i], 2) * pow (1 - modes->eigenvalues[i] / modes->lipschitz, 2 * steps);
  return total;
}

static double
steps_to_reach (const Modes *modes, double share, double most)
{
  double steps = 100;

  while (sq_error_after (modes, steps) > share * sq_error_after (modes, 0)
         && sp_number_round_up (1.5 * steps) <= most)
    steps = sp_number_round_up (1.5 * steps);
  return steps;
}

/* Away from its minimizer only a quadratic keeps its modes, so any other objective is tried. */
static double
try_out (const SpModel *model, const SpSettings *settings)
{
  g_autoptr (SpExperiment) experiment = sp_experiment_new (model, settings, NULL);
  g_autoptr (SpGroup) group =
      experiment != NULL ? g_aligned_alloc (1, experiment->plan->group_size, SP_ALIGNMENT) : NULL;
  g_autofree double *x = g_new0 (double, model->dimension);
  const double *best = sp_problem_from_model (model)->objective->landmark;

  if (experiment == NULL)
    return 1;
  sp_experiment_prepare (experiment);
  sp_plan_start (experiment->plan, group, 0);
  sp_plan_advance (experiment->plan, group, 1, NULL, 0, experiment->steps);
  model->kind->read_iterate (experiment->plan, group, experiment->steps, 0, x);
  for (guint i = 0; i < model->dimension; i++)
    x[i] -= best[i];
  return sp_dot (model->dimension, x, x) / sp_dot (model->dimension, best, best);
}

double
sp_descent_tune (const SpModel *model, SpSettings *settings, double *needed)
{
  const SpObjective *objective = sp_problem_from_model (model)->objective;
  g_auto (Modes) modes = find_modes (model);
  double cost = objective->n_rows > 0 ? objective->cost / DATA_COST : model->dimension;
  double first = sq_error_after (&modes, 0);
  double steps = steps_to_reach (&modes, TARGET, QUICK_WORK / cost);
  double left;

  *needed = steps_to_reach (&modes, 0.8 * PROMISE, 1e18);
  if (*needed <= MOST_WORK / cost)
    steps = fmax (steps, *needed);

  *settings = sp_settings_empty ();
  settings->value[SP_SETTING_STEPS] = steps;

  /* Until there is noise the runs are all alike, so a long one is not worth many groups. */
  if (steps * cost > QUICK_WORK)
    settings->value[SP_SETTING_RUNS] = SP_LANES;
  if (!(first > 0))
    return NAN;

  left = objective->n_rows > 0 ? try_out (model, settings) : sq_error_after (&modes, steps) / first;
  *needed = left < PROMISE ? fmin (*needed, steps) : fmax (*needed, 2 * steps);
  return left;
}
