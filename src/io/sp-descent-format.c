#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "descent/sp-descent-generators.h"
#include "descent/sp-descent.h"
#include "io/sp-format.h"
#include "io/sp-objective-json.h"

static SpModel *
complete_problem (json_t *object, const SpObjective *objective, GError **error)
{
  json_t *given_start = sp_json_get (object, "start");
  json_t *given_bias = sp_json_get (object, "bias");
  guint n = objective->dimension;
  g_autofree double *start = NULL;
  g_autofree double *bias = NULL;

  if ((given_start != NULL && !sp_json_read_vector (given_start, "model.start", n, &start, error))
      || (given_bias != NULL
          && !sp_json_read_matrix (given_bias, "model.bias", n, n, &bias, error)))
    return NULL;
  return sp_problem_new (objective, start, bias);
}

static SpModel *
read_problem (json_t *object, GError **error)
{
  g_autoptr (SpObjective) objective = sp_objective_from_json (object, error);

  return objective != NULL ? complete_problem (object, objective, error) : NULL;
}

static gboolean
read_model (json_t *object, const SpImportOptions *options, SpDocument *document, GError **error)
{
  return sp_document_take_model (document,
                                 sp_json_get (object, "generator") != NULL
                                     ? sp_json_generate (object, sp_descent_generators, error)
                                     : read_problem (object, error));
}

static void
write_model (const SpDocument *document, SpJsonWriter *writer)
{
  const SpProblem *problem = sp_problem_from_model (document->model);
  guint n = document->model->dimension;

  sp_objective_to_json (problem->objective, writer);
  sp_json_write_vector (writer, "start", n, problem->start);
  if (problem->bias != NULL)
    sp_json_write_matrix (writer, "bias", n, n, problem->bias);
}

static void
write_solution (const SpModel *model, const SpSettings *settings, SpJsonWriter *writer,
                GPtrArray *notes)
{
  const SpProblem *problem = sp_problem_from_model (model);
  SpGoal goal = sp_goal_make (problem->objective, settings, 0);
  guint n = model->dimension;
  g_autofree double *start = g_memdup2 (problem->start, n * sizeof (double));
  g_autoptr (SpMinimizers) minimizers = NULL;

  sp_set_project (goal.set, goal.radius, n, start);
  if (sp_goal_check (&goal, NULL))
    minimizers = sp_minimizers_find (&goal, start);
  if (minimizers != NULL && minimizers->is_bottomless)
    g_clear_pointer (&minimizers, sp_minimizers_unref);

  sp_json_write_number (writer, "dimension", n);
  sp_json_write_number (writer, "mu", goal.mu);
  sp_json_write_number (writer, "L", goal.lipschitz);
  sp_json_write_vector (writer, "minimizer", n, minimizers != NULL ? minimizers->points : NULL);
  sp_json_write_number (writer, "minimum", minimizers != NULL ? minimizers->minimum : NAN);
  if (minimizers == NULL)
    return;

  sp_json_write_boolean (writer, "unique", !sp_minimizers_are_several (minimizers));
  if (minimizers->is_proven)
    return;
  sp_json_write_matrix (writer, "minimizers_found", minimizers->count, n, minimizers->points);
  sp_note (notes, "%s", _ ("The minimizers are the best found from many starts."));
}

const SpFormat sp_descent_format = { &sp_descent_kind, sp_descent_generators, read_model,
                                     write_model, write_solution };
