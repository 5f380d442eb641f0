#include "app/sp-descent-editor.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/sp-builder.h"
#include "core/sp-linear-algebra.h"
#include "descent/sp-descent.h"
#include "descent/sp-formula.h"

/* A matrix up to this size is decomposed at once, so that typing can go on from cell to cell. */
static constexpr int QUICK_DIMENSION = 150;

struct SpDescentEditor
{
  SpSession *session;
  SpBuilder *builder;
};

/* It has a generator, a formula, or parts. */
typedef struct
{
  SpModel *before;
  const SpGenerator *generator;
  double values[SP_MAX_PARAMETERS];
  char *formula;
  guint n;
  SpDescentParts parts;
} Recipe;

static void
recipe_free (gpointer data)
{
  Recipe *recipe = data;

  g_clear_pointer (&recipe->before, sp_model_unref);
  g_free (recipe->formula);
  g_free (recipe->parts.start);
  g_free (recipe->parts.vector);
  g_free (recipe->parts.matrix);
  g_free (recipe->parts.bias);
  g_free (recipe);
}

static SpObjective *
build_quadratic (const Recipe *recipe, GError **error)
{
  const SpObjective *before = sp_problem_from_model (recipe->before)->objective;
  const SpQuadratic *quadratic = before->dimension == recipe->n ? sp_quadratic_from (before) : NULL;
  const double *vector = recipe->parts.vector != NULL ? recipe->parts.vector
                         : quadratic != NULL          ? quadratic->vector
                                                      : NULL;
  g_autofree double *sums = g_new0 (double, recipe->n);

  if (recipe->parts.matrix == NULL)
    return recipe->parts.vector != NULL ? sp_quadratic_new_with_vector (quadratic, vector)
                                        : sp_objective_ref (before);

  for (gsize i = 0; i < recipe->n; i++)
    sums[i] = sp_sum (recipe->n, recipe->parts.matrix + i * recipe->n);
  return sp_quadratic_new (recipe->n, recipe->parts.matrix, NULL, vector != NULL ? vector : sums, 0,
                           error);
}

static gpointer
build (gpointer input, GCancellable *cancellable, GError **error)
{
  const Recipe *recipe = input;
  const SpProblem *before = sp_problem_from_model (recipe->before);
  g_autoptr (SpObjective) objective = NULL;
  g_autofree double *ones = NULL;
  SpGoal goal;

  if (recipe->generator != NULL)
    return recipe->generator->generate (recipe->values, error);

  objective = recipe->formula != NULL ? sp_formula_new (recipe->formula, error)
                                      : build_quadratic (recipe, error);
  if (objective == NULL)
    return NULL;
  if (recipe->parts.bias != NULL)
    return sp_problem_new (objective, before->start, recipe->parts.bias);

  /* Many formulas are least at the origin, or have no gradient there. */
  goal = sp_goal_make (objective, NULL, 0);
  if (recipe->formula != NULL
      && (objective->dimension != before->model.dimension
          || !sp_goal_is_defined_at (&goal, before->start)))
    {
      ones = g_new0 (double, objective->dimension);
      for (guint i = 0; i < objective->dimension; i++)
        ones[i] = 1.5 + objective->landmark[i];
    }
  return sp_problem_vary (before, objective, ones != NULL ? ones : recipe->parts.start);
}

/* A step that was chosen for another objective may be far too long for this one. */
static char *
tame_step (SpDocument *document)
{
  g_autoptr (SpExperiment) experiment =
      sp_experiment_new (document->model, &document->settings, NULL);

  if (experiment == NULL || isnan (sp_settings_in_effect (&document->settings, SP_SETTING_ALPHA))
      || sp_settings_why_idle (&experiment->settings, SP_SETTING_ALPHA) != NULL
      || sp_power_law_at (&experiment->plan->step_size, 1)
                 * sp_descent_plan_from (experiment->plan)->curvature
             < 2)
    return NULL;
  document->settings.value[SP_SETTING_ALPHA] = NAN;
  return g_strdup_printf (_ ("The step was too long for this objective, so α is now 1/L = %.3g."),
                          1 / sp_descent_plan_from (experiment->plan)->curvature);
}

static gboolean
can_run (const SpDocument *document)
{
  g_autoptr (SpExperiment) experiment =
      sp_experiment_new (document->model, &document->settings, NULL);

  return experiment != NULL;
}

