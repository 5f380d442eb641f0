/* The equations are those of Blaser and Zhang, arXiv 2409.19546. */
#include <math.h>

#include "mdp/sp-td.h"
#include "operator/sp-km.h"
#include "sp-test-support.h"

static constexpr int MOST = 16; /* Coordinates. */

static const char *const examples[] = { "operator-kaczmarz", "operator-sampling", "gamble",
                                        "forest" };

static SpExperiment *
open_with_proof (const char *example, const char *assignments)
{
  g_autoptr (SpExperiment) plain = sp_test_example (example, assignments);
  SpExperiment *experiment = sp_test_add_extras (plain, SP_EXTRA_PROOF);

  g_assert_null (((const SpKmPlan *) plain->plan)->rules);
  g_assert_cmpuint (experiment->model->dimension, <=, MOST);
  sp_experiment_prepare (experiment);
  return experiment;
}

/* h(x). */
static void
apply_mean (const SpModel *model, const double *x, double *image)
{
  const SpMdp *mdp = model->kind == &sp_mdp_kind ? sp_mdp_from_model (model) : NULL;

  if (mdp == NULL)
    sp_operator_apply (model->dimension, sp_operator_from_model (model)->mean, x, image);
  for (guint s = 0; mdp != NULL && s < model->dimension; s++)
    {
      double error = mdp->chain->reward[s] - mdp->gain - x[s];

      for (int i = mdp->chain->first[s]; i < mdp->chain->first[s + 1]; i++)
        error += mdp->chain->probability[i] * x[mdp->chain->next[i]];
      image[s] = x[s] + mdp->stationary[s] * error;
    }
}

/* (12), given H(x, Y), and each Y′ that can follow with its probability. */
static void
check_poisson (const SpExperiment *experiment, const double *x, const double *y,
               const double *image, guint count, double (*following)[SP_MAX_OPERANDS],
               const double *weights)
{
  const SpProofRules *rules = ((const SpKmPlan *) experiment->plan)->rules;
  double nu[MOST], p_nu[MOST], mean[MOST], average[MOST] = {};

  for (guint j = 0; j < count; j++)
    {
      rules->solve_poisson (experiment->plan, x, following[j], nu, p_nu);
      for (guint i = 0; i < experiment->model->dimension; i++)
        average[i] += weights[j] * nu[i];
    }
  rules->solve_poisson (experiment->plan, x, y, nu, p_nu);
  apply_mean (experiment->model, x, mean);
  for (guint i = 0; i < experiment->model->dimension; i++)
    {
      g_assert_cmpfloat_with_epsilon (p_nu[i], average[i], 1e-12);
      g_assert_cmpfloat_with_epsilon (image[i] - mean[i], nu[i] - average[i], 1e-12);
    }
}

static void
test_poisson_equation_of_an_operator (void)
{
  g_autoptr (SpExperiment) experiment = open_with_proof ("operator-kaczmarz", "");
  const SpOperatorParts *parts = &sp_operator_from_model (experiment->model)->parts;
  double maps[4][SP_MAX_OPERANDS] = { { 0 }, { 1 }, { 2 }, { 3 } };
  const double x[MOST] = { 0.3, -2, 1.7 };
  double image[MOST];

  for (gsize y = 0; y < 4; y++)
    {
      sp_operator_apply (3, sp_operator_parts_get_map (parts, y), x, image);
      check_poisson (experiment, x, maps[y], image, 4, maps, parts->chain + 4 * y);
    }
}

static void
test_poisson_equation_of_td (void)
{
  g_autoptr (SpExperiment) experiment = open_with_proof ("forest", "");
  const SpMdp *mdp = sp_mdp_from_model (experiment->model);
  const SpChain *chain = mdp->chain;
  const double v[MOST] = { 0.3, -2, 1.7, 0.4, 5, -1 };

  for (guint s = 0; s < chain->n_states; s++)
    for (int t = chain->first[s]; t < chain->first[s + 1]; t++)
      {
        int next = chain->next[t];
        guint count = chain->first[next + 1] - chain->first[next];
        double following[MOST][SP_MAX_OPERANDS] = {};
        double image[MOST];

        memcpy (image, v, sizeof v);
        image[s] += 0.7 - mdp->gain + v[next] - v[s];
        for (guint j = 0; j < count; j++)
          {
            following[j][SP_TD_STATE] = next;
            following[j][SP_TD_NEXT_STATE] = chain->next[chain->first[next] + j];
            following[j][SP_TD_REWARD] = chain->reward[next];
          }
        check_poisson (experiment, v, (double[SP_MAX_OPERANDS]){ s, next, 0.7 }, image, count,
                       following, chain->probability + chain->first[next]);
      }
}

