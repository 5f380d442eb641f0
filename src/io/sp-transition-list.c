/* A table with a row for each transition: state, action, next state, probability or count, reward.
 */
#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-number.h"
#include "io/sp-csv.h"
#include "io/sp-decimal-mark.h"
#include "io/sp-episodes.h"
#include "io/sp-importer.h"
#include "io/sp-labels.h"
#include "io/sp-transition-columns.h"
#include "mdp/sp-mdp-faults.h"
#include "mdp/sp-mdp.h"

static constexpr guint ABSENT = G_MAXUINT;

typedef struct
{
  const SpImportOptions *options;
  SpTable *table; /* Its first row is the header. */
  guint position[SP_N_COLUMNS];
  int shift; /* From a heading to its cells: 1 for R's row names, −1 for NumPy's "#". */
  char delimiter;
  char decimal_mark;
  SpLabels *states;
  SpLabels *actions;
  GArray *transitions; /* One for each row below the header. */
} Reader;

static void
reader_clear (Reader *self)
{
  g_clear_pointer (&self->table, sp_table_free);
  sp_labels_free (self->states);
  sp_labels_free (self->actions);
  g_array_unref (self->transitions);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static gboolean
has (const Reader *self, SpColumn column)
{
  return self->position[column] != ABSENT;
}

static const char *
get_heading (const Reader *self, SpColumn column)
{
  return sp_table_get_cell (self->table, 0, self->position[column]);
}

/* Empty if the column is absent, or the row too short. */
static const char *
get_cell (const Reader *self, guint row, SpColumn column)
{
  const char *cell = has (self, column) ? sp_table_get_cell (self->table, row,
                                                             self->position[column] + self->shift)
                                        : NULL;

  return cell != NULL ? cell : "";
}

static gboolean
read_header (Reader *self, GPtrArray *notes, GError **error)
{
  guint width = sp_table_get_width (self->table, 0);
  guint skipped =
      g_str_equal (sp_table_get_cell (self->table, 0, 0), "#") && self->delimiter == ' ';

  for (SpColumn column = 0; column < SP_N_COLUMNS; column++)
    self->position[column] = ABSENT;
  for (guint i = 0; i < width; i++)
    {
      const char *name = sp_table_get_cell (self->table, 0, i);
      SpColumn column = sp_column_from_name (name);

      if (column == SP_N_COLUMNS && *name != '\0' && i >= skipped)
        sp_note (notes, _ ("Ignored the column “%s”."), name);
      else if (column != SP_N_COLUMNS && has (self, column))
        return sp_fail (error, _ ("the columns “%s” and “%s” mean the same; rename or remove one"),
                        get_heading (self, column), name);
      else if (column != SP_N_COLUMNS)
        self->position[column] = i;
    }

  if (!has (self, SP_COLUMN_PROBABILITY) && !has (self, SP_COLUMN_COUNT))
    return sp_fail (error, _ ("the header has no column named “probability” or “count”"));
  if (has (self, SP_COLUMN_REWARD) && has (self, SP_COLUMN_COST))
    return sp_fail (error, _ ("there is both a reward and a cost; rename or remove one"));
  if (sp_table_get_n_rows (self->table) < 2)
    return sp_fail (error, _ ("there are no rows below the header"));

  if (skipped)
    self->shift = -1;
  else if (self->delimiter != ',' && sp_table_get_width (self->table, 1) == width + 1
           && *sp_table_get_cell (self->table, 1, width) != '\0')
    self->shift = 1;
  return TRUE;
}

static gboolean
find_decimal_mark (Reader *self, GError **error)
{
  SpDecimalMark evidence = {};

  for (guint row = 1; row < sp_table_get_n_rows (self->table); row++)
    for (SpColumn column = SP_COLUMN_PROBABILITY; column <= SP_COLUMN_COST; column++)
      sp_decimal_mark_observe (&evidence, get_cell (self, row, column),
                               column == SP_COLUMN_PROBABILITY,
                               sp_table_get_line (self->table, row));
  return sp_decimal_mark_decide (&evidence, self->delimiter, &self->decimal_mark, error);
}

static gboolean
check_width (const Reader *self, guint row, GError **error)
{
  guint expected = sp_table_get_width (self->table, 0) + self->shift;
  guint width = sp_table_get_width (self->table, row);
  gboolean fits = TRUE;

  for (guint i = expected; i < width; i++)
    fits = fits && *sp_table_get_cell (self->table, row, i) == '\0';
  for (SpColumn column = 0; column < SP_N_COLUMNS; column++)
    fits = fits && (!has (self, column) || self->position[column] + self->shift < width);
  return fits
         || sp_fail (error, _ ("the row has %u cells, but the header calls for %u"), width,
                     expected);
}

static gboolean
read_number (const Reader *self, guint row, SpColumn column, double *value, GError **error)
{
  const char *cell = get_cell (self, row, column);

  *value = 0;

  /* A missing probability shows in its row's sum. */
  if (*cell == '\0')
    return !has (self, column) || column == SP_COLUMN_PROBABILITY
           || sp_importer_check_missing (self->options, get_heading (self, column), error);
  if (sp_number_parse (cell, self->decimal_mark, value) && fabs (*value) <= SP_MAX_MAGNITUDE)
    return TRUE;
  return sp_fail (error, _ ("“%s” under “%s” must be a number such as 1234%c5, of size at most %g"),
                  cell, get_heading (self, column), self->decimal_mark, SP_MAX_MAGNITUDE);
}

static gboolean
read_label (const Reader *self, guint row, SpColumn column, SpLabels *labels, guint *ticket,
            GError **error)
{
  const char *cell = has (self, column) ? get_cell (self, row, column) : "0";

  if (*cell == '\0')
    return sp_fail (error, _ ("the cell under “%s” is empty"), get_heading (self, column));
  *ticket = sp_labels_add (labels, sp_csv_unguard (cell));
  return TRUE;
}

static gboolean
read_terminated (const Reader *self, guint row, gboolean *terminated, GError **error)
{
  static const char *const spellings[] = { "",  "false", "true", "no",     "yes", "f",
                                           "t", "n",     "y",    "falsch", "wahr" };
  const char *cell = get_cell (self, row, SP_COLUMN_TERMINATED);
  double number;

  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    if (g_ascii_strcasecmp (cell, spellings[i]) == 0)
      {
        *terminated = i > 0 && i % 2 == 0;
        return TRUE;
      }

  if (!sp_number_parse (cell, self->decimal_mark, &number) || (number != 0 && number != 1))
    return sp_fail (error, _ ("“%s” under “%s” must be true or false"), cell,
                    get_heading (self, SP_COLUMN_TERMINATED));
  *terminated = number == 1;
  return TRUE;
}

/* Its states and action are tickets until all labels are known. */
static gboolean
read_row (Reader *self, guint row, GError **error)
{
  SpTransition t = { .next = SP_EPISODE_END };
  gboolean terminated = FALSE;
  double cost;

  if (!check_width (self, row, error) || !read_terminated (self, row, &terminated, error)
      || !read_label (self, row, SP_COLUMN_STATE, self->states, &t.state, error)
      || !read_label (self, row, SP_COLUMN_ACTION, self->actions, &t.action, error)
      || (!terminated && !read_label (self, row, SP_COLUMN_NEXT, self->states, &t.next, error))
      || !read_number (self, row,
                       has (self, SP_COLUMN_PROBABILITY) ? SP_COLUMN_PROBABILITY : SP_COLUMN_COUNT,
                       &t.probability, error)
      || !read_number (self, row, SP_COLUMN_REWARD, &t.reward, error)
      || !read_number (self, row, SP_COLUMN_COST, &cost, error))
    return FALSE;
  if (t.probability < 0)
    return sp_fail (error, _ ("the probability %g is negative"), t.probability);

  t.reward -= cost;
  g_array_append_val (self->transitions, t);
  return TRUE;
}

static SpMdpDraft *
make_draft (Reader *self, GPtrArray *notes, GError **error)
{
  SpNames states = sp_labels_finish (self->states);
  SpNames actions = sp_labels_finish (self->actions);
  SpMdpDraft *draft = sp_mdp_draft_new (states.count, actions.count, error);
  gboolean has_rewards = has (self, SP_COLUMN_REWARD) || has (self, SP_COLUMN_COST);
  g_autofree char *first_state = sp_names_dup (&states, 0);

  if (draft == NULL)
    {
      g_strfreev (states.names);
      g_strfreev (actions.names);
      return NULL;
    }

  draft->states = states;
  draft->actions = actions;
  for (guint i = 0; i < self->transitions->len; i++)
    {
      SpTransition t = g_array_index (self->transitions, SpTransition, i);

      t.state = sp_labels_get_index (self->states, t.state);
      t.action = sp_labels_get_index (self->actions, t.action);
      t.next = t.next != SP_EPISODE_END ? sp_labels_get_index (self->states, t.next) : t.next;
      t.reward = has_rewards ? t.reward : t.state == 0;
      g_array_append_val (draft->transitions, t);
    }

  if (!has_rewards)
    sp_note (notes, _ ("There is no reward column, so state “%s” pays 1 and the others 0."),
             first_state);
  if (has (self, SP_COLUMN_COST))
    sp_note (notes, _ ("Costs count as negative rewards."));
  return draft;
}

static gboolean
read_rows (Reader *self, const char *text, GPtrArray *notes, GError **error)
{
  SpLines lines = { .rest = text };

  sp_columns_find_header (&lines, &self->delimiter);
  self->table = sp_table_parse (lines, self->delimiter, SP_READ_ROWS, error);
  if (self->table == NULL)
    return FALSE;
  if (!read_header (self, notes, error))
    return sp_text_blame_line (lines.number, error);
  if (!find_decimal_mark (self, error))
    return FALSE;

  for (guint row = 1; row < sp_table_get_n_rows (self->table); row++)
    if (!read_row (self, row, error))
      return sp_text_blame_line (sp_table_get_line (self->table, row), error);
  return TRUE;
}

static gboolean
recognizes (const char *text)
{
  char delimiter;

  return sp_columns_find_header (&(SpLines){ .rest = text }, &delimiter);
}

static gboolean
read_list (const char *text, const SpImportOptions *options, SpDocument *document, GPtrArray *notes,
           GError **error)
{
  g_auto (Reader) self = { options, .states = sp_labels_new (), .actions = sp_labels_new (),
                           .transitions = g_array_new (FALSE, FALSE, sizeof (SpTransition)) };
  g_autoptr (SpMdpDraft) draft =
      read_rows (&self, text, notes, error) ? make_draft (&self, notes, error) : NULL;
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; draft != NULL && i < draft->transitions->len; i++)
    g_array_append_vals (lines, (guint[]){ sp_table_get_line (self.table, i + 1) }, 1);
  return draft != NULL
         && sp_importer_finish_mdp (draft, lines, !has (&self, SP_COLUMN_PROBABILITY), options,
                                    document, notes, error);
}

const SpImporter sp_transition_list_importer = { recognizes, read_list };
