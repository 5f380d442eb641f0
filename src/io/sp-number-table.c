#include "io/sp-number-table.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-number.h"
#include "io/sp-decimal-mark.h"

static gboolean
read_cell (const char *cell, char decimal_mark, double *value)
{
  static const struct
  {
    const char *text;
    double value;
  } words[] = { { "", NAN },         { "nan", NAN },           { "-nan", NAN },
                { "na", NAN },       { "infinity", INFINITY }, { "-infinity", -INFINITY },
                { "inf", INFINITY }, { "-inf", -INFINITY } };

  for (gsize i = 0; !g_ascii_isdigit (*cell) && i < G_N_ELEMENTS (words); i++)
    if (g_ascii_strcasecmp (cell, words[i].text) == 0)
      {
        *value = words[i].value;
        return TRUE;
      }
  return sp_number_parse (cell, decimal_mark, value);
}

static gboolean
read_row (SpNumberTable *self, const SpTable *table, guint row, guint skipped, char decimal_mark,
          GError **error)
{
  guint width = sp_table_count_filled (table, row + 1);

  if (sp_table_get_width (table, row + 1) < self->n_columns + skipped
      || width > self->n_columns + skipped)
    return sp_fail (error, _ ("the row has %u cells, but the header calls for %u"), width,
                    self->n_columns + skipped);
  for (guint i = 0; i < self->n_columns; i++)
    {
      const char *cell = sp_table_get_cell (table, row + 1, i + skipped);

      self->is_blank[(gsize) row * self->n_columns + i] =
          *cell == '\0' || g_ascii_strcasecmp (cell, "na") == 0;
      if (!read_cell (cell, decimal_mark, &self->values[(gsize) row * self->n_columns + i]))
        return sp_fail (error, _ ("“%s” under “%s” must be a number such as 1234%c5"), cell,
                        self->headings[i], decimal_mark);
    }
  return TRUE;
}

static gboolean
read_table (SpNumberTable *self, const SpTable *table, char delimiter, GError **error)
{
  guint has_hash = delimiter == ' ' && g_str_equal (sp_table_get_cell (table, 0, 0), "#");
  guint skipped;
  char decimal_mark;

  self->n_rows = sp_table_get_n_rows (table) - 1;
  self->n_columns = sp_table_count_filled (table, 0) - has_hash;
  if (self->n_rows == 0)
    return sp_fail (error, _ ("there are no rows below the header"));
  if (!sp_decimal_mark_find (table, 1, delimiter, &decimal_mark, error))
    return FALSE;

  skipped = delimiter != ',' && sp_table_count_filled (table, 1) == self->n_columns + 1;
  self->headings = g_new0 (char *, self->n_columns + 1);
  for (guint i = 0; i < self->n_columns; i++)
    self->headings[i] = g_strdup (sp_table_get_cell (table, 0, i + has_hash));

  self->lines = g_new0 (guint, self->n_rows);
  self->is_blank = g_new0 (guint8, sp_table_count_cells (table));
  self->values = g_new0 (double, sp_table_count_cells (table));
  for (guint row = 0; row < self->n_rows; row++)
    {
      self->lines[row] = sp_table_get_line (table, row + 1);
      if (!read_row (self, table, row, skipped, decimal_mark, error))
        return sp_text_blame_line (self->lines[row], error);
    }
  return TRUE;
}

SpNumberTable *
sp_number_table_parse (SpLines lines, char delimiter, GError **error)
{
  g_autoptr (SpTable) table = sp_table_parse (lines, delimiter, SP_READ_ROWS, error);
  g_autoptr (SpNumberTable) self = g_new0 (SpNumberTable, 1);

  return table != NULL && read_table (self, table, delimiter, error) ? g_steal_pointer (&self)
                                                                     : NULL;
}

void
sp_number_table_free (SpNumberTable *self)
{
  g_strfreev (self->headings);
  g_free (self->lines);
  g_free (self->values);
  g_free (self->is_blank);
  g_free (self);
}
