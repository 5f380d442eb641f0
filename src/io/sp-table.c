#include "io/sp-table.h"

#include <csv.h>
#include <glib/gi18n.h>
#include <string.h>

#include "core/sp-error.h"

static constexpr int MOST_LINES_ABOVE = 1000;
static constexpr int LONGEST_HEADER = 100000;

typedef struct
{
  guint line;
  guint first_cell;
  guint width;
} Row;

struct SpTable
{
  GString *text; /* Every cell, each with its terminator. */
  GArray *cells; /* Offsets into that. */
  GArray *rows;

  /* While parsing. */
  Row row;
  gboolean row_has_text;
  gboolean row_is_open;
  gboolean skips_empty_cells;
};

static void
add_cell (void *data, size_t length, void *user_data)
{
  SpTable *self = user_data;
  const char *cell = data;
  guint offset = self->text->len;

  while (length > 0 && g_ascii_isspace (cell[length - 1]))
    length--;
  while (length > 0 && g_ascii_isspace (*cell))
    {
      cell++;
      length--;
    }
  if (cell == NULL && self->skips_empty_cells)
    return;

  /* An accented letter can be spelled in two ways, which must make one label. */
  g_string_append_len (self->text, cell, (gssize) length);
  if (!g_str_is_ascii (self->text->str + offset))
    {
      g_autofree char *composed = g_utf8_normalize (cell, (gssize) length, G_NORMALIZE_NFC);
      g_string_append (g_string_truncate (self->text, offset), composed);
    }
  g_string_append_c (self->text, '\0');
  g_array_append_val (self->cells, offset);
  self->row.width++;
  self->row_has_text |= length > 0;
}

static void
end_row (int terminator, void *user_data)
{
  SpTable *self = user_data;

  if (self->row_has_text)
    g_array_append_val (self->rows, self->row);
  self->row_is_open = FALSE;
}

static gboolean
feed_line (SpTable *self, struct csv_parser *parser, const SpLines *lines)
{
  g_autofree char *spaced = NULL;

  if (!self->row_is_open)
    {
      self->row = (Row){ lines->number, self->cells->len, 0 };
      self->row_has_text = FALSE;
      self->row_is_open = TRUE;
    }

  if (self->skips_empty_cells)
    spaced = g_strdelimit (g_strndup (lines->text, lines->length), "\t", ' ');
  return csv_parse (parser, spaced != NULL ? spaced : lines->text, lines->length, add_cell, end_row,
                    self)
             == lines->length
         && csv_parse (parser, "\n", 1, add_cell, end_row, self) == 1;
}

gboolean
sp_table_is_rule (const SpLines *lines, char delimiter)
{
  return delimiter == '|' && strspn (lines->text, "|-: ") >= lines->length;
}

/* A row may start with a label such as #1. */
static gboolean
is_comment (const SpLines *lines, char delimiter)
{
  if (sp_table_is_rule (lines, delimiter))
    return TRUE;
  return lines->text[0] == '#'
         && (lines->text[1] == ' ' || memchr (lines->text, delimiter, lines->length) == NULL);
}

SpTable *
sp_table_parse (SpLines lines, char delimiter, SpReading reading, GError **error)
{
  g_autoptr (SpTable) self = g_new0 (SpTable, 1);
  struct csv_parser parser;
  gboolean ok;

  self->text = g_string_new (NULL);
  self->cells = g_array_new (FALSE, FALSE, sizeof (guint));
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->skips_empty_cells = delimiter == ' ';

  csv_init (&parser, CSV_STRICT | CSV_REPALL_NL | CSV_EMPTY_IS_NULL);
  csv_set_delim (&parser, delimiter);
  ok = feed_line (self, &parser, &lines);
  while (ok && reading != SP_READ_FIRST_ROW && sp_lines_next (&lines))
    if (self->row_is_open || reading == SP_READ_COMMENTS_TOO || !is_comment (&lines, delimiter))
      ok = feed_line (self, &parser, &lines);
  csv_free (&parser);

  if (ok && !self->row_is_open)
    return g_steal_pointer (&self);

  g_set_error_literal (error, SP_ERROR, SP_ERROR_INVALID,
                       _ ("a quotation mark is out of place or never closed"));
  sp_text_blame_line (self->row.line, error);
  return NULL;
}

static gboolean
find_among (SpLines *lines, gboolean commented, gboolean (*test) (const SpTable *, char),
            char *delimiter)
{
  while (lines->number < MOST_LINES_ABOVE && sp_lines_next (lines))
    for (const char *candidate = ",;\t| ";
         *candidate != '\0' && (lines->text[0] == '#') == commented
         && lines->length <= LONGEST_HEADER;
         candidate++)
      {
        g_autoptr (SpTable) row = sp_table_parse (*lines, *candidate, SP_READ_FIRST_ROW, NULL);

        if (row == NULL || sp_table_get_n_rows (row) == 0 || !test (row, *candidate))
          continue;
        *delimiter = *candidate;
        return TRUE;
      }
  return FALSE;
}

/* NumPy writes its header as a comment, but other comments may just mention the columns. */
gboolean
sp_table_find_header (SpLines *lines, gboolean (*test) (const SpTable *first_row, char delimiter),
                      char *delimiter)
{
  SpLines start = *lines;

  if (find_among (lines, FALSE, test, delimiter))
    return TRUE;
  *lines = start;
  return find_among (lines, TRUE, test, delimiter);
}

void
sp_table_free (SpTable *self)
{
  g_string_free (self->text, TRUE);
  g_array_unref (self->cells);
  g_array_unref (self->rows);
  g_free (self);
}

guint
sp_table_get_n_rows (const SpTable *self)
{
  return self->rows->len;
}

guint
sp_table_get_line (const SpTable *self, guint row)
{
  return g_array_index (self->rows, Row, row).line;
}

guint
sp_table_get_width (const SpTable *self, guint row)
{
  return g_array_index (self->rows, Row, row).width;
}

const char *
sp_table_get_cell (const SpTable *self, guint row, guint column)
{
  const Row *found = &g_array_index (self->rows, Row, row);

  if (column >= found->width)
    return NULL;
  return self->text->str + g_array_index (self->cells, guint, found->first_cell + column);
}

guint
sp_table_count_filled (const SpTable *self, guint row)
{
  const Row *found = &g_array_index (self->rows, Row, row);
  guint width = found->width;

  while (width > 0
         && self->text->str[g_array_index (self->cells, guint, found->first_cell + width - 1)]
                == '\0')
    width--;
  return width;
}

gsize
sp_table_count_cells (const SpTable *self)
{
  return self->cells->len;
}
