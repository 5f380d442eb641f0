#include "io/sp-csv.h"
#include "sp-test-support.h"

/* Its stationary distribution is (2/3, 1/3), so that the gain is 2 if the first state pays 3. */
static const char *const spellings[] = {
  ",a,b,reward\na,0.75,0.25,3\nb,0.5,0.5,0\n",
  "\xef\xbb\xbf;a;b;Reward\r\na;0,75;0,25;3\r\nb;0,5;0,5;0\r\n",
  "Weather, by season\n\n\ta\tb\treward\na\t75%\t25%\t3\n\nb\t50%\t50%\t0\n",
  "\"\",\"1\",\"2\",\"reward\"\n\"1\",3/4,1/4,3\n\"2\",1/2,1/2,0\n",
  "from,a,b,reward\na,30,10,3\nb,7,7,0\n",
  "from,A,B,Summe,reward\nb,7,7,14,0\na,30,10,40,3\nSumme,37,17,54,\n",
  "from,2,3,reward\n1,1,1,0\n2,3,1,3\n3,1,1,0\n",
  ",All,None,reward\nAll,3,1,3\nNone,1,1,0\n",
  "|state|next|p|r|\n|-|-|-:|-|\n|a|a|.75|3|\n|a|b|.25|3|\n|b|a|.5|0|\n|b|b|.5|0|\n",
  "from,b,a,reward\na,0.25,0.75,3\nb,0.5,0.5,0\n",
  "# a b reward\n7.5e-01 2.5e-01 3.0e+00\n5.0e-01 5.0e-01 0.0e+00\n",
  "| | a | b | reward |\n|---|---|---|---|\n| a | 0.75 | 0.25 | 3 |\n| b | 0.5 | 0.5 | 0 |\n",
  "states: a b\nactions: 1\nT: 0\n.75 .25\n.5 .5\nR: * : a : * 3\n",
  "values: cost\nstates: 2\nactions: 1\nT: * uniform\nT: 0 : 0 .75 .25\nR: * : 0 : * -3\n",
};

static double
get_gain (const SpOpened *opened)
{
  return sp_mdp_from_model (opened->document->model)->gain;
}

static SpOpened *
open_sample (const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "io", "samples", name, NULL);
  g_autoptr (GError) error = NULL;
  SpOpened *opened = sp_source_open (path, &(SpImportOptions){ .model_only = TRUE }, &error);

  g_assert_no_error (error);
  return opened;
}

static void
assert_gain (const char *text, SpImportOptions options, double gain)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SpOpened) opened = NULL;

  g_test_message ("%s", text);
  options.model_only = TRUE;
  opened = sp_test_open (text, &options, &error);
  g_assert_no_error (error);
  sp_assert_close (get_gain (opened), gain, 1e-12); /* The rounding of a small solve. */
}

static void
assert_asks (const char *text, SpError question)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (sp_test_open (text, &(SpImportOptions){ .asks_absorbing = TRUE }, &error));
  g_assert_error (error, SP_ERROR, (int) question);
}

static void
test_spellings (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    assert_gain (spellings[i], (SpImportOptions){}, 2);
  assert_gain ("3,1,4\n2,2,4\n5,3,8\n", (SpImportOptions){}, 2.0 / 3);
  assert_gain ("0.75 0.25\n0.5 0.5\n", (SpImportOptions){}, 2.0 / 3);
}

/* The chain is doubly stochastic, so its gain is the mean of its rewards. */
static void
test_samples (void)
{
  static const char *const chains[] = { "chain.csv", "chain-list.csv", "chain.mdp" };
  g_autoptr (SpOpened) table = open_sample ("points.csv");
  g_autoptr (SpOpened) sparse = open_sample ("points.libsvm");
  g_autoptr (SpExperiment) first = sp_test_experiment (table->document->model, "steps=1");
  g_autoptr (SpExperiment) second = sp_test_experiment (sparse->document->model, "steps=1");

  for (gsize i = 0; i < G_N_ELEMENTS (chains); i++)
    {
      g_autoptr (SpOpened) opened = open_sample (chains[i]);

      sp_assert_close (get_gain (opened), 2.0 / 3, 1e-12);
    }
  g_assert_cmpuint (table->document->model->dimension, ==, 3);
  g_assert_cmpmem (sp_test_get_minimizers (first)->points, 3 * sizeof (double),
                   sp_test_get_minimizers (second)->points, 3 * sizeof (double));
}

