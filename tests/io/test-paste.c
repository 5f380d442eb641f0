#include "io/sp-paste-numbers.h"
#include "io/sp-paste.h"
#include "sp-test-support.h"

static SpWorksheet
paste (const char *text, guint row, guint column, GError **error)
{
  static const SpTransition rows[] = { { 0, 0, 1, FALSE, 1, 0 }, { 1, 0, 0, FALSE, 1, 0 } };
  SpWorksheet sheet = { sp_test_draft (2, 1, rows, G_N_ELEMENTS (rows)) };

  sp_paste_into (&sheet, SP_TABLE_TRANSITIONS, row, column, text, '.', error);
  return sheet;
}

static void
test_cells (void)
{
  g_auto (SpWorksheet) sheet = paste ("1/3\t-2\r\n50%\t0\r\n", 0, SP_CELL_PROBABILITY, NULL);

  g_assert_cmpuint (sheet.draft->transitions->len, ==, 2);
  g_assert_cmpfloat (sp_mdp_draft_transition (sheet.draft, 0)->probability, ==, 1.0 / 3);
  g_assert_cmpfloat (sp_mdp_draft_transition (sheet.draft, 0)->reward, ==, -2);
  g_assert_cmpfloat (sp_mdp_draft_transition (sheet.draft, 1)->probability, ==, 0.5);
}

static void
test_rows_add_states (void)
{
  g_auto (SpWorksheet) sheet = paste ("1\t0\tfar away\t0,25\t1,5\n", SP_NONE, 0, NULL);
  const SpTransition *added = sp_mdp_draft_transition (sheet.draft, 2);

  g_assert_cmpstr (sheet.draft->states.names[added->next], ==, "far away");
  g_assert_true (added->state == 1 && added->probability == 0.25 && added->reward == 1.5);
}

static void
test_header_replaces_table (void)
{
  g_auto (SpWorksheet) sheet =
      paste ("Reward\tTo\tFrom\tAction\tProbability\n4\t1\t1\t0\t1\n", 1, 2, NULL);
  const SpTransition *only = sp_mdp_draft_transition (sheet.draft, 0);

  g_assert_cmpuint (sheet.draft->transitions->len, ==, 1);
  g_assert_true (only->state == only->next && only->reward == 4);
}

static void
test_errors_name_the_place (void)
{
  g_autoptr (GError) error = NULL;
  g_auto (SpWorksheet) sheet = paste ("1\t0\nhalf\t0\n", 0, SP_CELL_PROBABILITY, &error);

  g_assert_nonnull (sheet.draft);
  sp_assert_contains (error->message, "line 2");
  sp_assert_contains (error->message, "“half”");
}

static void
test_spreadsheet_errors (void)
{
  g_autoptr (GError) error = NULL;
  g_auto (SpWorksheet) sheet = paste ("10\n#DIV/0!\n", 0, SP_CELL_REWARD, &error);

  g_assert_nonnull (sheet.draft);
  sp_assert_contains (error->message, "“#DIV/0!”");
}

static void
test_some_columns_under_a_header (void)
{
  g_auto (SpWorksheet) sheet = paste ("Reward\n3\n4\n", 1, 0, NULL);

  g_assert_cmpfloat (sp_mdp_draft_transition (sheet.draft, 1)->reward, ==, 4);
  g_assert_true (
      sp_paste_into (&sheet, SP_TABLE_STATES, 0, 0, "State\tFirst Value\n1\t5\n0\t6\n", '.', NULL));
  g_assert_cmpfloat (sp_mdp_draft_get_initial (sheet.draft, 0), ==, 6);
}

static void
test_numbers (void)
{
  static const char *const texts[] = { "2 -0.5\n-1/2  1e0\n",
                                       "Left\tRight\r\n2\t-0,5\r\n-0,5\t1\r\n\r\n" };
  static const char *const faults[][2] = { { "1\t2\n3\n", "line 2: there are 1 cells" },
                                           { "1\n\n2\n", "line 3" },
                                           { "1\n#N/A\n", "“#N/A”" },
                                           { " \n", "no cells" } };
  static const double expected[] = { 2, -0.5, -0.5, 1 };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree SpNumbers *cells = sp_paste_read_numbers (texts[i], '.', NULL);

      g_assert_cmpmem (cells->values, sizeof (double) * cells->rows * cells->columns, expected,
                       sizeof expected);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (sp_paste_read_numbers (faults[i][0], '.', &error));
      sp_assert_contains (error->message, faults[i][1]);
    }
}

static void
test_names_stay_text (void)
{
  static const char *const names[] = {
    "=1+1", "@home", "a\tb", "say \"so\"", "'quoted", "#1", "-x"
  };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      g_auto (SpWorksheet) sheet = {};

      sp_paste_append_cell (text, names[i]);
      g_assert_null (strchr ("=@-+", text->str[text->str[0] == '"']));
      sheet = paste (g_string_append (text, "\t1\n")->str, 0, SP_CELL_TO, NULL);
      g_assert_cmpstr (sheet.draft->states.names[2], ==, names[i]);
    }
}

static void
test_blank_reward (void)
{
  g_autoptr (GError) error = NULL;
  g_auto (SpWorksheet) sheet = paste ("1\t-2\n1\t\n", 0, SP_CELL_PROBABILITY, &error);

  g_assert_nonnull (error);
  sp_assert_contains (error->message, "line 2: the reward is blank");
}

static void
test_episode_ends (void)
{
  g_auto (SpWorksheet) sheet =
      paste ("From\tTo\tProbability\tEnds Episode\n0\t1\t1\t0\n1\t0\t1\t1\n", 0, 0, NULL);

  g_assert_false (sp_mdp_draft_transition (sheet.draft, 0)->ends_episode);
  g_assert_true (sp_mdp_draft_transition (sheet.draft, 1)->ends_episode);
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/paste/cells", test_cells);
  g_test_add_func ("/paste/rows-add-states", test_rows_add_states);
  g_test_add_func ("/paste/header-replaces-table", test_header_replaces_table);
  g_test_add_func ("/paste/errors-name-the-place", test_errors_name_the_place);
  g_test_add_func ("/paste/spreadsheet-errors", test_spreadsheet_errors);
  g_test_add_func ("/paste/some-columns-under-a-header", test_some_columns_under_a_header);
  g_test_add_func ("/paste/numbers", test_numbers);
  g_test_add_func ("/paste/names-stay-text", test_names_stay_text);
  g_test_add_func ("/paste/blank-reward", test_blank_reward);
  g_test_add_func ("/paste/episode-ends", test_episode_ends);
  return g_test_run ();
}
