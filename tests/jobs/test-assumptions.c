/* Every assumption of every theorem, on each side of its boundary. */
#include <math.h>

#include "core/sp-theorem.h"
#include "sp-test-support.h"

#define MODEL(kind, model) "{\"format\": 1, \"kind\": \"" kind "\", \"model\": {" model "}}"
#define MAP(a, c) MODEL ("operator", "\"maps\": [{\"matrix\": " a ", \"vector\": " c "}]")
#define NORMED(norm)                                                                               \
  MODEL ("operator", "\"maps\": [{\"matrix\": [[1, 0], [1, 0]]}], \"norm\": \"" norm "\"")
#define CHAIN(rows)                                                                                \
  MODEL ("operator", "\"maps\": [{\"matrix\": [[0]]}, {\"matrix\": [[1]]}], \"chain\": " rows)
#define DIAGONAL(eigenvalues)                                                                      \
  MODEL ("descent",                                                                                \
         "\"objective\": \"quadratic\", \"eigenvalues\": " eigenvalues ", \"vector\": [0, 1]")
#define FORMULA MODEL ("descent", "\"objective\": \"formula\", \"formula\": \"x^4\"")
#define TYPED(formula) MODEL ("descent", "\"objective\": \"formula\", \"formula\": \"" formula "\"")
#define CENTRED MODEL ("descent", "\"eigenvalues\": [1, 4], \"vector\": [0, 0]")
#define LOGISTIC MODEL ("descent", "\"generator\": \"logistic\"")
#define CONTRACTION MAP ("[[0.5]]", "[1]")
#define BOWL DIAGONAL ("[1, 4]")
#define LOOP "from,to,p,reward\na,b,1,1\nb,a,1,0\n"
#define LAZY_LOOP "from,to,p,reward\na,b,1,1\nb,a,0.999,0\nb,b,0.001,0\n"

typedef struct
{
  const char *file;
  const char *assignments;
  const char *number;
  SpStanding standing;
  const char *reason; /* A part of it. */
} Case;

static SpSettings
settle (const SpDocument *document, const char *assignments)
{
  g_auto (GStrv) parts = g_strsplit (assignments, " ", -1);
  SpSettings given = document->settings;

  g_test_message ("%s", assignments);
  for (gsize i = 0; parts[i] != NULL; i++)
    g_assert_true (sp_settings_assign (&given, document->kind->name, parts[i], NULL));
  return sp_model_complete_settings (document->model, &given);
}

static void
check (const Case *cases)
{
  for (const Case *c = cases; c->file != NULL; c++)
    {
      g_autoptr (SpOpened) opened =
          sp_test_open (c->file, &(SpImportOptions){ .model_only = TRUE }, NULL);
      SpSettings settings = settle (opened->document, c->assignments);
      g_autoptr (SpTheorem) theorem =
          opened->document->kind->state_theorem (opened->document->model, &settings);
      guint i = 0;

      g_test_message ("%s, with “%s”, on %s", c->number, c->assignments, c->file);
      while (!g_str_equal (sp_theorem_get (theorem, i)->number, c->number))
        g_assert_cmpuint (++i, <, theorem->assumptions->len);
      sp_assert_contains (sp_theorem_get (theorem, i)->reason, c->reason);
      g_assert_cmpint (sp_theorem_get (theorem, i)->standing, ==, c->standing);
    }
}

