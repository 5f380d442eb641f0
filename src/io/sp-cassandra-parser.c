#include "io/sp-cassandra-parser.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-number.h"
#include "io/sp-text.h"
#include "mdp/sp-mdp-draft.h"

#define BLANKS " \t\r\n"

static const char *const space_keys[] = { "states", "actions", "observations" };

typedef struct
{
  SpCassandra *file;
  const char *rest;
  GString *token; /* Empty at the end. */
  guint line;
  GHashTable *numbers[SP_N_SPACES]; /* From a name to one more than its number. */
} Parser;

static void
advance (Parser *self)
{
  gsize length;

  for (; *self->rest == '#' || (*self->rest != '\0' && strchr (BLANKS, *self->rest) != NULL);
       self->rest += *self->rest == '#' ? strcspn (self->rest, "\r\n") : 1)
    self->line += *self->rest == '\n' || (*self->rest == '\r' && self->rest[1] != '\n');
  length = *self->rest == ':' || *self->rest == '*' ? 1 : strcspn (self->rest, BLANKS ":*#");
  g_string_append_len (g_string_truncate (self->token, 0), self->rest, (gssize) length);
  self->rest += length;
}

static gboolean
is_at (const Parser *self, const char *word)
{
  return g_str_equal (self->token->str, word);
}

static gboolean
accept (Parser *self, const char *word)
{
  gboolean is_there = is_at (self, word);

  if (is_there)
    advance (self);
  return is_there;
}

static gboolean
complain (const Parser *self, const char *wanted, GError **error)
{
  g_autofree char *found =
      g_utf8_make_valid (self->token->str, (gssize) MIN (self->token->len, 40));

  return *found == '\0'
             ? sp_fail (error, _ ("the file ends where there should be %s"), wanted)
             : sp_fail (error, _ ("there should be %s, but there is “%s”"), wanted, found);
}

static gboolean
expect_colon (Parser *self, GError **error)
{
  return accept (self, ":") || complain (self, _ ("a colon"), error);
}

static gboolean
is_at_number (const Parser *self)
{
  return self->token->len > 0 && strchr ("0123456789+-.", self->token->str[0]) != NULL;
}

/* A list of names ends at a word with a colon after it, which begins the next statement. */
static gboolean
is_at_name (const Parser *self)
{
  return self->token->len > 0 && !is_at (self, ":") && !is_at (self, "start")
         && self->rest[strspn (self->rest, BLANKS)] != ':';
}

static gboolean
read_number (Parser *self, gboolean is_probability, double *value, GError **error)
{
  double sign = !is_probability && !accept (self, "+") && accept (self, "-") ? -1 : 1;

  if (!sp_number_parse (self->token->str, '.', value) || fabs (*value) > SP_MAX_MAGNITUDE
      || (is_probability && *value < 0))
    return complain (self, is_probability ? _ ("a probability") : _ ("a number"), error);
  *value *= sign;
  advance (self);
  return TRUE;
}

/* The array grows as they are read, so a size that the file only claims takes no memory. */
static GArray *
read_numbers (Parser *self, guint64 count, gboolean is_probability, GError **error)
{
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (double));
  double value;

  while (numbers->len < count)
    {
      if (!read_number (self, is_probability, &value, error))
        {
          g_prefix_error (error, _ ("after %u of %.0f numbers, "), numbers->len, (double) count);
          return NULL;
        }
      g_array_append_val (numbers, value);
    }
  return g_steal_pointer (&numbers);
}

static gboolean
read_item (Parser *self, SpSpace space, guint *item, GError **error)
{
  static const char *const nouns[] = { N_ ("one of the states"), N_ ("one of the actions"),
                                       N_ ("one of the observations") };
  guint64 number =
      GPOINTER_TO_UINT (g_hash_table_lookup (self->numbers[space], self->token->str)) - 1;

  if (is_at (self, "*"))
    number = SP_ANY;
  else if (number == SP_ANY
           && !g_ascii_string_to_unsigned (self->token->str, 10, 0,
                                           self->file->spaces[space].count - 1, &number, NULL))
    return complain (self, _ (nouns[space]), error);
  *item = number;
  advance (self);
  return TRUE;
}

