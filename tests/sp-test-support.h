/* What several test programs need. */
#pragma once

#include <locale.h>
#include <math.h>
#include <string.h>

#include "core/sp-error.h"
#include "core/sp-experiment.h"
#include "core/sp-linear-algebra.h"
#include "descent/sp-descent.h"
#include "descent/sp-formula.h"
#include "engine/sp-run.h"
#include "io/sp-source.h"
#include "mdp/sp-mdp.h"

#define sp_assert_close(value, expected, relative)                                                 \
  g_assert_cmpfloat_with_epsilon (value, expected, (relative) * fabs ((double) (expected)) + 1e-300)

#define sp_assert_contains(text, part)                                                             \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if (strstr (text, part) == NULL)                                                               \
      g_error ("“%s” lacks “%s”", text, part);                                                     \
  }                                                                                                \
  G_STMT_END

void sp_test_init (int *argc, char ***argv);

/* Opens a file with these contents, named "input". */
SpOpened *sp_test_open (const char *contents, const SpImportOptions *options, GError **error);

SpOpened *sp_test_save_and_open (const SpDocument *document);

/* Checks that opening fails with a message that names the file and has this part. */
void sp_test_assert_refused (const char *contents, const char *part);

/* `assignments` are KEY=VALUE, with spaces between them. */
SpExperiment *sp_test_experiment (const SpModel *model, const char *assignments);
SpExperiment *sp_test_example (const char *name, const char *assignments);

/* The same experiment, with these SpExtra. */
SpExperiment *sp_test_add_extras (const SpExperiment *experiment, guint extras);

/* The whole trace, computed before returning. `threads` is as in SpRunOptions. */
SpTrace *sp_test_run (const SpExperiment *experiment, guint threads);

SpMdpDraft *sp_test_draft (guint n_states, guint n_actions, const SpTransition *transitions,
                           guint count);

/* A symmetric matrix with these eigenvalues and random eigenvectors. */
double *sp_test_matrix (guint n, const double *eigenvalues, GRand *random);

/* A descent on a quadratic with its least eigenvalue μ, the others from 1 to 5, and a free
 * minimizer and a start in the unit box. */
SpModel *sp_test_quadratic (guint n, double mu, GRand *random);

SpModel *sp_test_formula (const char *text, const double *start);

double sp_test_distance (guint n, const double *x, const double *y);

/* Of a descent, which it prepares. */
const SpMinimizers *sp_test_get_minimizers (const SpExperiment *experiment);