static void
test_of_operators (void)
{
  check ((Case[]){
      { CHAIN ("[[0.001, 0.999], [1, 0]]"), "", "2.1", SP_HOLDS, "aperiodic" },
      { CHAIN ("[[0, 1], [1, 0]]"), "", "2.1", SP_FAILS, "period 2" },
      { CHAIN ("[[0, 1], [1, 0]]"), "sampling=iid", "2.1", SP_HOLDS, "independent" },
      { CHAIN ("[[0.5, 0.5], [0, 1]]"), "", "2.1", SP_FAILS, "1 state is transient" },
      { MAP ("[[-1]]", "[0]"), "", "2.2", SP_HOLDS, "at most 1" },
      { MAP ("[[-1.000001]]", "[0]"), "", "2.2", SP_FAILS, "1 + 1e-06" },
      { MAP ("[[-1]]", "[0]"), "eta=-0.01", "2.2", SP_FAILS, "1 + 0.02" },
      { CONTRACTION, "eta=0.999", "2.2", SP_HOLDS, "" },
      { CONTRACTION, "eta=1", "2.2", SP_FAILS, "cancels" },
      { NORMED ("inf"), "", "2.2", SP_HOLDS, "" },
      { NORMED ("2"), "", "2.2", SP_FAILS, "1 + 0.414" },
      { NORMED ("1"), "", "2.2", SP_FAILS, "1 + 1" },
      { MAP ("[[1]]", "[0]"), "", "2.3", SP_HOLDS, "" },
      { MAP ("[[1]]", "[1e-6]"), "", "2.3", SP_FAILS, "no fixed point" },
      { MAP ("[[0.9999999999, 0], [0, 1]]", "[1, 0.5]"), "", "2.3", SP_FAILS, "no fixed point" },
      { MAP ("[[0, 0], [0, 1]]", "[1e6, 1e-4]"), "", "2.3", SP_FAILS, "no fixed point" },
      { MAP ("[[0.5, 1e7], [0, 0.5]]", "[1, 1]"), "", "2.3", SP_HOLDS, "" },
      { MODEL ("operator",
               "\"maps\": [{\"matrix\": [[1]]}, {\"matrix\": [[3]]}], \"chain\": [[1, 0], [1, 0]]"),
        "", "2.2", SP_HOLDS, "" },
      { CONTRACTION, "radius=2", "2.3", SP_HOLDS, "" },
      { CONTRACTION, "radius=1.999", "2.3", SP_FAILS, "R ≥ 2 is needed" },
      { CONTRACTION, "b=0.8", "2.4", SP_FAILS, "not above 4/5" },
      { CONTRACTION, "b=0.8001", "2.4", SP_HOLDS, "" },
      { CONTRACTION, "b=1", "2.4", SP_HOLDS, "" },
      { CONTRACTION, "b=1.0001", "2.4", SP_FAILS, "above 1" },
      { CONTRACTION, "alpha=0.99", "2.4", SP_FAILS, "α = 0.99" },
      { CONTRACTION, "sigma2=1 noise-decay=1", "2.5", SP_HOLDS, "" },
      { CONTRACTION, "sigma2=1 noise-decay=0.999", "2.5", SP_FAILS, "at least 1" },
      { CONTRACTION, "", "iteration", SP_HOLDS, "" },
      { CONTRACTION, "radius=100", "iteration", SP_FAILS, "no ball" },
      { NULL },
  });
}

static void
test_of_td (void)
{
  check ((Case[]){
      { LAZY_LOOP, "", "4.1", SP_HOLDS, "aperiodic" },
      { LOOP, "", "4.1", SP_FAILS, "period 2" },
      { "from,to,p\na,b,1\nb,b,1\n", "", "4.1", SP_FAILS, "transient" },
      { LOOP, "eta=0", "2.2", SP_HOLDS, "" },
      { LOOP, "eta=-0.01", "2.2", SP_FAILS, "1 + 0.02" },
      { LOOP, "algorithm=discounted-td eta=-0.01", "2.2", SP_HOLDS, "" },
      { LOOP, "algorithm=differential-td", "2.2", SP_UNCHECKED, "" },
      { LOOP, "radius=0.354", "2.3", SP_HOLDS, "" },
      { LOOP, "radius=0.353", "2.3", SP_FAILS, "R ≥ 0.354 is needed" },
      { LOOP, "b=0.7", "2.4", SP_FAILS, "b = 0.7 is below 4/5" },
      { LOOP, "b=0.81", "2.4", SP_HOLDS, "" },
      { LOOP, "clock=visits", "2.4", SP_FAILS, "visits" },
      { LOOP, "sigma2=0", "2.5", SP_HOLDS, "" },
      { LOOP, "sigma2=1e-9", "2.5", SP_FAILS, "" },
      { LOOP, "algorithm=differential-td", "iteration", SP_FAILS, "average-reward TD" },
      { NULL },
  });
}

