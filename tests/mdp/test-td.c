/* The kernel against the update as it is written on paper, on the same random numbers. */
#include "engine/sp-run.h"
#include "mdp/sp-mdp.h"
#include "mdp/sp-td-forecast.h"
#include "mdp/sp-td-theory.h"
#include "sp-test-support.h"

static constexpr int N = 3;
static constexpr int RUN = 5;

typedef struct
{
  double v[N];
  double gain;
  double projections;
  double operands[SP_MAX_OPERANDS];
} Result;

static gboolean
project (double v[N], double radius)
{
  double norm = sqrt (v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);

  for (int s = 0; norm > radius && s < N; s++)
    v[s] *= radius / norm;
  return norm > radius * (1 + 1e-12);
}

static Result
follow_by_hand (const SpExperiment *experiment, guint run)
{
  const SpMdp *mdp = sp_mdp_from_model (experiment->model);
  const double *value = experiment->settings.value;
  SpStream transitions = sp_stream_make (1, 0, SP_PURPOSE_TRANSITION);
  SpStream noise = sp_stream_make (1, 0, SP_PURPOSE_NOISE);
  Result result = {};
  SpAlgorithm algorithm = (SpAlgorithm) value[SP_SETTING_ALGORITHM];
  double gamma = algorithm == SP_ALGORITHM_DISCOUNTED ? value[SP_SETTING_GAMMA] : 1;
  double visits[N] = {};
  guint s = 0;

  memcpy (result.v, mdp->draft->initial, sizeof result.v);
  project (result.v, value[SP_SETTING_RADIUS]);
  for (guint64 k = 1; k <= experiment->steps; k++)
    {
      double clock = value[SP_SETTING_CLOCK] == SP_CLOCK_VISITS ? ++visits[s] : (double) k;
      double alpha =
          value[SP_SETTING_ALPHA] / pow (clock + value[SP_SETTING_K0], value[SP_SETTING_B]);
      double sigma =
          sqrt (value[SP_SETTING_SIGMA2] / pow ((double) k, value[SP_SETTING_NOISE_DECAY]));
      SpLaneBits word;
      SpLaneFloats z;
      double reward;
      double delta;
      guint next;

      SP_KERNEL_PICK (sp_stream_bits) (&transitions, k - 1, 1, &word);
      SP_KERNEL_PICK (sp_stream_normals) (&noise, k - 1, 1, 1, &z);
      next = sp_sampler_draw (&mdp->sampler, s, word[run], &reward);
      memcpy (result.operands,
              (double[]){ s, next, reward, result.gain, result.v[s], result.v[next], alpha,
                          sigma * z[run] },
              SP_TD_RESULT * sizeof (double));

      delta = (1 - value[SP_SETTING_ETA])
              * (reward - result.gain + gamma * result.v[next] - result.v[s]);
      result.v[s] += alpha * (delta + sigma * z[run]);
      if (algorithm == SP_ALGORITHM_TD)
        result.gain += (reward - result.gain) / (double) k;
      else if (algorithm == SP_ALGORITHM_DIFFERENTIAL)
        result.gain += value[SP_SETTING_GAIN_RATE] * alpha * delta;
      result.projections += project (result.v, value[SP_SETTING_RADIUS]);
      result.operands[SP_TD_RESULT] = result.v[s];
      s = next;
    }
  return result;
}

/* Rounding of 10⁻¹⁶ a step, which a nonexpansive iteration does not magnify, over 10⁴ steps. */
static void
assert_matches (const SpExperiment *experiment)
{
  const double tolerance = 1e-11;
  const SpMdp *mdp = sp_mdp_from_model (experiment->model);
  Result expected = follow_by_hand (experiment, RUN);
  Result first = follow_by_hand (experiment, 0);
  g_autoptr (SpRun) run = sp_run_start (experiment, &(SpRunOptions){});
  const SpTrace *trace = sp_run_get_trace (run);
  double metrics[SP_MDP_N_METRICS] = { [SP_MDP_GAIN] = expected.gain,
                                       [SP_MDP_GAIN_ERROR] = fabs (expected.gain),
                                       [SP_MDP_PROJECTIONS] = expected.projections };
  double v[N];
  double e[N];

  sp_run_wait (run);
  sp_run_read_iterate (run, RUN, v);
  for (int s = 0; s < N; s++)
    {
      g_assert_cmpfloat_with_epsilon (v[s], expected.v[s], tolerance);
      e[s] = expected.v[s] - mdp->line->values[s];
    }

  for (guint i = 0; i <= SP_TD_RESULT; i++)
    g_assert_cmpfloat_with_epsilon (trace->records[trace->capacity - 1].operands[i],
                                    first.operands[i], tolerance);
  if (experiment->settings.value[SP_SETTING_ALGORITHM] == SP_ALGORITHM_DISCOUNTED)
    return;

  for (int s = 0; s < N; s++)
    {
      metrics[SP_MDP_OFFSET] += e[s] / N;
      metrics[SP_MDP_DISTANCE] = fmax (metrics[SP_MDP_DISTANCE], fabs (e[s] - e[(s + 1) % N]) / 2);
      metrics[SP_MDP_RESIDUAL] =
          fmax (metrics[SP_MDP_RESIDUAL], fabs ((e[(s + 1) % N] + e[(s + 2) % N]) / 2 - e[s]) / N);
    }
  for (guint i = 0; i < SP_MDP_N_METRICS; i++)
    g_assert_cmpfloat_with_epsilon (sp_trace_get_runs (trace, trace->capacity - 1, i)[RUN],
                                    metrics[i], tolerance);
}

