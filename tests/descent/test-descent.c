#include "core/sp-linear-algebra.h"
#include "descent/sp-descent-plane.h"
#include "engine/sp-run.h"
#include "sp-test-support.h"

static constexpr int MOST = 40;

static double
objective (const SpQuadratic *q, const double *x)
{
  double product[MOST];

  sp_multiply (q->objective.dimension, q->matrix, x, product);
  return sp_dot (q->objective.dimension, x, product) / 2
         - sp_dot (q->objective.dimension, x, q->vector);
}

/* y ← Π(x − size · Q(x)); returns whether Π acted. */
static gboolean
step_by_hand (const SpQuadratic *q, const double *x, double size, double radius, double *y)
{
  guint n = q->objective.dimension;
  double product[MOST];
  double norm;

  sp_multiply (n, q->matrix, x, product);
  for (guint i = 0; i < n; i++)
    y[i] = x[i] - size * (product[i] - q->vector[i]);
  norm = sp_norm (n, y);
  for (guint i = 0; norm > radius && i < n; i++)
    y[i] *= radius / norm;
  return norm > radius * (1 + 1e-12);
}

/* Without noise, on both sides of the size at which the kernel changes its frame. */
static void
test_by_hand (void)
{
  static const guint sizes[] = { 1, 2, SP_MAX_DENSE_DIMENSION, MOST };
  const double tolerance = 1e-12;
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (gsize trial = 0; trial < G_N_ELEMENTS (sizes); trial++)
    {
      guint n = sizes[trial];
      g_autoptr (SpModel) model = sp_test_quadratic (n, 0.5, random);
      g_autoptr (SpExperiment) experiment =
          sp_test_experiment (model, "steps=9 runs=1 alpha=0.2 b=0.5 eta=0.25 radius=0.7");
      g_autoptr (SpRun) run = sp_run_start (experiment, &(SpRunOptions){});
      const SpQuadratic *q = sp_quadratic_from (sp_problem_from_model (model)->objective);
      const SpStatistics *last = sp_run_get_trace (run)->records[9].statistics;
      double x[MOST];
      double other[MOST];
      double projections = 0;

      step_by_hand (q, sp_problem_from_model (model)->start, 0, 0.7, x);
      for (int k = 1; k <= 9; k++)
        projections += step_by_hand (q, x, 0.75 * 0.2 / sqrt (k + 1), 0.7, x);

      sp_run_wait (run);
      sp_run_read_iterate (run, 0, other);
      g_assert_cmpfloat (sp_test_distance (n, x, other), <, tolerance);
      g_assert_cmpfloat (last[SP_DESCENT_PROJECTIONS].mean, ==, projections);
      /* In one dimension a projection lands on x* itself, where ⟨Q, e⟩ = 0. */
      if (n == 1 && projections > 1)
        g_assert_true (isnan (last[SP_DESCENT_ALIGNMENT].mean));
      else
        g_assert_cmpfloat_with_epsilon (last[SP_DESCENT_ALIGNMENT].mean, 0.25, tolerance);

      step_by_hand (q, x, 1, 0.7, other);
      g_assert_cmpfloat_with_epsilon (last[SP_DESCENT_RESIDUAL].mean,
                                      sp_test_distance (n, x, other), tolerance);
      for (int k = 0; k < 2000; k++)
        step_by_hand (q, other, 0.2, 0.7, other);
      g_assert_cmpfloat_with_epsilon (last[SP_DESCENT_SQ_ERROR].mean,
                                      pow (sp_test_distance (n, x, other), 2), tolerance);
      g_assert_cmpfloat_with_epsilon (last[SP_DESCENT_GAP].mean,
                                      objective (q, x) - objective (q, other), tolerance);
    }
}

/* From 3 on f = x², with α = 1/4 and η = 1/2: Q = 6 and b = −3, so the step ends at 9/4. */
static void
test_one_budget (void)
{
  g_autoptr (SpModel) model = sp_test_formula ("x^2", (double[]){ 3 });
  g_autoptr (SpExperiment) experiment = sp_test_experiment (model, "steps=1 alpha=0.25 eta=0.5");
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);
  const double expected[] = { -9, 4.5, 0.5625, 0, 0, 2.25 * 2.25 - 9, 36 };
  const double arrows[] = { 3, 0, -1.5, 0, 0.75, 0, 0, 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpfloat (trace->records[1].summary[i], ==, expected[i]);
  for (gsize i = 0; i < G_N_ELEMENTS (arrows); i++)
    g_assert_cmpfloat (trace->records[1].operands[i], ==, arrows[i]);
  g_assert_true (isnan (trace->records[0].statistics[SP_DESCENT_ALIGNMENT].mean));
}