static void
test_of_descents (void)
{
  check ((Case[]){
      { DIAGONAL ("[1e-9, 4]"), "radius=1", "3", SP_HOLDS, "1e-09" },
      { DIAGONAL ("[0, 4]"), "radius=1", "3", SP_FAILS, "μ = 0" },
      { FORMULA, "radius=1", "3", SP_UNCHECKED, "" },
      { DIAGONAL ("[0, 4]"), "", "7", SP_HOLDS, "μ = 4" },
      { DIAGONAL ("[-1e-9, 4]"), "", "7", SP_FAILS, "indefinite" },
      { DIAGONAL ("[4, 0]"), "", "7", SP_FAILS, "no minimum" },
      { DIAGONAL ("[4, 0]"), "schedule=horizon", "minimum", SP_FAILS, "" },
      { DIAGONAL ("[0, 4]"), "schedule=horizon", "minimum", SP_HOLDS, "" },
      { BOWL, "method=heavy-ball beta=0", "4", SP_HOLDS, "" },
      { BOWL, "method=heavy-ball beta=0.001", "4", SP_FAILS, "momentum" },
      { MODEL ("descent", "\"generator\": \"random-quadratic\", \"seed\": 2"), "alpha=0.04", "step",
        SP_HOLDS, "" },
      { BOWL, "", "8", SP_HOLDS, "L = 4" },
      { FORMULA, "", "8", SP_UNCHECKED, "" },
      { BOWL, "radius=1 eta=0.999", "4", SP_HOLDS, "" },
      { BOWL, "radius=1 eta=1", "4", SP_FAILS, "not below 1" },
      { BOWL, "eta=-0.999", "4", SP_HOLDS, "" },
      { BOWL, "eta=-1", "4", SP_FAILS, "between" },
      { BOWL, "correction=linear eta=0.3", "4", SP_FAILS, "Bx" },
      { BOWL, "correction=neural", "4", SP_UNCHECKED, "guard" },
      { BOWL, "correction=neural guard=norm eta=0.5", "4", SP_HOLDS, "" },
      { BOWL, "sigma2=3", "5", SP_HOLDS, "6" },
      { MODEL ("descent", "\"generator\": \"logistic\""), "batch=4", "5", SP_UNCHECKED, "batch" },
      { BOWL, "b=0.5 radius=1e9", "6", SP_HOLDS, "" },
      { BOWL, "b=0.5", "6", SP_HOLDS, "L = 4" },
      { BOWL, "b=0.5 radius=1e9", "bounded", SP_HOLDS, "" },
      { BOWL, "b=0.5 sigma2=1", "bounded", SP_FAILS, "without a set" },
      { BOWL, "b=0.5", "bounded", SP_UNCHECKED, "without a set" },
      { BOWL, "radius=1 eta=0.5 alpha=0.999", "step", SP_HOLDS, "" },
      { BOWL, "radius=1 eta=0.5 alpha=1", "step", SP_FAILS, "not below 1" },
      { BOWL, "alpha=0.25", "step", SP_HOLDS, "" },
      { BOWL, "alpha=0.2501", "step", SP_FAILS, "above 0.25" },
      { NULL },
  });
}

static void
test_ranges_for_the_sliders (void)
{
  g_autoptr (SpExperiment) experiment = sp_test_example ("gamble", "");
  g_autoptr (GArray) b =
      sp_theorem_find_ranges (experiment->model, &experiment->settings, SP_SETTING_B, 0, 1.2);
  g_autoptr (GArray) eta =
      sp_theorem_find_ranges (experiment->model, &experiment->settings, SP_SETTING_ETA, -1, 1.5);

  g_assert_true (b->len == 2 && eta->len == 2);
  g_assert_cmpfloat_with_epsilon (g_array_index (b, double, 0), 0.8, 1e-3);
  g_assert_cmpfloat_with_epsilon (g_array_index (b, double, 1), 1, 1e-3);
  g_assert_cmpfloat_with_epsilon (g_array_index (eta, double, 0), 0, 2e-3);
  g_assert_cmpfloat_with_epsilon (g_array_index (eta, double, 1), 1, 2e-3);
}

