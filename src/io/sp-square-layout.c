#include "io/sp-square-layout.h"

#include <math.h>

#include "core/sp-number.h"
#include "io/sp-transition-columns.h"
#include "mdp/sp-mdp-draft.h"

/* What is called a total may have been rounded. What is not must be exact. */
static constexpr double ROUNDED = 0.025;
static constexpr double EXACT = 1e-9;

/* Words say so, and so does a corner that is empty or says "from". So do different cells that are
 * mostly headings too, or whole numbers without which the table is square. */
static gboolean
find_labels (const SpSpread *spread, guint n_others)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const char *corner = spread->headings != NULL ? spread->headings[0] : NULL;
  gboolean are_whole = TRUE;
  gboolean count_up = TRUE;
  guint n_words = 0;
  guint n_headings = 0;
  double last = NAN;

  for (guint row = 0; row < spread->n_rows; row++)
    {
      const char *cell = sp_spread_get_cell (spread, row, 0);
      double value = NAN;

      n_words += *cell != '\0' && !sp_spread_is_numeric (cell);
      are_whole &= sp_number_parse (cell, '.', &value) && value == floor (value);
      count_up &= row == 0 || value == last + 1;
      last = value;
      g_hash_table_add (seen, sp_spread_dup_label (cell));
    }
  if (2 * n_words > spread->n_rows || (corner != NULL && *corner == '\0'))
    return TRUE;
  if (g_hash_table_size (seen) < spread->n_rows)
    return FALSE;

  for (guint column = 1; corner != NULL && column < spread->n_columns; column++)
    {
      g_autofree char *heading = sp_spread_dup_label (spread->headings[column]);

      n_headings += g_hash_table_contains (seen, heading);
    }
  if (corner != NULL && !sp_spread_is_numeric (corner)
      && (2 * n_headings >= spread->n_rows
          || (strlen (corner) > 1 && sp_column_from_name (corner) == SP_COLUMN_STATE)))
    return TRUE;
  return are_whole && spread->n_columns == spread->n_rows + 1 + n_others
         && (corner == NULL || count_up || n_headings == spread->n_rows);
}

/* One letter, such as R, is more likely a state. */
static guint
find_reward (const SpSpread *spread, double *sign)
{
  for (guint column = spread->n_columns; spread->headings != NULL && column-- > 0;)
    {
      SpColumn meaning = sp_column_from_name (spread->headings[column]);
      gboolean is_state = FALSE;

      for (guint row = 0;
           (meaning == SP_COLUMN_REWARD || meaning == SP_COLUMN_COST) && row < spread->n_rows;
           row++)
        is_state |= g_str_equal (sp_spread_get_cell (spread, row, 0), spread->headings[column]);
      *sign = meaning == SP_COLUMN_COST ? -1 : 1;
      if ((meaning == SP_COLUMN_REWARD || meaning == SP_COLUMN_COST) && !is_state
          && strlen (spread->headings[column]) > 1)
        return column;
    }
  return SP_NONE;
}

static double
read_cell (const SpSquareLayout *self, guint side, guint index, guint across)
{
  guint row = sp_square_layout_get_place (self, SP_ROWS, side == SP_ROWS ? index : across);
  guint column = sp_square_layout_get_place (self, SP_COLUMNS, side == SP_ROWS ? across : index);
  double value;

  return sp_spread_read (self->spread, row, column, TRUE, &value, NULL) ? value : NAN;
}

double
sp_square_layout_sum (const SpSquareLayout *self, guint side, guint index)
{
  double total = 0;

  for (guint i = 0; i < self->places[!side]->len; i++)
    total += read_cell (self, side, index, i);
  return total;
}

static gboolean
names_total (const char *label)
{
  return g_regex_match_simple (
      "^\\**((row|column|grand) ?)?(totals?|sums?|all|summe|gesamt(ergebnis)?|)\\**$", label,
      G_REGEX_CASELESS, 0);
}

/* Whether that row or column is the sum of the others. Its end may be blank. */
static gboolean
holds_sums (const SpSquareLayout *self, guint side, guint index, double tolerance)
{
  guint length = self->places[!side]->len;

  for (guint i = 0; i < length; i++)
    {
      double total = read_cell (self, side, index, i);

      if (!(total == 0 && i > 1 && i + 1 == length)
          && !(fabs (sp_square_layout_sum (self, !side, i) - 2 * total) <= tolerance * total))
        return FALSE;
    }
  return sp_square_layout_sum (self, side, index) > 0;
}

/* The evidence that a side's first or last line holds totals. */
typedef struct
{
  guint length;
  guint index;
  gboolean is_named;
  gboolean sums;
} Margin;

