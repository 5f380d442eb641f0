#include "io/sp-transition-columns.h"

/* In lower case, with only letters, digits and primes. */
static const char *const names[SP_N_COLUMNS][20] = {
  [SP_COLUMN_STATE] = { "state", "s", "from", "fromstate", "statefrom", "idstatefrom", "source",
                        "src", "origin", "current", "currentstate", "sourcestate", "sfrom", "obs",
                        "observation" },
  [SP_COLUMN_ACTION] = { "action", "a", "act", "idaction" },
  [SP_COLUMN_NEXT] = { "nextstate", "next", "to", "tostate", "stateto", "idstateto", "target",
                       "dst", "destination", "successor", "newstate", "statenext", "targetstate",
                       "s'", "sprime", "snext", "nexts", "nextobs", "nextobservation" },
  [SP_COLUMN_PROBABILITY] = { "probability", "prob", "p", "pr", "probabilities",
                              "transitionprobability", "transitionprob" },
  [SP_COLUMN_COUNT] = { "count", "counts", "n", "frequency", "freq", "weight" },
  [SP_COLUMN_REWARD] = { "reward", "r", "rew", "rewards", "payoff" },
  [SP_COLUMN_COST] = { "cost", "costs" },
  [SP_COLUMN_TERMINATED] = { "terminated", "terminal", "done", "isterminal", "endsepisode" },
};

SpColumn
sp_column_from_name (const char *name)
{
  g_autoptr (GString) plain = g_string_new (NULL);
  SpColumn column = 0;

  /* A unit or a remark in brackets is not part of the name. */
  for (const char *c = name; *c != '\0' && *c != '(' && *c != '['; c = g_utf8_next_char (c))
    {
      gunichar letter = g_utf8_get_char (c);

      if (letter == '\'' || letter == U'′' || letter == U'’')
        g_string_append_c (plain, '\'');
      else if (g_unichar_isalnum (letter))
        g_string_append_unichar (plain, g_unichar_tolower (letter));
    }

  while (column < SP_N_COLUMNS && !g_strv_contains (names[column], plain->str))
    column++;
  return column;
}

static gboolean
is_header (const SpTable *table, char delimiter)
{
  gboolean has[SP_N_COLUMNS + 1] = { FALSE };
  guint unknown = 0;

  for (guint i = 0; i < sp_table_get_width (table, 0); i++)
    {
      SpColumn column = sp_column_from_name (sp_table_get_cell (table, 0, i));

      has[column] = TRUE;
      unknown += column == SP_N_COLUMNS;
    }

  /* Split at its spaces, a title such as "Moves from one state to the next" would pass too. */
  if (delimiter == ' ' && (unknown > 1 || !(has[SP_COLUMN_PROBABILITY] || has[SP_COLUMN_COUNT])))
    return FALSE;
  return has[SP_COLUMN_STATE] && has[SP_COLUMN_NEXT];
}

gboolean
sp_columns_find_header (SpLines *lines, char *delimiter)
{
  return sp_table_find_header (lines, is_header, delimiter);
}
