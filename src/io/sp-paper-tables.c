#include "io/sp-paper-tables.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-number.h"

#define COMMON "steps=10000 runs=256 beta=0.25"

/* clang-format off */
#define SIXTEEN { 16, 0.5, 25, 1.5, 1, 0, 0 }

const SpPaperTable sp_paper_tables[] = {
  { 1, N_("Sensitivity on the simplex"), { 5, 0.5, 5, 1, 0, 0.242, 0.242 },
    "constraint=simplex radius=1 sigma2=0.25",
    N_("The printed baseline changes with η, which it cannot, having no correction."),
    { { "eta=0.1 alpha=0.05", 0.012 }, { "eta=0.1 alpha=0.05 method=sgd", 0.018 },
      { "eta=0.3 alpha=0.05", 0.021 }, { "eta=0.3 alpha=0.05 method=sgd", 0.022 },
      { "eta=0.5 alpha=0.05", 0.038 }, { "eta=0.5 alpha=0.05 method=sgd", 0.030 },
      { "eta=0.3 alpha=0.1", 0.027 }, { "eta=0.3 alpha=0.1 method=sgd", 0.035 } },
    { 0.35, 0.6 } },
  { 2, N_("Sensitivity on the ball"), { 5, 0.1, 5, 1, 0, 6.6, 0 }, "alpha=0.05 sigma2=0.7",
    N_("The printed baseline changes with η, which it cannot, having no correction."),
    { { "eta=0.1 radius=1", 0.015 }, { "eta=0.1 radius=1 method=sgd", 0.020 },
      { "eta=0.3 radius=1", 0.026 }, { "eta=0.3 radius=1 method=sgd", 0.028 },
      { "eta=0.5 radius=1", 0.044 }, { "eta=0.5 radius=1 method=sgd", 0.037 },
      { "eta=0.3 radius=0.5", 0.032 }, { "eta=0.3 radius=0.5 method=sgd", 0.041 } },
    { 0.4, 0.7 } },
  { 3, N_("Shrinking steps"), SIXTEEN, "schedule=curvature-printed",
    N_("The error of the noise is in proportion to σ², so the cells at 0.01 cannot be met with the rest. Nor can GD’s."),
    { { "method=gd", 1.2e-6 },
      { "method=sgd sigma2=0.01", 3.5e-5 }, { "method=sgd sigma2=0.1", 8.7e-5 },
      { "method=sgd sigma2=0.5", 4.1e-4 },
      { "method=heavy-ball sigma2=0.01", 2.9e-5 }, { "method=heavy-ball sigma2=0.1", 9.5e-5 },
      { "method=heavy-ball sigma2=0.5", 5.2e-4 },
      { "eta=0 sigma2=0.01", 3.6e-5 }, { "eta=0 sigma2=0.1", 8.9e-5 },
      { "eta=0 sigma2=0.5", 4.3e-4 } } },
  { 4, N_("Constant steps"), SIXTEEN, "alpha=0.006", NULL,
    { { "method=sgd sigma2=0.01", 1.8e-4 }, { "method=sgd sigma2=0.1", 1.6e-3 },
      { "method=sgd sigma2=0.5", 8.4e-3 },
      { "method=heavy-ball sigma2=0.01", 2.4e-4 }, { "method=heavy-ball sigma2=0.1", 2.2e-3 },
      { "method=heavy-ball sigma2=0.5", 1.1e-2 },
      { "eta=0.3 sigma2=0.01", 2.3e-4 }, { "eta=0.3 sigma2=0.1", 2.1e-3 },
      { "eta=0.3 sigma2=0.5", 1.0e-2 } } },
  { 5, N_("Alignment"), SIXTEEN, "alpha=0.006 sigma2=0.1", NULL,
    { { "eta=0", 1.6e-3 }, { "eta=0.3", 2.1e-3 }, { "eta=0.6", 3.9e-3 } } },
  { 7, N_("Error, gap and gradient"), SIXTEEN, "schedule=curvature-printed sigma2=0.1",
    N_("GD’s row is impossible: its error and gap need a gradient of at least 0.00115. These settings fit Table 3, and miss the other gaps and gradients."),
    { { "method=gd", 1.2e-6 }, { "method=gd", 6.3e-7, SP_DESCENT_GAP },
      { "method=gd", 2.1e-4, SP_DESCENT_RESIDUAL },
      { "method=sgd", 8.9e-5 }, { "method=sgd", 3.5e-5, SP_DESCENT_GAP },
      { "method=sgd", 6.2e-3, SP_DESCENT_RESIDUAL },
      { "method=heavy-ball", 9.5e-5 }, { "method=heavy-ball", 3.9e-5, SP_DESCENT_GAP },
      { "method=heavy-ball", 6.8e-3, SP_DESCENT_RESIDUAL },
      { "eta=0.3", 8.7e-5 }, { "eta=0.3", 3.4e-5, SP_DESCENT_GAP },
      { "eta=0.3", 6.1e-3, SP_DESCENT_RESIDUAL } } },
  { 8, N_("Variance, conditioning and alignment"), SIXTEEN, "alpha=0.006", NULL,
    { { "sigma2=0.01", 1.8e-4 }, { "sigma2=0.5", 8.4e-3 },
      { "sigma2=0.1", 6.5e-4, .mu = 2.5 }, { "sigma2=0.1", 4.2e-3, .mu = 0.125 },
      { "sigma2=0.1 eta=0", 1.6e-3 }, { "sigma2=0.1 eta=0.6", 3.9e-3 } } },
  { 9, N_("The error floor"), { 37, 0.5, 0.5, 1, 1, 0, 0 }, "alpha=0.05",
    N_("It is over 100 times Table 5 at the same σ² and η, so it needs another problem."),
    { { "sigma2=0.01 eta=0", 0.019, .printed_theory = 0.020 },
      { "sigma2=0.1 eta=0", 0.184, .printed_theory = 0.200 },
      { "sigma2=0.1 eta=0.3", 0.268, .printed_theory = 0.286 },
      { "sigma2=0.5 eta=0.3", 1.352, .printed_theory = 1.429 },
      { "sigma2=0.1 eta=0.6", 0.472, .printed_theory = 0.500 } } },
  { 0 },
};