static Margin
examine_margin (const SpSquareLayout *self, guint side, gboolean at_end)
{
  guint length = self->places[side]->len;
  Margin margin = { length, at_end ? length - 1 : 0 };
  const char *label;

  if (length <= 2 || self->places[!side]->len < 2)
    return margin;
  label = self->labels[side]->len > 0 ? self->labels[side]->pdata[margin.index] : NULL;
  margin.is_named = label != NULL && names_total (label);
  margin.sums = holds_sums (self, side, margin.index, margin.is_named ? ROUNDED : EXACT);
  margin.is_named = margin.is_named && (*label != '\0' || margin.sums);
  return margin;
}

/* A name could be a state's, so sums must bear it out, unless its side is too long. Without a
 * name, they must hold on both sides, or on one that is just too long. */
static gboolean
is_total (const Margin *own, const Margin *other)
{
  if (own->is_named)
    return own->sums || other->sums || own->length > other->length;
  return own->sums && (other->sums || own->length == other->length + 1);
}

static void
drop_totals (SpSquareLayout *self, gboolean at_end)
{
  Margin margins[] = { examine_margin (self, SP_ROWS, at_end),
                       examine_margin (self, SP_COLUMNS, at_end) };

  for (guint side = SP_ROWS; side <= SP_COLUMNS; side++)
    if (is_total (&margins[side], &margins[!side]))
      {
        g_array_remove_index (self->places[side], margins[side].index);
        if (self->labels[side]->len > 0)
          g_ptr_array_remove_index (self->labels[side], margins[side].index);
        self->has_totals = TRUE;
      }
}

/* What is left of a label when R has made a name of it, in any letter case. */
static char *
dup_essence (const char *label)
{
  GString *essence = g_string_new (NULL);

  for (const char *c = label + (label[0] == 'X' && g_ascii_isdigit (label[1])); *c != '\0';
       c = g_utf8_next_char (c))
    if (g_unichar_isalnum (g_utf8_get_char (c)))
      g_string_append_unichar (essence, g_unichar_tolower (g_utf8_get_char (c)));
  return g_string_free (essence, FALSE);
}

/* Gives a column the label of the one row that it differs from only in that way. */
static void
respell_columns (SpSquareLayout *self)
{
  g_autoptr (GHashTable) rows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->labels[SP_ROWS]->len; i++)
    {
      char *essence = dup_essence (self->labels[SP_ROWS]->pdata[i]);

      g_hash_table_insert (rows, essence,
                           g_hash_table_contains (rows, essence) ? NULL
                                                                 : self->labels[SP_ROWS]->pdata[i]);
    }
  for (guint i = 0; i < self->labels[SP_COLUMNS]->len; i++)
    {
      g_autofree char *own = g_steal_pointer (&self->labels[SP_COLUMNS]->pdata[i]);
      g_autofree char *essence = dup_essence (own);
      const char *row = sp_spread_is_numeric (own) ? NULL : g_hash_table_lookup (rows, essence);

      self->labels[SP_COLUMNS]->pdata[i] = g_strdup (row != NULL && *essence != '\0' ? row : own);
    }
}

static void
add_place (SpSquareLayout *self, guint side, guint place, const char *label)
{
  g_array_append_val (self->places[side], place);
  if (label != NULL)
    g_ptr_array_add (self->labels[side], sp_spread_dup_label (label));
}

SpSquareLayout
sp_square_layout_find (const SpSpread *spread)
{
  SpSquareLayout self = { spread };
  guint last = spread->n_columns - 1;

  for (guint side = SP_ROWS; side <= SP_COLUMNS; side++)
    {
      self.places[side] = g_array_new (FALSE, FALSE, sizeof (guint));
      self.labels[side] = g_ptr_array_new_with_free_func (g_free);
    }
  self.reward_column = find_reward (spread, &self.reward_sign);
  last -= self.reward_column == last && last > 0;
  self.has_labels = self.reward_column != 0
                    && find_labels (spread, (self.reward_column != SP_NONE)
                                                + (spread->headings != NULL
                                                   && names_total (spread->headings[last])));

  for (guint row = 0; row < spread->n_rows; row++)
    add_place (&self, SP_ROWS, row, self.has_labels ? sp_spread_get_cell (spread, row, 0) : NULL);
  for (guint column = self.has_labels; column < spread->n_columns; column++)
    if (column != self.reward_column)
      add_place (&self, SP_COLUMNS, column,
                 spread->headings != NULL ? spread->headings[column] : NULL);
  drop_totals (&self, TRUE);
  if (!self.has_totals)
    drop_totals (&self, FALSE);
  respell_columns (&self);
  return self;
}

void
sp_square_layout_clear (SpSquareLayout *self)
{
  for (guint side = SP_ROWS; side <= SP_COLUMNS; side++)
    {
      g_array_unref (self->places[side]);
      g_ptr_array_unref (self->labels[side]);
    }
}
