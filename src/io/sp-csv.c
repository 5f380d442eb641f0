#include "io/sp-csv.h"

#include <glib/gi18n.h>

#include "core/sp-number.h"

/* Quotes do not keep a spreadsheet from working such a cell out. */
static gboolean
is_like_formula (const char *text)
{
  char first = text[strspn (text, " \t\r\n")];
  double number;

  return first != '\0' && strchr ("=+-@", first) != NULL
         && (strchr (text, '/') != NULL || !sp_number_parse (text, '.', &number));
}

void
sp_csv_append_text (GString *csv, const char *text)
{
  g_string_append (csv, is_like_formula (text) ? "\"'" : "\"");
  for (const char *c = text; *c != '\0'; c++)
    g_string_append_c (*c == '"' ? g_string_append_c (csv, '"') : csv, *c);
  g_string_append (csv, "\",");
}

const char *
sp_csv_unguard (const char *cell)
{
  return cell + (*cell == '\'' && is_like_formula (cell + 1));
}

static void
append_name (GString *csv, const SpNames *names, guint index)
{
  if (names->names != NULL)
    sp_csv_append_text (csv, names->names[index]);
  else
    g_string_append_printf (csv, "%u,", index);
}

static int
compare_states (gconstpointer a, gconstpointer b)
{
  return (int) ((const SpTransition *) a)->state - (int) ((const SpTransition *) b)->state;
}

GBytes *
sp_csv_from_draft (const SpMdpDraft *draft, const char **lost)
{
  g_autoptr (GArray) rows = g_array_copy (draft->transitions);
  gboolean is_episodic = sp_mdp_draft_is_episodic (draft);
  GString *csv = g_string_new ("state,action,next_state,probability,reward");

  g_string_append (csv, is_episodic ? ",terminated\n" : "\n");
  g_array_sort (rows, compare_states);
  for (guint i = 0; i < rows->len; i++)
    {
      const SpTransition *t = &g_array_index (rows, SpTransition, i);

      append_name (csv, &draft->states, t->state);
      append_name (csv, &draft->actions, t->action);
      append_name (csv, &draft->states, t->next);
      g_string_append_printf (csv, "%s,%s%s\n", sp_number_format (t->probability).text,
                              sp_number_format (t->reward).text,
                              !is_episodic      ? ""
                              : t->ends_episode ? ",true"
                                                : ",false");
    }
  *lost = draft->policy != NULL || draft->initial != NULL || sp_mdp_draft_get_start (draft, 0) != 1
              ? _ ("A transition list does not hold this model’s policy, start or first values.")
              : NULL;
  return g_string_free_to_bytes (csv);
}
