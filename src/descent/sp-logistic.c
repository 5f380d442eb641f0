#include "descent/sp-logistic.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-linear-algebra.h"
#include "core/sp-number.h"
#include "descent/sp-local-search.h"

/* A row that is classified by more than this no longer holds the minimizer in place. */
static constexpr int SURE_MARGIN = 20;

enum
{
  SEPARABLE = 1,
  INSEPARABLE
};

gboolean
sp_logistic_check_size (double n_rows, double n, GError **error)
{
  return sp_objective_check_dimension (n, error)
         && (n_rows * n <= SP_MAX_DATA
             || sp_fail (error, _ ("the data have %.0f entries, but the limit is %d"), n_rows * n,
                         SP_MAX_DATA))
         && sp_objective_check_dense_size (n_rows, n, error);
}

static double
get_curvature (double margin)
{
  return 0.25 / pow (cosh (margin / 2), 2);
}

static double
get_doubt (double margin)
{
  return margin < SURE_MARGIN;
}

/* The mean over the rows of weigh (margin) · aaᵀ. */
static void
form_gram (const SpLogistic *self, const double *x, double (*weigh) (double margin), double *gram)
{
  gsize n = self->objective.dimension;
  gsize n_rows = self->objective.n_rows;
  g_autofree double *scaled = g_new (double, n_rows *n);

  for (gsize i = 0; i < n_rows; i++)
    {
      const double *row = self->features + i * n;
      double root = sqrt (weigh (self->signs[i] * sp_dot (n, row, x)) / (double) n_rows);

      for (gsize j = 0; j < n; j++)
        scaled[i * n + j] = root * row[j];
    }
  sp_form_gram (n_rows, n, scaled, gram);
}

/* Replaces a Gram matrix by its eigenvectors, and counts the first of them, which no row has a part
 * in. */
static guint
count_null_directions (const SpLogistic *self, double *gram, double *smallest, double *greatest)
{
  guint n = self->objective.dimension;
  g_autofree double *eigenvalues = g_new0 (double, n);
  gboolean is_definite = sp_is_clearly_definite (n, gram);
  guint count = 0;

  sp_symmetric_eigen (n, gram, eigenvalues, NULL);
  *smallest = eigenvalues[0];
  *greatest = eigenvalues[n - 1];
  while (!is_definite && count < n
         && eigenvalues[count] <= 4 * (n + sqrt (self->objective.n_rows)) * DBL_EPSILON * *greatest)
    count++;
  return count;
}

static void
clear (SpObjective *objective)
{
  SpLogistic *self = (SpLogistic *) objective;

  g_free (self->features);
  g_free (self->labels);
  g_free (self->signs);
  g_free (self->null_rows);
}

static SpEvaluator
get_evaluator (const SpObjective *self)
{
  return SP_KERNEL_PICK (sp_logistic_evaluate);
}

static void
fill_hessian (const SpGoal *goal, const double *x, double *hessian)
{
  gsize n = goal->objective->dimension;

  form_gram ((const SpLogistic *) goal->objective, x, get_curvature, hessian);
  for (gsize i = 0; i < n; i++)
    hessian[i * n + i] += goal->ridge;
}

/* Along a direction that separates some rows and leaves the others on the line, the loss falls for
 * ever. A search then ends where only sure rows have a part in that direction. */
static gboolean
is_separable (const SpLogistic *self, const SpGoal *goal)
{
  gsize n = self->objective.dimension;
  g_autofree double *x = g_new0 (double, n);
  g_autofree double *gram = g_new0 (double, n *n);
  double smallest;
  double greatest;

  if (!sp_local_search (goal, x, NULL))
    return TRUE;
  form_gram (self, x, get_doubt, gram);
  return count_null_directions (self, gram, &smallest, &greatest) > self->objective.lowest.count;
}

static gboolean
check_bounded (const SpGoal *goal, GError **error)
{
  SpLogistic *self = (SpLogistic *) goal->objective;

  if (goal->ridge == 0 && self->separability == 0)
    self->separability = is_separable (self, goal) ? SEPARABLE : INSEPARABLE;
  if (goal->ridge > 0 || self->separability == INSEPARABLE)
    return TRUE;
  g_set_error_literal (
      error, SP_ERROR, SP_ERROR_UNBOUNDED,
      _ ("the data can be separated, so there is no minimizer without a ridge or a constraint"));
  return FALSE;
}

