#include "io/sp-spread.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-number.h"
#include "io/sp-decimal-mark.h"
#include "io/sp-importer.h"
#include "io/sp-printout.h"
#include "io/sp-spread-text.h"

gboolean
sp_spread_is_numeric (const char *cell)
{
  double value;

  return sp_number_parse (cell, '.', &value) || sp_number_parse (cell, ',', &value)
         || g_ascii_strcasecmp (cell, "nan") == 0 || g_ascii_strcasecmp (cell, "inf") == 0;
}

static gboolean
read_whole (const char *cell, double *value)
{
  return strpbrk (cell, "/%") == NULL && sp_number_parse (cell, '.', value)
         && *value == floor (*value) && fabs (*value) < 0x1p53;
}

char *
sp_spread_dup_label (const char *cell)
{
  double value;

  return g_strdup (strpbrk (cell, ".eE") != NULL && read_whole (cell, &value)
                       ? sp_number_format (value).text
                       : cell);
}

static const char *
get_or_blank (const SpTable *table, guint row, guint column)
{
  const char *cell = sp_table_get_cell (table, row, column);

  return cell != NULL ? cell : "";
}

/* The row's cells from that column on, if they are different whole numbers; otherwise NULL. */
static GHashTable *
collect_numbers (const SpTable *table, guint column)
{
  g_autoptr (GHashTable) labels = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  double value;

  for (guint i = column; i < sp_table_count_filled (table, 0); i++)
    if (!read_whole (sp_table_get_cell (table, 0, i), &value)
        || !g_hash_table_add (labels, sp_spread_dup_label (sp_table_get_cell (table, 0, i))))
      return NULL;
  return g_hash_table_size (labels) > 0 ? g_steal_pointer (&labels) : NULL;
}

static gboolean
counts_from_zero (const SpTable *body, guint width)
{
  for (guint i = 0; i < width; i++)
    if (g_ascii_strtod (sp_table_get_cell (body, 0, i), NULL) != i)
      return FALSE;
  return TRUE;
}

/* Whether the first row has numbers for labels: as many as there are other rows, or those that
 * start the others, or 0, 1, 2, … over a table that is not square. */
static gboolean
starts_with_labels (const SpTable *body, guint n_rows)
{
  g_autoptr (GHashTable) all = collect_numbers (body, 0);
  g_autoptr (GHashTable) past_corner = collect_numbers (body, 1);
  guint width = sp_table_count_filled (body, 0);
  guint n_known = 0;

  if (n_rows < 2)
    return FALSE;
  if (sp_spread_take_census (body, 0).words > sp_spread_take_census (body, 1).words)
    return TRUE;
  if (all != NULL)
    return width == n_rows - 1 || (width != n_rows && width > 2 && counts_from_zero (body, width));
  if (past_corner == NULL || sp_spread_is_numeric (sp_table_get_cell (body, 0, 0)))
    return FALSE;

  if (g_regex_match_simple ("^(label|class|target|outcome|y)$", sp_table_get_cell (body, 0, 0),
                            G_REGEX_CASELESS, 0))
    return TRUE;
  for (guint row = 1; row < n_rows; row++)
    {
      g_autofree char *label = sp_spread_dup_label (sp_table_get_cell (body, row, 0));

      n_known += g_hash_table_contains (past_corner, label);
    }
  return (n_known == MIN (n_rows, width) - 1 && width > 2)
         || (*sp_table_get_cell (body, 0, 0) == '\0'
             && (width != n_rows || !sp_spread_is_numeric (sp_table_get_cell (body, 1, 0)))
             && *sp_table_get_cell (body, 1, 0) != '\0' && width > 2);
}

/* A remark under the table has no numbers. Nor has the row of a state with no way out, but a
 * heading names that. */
static guint
count_rows (const SpSpread *self, GPtrArray *notes)
{
  guint count = sp_table_get_n_rows (self->body);

  for (; count > 1 && !sp_spread_is_data (self->body, count - 1); count--)
    {
      SpCensus census = sp_spread_take_census (self->body, count - 1);

      if (census.numbers > 0
          || (census.words > 0
              && sp_table_get_width (self->body, count - 1)
                     == sp_table_get_width (self->body, count - 2)))
        return count;
      for (guint i = 0; self->header != NULL && i < sp_table_get_width (self->header, 0); i++)
        if (g_str_equal (sp_table_get_cell (self->header, 0, i),
                         sp_table_get_cell (self->body, count - 1, 0)))
          return count;
      sp_note (notes, _ ("Ignored line %u."), sp_table_get_line (self->body, count - 1));
    }
  return count;
}

