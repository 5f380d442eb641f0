#include <glib/gi18n.h>

#include "core/sp-error.h"
#include "core/sp-listing.h"
#include "core/sp-number.h"
#include "descent/sp-logistic.h"
#include "io/sp-table-kinds.h"

/* With fewer, every column has two values by chance. */
static constexpr int LEAST_ROWS = 4;

/* Numbers by value, and words by their letters. */
static int
compare_labels (const SpSpread *spread, const char *a, const char *b)
{
  double first, second;

  if (sp_number_parse (a, spread->decimal_mark, &first)
      && sp_number_parse (b, spread->decimal_mark, &second))
    return (first > second) - (first < second);
  return g_ascii_strcasecmp (a, b);
}

/* Gives a column's two values, the smaller first. Returns the first row with a third value or none,
 * or else the number of rows. */
static guint
find_values (const SpSpread *spread, guint column, const char *values[2])
{
  values[0] = values[1] = sp_spread_get_cell (spread, 0, column);
  for (guint row = 0; row < spread->n_rows; row++)
    {
      const char *cell = sp_spread_get_cell (spread, row, column);
      int order = compare_labels (spread, cell, values[0]);

      if (*cell == '\0'
          || (order != 0 && values[0] != values[1]
              && compare_labels (spread, cell, values[1]) != 0))
        return row;
      if (order != 0 && values[0] == values[1])
        values[order > 0] = cell;
    }
  return spread->n_rows;
}

static gboolean
is_two_valued (const SpSpread *spread, guint column)
{
  const char *values[2];

  return find_values (spread, column, values) == spread->n_rows && values[0] != values[1];
}

static gboolean
heading_matches (const SpSpread *spread, guint column, const char *pattern)
{
  return spread->headings != NULL
         && g_regex_match_simple (pattern, spread->headings[column], G_REGEX_CASELESS, 0);
}

static gboolean
find_named (const SpSpread *spread, const char *name, guint *column, GError **error)
{
  guint64 number;

  for (*column = 0; spread->headings != NULL && *column < spread->n_columns; ++*column)
    if (g_ascii_strcasecmp (spread->headings[*column], name) == 0)
      return TRUE;
  if (!g_ascii_string_to_unsigned (name, 10, 1, spread->n_columns, &number, NULL))
    return sp_fail_as (error, SP_ERROR_NO_LABEL, _ ("there is no column “%s”"), name);
  *column = number - 1;
  return TRUE;
}

/* The one that is called a label, or else the only one with two values. */
static gboolean
find_label (const SpSpread *spread, guint *column, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  guint count = 0;

  for (*column = spread->n_columns; (*column)-- > 0;)
    if (heading_matches (spread, *column, "^(label|class|target|outcome)$")
        || (heading_matches (spread, *column, "^y$") && is_two_valued (spread, *column)))
      return TRUE;

  for (guint i = 0; spread->n_rows >= LEAST_ROWS && i < spread->n_columns; i++)
    if (is_two_valued (spread, i))
      {
        g_autofree char *name = sp_spread_name_column (spread, *column = i);

        if (count++ < 10)
          sp_listing_add (names, "%s", name);
      }
  if (count == 0)
    return sp_fail (error,
                    _ ("the table from here has %u rows and %u columns; a Markov chain’s would be "
                       "square, and data would have a column with two values"),
                    spread->n_rows, spread->n_columns)
           || sp_text_blame_line (sp_spread_get_line (spread, 0), error);
  return count == 1
         || sp_fail_as (error, SP_ERROR_NO_LABEL,
                        _ ("several columns have two values, and any could be the label: %s"),
                        names->str);
}

static gboolean
read_labels (const SpSpread *spread, guint column, double *labels, GPtrArray *notes, GError **error)
{
  g_autofree char *name = sp_spread_name_column (spread, column);
  const char *values[2];
  guint end = find_values (spread, column, values);

  if (end < spread->n_rows)
    return sp_fail (error,
                    _ ("column %s has the label “%s”, but there must be just two, and the others "
                       "are “%s” and “%s”"),
                    name, sp_spread_get_cell (spread, end, column), values[0], values[1])
           || sp_text_blame_line (sp_spread_get_line (spread, end), error);
  for (guint row = 0; row < spread->n_rows; row++)
    labels[row] =
        compare_labels (spread, sp_spread_get_cell (spread, row, column), values[0]) == 0 ? -1 : 1;
  sp_note (notes, _ ("Column %s is the label: “%s” counts as −1, and “%s” as 1."), name, values[0],
           values[1]);
  return TRUE;
}

static gboolean
counts_rows (const SpSpread *spread, guint column)
{
  guint first = g_str_equal (sp_spread_get_cell (spread, 0, column), "1");

  for (guint row = 0; row < spread->n_rows; row++)
    if (g_ascii_strtod (sp_spread_get_cell (spread, row, column), NULL) != first + row)
      return FALSE;
  return spread->n_rows >= LEAST_ROWS;
}

/* The names of rows, as R and pandas write them, and identifiers. */
static gboolean
names_rows (const SpSpread *spread, guint column)
{
  return heading_matches (spread, column, "(^|[_. ])id$|(?-i)[a-z]I[dD]$|^Unnamed: \\d+$")
         || (column == 0 && heading_matches (spread, 0, "^(|index|name|row\\.?names)$"))
         || (column == 0 && heading_matches (spread, 0, "(?-i)^X$") && counts_rows (spread, 0));
}

gboolean
sp_data_table_names_label (const SpSpread *spread)
{
  for (guint i = 0; spread->n_rows >= LEAST_ROWS && i < spread->n_columns; i++)
    if (heading_matches (spread, i, "^(label|class|outcome)$") && is_two_valued (spread, i))
      return TRUE;
  return FALSE;
}

gboolean
sp_data_table_read (const SpSpread *spread, const SpImportOptions *options, SpDocument *document,
                    GPtrArray *notes, GError **error)
{
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree double *labels = g_new0 (double, spread->n_rows);
  g_autofree double *features = NULL;
  guint label = 0;

  if (!(options->label != NULL ? find_named (spread, options->label, &label, error)
                               : find_label (spread, &label, error))
      || !read_labels (spread, label, labels, notes, error))
    return FALSE;
  for (guint i = 0; i < spread->n_columns; i++)
    if (i != label && names_rows (spread, i))
      sp_note (notes, _ ("Ignored column %u, which names the rows."), i + 1);
    else if (i != label)
      {
        g_array_append_val (columns, i);
        if (counts_rows (spread, i))
          sp_note (notes,
                   _ ("Column %u counts the rows, but is taken as a feature. Name it “id” if it is "
                      "none."),
                   i + 1);
      }
  if (!sp_logistic_check_size (spread->n_rows, columns->len, error))
    return FALSE;

  features = g_new0 (double, (gsize) spread->n_rows * columns->len);
  for (guint row = 0; row < spread->n_rows; row++)
    for (guint i = 0; i < columns->len; i++)
      if (!sp_spread_read (spread, row, g_array_index (columns, guint, i), FALSE,
                           &features[(gsize) row * columns->len + i], error))
        return FALSE;
  return sp_importer_finish_data (spread->n_rows, columns->len, features, labels, options, document,
                                  notes, error);
}