/* On a bounded set every margin is bounded, so the Hessian is at least a multiple of that at 0. */
static double
get_convexity_on_set (const SpGoal *goal)
{
  const SpLogistic *self = (const SpLogistic *) goal->objective;
  guint n_null = self->objective.lowest.count;
  double mu = self->origin_mu / get_curvature (0)
              * get_curvature (self->max_row_norm * sp_goal_get_outer_radius (goal));

  /* The hyperplane of a flat set contains a null direction if there are two. */
  if (n_null > 0)
    return goal->set->is_flat && n_null == 1 ? NAN : 0;
  return mu > 0 ? mu : NAN;
}

static SpObjective *
make (const SpObjectiveParts *parts, GError **error)
{
  return sp_logistic_new (parts->n_rows, parts->dimension, parts->fields[0], parts->fields[1],
                          error);
}

static void
get_fields (const SpObjective *objective, gconstpointer *fields)
{
  fields[0] = ((const SpLogistic *) objective)->features;
  fields[1] = ((const SpLogistic *) objective)->labels;
}

static char *
describe (const SpGoal *goal, double curvature)
{
  return g_strdup_printf (_ ("Logistic regression on %u rows in dimension %u, with curvature from "
                             "μ = %.4g to L = %.4g."),
                          goal->objective->n_rows, goal->objective->dimension, goal->mu,
                          goal->lipschitz);
}

const SpObjectiveType sp_logistic_type = {
  .name = "logistic",
  .fields = { { "features", SP_FIELD_DATA }, { "labels", SP_FIELD_COLUMN } },
  .check_size = sp_logistic_check_size,
  .make = make,
  .get_fields = get_fields,
  .describe = describe,
  .clear = clear,
  .get_evaluator = get_evaluator,
  .get_convexity_on_set = get_convexity_on_set,
  .fill_hessian = fill_hessian,
  .check_bounded = check_bounded,
};

static gboolean
find_signs (SpLogistic *self, GError **error)
{
  const double *labels = self->labels;
  double other = labels[0];

  for (guint i = 0; i < self->objective.n_rows; i++)
    {
      other = other == labels[0] ? labels[i] : other;
      if (labels[i] != labels[0] && labels[i] != other)
        return sp_fail (
            error,
            _ ("row %u has the label %s, but there may be only two, and the others are %s and %s"),
            i + 1, sp_number_format (labels[i]).text, sp_number_format (labels[0]).text,
            sp_number_format (other).text);
    }
  for (guint i = 0; i < self->objective.n_rows; i++)
    self->signs[i] = labels[i] == fmin (labels[0], other) ? -1 : 1;
  return other != labels[0]
         || sp_fail (error, _ ("every row has the label %s, but there must be two"),
                     sp_number_format (other).text);
}

SpObjective *
sp_logistic_new (guint n_rows, guint n, const double *features, const double *labels,
                 GError **error)
{
  SpLogistic *self = sp_objective_new (&sp_logistic_type, sizeof *self, n);
  g_autoptr (SpObjective) objective = &self->objective;
  SpGoal usual;

  g_assert (n_rows > 0);
  objective->n_rows = n_rows;
  objective->cost = n_rows * (2.5 + 0.15 * n);
  objective->mu = 0;
  self->features = g_memdup2 (features, (gsize) n_rows * n * sizeof (double));
  self->labels = g_memdup2 (labels, n_rows * sizeof (double));
  self->signs = g_new0 (double, n_rows);
  if (!find_signs (self, error))
    return NULL;

  for (gsize i = 0; i < n_rows; i++)
    self->max_row_norm = fmax (self->max_row_norm, sp_norm (n, features + i * n));

  /* The curvature is greatest at the origin, where the landmark still is. */
  self->null_rows = g_new0 (double, (gsize) n *n);
  form_gram (self, objective->landmark, get_curvature, self->null_rows);
  objective->lowest = (SpSpan){ count_null_directions (self, self->null_rows, &self->origin_mu,
                                                       &objective->lipschitz),
                                self->null_rows };

  usual = sp_goal_make (objective, NULL, sp_setting_info (SP_SETTING_RIDGE)->fallback);
  sp_local_search (&usual, objective->landmark, NULL);
  return g_steal_pointer (&objective);
}
