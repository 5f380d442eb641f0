#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "io/sp-square-layout.h"
#include "io/sp-table-kinds.h"
#include "mdp/sp-mdp-faults.h"

/* How many rows have the label of a column, and how many of those at another place. */
static guint
count_shared (const SpSquareLayout *self, guint *n_moved)
{
  g_autoptr (GHashTable) columns = g_hash_table_new (g_str_hash, g_str_equal);
  guint count = 0;

  *n_moved = 0;
  for (guint i = 0; i < self->labels[SP_COLUMNS]->len; i++)
    g_hash_table_insert (columns, self->labels[SP_COLUMNS]->pdata[i], GUINT_TO_POINTER (i + 1));
  for (guint i = 0; i < self->labels[SP_ROWS]->len; i++)
    {
      guint found =
          GPOINTER_TO_UINT (g_hash_table_lookup (columns, self->labels[SP_ROWS]->pdata[i]));

      count += found > 0;
      *n_moved += found > 0 && found != i + 1;
    }
  return count;
}

static gboolean
sums_to_one (const SpSquareLayout *self, guint row)
{
  return fabs (sp_square_layout_sum (self, SP_ROWS, row) - 1) <= SP_ROW_TOLERANCE;
}

gboolean
sp_square_table_suits (const SpSpread *spread)
{
  g_auto (SpSquareLayout) self = sp_square_layout_find (spread);
  guint n_rows = self.places[SP_ROWS]->len;
  guint n_columns = self.places[SP_COLUMNS]->len;
  guint n_moved;

  if (n_columns == 0)
    return FALSE;
  return n_rows == n_columns
         || (2 * count_shared (&self, &n_moved) > MIN (n_rows, n_columns) && n_rows < 2 * n_columns)
         || (n_rows < 2 * n_columns && sums_to_one (&self, 0) && sums_to_one (&self, n_rows - 1));
}

static gboolean
check_labels (const SpSquareLayout *self, guint side, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->labels[side]->len; i++)
    {
      char *label = self->labels[side]->pdata[i];

      if (*label == '\0' || !g_hash_table_add (seen, label))
        return (*label == '\0' ? sp_fail (error, _ ("a state has no name"))
                               : sp_fail (error, _ ("the state “%s” comes twice"), label))
               || sp_text_blame_line (
                   side == SP_ROWS ? sp_spread_get_line (self->spread, sp_square_layout_get_place (
                                                                           self, SP_ROWS, i))
                                   : self->spread->header_line,
                   error);
    }
  return TRUE;
}

/* The states are those of the longer side, and then any others. */
static GPtrArray *
match_by_name (const SpSquareLayout *self, guint *states[2])
{
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *names = g_ptr_array_new ();
  guint first = self->labels[SP_COLUMNS]->len > self->labels[SP_ROWS]->len;

  for (guint turn = 0; turn < 2; turn++)
    for (guint side = first ^ turn, i = 0; i < self->labels[side]->len; i++)
      {
        char *label = self->labels[side]->pdata[i];

        if (!g_hash_table_contains (known, label))
          {
            g_hash_table_insert (known, label, GUINT_TO_POINTER (names->len));
            g_ptr_array_add (names, label);
          }
        states[side][i] = GPOINTER_TO_UINT (g_hash_table_lookup (known, label));
      }
  return names;
}

/* Gives each row and column its state. */
static SpMdpDraft *
make_states (const SpSquareLayout *self, guint *states[2], GPtrArray *notes, GError **error)
{
  guint n_rows = self->places[SP_ROWS]->len;
  guint n_columns = self->places[SP_COLUMNS]->len;
  guint n_moved;
  guint n_shared = count_shared (self, &n_moved);
  /* Where only a few agree, and in their places, the others are abbreviations. */
  gboolean is_by_name =
      n_shared > 0 && (n_moved > 0 || n_rows != n_columns || 2 * n_shared > n_rows);
  g_autoptr (GPtrArray) names =
      is_by_name ? match_by_name (self, states)
                 : g_ptr_array_ref (self->labels[self->has_labels ? SP_ROWS : SP_COLUMNS]);
  SpMdpDraft *draft;

  if (!is_by_name && n_rows != n_columns)
    {
      g_set_error (
          error, SP_ERROR, SP_ERROR_INVALID,
          _ ("the table ends with %u rows for %u columns, and no labels tell which are missing"),
          n_rows, n_columns);
      sp_text_blame_line (sp_spread_get_line (self->spread, self->spread->n_rows - 1), error);
      return NULL;
    }
  for (guint i = 0; !is_by_name && i < n_rows; i++)
    states[SP_ROWS][i] = states[SP_COLUMNS][i] = i;
  if (!is_by_name && self->has_labels && self->labels[SP_COLUMNS]->len > 0 && n_shared < n_rows)
    sp_note (notes, _ ("Rows and columns have different labels, so they are matched in order."));

  draft = sp_mdp_draft_new (is_by_name ? names->len : n_rows, 1, error);
  if (draft != NULL && names->len > 0)
    draft->states.names = g_new0 (char *, names->len + 1);
  for (guint i = 0; draft != NULL && i < names->len; i++)
    draft->states.names[i] = g_strdup (names->pdata[i]);
  return draft;
}