/* On f = x, each step multiplies the odds of the first coordinate by exp (−α). */
static void
test_entropic (void)
{
  g_autoptr (SpModel) model = sp_test_formula ("x + 0y", (double[]){ 1.5, 0.5 });
  g_autoptr (SpExperiment) experiment = sp_test_experiment (
      model, "steps=10 alpha=0.3 constraint=probability radius=2 geometry=entropic");
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);
  SpSettings cornered = experiment->settings;

  sp_assert_close (sp_trace_get_followed (trace, 10)[1], 2 / (1 + 3 * exp (-3)), 1e-14);
  g_assert_cmpfloat (trace->records[10].statistics[SP_DESCENT_PROJECTIONS].mean, ==, 0);

  cornered.value[SP_SETTING_RADIUS] = 1;
  g_assert_null (sp_experiment_new (model, &cornered, NULL));
  cornered.value[SP_SETTING_RADIUS] = INFINITY;
  g_assert_null (sp_experiment_new (model, &cornered, NULL));
}

static void
test_generator (void)
{
  g_autoptr (SpExperiment) experiment =
      sp_test_example ("random-quadratic,n=40,mu=0.2,kappa=1e4,flat=3", "");
  const SpQuadratic *quadratic =
      sp_quadratic_from (sp_problem_from_model (experiment->model)->objective);

  g_assert_cmpuint (quadratic->objective.lowest.count, ==, 3);
  sp_assert_close (quadratic->eigenvalues[3], 0.2, 1e-10);
  sp_assert_close (quadratic->objective.lipschitz, 2000, 1e-13);
}

/* The minimizers are a whole circle, and every run ends on it. */
static void
test_repeated_eigenvalue (void)
{
  g_autoptr (SpModel) model = sp_test_formula ("xy + xz + yz", (double[]){ 0.3, -0.1, 0.2 });
  g_autoptr (SpExperiment) experiment = sp_test_experiment (model, "steps=200 radius=1");
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);

  g_assert_cmpfloat (trace->records[200].statistics[SP_DESCENT_SQ_ERROR].mean, <, 1e-28);
}

static void
test_planes (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autoptr (SpModel) model = sp_test_quadratic (5, 0.5, random);
  g_autoptr (SpExperiment) path = sp_test_experiment (model, "radius=0.3");
  g_autoptr (SpExperiment) chosen =
      sp_test_experiment (model, "plane=coordinates plane-x=4 plane-y=2");
  g_autoptr (SpExperiment) flattest = sp_test_experiment (model, "plane=eigenvectors");
  const SpProblem *problem = sp_problem_from_model (model);
  const SpDescentPlan *plan = sp_descent_plan_from (path->plan);
  g_autofree SpSlice *slice = NULL;
  SpSettings beyond = chosen->settings;
  double place[2];
  double height;

  sp_experiment_prepare (path);
  sp_descent_plane_place (plan, plan->best, place);
  sp_assert_close (place[0], 0.3, 1e-13);
  sp_descent_plane_place (plan, plan->start, place);
  sp_assert_close (hypot (place[0], place[1]), 0.3, 1e-13);

  sp_experiment_prepare (chosen);
  sp_descent_plane_place (sp_descent_plan_from (chosen->plan), problem->start, place);
  g_assert_true (place[0] == problem->start[3] && place[1] == problem->start[1]);

  /* Two units along the flattest direction, the height is ½ · 0.5 · 2². */
  sp_experiment_prepare (flattest);
  plan = sp_descent_plan_from (flattest->plan);
  slice = sp_slice_new (plan);
  sp_descent_plane_place (plan, plan->best, place);
  sp_slice_get_heights (slice, 1, (double[]){ place[0] + 2 }, place[1], &height);
  sp_assert_close (height, 1, 1e-13);

  beyond.value[SP_SETTING_PLANE_X] = 6;
  g_assert_null (sp_experiment_new (model, &beyond, NULL));
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/descent/by-hand", test_by_hand);
  g_test_add_func ("/descent/one-budget", test_one_budget);
  g_test_add_func ("/descent/entropic", test_entropic);
  g_test_add_func ("/descent/generator", test_generator);
  g_test_add_func ("/descent/repeated-eigenvalue", test_repeated_eigenvalue);
  g_test_add_func ("/descent/planes", test_planes);
  return g_test_run ();
}
