#include "io/sp-paste-numbers.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "core/sp-error.h"
#include "core/sp-number.h"
#include "io/sp-decimal-mark.h"
#include "io/sp-table.h"

gboolean
sp_paste_read_number (const char *cell, char mark, double *value, GError **error)
{
  *value = NAN;
  return cell[strspn (cell, " ")] == '\0'
         || (sp_number_parse (cell, mark, value) && fabs (*value) <= SP_MAX_MAGNITUDE)
         || sp_fail (error, _ ("“%s” is not a number of size at most %g"), cell, SP_MAX_MAGNITUDE);
}

static gboolean
has_header (const SpTable *table)
{
  for (guint i = 0; i < sp_table_get_width (table, 0); i++)
    if (!g_unichar_isalpha (g_utf8_get_char (sp_table_get_cell (table, 0, i))))
      return FALSE;
  return sp_table_get_n_rows (table) > 1;
}

static char
find_decimal_mark (const SpTable *table, char usual_mark)
{
  SpDecimalMark evidence = {};

  for (guint row = 0; row < sp_table_get_n_rows (table); row++)
    for (guint i = 0; i < sp_table_get_width (table, row); i++)
      sp_decimal_mark_observe (&evidence, sp_table_get_cell (table, row, i), FALSE, 0);
  if (evidence.saw_comma == evidence.saw_point)
    return usual_mark;
  return evidence.saw_comma ? ',' : '.';
}

static gboolean
read_row (const SpTable *table, guint row, guint columns, char mark, double *values, GError **error)
{
  if (sp_table_get_width (table, row) != columns)
    return sp_fail (error, _ ("there are %u cells, but the first row has %u"),
                    sp_table_get_width (table, row), columns);
  for (guint i = 0; i < columns; i++)
    if (!sp_paste_read_number (sp_table_get_cell (table, row, i), mark, &values[i], error))
      return FALSE;
  return TRUE;
}

static SpNumbers *
read_table (const SpTable *table, char mark, GError **error)
{
  SpNumbers shape = { sp_table_get_n_rows (table) - has_header (table),
                      sp_table_get_width (table, 0), has_header (table) };
  g_autoptr (GArray) values = g_array_new (FALSE, TRUE, sizeof (double));
  SpNumbers *self;

  for (guint row = shape.has_header; row < sp_table_get_n_rows (table); row++)
    {
      guint line = sp_table_get_line (table, row);

      /* Leaving out an empty row would move all below it. */
      gboolean is_read =
          (row == 0 || line == sp_table_get_line (table, row - 1) + 1
           || sp_fail (error, _ ("the row above it is empty")))
          && read_row (table, row, shape.columns, mark,
                       &g_array_index (g_array_set_size (values, values->len + shape.columns),
                                       double, (gsize) (row - shape.has_header) * shape.columns),
                       error);

      if (!is_read)
        {
          sp_text_blame_line (line, error);
          return NULL;
        }
    }

  self = g_malloc (sizeof *self + values->len * sizeof (double));
  *self = shape;
  memcpy (self->values, values->data, values->len * sizeof (double));
  return self;
}

SpNumbers *
sp_paste_read_numbers (const char *text, char usual_mark, GError **error)
{
  SpLines lines = { .rest = text };
  g_autoptr (SpTable) table = NULL;

  if (text[strspn (text, " \t\r\n")] != '\0' && sp_lines_next (&lines))
    {
      table = sp_table_parse (lines, strchr (text, '\t') != NULL ? '\t' : ' ', SP_READ_COMMENTS_TOO,
                              error);
      if (table == NULL)
        return NULL;
    }
  if (table != NULL && sp_table_get_n_rows (table) > 0)
    return read_table (table, find_decimal_mark (table, usual_mark), error);
  g_set_error_literal (error, SP_ERROR, SP_ERROR_INVALID, _ ("there are no cells to paste"));
  return NULL;
}