static gboolean
read_space (Parser *self, SpSpace space, GError **error)
{
  SpNames *names = &self->file->spaces[space];
  g_autoptr (GPtrArray) list = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  guint64 count;

  if (names->count > 0)
    return sp_fail (error, _ ("“%s” is given twice"), space_keys[space]);
  for (; is_at_name (self); advance (self))
    {
      g_ptr_array_add (list, g_strdup (self->token->str));
      if (!g_hash_table_insert (self->numbers[space], g_strdup (self->token->str),
                                GUINT_TO_POINTER (list->len)))
        return sp_fail (error, _ ("the name “%s” comes twice"), self->token->str);
    }
  if (list->len == 0)
    return complain (self, _ ("a count, or names"), error);

  count = list->len;
  if (list->len == 1 && g_ascii_isdigit (*(char *) list->pdata[0]))
    {
      g_hash_table_remove_all (self->numbers[space]);
      if (!g_ascii_string_to_unsigned (list->pdata[0], 10, 1, SP_MAX_STATES, &count, NULL))
        return sp_fail (error, _ ("“%s” must be a count from 1 to the limit of %d"),
                        space_keys[space], SP_MAX_STATES);
    }
  else
    names->names = (GStrv) g_ptr_array_free (g_steal_pointer (&list), FALSE);
  names->count = count;
  return TRUE;
}

static gboolean
read_values (Parser *self, GError **error)
{
  self->file->has_costs = accept (self, "cost") || accept (self, "costs");
  return self->file->has_costs || accept (self, "reward") || accept (self, "rewards")
         || complain (self, _ ("“reward” or “cost”"), error);
}

static gboolean
read_headers (Parser *self, GError **error)
{
  SpCassandra *file = self->file;

  for (gboolean is_read = TRUE; is_read;)
    {
      SpSpace space = 0;

      while (space < SP_N_SPACES && !accept (self, space_keys[space]))
        space++;
      if (space < SP_N_SPACES)
        is_read = expect_colon (self, error) && read_space (self, space, error);
      else if (accept (self, "discount"))
        is_read = expect_colon (self, error) && read_number (self, FALSE, &file->discount, error);
      else if (accept (self, "values"))
        is_read = expect_colon (self, error) && read_values (self, error);
      else if (file->spaces[SP_SPACE_STATES].count == 0
               || file->spaces[SP_SPACE_ACTIONS].count == 0)
        return complain (self, _ ("the states and the actions"), error);
      else
        return sp_mdp_draft_check_size (file->spaces[SP_SPACE_STATES].count,
                                        file->spaces[SP_SPACE_ACTIONS].count, 0, error);
    }
  return FALSE;
}

/* Uniform on the states that are listed, or on the others. */
static gboolean
read_start_states (Parser *self, gboolean excludes, GError **error)
{
  guint n = self->file->spaces[SP_SPACE_STATES].count;
  double *start;
  double total = 0;
  guint state = 0;

  self->file->start = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (double)), n);
  start = (double *) self->file->start->data;
  while (is_at_name (self) && !is_at (self, "*"))
    {
      if (!read_item (self, SP_SPACE_STATES, &state, error))
        return FALSE;
      start[state] = 1;
    }
  for (guint s = 0; s < n; s++)
    total += start[s] = excludes ? 1 - start[s] : start[s];
  for (guint s = 0; total > 0 && s < n; s++)
    start[s] /= total;
  return total > 0 || sp_fail (error, _ ("the start has no state"));
}

/* One whole number alone is a state. */
static gboolean
is_at_distribution (const Parser *self)
{
  const char *next = self->rest + strspn (self->rest, BLANKS);

  return is_at_number (self)
         && (strpbrk (self->token->str, ".eE") != NULL || g_ascii_isdigit (*next) || *next == '.'
             || (self->file->spaces[SP_SPACE_STATES].count == 1 && is_at (self, "1")));
}

static gboolean
read_start (Parser *self, GError **error)
{
  SpCassandra *file = self->file;
  gboolean excludes;
  gboolean includes;

  if (!accept (self, "start"))
    return file->spaces[SP_SPACE_OBSERVATIONS].count == 0 || read_start_states (self, TRUE, error);

  excludes = accept (self, "exclude");
  includes = accept (self, "include");
  if (!expect_colon (self, error))
    return FALSE;
  if (excludes || includes || !is_at_distribution (self))
    return read_start_states (self, excludes || accept (self, "uniform"), error);
  file->start = read_numbers (self, file->spaces[SP_SPACE_STATES].count, TRUE, error);
  return file->start != NULL;
}

/* What T, O and R entries differ in: the space of each field, of which the last is the column's. */
typedef struct
{
  SpRules *rules;
  guint n_fields;
  SpSpace fields[4];
  gboolean is_probability;
} Table;

