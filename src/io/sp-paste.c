#include "io/sp-paste.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/sp-error.h"
#include "core/sp-number.h"
#include "io/sp-decimal-mark.h"
#include "io/sp-transition-columns.h"
#include "mdp/sp-mdp-edits.h"

#define FORMULA_STARTS "=+-@"

typedef struct
{
  SpWorksheet *sheet;
  SpTableKind table;
  SpTable *cells;

  guint first_row;               /* Of `cells`: 1 under a header. */
  guint sources[SP_MAX_COLUMNS]; /* For each of our columns: the pasted one, or SP_NONE. */
  guint width;                   /* Pasted cells past this have no place. */
  char mark;
} Paste;

static void
paste_clear (Paste *self)
{
  g_clear_pointer (&self->cells, sp_table_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Paste, paste_clear)

static gboolean
looks_like_formula (const char *cell)
{
  const char *text = cell + strspn (cell, "' \t\r\n");
  double number;

  return *text != '\0' && strchr (FORMULA_STARTS, *text) != NULL
         && !sp_number_parse (text, '.', &number) && !sp_number_parse (text, ',', &number);
}

void
sp_paste_append_cell (GString *text, const char *cell)
{
  gboolean is_quoted = strpbrk (cell, "\t\r\n\"") != NULL || *cell == '#';

  g_string_append (text, is_quoted ? "\"" : "");
  g_string_append (text, looks_like_formula (cell) ? "'" : "");
  for (const char *c = cell; *c != '\0'; c++)
    {
      if (*c == '"')
        g_string_append_c (text, '"');
      g_string_append_c (text, *c);
    }
  g_string_append (text, is_quoted ? "\"" : "");
}

gboolean
sp_paste_is_block (const char *text)
{
  const char *end = text + strcspn (text, "\t\r\n");

  return end[strspn (end, "\r\n")] != '\0';
}

static const char *
get_cell (const Paste *self, guint row, guint column)
{
  const char *cell = self->sources[column] != SP_NONE
                         ? sp_table_get_cell (self->cells, row, self->sources[column])
                         : NULL;

  return cell != NULL && *cell == '\'' && looks_like_formula (cell) ? cell + 1 : cell;
}

static guint
count_columns (const Paste *self)
{
  return g_strv_length ((char **) sp_worksheet_columns[self->table].titles);
}

/* Our column of that heading, or SP_NONE. */
static guint
find_heading (const Paste *self, const char *heading)
{
  static const SpColumn meanings[] = { SP_COLUMN_STATE, SP_COLUMN_ACTION, SP_COLUMN_NEXT,
                                       SP_COLUMN_PROBABILITY, SP_COLUMN_REWARD };
  g_autofree char *given = g_utf8_casefold (heading, -1);

  for (guint column = 0; column < count_columns (self); column++)
    {
      g_autofree char *title =
          g_utf8_casefold (_ (sp_worksheet_columns[self->table].titles[column]), -1);

      if (g_str_equal (given, title)
          || (self->table == SP_TABLE_TRANSITIONS && column < G_N_ELEMENTS (meanings)
              && sp_column_from_name (heading) == meanings[column]))
        return column;
    }
  return SP_NONE;
}

/* States may well be named "s" and "to", but a header has a word above the numbers too. */
static gboolean
has_header (const Paste *self)
{
  guint last = MIN (sp_worksheet_columns[self->table].first_number, count_columns (self) - 1);
  gboolean are_all_known = TRUE;
  guint found = 0;

  for (guint i = 0; i < sp_table_get_width (self->cells, 0); i++)
    {
      guint column = find_heading (self, sp_table_get_cell (self->cells, 0, i));

      found |= column != SP_NONE ? 1U << column : 0;
      are_all_known &= column != SP_NONE;
    }
  return ((found & 1) != 0 || are_all_known) && found >> last != 0;
}

static gboolean
read_header (Paste *self, GError **error)
{
  self->first_row = 1;
  self->width = sp_table_get_width (self->cells, 0);
  for (guint i = 0; i < self->width; i++)
    {
      const char *heading = sp_table_get_cell (self->cells, 0, i);
      guint column = find_heading (self, heading);

      if (column == SP_NONE && *heading != '\0')
        return sp_fail (
            error, _ ("the table has no column “%s”; leave it out, or open the data as a file"),
            heading);
      if (column != SP_NONE && self->sources[column] != SP_NONE)
        return sp_fail (error, _ ("the column “%s” is there twice"), heading);
      if (column != SP_NONE)
        self->sources[column] = i;
    }

  if (self->table == SP_TABLE_TRANSITIONS && self->sources[SP_CELL_FROM] != SP_NONE
      && (self->sources[SP_CELL_TO] == SP_NONE || self->sources[SP_CELL_PROBABILITY] == SP_NONE))
    return sp_fail (error, _ ("the header needs a next state and a probability"));
  return sp_table_get_n_rows (self->cells) > 1
         || sp_fail (error, _ ("there are no rows below the header"));
}

static void
find_decimal_mark (Paste *self)
{
  SpDecimalMark evidence = {};

  for (guint row = self->first_row; row < sp_table_get_n_rows (self->cells); row++)
    for (guint column = sp_worksheet_columns[self->table].first_number;
         column < count_columns (self); column++)
      if (get_cell (self, row, column) != NULL)
        sp_decimal_mark_observe (&evidence, get_cell (self, row, column), FALSE, 0);
  if (evidence.saw_comma != evidence.saw_point)
    self->mark = evidence.saw_comma ? ',' : '.';
}

static gboolean
write_row (const Paste *self, guint from, guint to, GError **error)
{
  guint width = sp_table_get_width (self->cells, from);

  for (guint i = self->width; i < width; i++)
    if (*sp_table_get_cell (self->cells, from, i) != '\0')
      return sp_fail (error, _ ("there are %u cells, but room for only %u"), width, self->width);

  if (self->table == SP_TABLE_TRANSITIONS
      && g_strcmp0 (get_cell (self, from, SP_CELL_REWARD), "") == 0)
    return sp_fail (error, _ ("the reward is blank, which could mean 0 or a missing value"));

  if (to >= sp_worksheet_count_rows (self->sheet, self->table))
    {
      if (self->table == SP_TABLE_TRANSITIONS
          && (get_cell (self, from, SP_CELL_FROM) == NULL
              || get_cell (self, from, SP_CELL_PROBABILITY) == NULL))
        return sp_fail (error,
                        _ ("a new transition needs at least its From, Action, To and Probability"));
      if (self->table != SP_TABLE_TRANSITIONS && get_cell (self, from, 0) == NULL)
        return sp_fail (error, _ ("the table has no more rows"));
      if (!sp_worksheet_add_row (self->sheet, self->table, &to, get_cell (self, from, 0), error))
        return FALSE;
    }

  for (guint column = 0; column < count_columns (self); column++)
    if (get_cell (self, from, column) != NULL
        && !sp_worksheet_set_text (self->sheet, self->table, to, column,
                                   get_cell (self, from, column), self->mark, error))
      return FALSE;
  return TRUE;
}

/* Under a header, states and actions go by their names, and a new name comes last. Other cells keep
 * their places, across an empty row too. */
static guint
find_row (const Paste *self, guint row, guint top)
{
  guint found;

  if (self->first_row == 0)
    return top + sp_table_get_line (self->cells, row) - 1;
  if ((self->table != SP_TABLE_STATES && self->table != SP_TABLE_ACTIONS)
      || get_cell (self, row, 0) == NULL)
    return row - 1;
  return sp_worksheet_find_name (self->sheet, self->table, get_cell (self, row, 0), &found)
             ? found
             : sp_worksheet_count_rows (self->sheet, self->table);
}

static gboolean
write_rows (const Paste *self, guint top, GError **error)
{
  for (guint row = self->first_row; row < sp_table_get_n_rows (self->cells); row++)
    if (!write_row (self, row, find_row (self, row, top), error))
      return sp_text_blame_line (sp_table_get_line (self->cells, row), error);
  return TRUE;
}

/* After the transitions were replaced, this takes away what none of them mentions. If that is a
 * start, runs start where the first transition does. */
static void
remove_unused (SpWorksheet *sheet)
{
  const SpMdpDraft *draft = sheet->draft;
  g_autofree gboolean *states = g_new0 (gboolean, draft->states.count);
  g_autofree gboolean *actions = g_new0 (gboolean, draft->actions.count);
  gboolean loses_start = FALSE;

  for (guint s = 0; s < draft->states.count; s++)
    states[s] = TRUE;
  for (guint a = 0; a < draft->actions.count; a++)
    actions[a] = TRUE;
  for (guint i = 0; i < draft->transitions->len; i++)
    {
      const SpTransition *t = sp_mdp_draft_transition (draft, i);

      states[t->state] = states[t->next] = actions[t->action] = FALSE;
    }
  for (guint s = 0; s < draft->states.count; s++)
    loses_start |= states[s] && sp_mdp_draft_get_start (draft, s) > 0;
  sp_worksheet_remove_rows (sheet, SP_TABLE_STATES, states, NULL);
  sp_worksheet_remove_rows (sheet, SP_TABLE_ACTIONS, actions, NULL);
  for (guint s = 0; loses_start && s < draft->states.count; s++)
    sp_mdp_set_start (sheet->draft, s, s == sp_mdp_draft_transition (draft, 0)->state);
}

static SpTable *
split (SpTableKind table, const char *text, GError **error)
{
  SpLines lines = { .rest = text };
  char delimiter = '\t';

  if (table != SP_TABLE_TRANSITIONS || !sp_columns_find_header (&lines, &delimiter)
      || delimiter == '\t')
    {
      lines = (SpLines){ .rest = text };
      sp_lines_next (&lines);
    }
  return sp_table_parse (lines, delimiter, delimiter == '\t' ? SP_READ_COMMENTS_TOO : SP_READ_ROWS,
                         error);
}

gboolean
sp_paste_into (SpWorksheet *sheet, SpTableKind table, guint row, guint column, const char *text,
               char usual_mark, GError **error)
{
  g_auto (Paste) self = { sheet, table, .mark = usual_mark };
  guint n_columns = g_strv_length ((char **) sp_worksheet_get_columns (sheet, table)->titles);
  gboolean replaces;

  if (text[strspn (text, " \t\r\n")] == '\0')
    return sp_fail (error, _ ("there are no cells to paste"));
  self.cells = split (table, text, error);
  if (self.cells == NULL)
    return FALSE;
  if (sp_table_get_n_rows (self.cells) == 0)
    return sp_fail (error, _ ("there are no cells to paste"));

  for (guint i = 0; i < SP_MAX_COLUMNS; i++)
    self.sources[i] = SP_NONE;
  if (!has_header (&self))
    for (; column + self.width < n_columns; self.width++)
      self.sources[column + self.width] = self.width;
  else if (!read_header (&self, error))
    return sp_text_blame_line (sp_table_get_line (self.cells, 0), error);
  find_decimal_mark (&self);

  replaces = table == SP_TABLE_TRANSITIONS
             && ((self.first_row > 0 && self.sources[SP_CELL_FROM] != SP_NONE)
                 || sheet->draft->transitions->len == 0);
  if (replaces)
    g_array_set_size (sheet->draft->transitions, 0);
  if (!write_rows (
          &self, self.first_row > 0 ? 0 : MIN (row, sp_worksheet_count_rows (sheet, table)), error))
    return FALSE;
  if (replaces)
    remove_unused (sheet);
  if (table == SP_TABLE_TRANSITIONS)
    sp_mdp_fill_policy (sheet->draft);
  return TRUE;
}
