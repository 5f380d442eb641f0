#include "descent/sp-formula.h"

#include <glib/gi18n.h>

#include "core/sp-error.h"
#include "core/sp-number.h"
#include "core/sp-rows.h"
#include "descent/sp-formula-parser.h"
#include "descent/sp-many-starts.h"
#include "descent/sp-minimizers.h"
#include "descent/sp-quadratic.h"

/* For the value and the gradient, whose rows are on the stack. */
static constexpr int MOST_OPERATIONS = 16384;

typedef struct
{
  SpObjective objective;
  SpExpressions *expressions;
  guint value;
  guint *gradient;
  guint n_operations; /* That those two need. */
  guint *hessian;
  gboolean is_bounded;
} Formula;

static void
clear (SpObjective *objective)
{
  Formula *self = (Formula *) objective;

  sp_expressions_free (self->expressions);
  g_free (self->gradient);
  g_free (self->hessian);
}

static void
run (const Formula *self, guint count, const SpLanes *x, SpLanes *values)
{
  SP_KERNEL_PICK (sp_operations_run)
  ((const SpOperation *) self->expressions->operations->data, count, x, values);
}

static void
evaluate (const SpGoal *goal, const SpLanes *x, const guint64 *words, SpLanes *gradient,
          double *value)
{
  const Formula *self = (const Formula *) goal->objective;
  SpLanes *values = sp_rows_alloca (self->n_operations);

  run (self, self->n_operations, x, values);
  for (guint i = 0; i < self->objective.dimension; i++)
    memcpy (gradient[i], values[self->gradient[i]], sizeof (SpLanes));
  if (value != NULL)
    memcpy (value, values[self->value], sizeof (SpLanes));
}

/* Classifies the first operation with a non-finite result. */
static gboolean
is_undefined_at (const SpObjective *objective, const SpLanes *x, guint lane)
{
  const Formula *self = (const Formula *) objective;
  SpLanes *values = sp_rows_alloca (self->n_operations);

  run (self, self->n_operations, x, values);
  for (guint i = 0; i < self->n_operations; i++)
    if (!isfinite (values[i][lane]))
      {
        const SpOperation *operation =
            &g_array_index (self->expressions->operations, SpOperation, i);

        if (operation->op <= SP_OP_VARIABLE)
          return FALSE;
        return isnan (values[i][lane]) || operation->op == SP_OP_LOG
               || (operation->op == SP_OP_DIVIDE && values[operation->b][lane] == 0)
               || (operation->op == SP_OP_POWER && values[operation->a][lane] == 0);
      }
  return FALSE;
}

static SpEvaluator
get_evaluator (const SpObjective *self)
{
  return evaluate;
}

static void
fill_hessian (const SpGoal *goal, const double *x, double *hessian)
{
  const Formula *self = (const Formula *) goal->objective;
  gsize n = self->objective.dimension;
  guint count = self->expressions->operations->len;
  SpLanes *rows = g_aligned_alloc (n + count, sizeof (SpLanes), SP_ALIGNMENT);

  sp_rows_fill (n, rows, x);
  run (self, count, rows, rows + n);
  for (gsize i = 0; i < n * n; i++)
    hessian[i] = rows[n + self->hessian[i]][0];
  g_aligned_free (rows);
}

static gboolean
check_bounded (const SpGoal *goal, GError **error)
{
  if (((const Formula *) goal->objective)->is_bounded)
    return TRUE;
  g_set_error_literal (
      error, SP_ERROR, SP_ERROR_UNBOUNDED,
      _ ("the formula seems to fall for ever, so there is no minimizer without a constraint"));
  return FALSE;
}

static SpObjective *
make (const SpObjectiveParts *parts, GError **error)
{
  SpObjective *objective = sp_formula_new (parts->fields[0], error);

  if (objective == NULL)
    g_prefix_error (error, "model.formula: ");
  return objective;
}

static void
get_fields (const SpObjective *objective, gconstpointer *fields)
{
  fields[0] = objective->formula;
}

static char *
describe (const SpGoal *goal, double curvature)
{
  return g_strdup_printf (
      _ ("A formula in dimension %u, whose steps are scaled to a curvature of %.3g."),
      goal->objective->dimension, curvature);
}