/* R and pandas leave out the corner, so a header may be one short. With any other width it is a
 * title. */
static void
take_header (SpSpread *self, const SpTable *header, guint filled, guint width)
{
  guint own = sp_table_count_filled (header, 0);
  guint shift = own + 1 == filled && sp_table_get_width (header, 0) == own;

  self->n_columns = filled;
  if (own + shift < filled || own > width)
    return;
  self->n_columns = own + shift;
  self->header_line = sp_table_get_line (header, 0);
  self->headings = g_new0 (const char *, self->n_columns);
  for (guint i = 0; i < self->n_columns; i++)
    self->headings[i] = i < shift ? "" : sp_table_get_cell (header, 0, i - shift);
}

static gboolean
is_empty_column (const SpSpread *self, guint column)
{
  for (guint row = 0; row < self->n_rows; row++)
    if (*get_or_blank (self->body, self->first_row + row, column) != '\0')
      return FALSE;
  return self->headings == NULL || *self->headings[column] == '\0';
}

static gboolean
find_block (SpSpread *self, GPtrArray *notes, GError **error)
{
  guint end = count_rows (self, notes);
  guint filled = 0;
  guint width = 0;

  for (guint row = 0; row < end; row++)
    {
      filled = MAX (filled, sp_table_count_filled (self->body, row));
      width = MAX (width, sp_table_get_width (self->body, row));
    }
  self->n_columns = filled;
  if (self->header != NULL)
    take_header (self, self->header, filled, width);
  if (self->headings == NULL && starts_with_labels (self->body, end))
    take_header (self, self->body, filled, width);
  self->first_row = self->header_line == sp_table_get_line (self->body, 0);
  self->n_rows = end - self->first_row;

  /* Empty columns at the sides are margins, unless a square needs them for its zeros. */
  if (self->headings == NULL && width == self->n_rows)
    self->n_columns = width;
  else
    while (self->first_column + 1 < self->n_columns && is_empty_column (self, self->first_column))
      self->first_column++;

  for (guint row = self->first_row; row < end; row++)
    if (sp_table_get_width (self->body, row) < self->n_columns)
      return sp_fail (error, _ ("the row has %u cells, but others have %u"),
                      sp_table_get_width (self->body, row), self->n_columns)
             || sp_text_blame_line (sp_table_get_line (self->body, row), error);
  self->n_columns -= self->first_column;
  if (self->headings != NULL)
    memmove (self->headings, self->headings + self->first_column,
             self->n_columns * sizeof (char *));
  return TRUE;
}

SpSpread *
sp_spread_new (const char *text, GPtrArray *notes, GError **error)
{
  g_autoptr (SpSpread) self = g_new0 (SpSpread, 1);

  self->text = sp_printout_to_table (text);
  text = self->text != NULL ? self->text : text;
  if (sp_spread_split_text (self, text, error) && find_block (self, notes, error)
      && sp_decimal_mark_find (self->body, self->first_row, self->delimiter, &self->decimal_mark,
                               error))
    return g_steal_pointer (&self);
  return NULL;
}

void
sp_spread_free (SpSpread *self)
{
  g_clear_pointer (&self->header, sp_table_free);
  g_clear_pointer (&self->body, sp_table_free);
  g_free (self->headings);
  g_free (self->text);
  g_free (self);
}

const char *
sp_spread_get_cell (const SpSpread *self, guint row, guint column)
{
  return sp_table_get_cell (self->body, self->first_row + row, self->first_column + column);
}

guint
sp_spread_get_line (const SpSpread *self, guint row)
{
  return sp_table_get_line (self->body, self->first_row + row);
}

char *
sp_spread_name_column (const SpSpread *self, guint column)
{
  return self->headings != NULL && *self->headings[column] != '\0'
             ? g_strdup_printf ("“%s”", self->headings[column])
             : g_strdup_printf ("%u", column + 1);
}

gboolean
sp_spread_read (const SpSpread *self, guint row, guint column, gboolean takes_blank, double *value,
                GError **error)
{
  const char *cell = sp_spread_get_cell (self, row, column);
  g_autofree char *name = NULL;

  *value = 0;
  if (*cell == '\0'
          ? takes_blank
          : sp_number_parse (cell, self->decimal_mark, value) && fabs (*value) <= SP_MAX_MAGNITUDE)
    return TRUE;
  name = sp_spread_name_column (self, column);
  return sp_fail (error,
                  _ ("“%s” in column %s must be a number such as 1234%c5, of size at most %g"),
                  cell, name, self->decimal_mark, SP_MAX_MAGNITUDE)
         || sp_text_blame_line (sp_spread_get_line (self, row), error);
}
