#include "io/sp-printout.h"

#define BLANKS " \t\r\n"

/* R heads its columns [,1] and its rows [1,]. */
static char *
convert_r (const char *text)
{
  g_autoptr (GRegex) index = g_regex_new ("\\[(?|,(\\d+)|(\\d+),)\\]", 0, 0, NULL);

  return g_regex_replace (index, text, -1, 0, "\\1", 0, NULL);
}

/* Between two brackets a row may go on for several lines. Between one, a line or a semicolon ends
 * it. */
static char *
convert_brackets (const char *start)
{
  GString *table = g_string_new (NULL);
  int depth = 0;

  for (const char *c = start; *c != '\0' && (depth > 0 || c == start); c++)
    {
      gboolean ends_row = (*c == ']' && depth == 2) || (strchr (";\n", *c) != NULL && depth == 1);

      depth += (*c == '[') - (*c == ']');
      if (!ends_row)
        g_string_append_c (table, strchr ("[]," BLANKS, *c) != NULL ? ' ' : *c);
      else if (table->len > 0 && table->str[table->len - 1] != '\n')
        g_string_append_c (table, '\n');
      while (ends_row && c[1] != '\0' && strchr ("," BLANKS, c[1]) != NULL)
        c++;
    }
  return g_string_free (table, FALSE);
}

char *
sp_printout_to_table (const char *text)
{
  g_autofree char *head = g_utf8_make_valid (text, (gssize) strnlen (text, 200));

  if (g_str_has_prefix (text + strspn (text, BLANKS), "[,1]"))
    return convert_r (text);
  if (g_regex_match_simple (
          "^\\s*(\\w+\\s*=\\s*)?((np\\.|numpy\\.)?(array|matrix)\\()?\\[[\\s[]*[-+./\\d]+[\\s,;e]",
          head, 0, 0)
      && strchr (text, ']') != NULL)
    return convert_brackets (text + strcspn (text, "["));
  return NULL;
}