/* clang-format on */

static SpModel *
make_model (const SpPaperProblem *problem, double mu)
{
  gsize n = problem->n;
  g_autofree double *eigenvalues = g_new0 (double, n);
  g_autofree double *vector = g_new0 (double, n);
  g_autofree double *start = g_new0 (double, n);
  g_autoptr (SpObjective) objective = NULL;

  for (guint i = 0; i < n; i++)
    {
      eigenvalues[i] = mu + (problem->lipschitz - mu) * pow (i / ((double) n - 1), problem->bend);
      vector[i] = eigenvalues[i] * (i == 0 ? problem->free_first : problem->free_rest);
      start[i] = problem->start;
    }
  objective = sp_quadratic_new (n, NULL, eigenvalues, vector, 0, NULL);
  return sp_problem_new (objective, start, NULL);
}

static SpDocument *
make_document (const SpPaperTable *table, const SpPaperCell *cell)
{
  g_autofree char *text = g_strjoin (" ", COMMON, table->assignments, cell->assignments, NULL);
  g_auto (GStrv) assignments = g_strsplit (text, " ", -1);
  SpDocument *self = sp_document_new ();
  g_autoptr (GError) error = NULL;

  sp_document_take_model (
      self, make_model (&table->problem, cell->mu > 0 ? cell->mu : table->problem.mu));
  for (gsize i = 0; assignments[i] != NULL; i++)
    if (!sp_settings_assign (&self->settings, self->kind->name, assignments[i], &error))
      g_error ("%s", error->message);

  self->title = g_strdup_printf (_ ("Table %u: %s"), table->number, _ (table->title));
  self->description =
      g_strdup_printf (_ ("The paper prints %s for the last step’s mean %s. It does not state its "
                          "settings, so these are fitted, and are not the authors’."),
                       sp_number_format (cell->printed).text, self->kind->metrics[cell->metric]);
  self->plots = g_strsplit ("iterates sq_error residual gap", " ", -1);
  return self;
}

char *
sp_paper_cell_dup_name (const SpPaperTable *table, const SpPaperCell *cell)
{
  return g_strdup_printf (SP_PAPER_CELL_PREFIX "%u.%td", table->number, cell - table->cells + 1);
}

SpDocument *
sp_paper_cell_open (const char *name, GError **error)
{
  for (const SpPaperTable *table = sp_paper_tables; table->number > 0; table++)
    for (const SpPaperCell *cell = table->cells; cell->assignments != NULL; cell++)
      {
        g_autofree char *own = sp_paper_cell_dup_name (table, cell);

        if (g_str_equal (own, name))
          return make_document (table, cell);
      }
  g_set_error_literal (
      error, SP_ERROR, SP_ERROR_INVALID,
      _ ("the paper’s tables have no such row; “stillpoint-cli reproduce” lists them"));
  return NULL;
}
