#include "io/sp-spread-text.h"

#include "io/sp-printout.h"

/* The delimiter and the header are found from this many lines, or bytes. */
static constexpr int SAMPLE_LINES = 1000;
static constexpr int SAMPLE_SIZE = 200000;
static constexpr int MOST_REMARKS = 8;

/* How a missing or failed value is written. */
static gboolean
is_void (const char *cell)
{
  static const char *const marks[] = { "NA", "N/A", "n/a", "?", "-", "null", "NULL", "None", NULL };

  return cell[0] == '#' || g_strv_contains (marks, cell);
}

SpCensus
sp_spread_take_census (const SpTable *table, guint row)
{
  SpCensus census = {};
  gboolean is_first = TRUE;

  for (guint i = 0; i < sp_table_get_width (table, row); i++)
    {
      const char *cell = sp_table_get_cell (table, row, i);

      if (*cell == '\0')
        continue;
      if (is_first)
        census.starts_with_number = sp_spread_is_numeric (cell);
      else
        ++*(sp_spread_is_numeric (cell) || (census.starts_with_number && is_void (cell))
                ? &census.numbers
                : &census.words);
      is_first = FALSE;
    }
  return census;
}

/* One number alone counts where blanks stand for the other cells. */
gboolean
sp_spread_is_data (const SpTable *table, guint row)
{
  SpCensus census = sp_spread_take_census (table, row);

  return census.numbers + census.starts_with_number > 0 && census.numbers >= census.words
         && sp_table_get_width (table, row) > 1;
}

static gboolean
next_in_sample (SpLines *lines, const char *text)
{
  return lines->number < SAMPLE_LINES && lines->rest - text < SAMPLE_SIZE && sp_lines_next (lines);
}

/* NULL for a comment, an empty line, or one that cannot be split so. */
static SpTable *
split (const SpLines *lines, char delimiter)
{
  g_autoptr (SpTable) row =
      lines->text[0] != '#' ? sp_table_parse (*lines, delimiter, SP_READ_FIRST_ROW, NULL) : NULL;

  return row != NULL && sp_table_get_n_rows (row) > 0 ? g_steal_pointer (&row) : NULL;
}

/* The one that gives the most numbers, less the words among them. It is 0 if none gives any.
 * `width` gets that of its last row of numbers. */
static char
choose_delimiter (const char *text, guint *width)
{
  char chosen = 0;
  gint64 best = 0;

  for (const char *delimiter = ";\t|, "; *delimiter != '\0'; delimiter++)
    {
      gint64 score = 0;
      guint last_width = 0;

      for (SpLines lines = { .rest = text }; next_in_sample (&lines, text);)
        {
          g_autoptr (SpTable) row = split (&lines, *delimiter);
          SpCensus census;

          if (row == NULL || !sp_spread_is_data (row, 0))
            continue;
          census = sp_spread_take_census (row, 0);
          score += 1 + 2 * (gint64) (census.numbers + census.starts_with_number - census.words);
          last_width = sp_table_get_width (row, 0);
        }
      if (score > best)
        {
          best = score;
          chosen = *delimiter;
          *width = last_width;
        }
    }
  return chosen;
}

gboolean
sp_spread_recognizes (const char *text)
{
  g_autofree char *table = sp_printout_to_table (text);
  guint width;

  return choose_delimiter (table != NULL ? table : text, &width) != 0;
}

/* NumPy writes its header as a comment. */
static SpTable *
split_header (SpLines lines, char delimiter)
{
  gsize skipped = lines.text[0] == '#' ? MIN (lines.length, 1 + strspn (lines.text + 1, " ")) : 0;
  g_autoptr (SpTable) row = NULL;

  lines.text += skipped;
  lines.length -= skipped;
  row = split (&lines, delimiter);
  return row != NULL && sp_table_count_filled (row, 0) > 1 && !sp_table_is_rule (&lines, delimiter)
             ? g_steal_pointer (&row)
             : NULL;
}

static gboolean
precedes_data (SpLines lines, char delimiter)
{
  for (guint i = 0; i < MOST_REMARKS && sp_lines_next (&lines); i++)
    {
      g_autoptr (SpTable) row = split (&lines, delimiter);

      if (row != NULL && sp_spread_is_data (row, 0))
        return TRUE;
    }
  return FALSE;
}

/* A line such as "Year,2024" is no row of the table if a header of words follows it closely. */
static gboolean
is_remark (const SpTable *row, SpLines lines, char delimiter)
{
  for (guint i = 0;
       i < MOST_REMARKS && sp_spread_take_census (row, 0).numbers <= 1 && sp_lines_next (&lines);
       i++)
    {
      g_autoptr (SpTable) next = split (&lines, delimiter);
      SpCensus census = next != NULL ? sp_spread_take_census (next, 0) : (SpCensus){};

      if (census.numbers > 1)
        return FALSE;
      if (census.numbers == 0 && census.words > 0 && !census.starts_with_number)
        return precedes_data (lines, delimiter);
    }
  return FALSE;
}

/* A first row with a bad cell, such as "#DIV/0!", must be refused, and not taken for the header. */
static gboolean
is_spoiled (const SpTable *row, const SpTable *header)
{
  return header != NULL && sp_spread_take_census (header, 0).numbers == 0
         && sp_spread_take_census (row, 0).numbers > 0
         && sp_table_count_filled (row, 0) == sp_table_count_filled (header, 0)
         && *sp_table_get_cell (row, 0, 0) != '\0' && sp_table_count_filled (row, 0) > 2;
}

/* The body starts at the first line of numbers, unless that is a title with a number in it, which
 * has another width than the rest. The last line above it with several cells may be a header. */
gboolean
sp_spread_split_text (SpSpread *self, const char *text, GError **error)
{
  guint width = 0;
  const char delimiter = self->delimiter = choose_delimiter (text, &width);
  SpLines lines = { .rest = text };

  g_assert (delimiter != 0);
  while (next_in_sample (&lines, text))
    {
      g_autoptr (SpTable) row = split (&lines, delimiter);
      SpTable *header;

      if (row != NULL && sp_spread_is_data (row, 0)
          && (sp_spread_take_census (row, 0).starts_with_number
              || ABS ((int) sp_table_get_width (row, 0) - (int) width) <= 1)
          && !is_remark (row, lines, delimiter))
        break;
      header = split_header (lines, delimiter);
      if (header != NULL && is_spoiled (header, self->header))
        {
          sp_table_free (header);
          break;
        }
      if (header != NULL)
        {
          g_clear_pointer (&self->header, sp_table_free);
          self->header = header;
        }
    }
  self->body = sp_table_parse (lines, delimiter, SP_READ_ROWS, error);
  return self->body != NULL;
}