/* By (13), the four terms add up to all that the step did beyond h. By (19), U filters that. */
static void
check_terms (const char *example, const char *assignments)
{
  g_autoptr (SpExperiment) experiment = open_with_proof (example, assignments);
  const SpPlan *plan = experiment->plan;
  g_autoptr (SpGroup) group = g_aligned_alloc (1, plan->group_size, SP_ALIGNMENT);
  double *state = g_aligned_alloc0 (plan->theory_length, sizeof (double), SP_ALIGNMENT);
  double x[MOST], next[MOST], mean[MOST], total[MOST] = {};

  sp_plan_start (plan, group, 0);
  sp_km_theory_start (plan, state);
  for (guint k = 0; k < 700; k++)
    {
      double alpha = sp_power_law_at (&plan->step_size, k + 1);

      plan->kind->read_iterate (plan, group, k, 0, x);
      sp_plan_advance (plan, group, 1, state, k, k + 1);
      plan->kind->read_iterate (plan, group, k + 1, 0, next);
      apply_mean (experiment->model, x, mean);
      for (guint i = 0; i < experiment->model->dimension; i++)
        {
          double sum = 0;

          total[i] = (1 - alpha) * total[i] + next[i] - x[i] - alpha * (mean[i] - x[i]);
          for (SpProofCurve term = SP_PROOF_MARTINGALE; term < SP_PROOF_TOTAL; term++)
            sum += sp_km_theory_get_term (plan, state, term)[i];
          g_assert_cmpfloat_with_epsilon (sum, total[i], 1e-11);
          g_assert_cmpfloat_with_epsilon (sp_km_theory_get_term (plan, state, SP_PROOF_TOTAL)[i],
                                          total[i], 1e-11);
        }
    }
  g_aligned_free (state);
}

static void
test_terms_add_up_to_the_noise (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      check_terms (examples[i], "");
      check_terms (examples[i], "sigma2=0.2 sampling=iid");
    }
}

static void
test_bound_holds_on_every_path (void)
{
  for (guint seed = 0; seed < 200; seed++)
    {
      g_autofree char *assignments =
          g_strdup_printf ("steps=3000 runs=1 seed=%u b=%s sigma2=%u", seed,
                           (const char *[]){ "0.5", "0.85", "1" }[seed % 3], seed % 5 == 0);
      g_autoptr (SpExperiment) experiment =
          open_with_proof (examples[seed % G_N_ELEMENTS (examples)], assignments);
      g_autoptr (SpTrace) trace = sp_test_run (experiment, 1);

      for (guint i = 0; i < trace->capacity; i++)
        g_assert_cmpfloat (sp_trace_get_runs (trace, i, SP_KM_RESIDUAL)[0], <=,
                           trace->records[i].theory[SP_PROOF_BOUND]);
    }
}

static void
test_no_bound_outside_the_proof (void)
{
  static const char *const cases[][2] = {
    { "operator-expansive", "" },         { "operator-drift", "steps=100" },
    { "operator-rotation", "alpha=1.1" }, { "operator-rotation", "radius=2" },
    { "gamble", "steps=100 eta=0.1" },    { "gamble-differential", "steps=100" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SpExperiment) experiment = open_with_proof (cases[i][0], cases[i][1]);
      g_autoptr (SpTrace) trace = sp_test_run (experiment, 1);

      g_assert_true (isnan (trace->records[1].theory[SP_PROOF_BOUND]));
    }
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/proof/poisson-equation-of-an-operator", test_poisson_equation_of_an_operator);
  g_test_add_func ("/proof/poisson-equation-of-td", test_poisson_equation_of_td);
  g_test_add_func ("/proof/terms-add-up-to-the-noise", test_terms_add_up_to_the_noise);
  g_test_add_func ("/proof/bound-holds-on-every-path", test_bound_holds_on_every_path);
  g_test_add_func ("/proof/no-bound-outside-the-proof", test_no_bound_outside_the_proof);
  return g_test_run ();
}