static void
test_proofs_and_witnesses (void)
{
  check ((Case[]){
      { BOWL, "radius=5 alpha=0.499", "stability", SP_HOLDS, "1.996" },
      { BOWL, "radius=5 alpha=0.501", "stability", SP_FAILS, "unstable" },
      { BOWL, "radius=5 alpha=0.501 b=0.5", "stability", SP_HOLDS, "" },

      /* The eigenvalues of A + 4S are 2.5 ± 3.708i, so the limit is 2 · 2.5 / 20. */
      { BOWL, "radius=5 correction=rotating beta=1 alpha=0.249", "stability", SP_HOLDS, "" },
      { BOWL, "radius=5 correction=rotating beta=1 alpha=0.251", "stability", SP_FAILS,
        "unstable" },
      { TYPED ("x log(x) + y log(y)"), "constraint=simplex radius=1", "6", SP_FAILS,
        "undefined at (" },
      { TYPED ("exp(x^2)"), "radius=1000", "6", SP_UNCHECKED, "" },
      { TYPED ("(x^2 + y - 11)^2 + (x + y^2 - 7)^2"), "radius=6", "3", SP_FAILS, "< 0 at x = (" },
      { TYPED ("x^2 + 3 sin(x)^2"), "radius=3", "3", SP_FAILS, "< 0 at" },
      { TYPED ("x^2 + 3 sin(x)^2"), "radius=0.5", "3", SP_UNCHECKED, "" },
      { TYPED ("x^4 - 4x^3 + 6x^2 - 4x + exp(y) - y"), "radius=3", "3", SP_UNCHECKED, "" },
      { FORMULA, "schedule=horizon", "minimum", SP_UNCHECKED, "" },
      { LOGISTIC, "ridge=0 radius=1", "3", SP_HOLDS, "on the feasible set" },
      { LOGISTIC, "ridge=0 b=0.5", "3", SP_FAILS, "μ = 0" },

      /* Along (1, −1), the curvature is the mean of the two eigenvalues. */
      { DIAGONAL ("[-1, 4]"), "constraint=probability radius=1", "3", SP_HOLDS, "μ = 1.5 on" },
      { DIAGONAL ("[-5, 4]"), "constraint=probability radius=1", "3", SP_FAILS, "μ = -0.5 on" },
      { CENTRED, "correction=linear eta=0.3", "4", SP_HOLDS, "η = 0.3" },
      { CENTRED, "correction=linear eta=0.3 radius=1", "4", SP_HOLDS, "η = 0.3" },
      { BOWL, "correction=linear eta=0", "4", SP_HOLDS, "" },
      { BOWL, "correction=linear eta=0.3 radius=1", "4", SP_FAILS, "Bx*" },
      { BOWL, "correction=linear eta=0.3 radius=0.1", "4", SP_UNCHECKED, "" },
      { BOWL, "correction=neural guard=norm eta=1", "4", SP_UNCHECKED, "" },
      { BOWL, "correction=preconditioner sigma2=3", "5", SP_HOLDS, "600" },
      { NULL },
  });
}

static void
test_vacuous_bound (void)
{
  g_autoptr (SpExperiment) cycling =
      sp_test_example ("quadratic-ball", "alpha=0.6 b=0 eta=0 sigma2=0 radius=5");
  g_autoptr (SpExperiment) short_step = sp_test_example ("quadratic-ball", "alpha=1e-4 b=0");
  g_autoptr (SpTheorem) vacuous =
      sp_descent_kind.state_theorem (cycling->model, &cycling->settings);
  g_autoptr (SpTheorem) informative =
      sp_descent_kind.state_theorem (short_step->model, &short_step->settings);

  g_assert_nonnull (vacuous->warning);
  g_assert_cmpstr (sp_theorem_find_obstacle (vacuous)->number, ==, "stability");
  g_assert_null (informative->warning);
  g_assert_null (sp_theorem_find_obstacle (informative));
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/assumptions/of-operators", test_of_operators);
  g_test_add_func ("/assumptions/of-td", test_of_td);
  g_test_add_func ("/assumptions/of-descents", test_of_descents);
  g_test_add_func ("/assumptions/ranges-for-the-sliders", test_ranges_for_the_sliders);
  g_test_add_func ("/assumptions/proofs-and-witnesses", test_proofs_and_witnesses);
  g_test_add_func ("/assumptions/vacuous-bound", test_vacuous_bound);
  return g_test_run ();
}