static void
adopt (gpointer owner, gpointer input, gpointer model, const GError *error)
{
  SpDescentEditor *self = owner;
  const Recipe *recipe = input;
  const SpObjective *before = sp_problem_from_model (recipe->before)->objective;
  gboolean is_new = (recipe->parts.matrix != NULL
                     && (before->formula != NULL || sp_quadratic_from (before) == NULL))
                    || recipe->generator != NULL || recipe->formula != NULL
                    || recipe->n != recipe->before->dimension;
  g_autoptr (SpDocument) changed = sp_document_copy (sp_session_get_document (self->session));
  g_autofree char *note = NULL;
  g_autofree char *step_note = NULL;

  if (model == NULL)
    {
      if (recipe->formula != NULL)
        sp_descent_editor_set_unfinished_formula (self, recipe->formula);
      sp_session_refuse (self->session, g_error_copy (error));
      return;
    }

  sp_model_unref (changed->model);
  changed->model = model;
  for (SpSetting setting = SP_SETTING_PLANE;
       changed->model->dimension != recipe->before->dimension && setting <= SP_SETTING_PLANE_Y;
       setting++)
    changed->settings.value[setting] = NAN;
  if (is_new && sp_session_get_origin (self->session)->path == NULL && changed->talk.scenes == NULL)
    sp_document_set_heading (changed, recipe->formula, NULL);

  if (is_new)
    g_clear_pointer (&changed->unfinished_formula, g_free);

  note = sp_document_supply_constraint (changed);
  step_note = is_new ? tame_step (changed) : NULL;

  /* The rejection comes last, since a later edit would dismiss its message. */
  if (recipe->formula != NULL && !can_run (changed))
    sp_descent_editor_set_unfinished_formula (self, recipe->formula);
  if (sp_session_set_document (self->session, changed) && (note != NULL || step_note != NULL))
    sp_session_tell (self->session, note != NULL ? note : step_note);
}

/* Takes all that the recipe has. */
static void
request (SpDescentEditor *self, const Recipe *wanted, gboolean is_quick)
{
  const SpProblem *problem = sp_descent_editor_get_problem (self);
  Recipe *recipe = g_memdup2 (wanted, sizeof *wanted);
  if (problem == NULL)
    {
      recipe_free (recipe);
      return;
    }

  recipe->before = sp_model_ref (&problem->model);
  sp_builder_request (self->builder, recipe, is_quick);
}

SpDescentEditor *
sp_descent_editor_new (SpSession *session)
{
  static const SpChoreType building = { build, adopt, recipe_free,
                                        (GDestroyNotify) sp_model_unref };
  SpDescentEditor *self = g_new0 (SpDescentEditor, 1);

  self->session = g_object_ref (session);
  self->builder = sp_builder_new (session, &building, self);
  return self;
}

void
sp_descent_editor_free (SpDescentEditor *self)
{
  sp_builder_free (self->builder);
  g_object_unref (self->session);
  g_free (self);
}

SpSession *
sp_descent_editor_get_session (const SpDescentEditor *self)
{
  return self->session;
}

const SpProblem *
sp_descent_editor_get_problem (const SpDescentEditor *self)
{
  const SpDocument *document = sp_session_get_document (self->session);

  return document->kind == &sp_descent_kind ? sp_problem_from_model (document->model) : NULL;
}

void
sp_descent_editor_generate (SpDescentEditor *self, const SpGenerator *generator,
                            const double values[SP_MAX_PARAMETERS])
{
  Recipe recipe = { .generator = generator };

  memcpy (recipe.values, values, sizeof recipe.values);
  request (self, &recipe, FALSE);
}

void
sp_descent_editor_set_formula (SpDescentEditor *self, const char *text)
{
  request (self, &(Recipe){ .formula = g_strdup (text) }, FALSE);
}

void
sp_descent_editor_set_unfinished_formula (SpDescentEditor *self, const char *text)
{
  g_autoptr (SpDocument) changed = sp_document_copy (sp_session_get_document (self->session));

  if (changed->kind != &sp_descent_kind || g_strcmp0 (text, changed->unfinished_formula) == 0)
    return;
  g_free (changed->unfinished_formula);
  changed->unfinished_formula = g_strdup (text);
  sp_session_amend (self->session, changed, SP_EDIT_ANY, 0);
}

void
sp_descent_editor_set_matrix (SpDescentEditor *self, guint n, double *matrix)
{
  Recipe recipe = { .n = n };

  recipe.parts.matrix = matrix;
  request (self, &recipe, n <= QUICK_DIMENSION);
}

void
sp_descent_editor_set_parts (SpDescentEditor *self, const SpDescentParts *parts)
{
  guint n = sp_session_get_document (self->session)->model->dimension;

  request (self, &(Recipe){ .n = n, .parts = *parts },
           parts->matrix == NULL || n <= QUICK_DIMENSION);
}

gboolean
sp_descent_editor_is_busy (const SpDescentEditor *self)
{
  return sp_builder_is_busy (self->builder);
}
