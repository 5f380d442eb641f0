#include "descent/sp-descent.h"
#include "engine/sp-run.h"
#include "sp-test-support.h"

#define HEADER "%%MatrixMarket matrix "
#define SPARSE HEADER "coordinate real general\n"

static void
test_layouts (void)
{
  static const char *const texts[] = {
    SPARSE "% A comment.\n2 2 4\n1 1 2\n1 2 -1\n2 1 -1\n2 2 3\n",
    SPARSE "2 2 5\n1 1 1.5\n1 2 -1\n2 1 -1\n2 2 3\n1 1 0.5",
    "\357\273\277%%MatrixMarket MATRIX Coordinate Integer Symmetric\r\n\r\n  2\t2 3\r\n1 1 2\r\n2 "
    "1 -1\r\n2 2 3\r\n\r\n",
    HEADER "array real general\n2 2\n2\n-1\n-1\n3\n",
    HEADER "array real symmetric\n2 2\n2.0e+00\n-1\n3\n",
  };
  static const double matrix[] = { 2, -1, -1, 3 };
  static const double vector[] = { 1, 2 };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (SpOpened) opened = sp_test_open (texts[i], NULL, NULL);
      const SpQuadratic *q =
          sp_quadratic_from (sp_problem_from_model (opened->document->model)->objective);

      g_assert_cmpmem (q->matrix, sizeof matrix, matrix, sizeof matrix);
      g_assert_cmpmem (q->vector, sizeof vector, vector, sizeof vector);
    }
}

static void
test_chosen_settings_converge (void)
{
  g_autoptr (SpOpened) opened = sp_test_open (SPARSE "2 2 2\n1 1 1\n2 2 1e6\n", NULL, NULL);
  g_autoptr (SpExperiment) experiment =
      sp_experiment_new (opened->document->model, &opened->document->settings, NULL);
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);

  g_assert_cmpfloat (trace->records[0].statistics[SP_DESCENT_SQ_ERROR].mean, ==, 2);
  g_assert_cmpfloat (trace->records[trace->capacity - 1].statistics[SP_DESCENT_SQ_ERROR].mean, <,
                     0.5);
}

static void
test_laplacian (void)
{
  g_autoptr (SpOpened) opened = sp_test_open (
      HEADER "array real symmetric\n3 3\n0.3\n-0.1\n-0.2\n0.4\n-0.3\n0.5\n", NULL, NULL);
  g_autoptr (SpExperiment) experiment = sp_test_experiment (opened->document->model, "");

  g_assert_cmpfloat (sp_problem_from_model (experiment->model)->objective->mu, ==, 0);
  sp_assert_contains ((char *) g_ptr_array_index (opened->notes, 1), "a minimizer already");
}

static void
test_refusals (void)
{
  sp_test_assert_refused (HEADER "coordinate complex general\n",
                          "line 1: the header says “complex”");
  sp_test_assert_refused (HEADER "array real symmetric\n2 2\n1e20\n-1\n2\n", "span more than");
  sp_test_assert_refused (SPARSE "2 3 1\n", "line 2: the matrix is 2 by 3");
  sp_test_assert_refused (SPARSE "900000000 900000000 1\n", "from 1 to 4096");
  sp_test_assert_refused (SPARSE "2 2 2\n1 1 1\n", "ends after 1 of its 2 entries");
  sp_test_assert_refused (SPARSE "2 2 1\n1 1 1\n2 2 1\n", "line 4: there are more entries");
  sp_test_assert_refused (SPARSE "2 2 1\n0 1 1\n", "line 3: the index 0");
  sp_test_assert_refused (SPARSE "2 2 1\n1 1 nan\n", "line 3: “nan”");
  sp_test_assert_refused (SPARSE "2 2 1\n1 2 1\n", "must be symmetric");
  sp_test_assert_refused (HEADER "coordinate real symmetric\n2 2 2\n1 2 1\n2 1 1\n",
                          "line 4: this entry’s mirror");
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/matrix-market/layouts", test_layouts);
  g_test_add_func ("/matrix-market/chosen-settings-converge", test_chosen_settings_converge);
  g_test_add_func ("/matrix-market/refusals", test_refusals);
  g_test_add_func ("/matrix-market/laplacian", test_laplacian);
  return g_test_run ();
}