const SpObjectiveType sp_formula_type = {
  .name = "formula",
  .fields = { { "formula", SP_FIELD_TEXT } },
  .make = make,
  .get_fields = get_fields,
  .describe = describe,
  .clear = clear,
  .get_evaluator = get_evaluator,
  .is_undefined_at = is_undefined_at,
  .fill_hessian = fill_hessian,
  .check_bounded = check_bounded,
};

/* Multiplied out, (x − 10⁹)² + 1 would lose its 1. */
static gboolean
keeps_its_digits (const SpObjective *quadratic, const SpGoal *formula)
{
  g_autofree double *gradient = g_new0 (double, quadratic->dimension);
  SpGoal goal = sp_goal_make (quadratic, NULL, 0);
  double value = sp_goal_evaluate (formula, quadratic->landmark, gradient);

  return fabs (sp_goal_evaluate (&goal, quadratic->landmark, gradient) - value)
         <= 1e-7 * (1 + fabs (value));
}

/* NULL unless the Hessian is a constant that a quadratic can have. */
static SpObjective *
make_quadratic (const Formula *self, const SpGoal *goal)
{
  gsize n = self->objective.dimension;
  g_autofree double *matrix = g_new0 (double, n *n);
  g_autofree double *vector = g_new0 (double, n);
  double constant = sp_goal_evaluate (goal, self->objective.landmark, vector);
  gboolean suits = !self->expressions->has_kinks && fabs (constant) <= SP_MAX_MAGNITUDE;

  for (gsize i = 0; i < n * n; i++)
    {
      matrix[i] = sp_expressions_get_constant (self->expressions, self->hessian[i]);
      suits &= fabs (matrix[i]) <= SP_MAX_MAGNITUDE && fabs (vector[i % n]) <= SP_MAX_MAGNITUDE;
    }
  for (gsize i = 0; i < n; i++)
    vector[i] = 0 - vector[i];
  return suits ? sp_quadratic_new (n, matrix, NULL, vector, constant, NULL) : NULL;
}

static void
survey (Formula *self, const SpGoal *goal)
{
  gsize n = self->objective.dimension;
  g_autofree double *points = g_new0 (double, SP_MAX_MINIMIZERS *n);
  gboolean is_scattered;
  guint count = sp_many_starts_search (goal, self->objective.landmark, points, &is_scattered,
                                       &self->is_bounded);

  if (self->is_bounded)
    memcpy (self->objective.landmark, points, n * sizeof (double));
  if (self->is_bounded && count > 1)
    self->objective.second_minimizer = g_memdup2 (points + n, n * sizeof (double));
}

static gboolean
differentiate (Formula *self, GError **error)
{
  gsize n = self->objective.dimension;

  self->gradient = g_new0 (guint, n);
  self->hessian = g_new0 (guint, n * n);
  sp_expressions_differentiate (self->expressions, self->value, n, self->gradient);
  self->n_operations = self->expressions->operations->len;
  if (self->n_operations > MOST_OPERATIONS)
    return sp_fail (error, _ ("the gradient takes %u operations, but the limit is %d"),
                    self->n_operations, MOST_OPERATIONS);

  for (guint i = 0; i < n; i++)
    sp_expressions_differentiate (self->expressions, self->gradient[i], n, self->hessian + i * n);
  for (guint i = 0; i < self->n_operations; i++)
    self->objective.cost +=
        g_array_index (self->expressions->operations, SpOperation, i).op >= SP_OP_POWER ? 4 : 0.3;
  return TRUE;
}

SpObjective *
sp_formula_new (const char *text, GError **error)
{
  g_autoptr (SpExpressions) expressions = sp_expressions_new ();
  g_autoptr (SpObjective) formula = NULL;
  SpObjective *result;
  SpParsed parsed;
  Formula *self;
  SpGoal goal;

  if (!sp_formula_parse (text, expressions, &parsed, error))
    return NULL;

  self = sp_objective_new (&sp_formula_type, sizeof *self, parsed.dimension);
  formula = &self->objective;
  self->expressions = g_steal_pointer (&expressions);
  self->value = parsed.expression;
  if (!differentiate (self, error))
    return NULL;

  goal = sp_goal_make (formula, NULL, 0);
  result = make_quadratic (self, &goal);
  if (result != NULL && !keeps_its_digits (result, &goal))
    g_clear_pointer (&result, sp_objective_unref);
  if (result == NULL)
    {
      survey (self, &goal);
      result = g_steal_pointer (&formula);
    }
  result->formula = g_strdup (text);
  return result;
}