/* Both states pay 0.3, but the first as 0.1 + 0.2. */
static void
test_equal_states_have_no_values (void)
{
  g_autoptr (SpOpened) opened =
      sp_test_open ("state,next,p,reward\na,a,.5,.2\na,b,.5,.4\nb,a,1,.3\n", NULL, NULL);

  g_assert_cmpfloat (sp_mdp_from_model (opened->document->model)->line->least_radius, ==, 0);
  sp_assert_contains ((char *) g_ptr_array_index (opened->notes, opened->notes->len - 1),
                      "starts at distance 0");
}

static void
test_mends (void)
{
  static const char by_columns[] = "0.75,0.5\n0.25,0.5\n";
  static const char dead_end[] = "state,next,probability,reward\na,b,1,4\n";
  static const char episodic[] =
      "state,next,probability,reward,terminated\na,b,1,0,false\nb,b,1,6,true\n";

  assert_asks (by_columns, SP_ERROR_TRANSPOSED);
  assert_gain (by_columns, (SpImportOptions){ .transpose = TRUE }, 2.0 / 3);
  assert_asks ("0.6,0.2\n0.1,0.1\n", SP_ERROR_UNNORMALIZED);
  assert_gain ("0.6,0.2\n0.1,0.1\n", (SpImportOptions){ .normalize = TRUE }, 2.0 / 3);
  assert_asks (dead_end, SP_ERROR_DEAD_END);
  assert_gain (dead_end, (SpImportOptions){ .dead_ends = (char *) "stay" }, 0);
  assert_gain (dead_end,
               (SpImportOptions){ .dead_ends = (char *) "restart", .start = (char *) "a" }, 2);
  assert_asks ("0.5,0.5\n0,1\n", SP_ERROR_ABSORBING);
  assert_asks ("from,to,count\na,a,\na,b,1\nb,a,1\n", SP_ERROR_MISSING);
  assert_asks (episodic, SP_ERROR_NO_START);
  assert_gain (episodic, (SpImportOptions){ .start = (char *) "a" }, 3);
  assert_gain (episodic, (SpImportOptions){ .start = (char *) "uniform" }, 4);
  assert_asks ("p,q,r\n0,1,2.5\n1,1,3\n0,0,4\n1,0,5\n0,0,1\n", SP_ERROR_NO_LABEL);
}

static void
test_refusals (void)
{
  sp_test_assert_refused ("a,b,c,class\n#DIV/0!,n/a,-1,0\n1,2,0,1\n0,1,5,0\n3,0,1,1\n2,5,0,0\n",
                          "line 2");
  sp_test_assert_refused ("y,a,b\n1,NA,NA\n1,2,1\n0,1,4\n1,-1,3\n0,2,-1\n", "line 2");
  sp_test_assert_refused ("from,a,b,end\na,1,3,6\nb,5,3,2\nstart,0,9,0\n", "“end”");
  sp_test_assert_refused ("start,end,count\n1,1,9\n1,2,1\n2,1,5\n", "next_state");
  sp_test_assert_refused ("0.5,0.5,0\n0.5,0.5\n0,0,1\n", "line 2");
  sp_test_assert_refused ("states: 2\nactions: 1\nT: 0 : 2 uniform\n", "line 3");
  sp_test_assert_refused ("states: 2\nactions: 1\nT: 0\n1 0\n0\n", "line");
  sp_test_assert_refused ("states: 99999999\nactions: 1\nT: * uniform\n", "limit");
  sp_test_assert_refused ("1 1:2\n-1 99999999:1\n", "line 2");
  sp_test_assert_refused ("1 1:2\n2 1:1\n3 1:0\n", "line 3");
}

static void
test_list_round_trip (void)
{
  g_autoptr (SpOpened) opened =
      sp_test_open (",=1+1,\"b,c\",reward\n=1+1,.75,.25,3\n\"b,c\",.5,.5,0\n", NULL, NULL);
  const char *lost;
  g_autoptr (GBytes) list = sp_csv_from_draft (opened->document->draft, &lost);
  g_autoptr (SpOpened) again = sp_source_read (list, "list", &(SpImportOptions){}, NULL);

  g_assert_null (lost);
  g_assert_nonnull (
      g_strstr_len (g_bytes_get_data (list, NULL), (gssize) g_bytes_get_size (list), "\"'=1+1\""));
  g_assert_cmpstrv (again->document->draft->states.names, opened->document->draft->states.names);
  sp_assert_close (get_gain (again), 2, 1e-12);
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/imports/spellings", test_spellings);
  g_test_add_func ("/imports/samples", test_samples);
  g_test_add_func ("/imports/mends", test_mends);
  g_test_add_func ("/imports/refusals", test_refusals);
  g_test_add_func ("/imports/list-round-trip", test_list_round_trip);
  g_test_add_func ("/imports/equal-states-have-no-values", test_equal_states_have_no_values);
  return g_test_run ();
}