static void
test_by_hand (void)
{
  static const char *const cases[] = {
    "steps=10000",
    "steps=10000 clock=visits alpha=5 k0=10 b=0.7",
    "steps=10000 algorithm=differential-td gain-rate=0.3 clock=visits eta=0.2",
    "steps=10000 algorithm=differential-td sigma2=2 radius=1.1",
    "steps=10000 algorithm=discounted-td gamma=0.7 sigma2=2 radius=1.1 eta=-0.3",
    "steps=10000 eta=0.4 sigma2=3 noise-decay=0.3 radius=1.1 b=0.6",
    "steps=10000 radius=0.01 b=0.1 clock=visits", /* The scale is folded in every few dozen steps.
                                                   */
  };
  g_autoptr (SpExperiment) gamble = sp_test_example ("gamble", "");
  g_autoptr (SpMdpDraft) draft = sp_mdp_draft_copy (sp_mdp_from_model (gamble->model)->draft);
  g_autoptr (SpModel) model = NULL;

  draft->initial = g_memdup2 ((double[]){ 2, -1, 0.5 }, N * sizeof (double));
  model = sp_mdp_new (draft, NULL, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SpExperiment) experiment = sp_test_experiment (model, cases[i]);

      assert_matches (experiment);
    }
}

/* Theorem 4.2: every run reaches the line, each at a place of its own. */
static void
test_many_limits (void)
{
  g_autoptr (SpExperiment) experiment = sp_test_example ("gamble", "steps=2e5");
  g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);
  const SpStatistics *last = trace->records[trace->capacity - 1].statistics;

  g_assert_cmpfloat (last[SP_MDP_DISTANCE].p90, <, 0.03);
  g_assert_cmpfloat (last[SP_MDP_OFFSET].deviation, >, 0.3);
}

/* The contrasts have one limit. For the discounted one Pv = −v/2 gives v = r / (1 + γ/2). */
static void
test_one_limit (void)
{
  g_autoptr (SpExperiment) differential = sp_test_example (
      "forest", "algorithm=differential-td gain-rate=0.5 steps=2e5 clock=visits b=0.7 alpha=1");
  g_autoptr (SpExperiment) discounted =
      sp_test_example ("gamble", "algorithm=discounted-td gamma=0.5 steps=2e5 clock=visits");
  g_autoptr (SpTrace) trace = sp_test_run (differential, 0);
  g_autoptr (SpTrace) contracted = sp_test_run (discounted, 0);
  const SpStatistics *offset = &trace->records[trace->capacity - 1].statistics[SP_MDP_OFFSET];
  const SpStatistics *last = contracted->records[contracted->capacity - 1].statistics;

  g_assert_cmpfloat (offset->deviation, <, 0.05);
  g_assert_cmpfloat_with_epsilon (offset->mean,
                                  sp_td_get_sole_offset (sp_td_plan_from (differential->plan)),
                                  5 * offset->deviation / 8);

  for (int s = 0; s < N; s++)
    g_assert_cmpfloat_with_epsilon (sp_td_plan_from (discounted->plan)->target->values[s],
                                    (1 - s) / 1.25, 1e-14);
  g_assert_cmpfloat (last[SP_MDP_DISTANCE].p90, <, 0.1);
  g_assert_true (isnan (last[SP_MDP_GAIN].mean));
}

/* Where the rewards are large against the noise of the walk, runs do as was forecast. */
static void
test_forecast (void)
{
  static const char *const cases[] = { "steps=1e4 clock=global alpha=3 k0=100 b=0.7",
                                       "steps=1e4 clock=visits alpha=1 k0=100 b=0.8 eta=0.5" };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SpExperiment) experiment = sp_test_example ("ring,size=24", cases[i]);
      g_autoptr (SpTrace) trace = sp_test_run (experiment, 0);
      SpTdForecast forecast = sp_td_forecast (experiment, NULL);
      double left = trace->records[trace->capacity - 1].statistics[SP_MDP_DISTANCE].mean
                    / trace->records[0].statistics[SP_MDP_DISTANCE].mean;

      /* It is an average, and users are given it as "about". */
      sp_assert_close (forecast.share, left, 0.1);
      g_assert_cmpfloat (forecast.share, <, 0.9);
      g_assert_cmpfloat (forecast.steps_to_tenth, >, 1e4);
    }
}

static void
test_start_distribution (void)
{
  static const SpTransition swap[] = { { 0, 0, 1, FALSE, 1, 0 }, { 1, 0, 0, FALSE, 1, 1 } };
  g_autoptr (SpMdpDraft) draft = sp_test_draft (2, 1, swap, 2);
  g_autoptr (SpModel) model = NULL;
  g_autoptr (SpExperiment) experiment = NULL;
  g_autoptr (SpTrace) trace = NULL;

  draft->start = g_memdup2 ((double[]){ 0.7, 0.3 }, 2 * sizeof (double));
  model = sp_mdp_new (draft, NULL, NULL);
  experiment = sp_test_experiment (model, "steps=1 runs=10000");
  trace = sp_test_run (experiment, 0);

  /* The first reward tells the first state. Five standard errors. */
  g_assert_cmpfloat_with_epsilon (trace->records[1].statistics[SP_MDP_GAIN].mean, 0.3,
                                  5 * sqrt (0.21 / 10000));
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/td/by-hand", test_by_hand);
  g_test_add_func ("/td/many-limits", test_many_limits);
  g_test_add_func ("/td/start-distribution", test_start_distribution);
  g_test_add_func ("/td/one-limit", test_one_limit);
  g_test_add_func ("/td/forecast", test_forecast);
  return g_test_run ();
}
