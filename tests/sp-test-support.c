#include <glib/gstdio.h>

#include "core/sp-linear-algebra.h"
#include "core/sp-program.h"
#include "io/sp-document-json.h"
#include "sp-test-support.h"

void
sp_test_init (int *argc, char ***argv)
{
  sp_program_init ();
  g_test_init (argc, argv, NULL);
}

SpOpened *
sp_test_open (const char *contents, const SpImportOptions *options, GError **error)
{
  g_autofree char *folder = g_dir_make_tmp ("stillpoint-XXXXXX", NULL);
  g_autofree char *path = g_build_filename (folder, "input", NULL);
  SpOpened *opened;

  g_assert_true (
      g_file_set_contents_full (path, contents, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  opened = sp_source_open (path, options, error);
  g_remove (path);
  g_rmdir (folder);
  return opened;
}

SpOpened *
sp_test_save_and_open (const SpDocument *document)
{
  g_autoptr (GBytes) json = sp_document_to_json (document);
  g_autofree char *text = g_strndup (g_bytes_get_data (json, NULL), g_bytes_get_size (json));
  g_autoptr (GError) error = NULL;
  SpOpened *opened = sp_test_open (text, NULL, &error);

  g_assert_no_error (error);
  return opened;
}

void
sp_test_assert_refused (const char *contents, const char *part)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SpOpened) opened = sp_test_open (contents, NULL, &error);

  if (opened != NULL)
    g_error ("This was accepted:\n%s", contents);
  sp_assert_contains (error->message, "/input: ");
  sp_assert_contains (error->message, part);
}

static SpExperiment *
make_experiment (const SpModel *model, SpSettings settings, const char *assignments)
{
  g_auto (GStrv) list = g_strsplit (assignments, " ", -1);
  GError *error = NULL;
  SpExperiment *experiment;

  for (gsize i = 0; list[i] != NULL; i++)
    {
      sp_settings_assign (&settings, model->kind->name, list[i], &error);
      g_assert_no_error (error);
    }
  experiment = sp_experiment_new (model, &settings, &error);
  g_assert_no_error (error);
  return experiment;
}

SpExperiment *
sp_test_experiment (const SpModel *model, const char *assignments)
{
  return make_experiment (model, sp_settings_empty (), assignments);
}

SpExperiment *
sp_test_example (const char *name, const char *assignments)
{
  g_autofree char *source = g_strconcat ("example:", name, NULL);
  g_autoptr (SpOpened) opened = sp_source_open (source, NULL, NULL);

  return make_experiment (opened->document->model, opened->document->settings, assignments);
}

SpTrace *
sp_test_run (const SpExperiment *experiment, guint threads)
{
  g_autoptr (SpRun) run = sp_run_start (experiment, &(SpRunOptions){ .threads = threads });

  sp_run_wait (run);
  return sp_trace_ref (sp_run_get_trace (run));
}

SpMdpDraft *
sp_test_draft (guint n_states, guint n_actions, const SpTransition *transitions, guint count)
{
  SpMdpDraft *draft = sp_mdp_draft_new (n_states, n_actions, NULL);

  g_array_append_vals (draft->transitions, transitions, count);
  return draft;
}

/* H Λ H for a random Householder reflection H = I − 2uuᵀ/‖u‖². */
double *
sp_test_matrix (guint n, const double *eigenvalues, GRand *random)
{
  g_autofree double *u = g_new0 (double, n);
  double *matrix = g_new0 (double, (gsize) n *n);
  double factor;

  for (guint i = 0; i < n; i++)
    u[i] = g_rand_double_range (random, -1, 1);
  factor = 2 / sp_dot (n, u, u);

  for (guint i = 0; i < n; i++)
    for (guint j = 0; j < n; j++)
      for (guint k = 0; k < n; k++)
        matrix[i * n + j] +=
            ((i == k) - factor * u[i] * u[k]) * eigenvalues[k] * ((j == k) - factor * u[j] * u[k]);
  return matrix;
}

SpModel *
sp_test_quadratic (guint n, double mu, GRand *random)
{
  g_autofree double *eigenvalues = g_new0 (double, 4 * (gsize) n);
  double *best = eigenvalues + n;
  double *start = best + n;
  double *c = start + n;
  g_autofree double *matrix = NULL;
  g_autoptr (SpObjective) objective = NULL;

  for (guint i = 0; i < n; i++)
    {
      eigenvalues[i] = i == 0 ? mu : g_rand_double_range (random, 1, 5);
      best[i] = g_rand_double_range (random, -1, 1);
      start[i] = g_rand_double_range (random, -1, 1);
    }
  matrix = sp_test_matrix (n, eigenvalues, random);
  sp_multiply (n, matrix, best, c);
  objective = sp_quadratic_new (n, matrix, NULL, c, 0, NULL);
  return sp_problem_new (objective, start, NULL);
}

SpModel *
sp_test_formula (const char *text, const double *start)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SpObjective) objective = sp_formula_new (text, &error);

  g_assert_no_error (error);
  return sp_problem_new (objective, start, NULL);
}

double
sp_test_distance (guint n, const double *x, const double *y)
{
  double total = 0;

  for (guint i = 0; i < n; i++)
    total += pow (x[i] - y[i], 2);
  return sqrt (total);
}

SpExperiment *
sp_test_add_extras (const SpExperiment *experiment, guint extras)
{
  SpSettings settings = experiment->settings;

  settings.extras = extras;
  return sp_experiment_new (experiment->model, &settings, NULL);
}

const SpMinimizers *
sp_test_get_minimizers (const SpExperiment *experiment)
{
  sp_experiment_prepare (experiment);
  return sp_descent_plan_from (experiment->plan)->minimizers;
}
