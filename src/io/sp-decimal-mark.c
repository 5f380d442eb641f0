#include "io/sp-decimal-mark.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/sp-error.h"
#include "io/sp-text.h"

#define DIGITS "0123456789"

static gboolean
could_group_thousands (const char *cell, const char *mark)
{
  const char *first = cell + strcspn (cell, DIGITS);

  return first < mark && mark - first <= 3 && *first != '0' && strspn (mark + 1, DIGITS) == 3
         && mark[4] == '\0';
}

void
sp_decimal_mark_observe (SpDecimalMark *self, const char *cell, gboolean is_small, guint line)
{
  const char *mark = strpbrk (cell, ".,");

  if (mark == NULL || strpbrk (mark + 1, ".,") != NULL)
    return;

  if (is_small || !could_group_thousands (cell, mark))
    *(*mark == '.' ? &self->saw_point : &self->saw_comma) = TRUE;
  else if (self->doubtful == NULL)
    {
      self->doubtful = cell;
      self->doubtful_line = line;
    }
}

gboolean
sp_decimal_mark_decide (const SpDecimalMark *self, char delimiter, char *mark, GError **error)
{
  *mark = self->saw_comma && !self->saw_point ? ',' : '.';
  if (self->saw_point || self->saw_comma || self->doubtful == NULL)
    return TRUE;

  /* Spreadsheets that group thousands with a point separate cells with semicolons or tabs. */
  if (strchr (self->doubtful, '.') != NULL && delimiter != ';' && delimiter != '\t')
    return TRUE;

  g_set_error (error, SP_ERROR, SP_ERROR_INVALID,
               _ ("“%s” may have decimals or a thousands separator, and no other number tells "
                  "which; write it with no separator, or with another number of decimals"),
               self->doubtful);
  return sp_text_blame_line (self->doubtful_line, error);
}

gboolean
sp_decimal_mark_find (const SpTable *table, guint first_row, char delimiter, char *mark,
                      GError **error)
{
  SpDecimalMark evidence = {};

  for (guint row = first_row; row < sp_table_get_n_rows (table); row++)
    for (guint column = 0; column < sp_table_get_width (table, row); column++)
      {
        const char *cell = sp_table_get_cell (table, row, column);

        if (cell[strspn (cell, DIGITS "+-.,eE% ")] == '\0')
          sp_decimal_mark_observe (&evidence, cell, FALSE, sp_table_get_line (table, row));
      }
  return sp_decimal_mark_decide (&evidence, delimiter, mark, error);
}
