#include "mdp/sp-mdp.h"
#include "sp-test-support.h"

#define HEADER "state,next,p,reward\n"

static double
read_gain (const char *text, const SpImportOptions *options)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SpOpened) opened = sp_test_open (text, options, &error);

  g_assert_no_error (error);
  return sp_mdp_from_model (opened->document->model)->gain;
}

/* All are the chain that stays in its first state with probability 3/4, and pays −2.5 on its way
 * back from the second, in which it spends a fifth of its time. */
static void
test_spellings (void)
{
  static const char *const texts[] = {
    HEADER "a,a,0.75,0\na,b,0.25,0\nb,a,1,-2.5\n",
    "\357\273\277FROM, TO, Prob, Reward\r\na, a, 75%,0\r\na, b, 1/4, 0\r\nb, a, 1, −2.5",
    "From state;To state;Probability;Reward (€)\ra;a;0,75;0\ra;b;0,25;0\rb;a;1;-2,5\r",
    "Moves from one state to the next\n# A \"comment\n\n" HEADER
    "a,a,0.75,0\n,,,\n\n# More.\na,b,0.25,0\nb,a,1,-2.5,,\n",
    "s\ts'\tcount\tcost\na\ta\t3\t0\na\tb\t1\t0\nb\ta\t7\t2.5\n",
    ",state,next_state,probability,reward\n0,\"a, \"\"1\"\"\",\"a, \"\"1\"\"\",0.75,0\n1,\"a, "
    "\"\"1\"\"\",b,0.25,0\n2,b,\"a, \"\"1\"\"\",1,-2.5\n",
    "\"from\" \"to\" \"p\" \"r\"\n\"1\" 5 5 0.75 0\n\"2\" 5 10 0.25 0\n\"3\"  10 5 1 -2.5\n",
    HEADER "\303\251,e\314\201,0.75,0\ne\314\201,b,0.25,0\nb,\303\251,1,-2.5\n",
    "# state, next state, and so on\n" HEADER "#1,#1,0.75,0\n#1,#2,0.25,0\n#2,#1,1,-2.5\n",
    HEADER "0,0,0.75,0\n0,00,0.25,0\n00,0.0,1,-2.5\n",
    "# state next p r\n0.0e+00 0 7.5e-01 0\n0 1.0e+00 0.25 0\n1 0 1 -2.5\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    sp_assert_close (read_gain (texts[i], NULL), -0.5, 1e-14);
}

static void
test_label_order (void)
{
  g_autoptr (SpOpened) numbers = sp_test_open (HEADER "10,9,1,0\n9,10,1,0\n", NULL, NULL);
  g_autoptr (SpOpened) words = sp_test_open (HEADER "10,x,1,0\nx,9,1,0\n9,10,1,0\n", NULL, NULL);

  g_assert_cmpstrv (sp_mdp_from_model (numbers->document->model)->draft->states.names,
                    ((const char *[]){ "9", "10", NULL }));
  g_assert_cmpstrv (sp_mdp_from_model (words->document->model)->draft->states.names,
                    ((const char *[]){ "10", "x", "9", NULL }));
}

static void
test_episodes (void)
{
  static const char text[] = "state,next,p,reward,terminated\n0,1,1,0,False\n1,goal,1,6,True\n";
  g_autoptr (GError) error = NULL;

  sp_test_assert_refused (text, "does not say where they start");
  sp_assert_close (read_gain (text, &(SpImportOptions){ .start = (char[]){ "0" } }), 3, 1e-14);
  sp_assert_close (read_gain (text, &(SpImportOptions){ .start = (char[]){ "1" } }), 6, 1e-14);
  sp_assert_close (read_gain (text, &(SpImportOptions){ .start = (char[]){ "uniform" } }), 4,
                   1e-14);
  g_assert_null (sp_test_open (text, &(SpImportOptions){ .start = (char[]){ "0,7" } }, &error));
  sp_assert_contains (error->message, "“7”");
}

static void
test_mends (void)
{
  static const char heavy[] = HEADER "a,a,3,2\n";
  static const char latin[] = HEADER "tr\374b,tr\374b,1,2\n";

  sp_test_assert_refused (heavy, "line 2: state “a”: the probabilities sum to 3");
  g_assert_cmpfloat (read_gain (heavy, &(SpImportOptions){ .normalize = TRUE }), ==, 2);
  sp_test_assert_refused (latin, "not UTF-8");
  g_assert_cmpfloat (
      read_gain (latin, &(SpImportOptions){ .encoding = (char[]){ "WINDOWS-1252" } }), ==, 2);
  g_assert_cmpfloat (read_gain ("from,to,p\na,b,1\nb,a,1\n", NULL), ==, 0.5);
}

static void
test_refusals (void)
{
  sp_test_assert_refused (" \n", "empty");
  sp_test_assert_refused ("one,two\nthree,four\n", "needs a header");
  sp_test_assert_refused (HEADER, "line 1: there are no rows");
  sp_test_assert_refused ("state,next\na,a\n", "no column named “probability”");
  sp_test_assert_refused ("state,from,next,p\na,a,a,1\n", "mean the same");
  sp_test_assert_refused (HEADER "\na,a,one,0\n", "line 3: “one” under “p”");
  sp_test_assert_refused (HEADER "a,a,-1,0\n", "line 2: the probability -1 is negative");
  sp_test_assert_refused (HEADER "a,a,1,0,5\n", "line 2: the row has 5 cells");
  sp_test_assert_refused (HEADER "a,a,1\n", "line 2: the row has 3 cells");
  sp_test_assert_refused (HEADER "a,,1,0\n", "under “next” is empty");
  sp_test_assert_refused (HEADER "a,b,1,0\n", "state “b”: no transition leaves it");
  sp_test_assert_refused (HEADER "a,\"a,1,0\nb,a,1,0\n", "line 2: a quotation mark");
  sp_test_assert_refused ("from\tto\tcount\na\ta\t1.200\n", "“1.200” may have decimals");
  sp_test_assert_refused ("state;next;p;r\na;a;1;1.000\n", "line 2: “1.000” may have decimals");
  sp_test_assert_refused (HEADER "a,a,1.0,\"1,000\"\n", "“1,000” under “reward”");
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/transition-list/spellings", test_spellings);
  g_test_add_func ("/transition-list/label-order", test_label_order);
  g_test_add_func ("/transition-list/episodes", test_episodes);
  g_test_add_func ("/transition-list/mends", test_mends);
  g_test_add_func ("/transition-list/refusals", test_refusals);
  return g_test_run ();
}