static gboolean
read_row (const SpSquareLayout *self, guint index, guint *const states[2], SpMdpDraft *draft,
          GArray *lines, GError **error)
{
  guint row = sp_square_layout_get_place (self, SP_ROWS, index);
  guint line = sp_spread_get_line (self->spread, row);
  SpTransition t = { states[SP_ROWS][index] };

  for (guint i = 0; i < self->places[SP_COLUMNS]->len; i++)
    {
      t.next = states[SP_COLUMNS][i];
      if (!sp_spread_read (self->spread, row, sp_square_layout_get_place (self, SP_COLUMNS, i),
                           TRUE, &t.probability, error))
        return FALSE;
      if (t.probability < 0)
        return sp_fail (error, _ ("the probability %g is negative"), t.probability)
               || sp_text_blame_line (line, error);
      if (t.probability == 0)
        continue;
      g_array_append_val (draft->transitions, t);
      g_array_append_val (lines, line);
    }
  return sp_mdp_draft_check_size (1, 1, draft->transitions->len, error);
}

/* A reward is for leaving its row's state, whichever way the table is turned. */
static gboolean
pay_rewards (const SpSquareLayout *self, const guint *row_states, const SpImportOptions *options,
             SpMdpDraft *draft, GPtrArray *notes, GError **error)
{
  g_autofree double *rewards = g_new0 (double, draft->states.count);
  g_autofree char *first = sp_names_dup (&draft->states, 0);

  for (guint i = 0; self->reward_column != SP_NONE && i < self->places[SP_ROWS]->len; i++)
    {
      guint row = sp_square_layout_get_place (self, SP_ROWS, i);

      if (*sp_spread_get_cell (self->spread, row, self->reward_column) == '\0'
          && !sp_importer_check_missing (options, self->reward_sign < 0 ? "cost" : "reward", error))
        return sp_text_blame_line (sp_spread_get_line (self->spread, row), error);
      if (!sp_spread_read (self->spread, row, self->reward_column, TRUE, &rewards[row_states[i]],
                           error))
        return FALSE;
      rewards[row_states[i]] = self->reward_sign * rewards[row_states[i]] + 0.0;
    }
  if (self->reward_column == SP_NONE)
    {
      rewards[0] = 1;
      sp_note (notes, _ ("There is no reward column, so state “%s” pays 1 and the others 0."),
               first);
    }
  else if (self->reward_sign < 0)
    sp_note (notes, _ ("Costs count as negative rewards."));

  for (guint i = 0; i < draft->transitions->len; i++)
    {
      SpTransition *t = sp_mdp_draft_transition (draft, i);

      t->reward = rewards[options->transpose ? t->next : t->state];
    }
  return TRUE;
}

/* Whether every row, or every column, that has anything has that total. */
static gboolean
all_sum_to (const SpMdpDraft *draft, guint side, double total)
{
  g_autofree double *sums = g_new0 (double, draft->states.count);

  for (guint i = 0; i < draft->transitions->len; i++)
    {
      const SpTransition *t = sp_mdp_draft_transition (draft, i);

      sums[side == SP_ROWS ? t->state : t->next] += t->probability;
    }
  for (guint s = 0; s < draft->states.count; s++)
    if (sums[s] > 0 && fabs (sums[s] / total - 1) > SP_ROW_TOLERANCE + 1e-12)
      return FALSE;
  return TRUE;
}

/* Turns percentages without their sign into probabilities, and returns whether the cells are
 * counts. Whole numbers are not if the other side has the totals of probabilities. */
static gboolean
interpret (SpMdpDraft *draft, guint side, gboolean has_signs, GPtrArray *notes)
{
  gboolean are_percentages =
      !has_signs && (all_sum_to (draft, side, 100) || all_sum_to (draft, !side, 100));
  gboolean are_counts = !has_signs && !are_percentages && !all_sum_to (draft, side, 1)
                        && !all_sum_to (draft, !side, 1);

  for (guint i = 0; i < draft->transitions->len; i++)
    {
      SpTransition *t = sp_mdp_draft_transition (draft, i);

      are_counts &= t->probability == floor (t->probability);
      t->probability /= are_percentages ? 100 : 1;
    }
  if (are_percentages || are_counts)
    sp_note (notes, "%s",
             are_counts ? _ ("The cells are whole numbers, so they are read as counts.")
                        : _ ("The cells are read as percentages."));
  return are_counts;
}

static gboolean
has_percent_signs (const SpSquareLayout *self)
{
  for (guint row = 0; row < self->places[SP_ROWS]->len; row++)
    for (guint i = 0; i < self->places[SP_COLUMNS]->len; i++)
      if (strpbrk (sp_spread_get_cell (self->spread,
                                       sp_square_layout_get_place (self, SP_ROWS, row),
                                       sp_square_layout_get_place (self, SP_COLUMNS, i)),
                   "%/")
          != NULL)
        return TRUE;
  return FALSE;
}

gboolean
sp_square_table_read (const SpSpread *spread, const SpImportOptions *options, SpDocument *document,
                      GPtrArray *notes, GError **error)
{
  g_auto (SpSquareLayout) self = sp_square_layout_find (spread);
  g_autofree guint *row_states = g_new0 (guint, self.places[SP_ROWS]->len);
  g_autofree guint *column_states = g_new0 (guint, self.places[SP_COLUMNS]->len);
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (guint));
  guint *states[] = { row_states, column_states };
  g_autoptr (SpMdpDraft) draft =
      check_labels (&self, SP_ROWS, error) && check_labels (&self, SP_COLUMNS, error)
          ? make_states (&self, states, notes, error)
          : NULL;

  if (draft == NULL)
    return FALSE;
  for (guint row = 0; row < self.places[SP_ROWS]->len; row++)
    if (!read_row (&self, row, states, draft, lines, error))
      return FALSE;
  if (self.has_totals)
    sp_note (notes, _ ("Ignored the totals."));
  return pay_rewards (&self, row_states, options, draft, notes, error)
         && sp_importer_finish_mdp (draft, lines,
                                    interpret (draft, options->transpose ? SP_COLUMNS : SP_ROWS,
                                               has_percent_signs (&self), notes),
                                    options, document, notes, error);
}