static gboolean
read_block (Parser *self, const Table *table, guint n_given, SpRule *rule, GError **error)
{
  const SpCassandra *file = self->file;
  guint64 width = file->spaces[table->fields[table->n_fields - 1]].count;
  gboolean is_row = n_given + 1 == table->n_fields;
  gboolean is_transition = table->rules == file->transitions;

  if (n_given + 2 < table->n_fields)
    return complain (self, _ ("a colon"), error);
  if (table->is_probability && accept (self, "uniform"))
    rule->constant = 1.0 / (double) width;
  else if (is_transition && !is_row && accept (self, "identity"))
    rule->is_identity = TRUE;
  else if (is_transition && is_row && is_at (self, "reset") && file->start != NULL)
    {
      rule->numbers = g_array_ref (file->start);
      advance (self);
    }
  else
    return (rule->numbers =
                read_numbers (self, is_row ? width : width * file->spaces[SP_SPACE_STATES].count,
                              table->is_probability, error))
           != NULL;
  return TRUE;
}

static gboolean
read_entry (Parser *self, const Table *table, GError **error)
{
  SpRule rule = { { { SP_ANY, SP_ANY, SP_ANY, SP_ANY } }, self->line };
  guint n_given = 0;

  for (; n_given < table->n_fields && accept (self, ":"); n_given++)
    if (!read_item (self, table->fields[n_given],
                    &rule.place.at[n_given + 1 < table->n_fields ? n_given : SP_COLUMN], error))
      return FALSE;

  /* Real files have a colon before the value, and an observation's wildcard in an MDP. */
  if (n_given == table->n_fields && accept (self, ":"))
    accept (self, "*");
  if (!(n_given == table->n_fields
            ? read_number (self, table->is_probability, &rule.constant, error)
            : read_block (self, table, n_given, &rule, error)))
    return FALSE;
  sp_rules_add (table->rules, &rule);
  return TRUE;
}

static gboolean
read_entries (Parser *self, GError **error)
{
  SpCassandra *file = self->file;
  guint n_states = file->spaces[SP_SPACE_STATES].count;
  guint n_observations = file->spaces[SP_SPACE_OBSERVATIONS].count;
  Table transitions = {
    file->transitions = sp_rules_new (2, n_states), 3, { SP_SPACE_ACTIONS }, TRUE
  };
  Table observations = { file->observations = sp_rules_new (2, n_observations),
                         3,
                         { SP_SPACE_ACTIONS, [2] = SP_SPACE_OBSERVATIONS },
                         TRUE };
  Table rewards = { file->rewards = n_observations > 0 ? sp_rules_new (3, n_observations)
                                                       : sp_rules_new (2, n_states),
                    n_observations > 0 ? 4 : 3,
                    { SP_SPACE_ACTIONS, [3] = SP_SPACE_OBSERVATIONS } };

  while (self->token->len > 0)
    {
      const Table *table = accept (self, "T")                         ? &transitions
                           : accept (self, "R")                       ? &rewards
                           : n_observations > 0 && accept (self, "O") ? &observations
                                                                      : NULL;

      if (table == NULL)
        return complain (self, n_observations > 0 ? _ ("T, O or R") : _ ("T or R"), error);
      if (!read_entry (self, table, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
sp_cassandra_recognizes (const char *text)
{
  g_autoptr (GString) token = g_string_new (NULL);
  Parser self = { NULL, text, token };
  gboolean is_header;

  advance (&self);
  is_header = accept (&self, "discount") || accept (&self, "values") || accept (&self, "states")
              || accept (&self, "actions") || accept (&self, "observations");
  return is_header && is_at (&self, ":") && strstr (text, "actions") != NULL;
}

gboolean
sp_cassandra_parse (SpCassandra *self, const char *text, GError **error)
{
  g_autoptr (GString) token = g_string_new (NULL);
  Parser parser = { self, text, token, 1 };
  gboolean is_read;

  self->discount = NAN;
  for (SpSpace space = 0; space < SP_N_SPACES; space++)
    parser.numbers[space] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  advance (&parser);
  is_read =
      read_headers (&parser, error) && read_start (&parser, error) && read_entries (&parser, error);
  for (SpSpace space = 0; space < SP_N_SPACES; space++)
    g_hash_table_unref (parser.numbers[space]);
  return is_read || sp_text_blame_line (parser.line, error);
}

void
sp_cassandra_clear (SpCassandra *self)
{
  for (SpSpace space = 0; space < SP_N_SPACES; space++)
    g_strfreev (self->spaces[space].names);
  g_clear_pointer (&self->start, g_array_unref);
  g_clear_pointer (&self->transitions, sp_rules_free);
  g_clear_pointer (&self->observations, sp_rules_free);
  g_clear_pointer (&self->rewards, sp_rules_free);
}
