#include "core/sp-number.h"

#include <math.h>
#include <string.h>

#define MINUS_SIGN "−"
#define NARROW_SPACE "\u202f"
static constexpr int LONGEST_NUMBER = 400;
static constexpr int LARGEST_DENOMINATOR = 24;

/* Copies `text` in the spelling that g_ascii_strtod() reads, leaving out what it would read too
 * kindly: hexadecimal, "inf" and "nan". */
static gboolean
respell (const char *text, char decimal_mark, char plain[LONGEST_NUMBER])
{
  gsize length = 0;

  for (const char *c = text; *c != '\0'; c++)
    {
      if (length + 1 == LONGEST_NUMBER)
        return FALSE;

      if (g_ascii_isdigit (*c) || strchr ("+-eE/% \t", *c) != NULL)
        plain[length++] = *c;
      else if (*c == decimal_mark)
        plain[length++] = '.';
      else if (g_str_has_prefix (c, MINUS_SIGN))
        {
          plain[length++] = '-';
          c += strlen (MINUS_SIGN) - 1;
        }
      else
        return FALSE;
    }
  plain[length] = '\0';
  return TRUE;
}

static gboolean
take_number (char **cursor, double *value)
{
  char *start = *cursor;

  *value = g_ascii_strtod (start, cursor);
  if (*cursor == start)
    return FALSE;
  *cursor += strspn (*cursor, " \t");
  return isfinite (*value);
}

gboolean
sp_number_parse (const char *text, char decimal_mark, double *value)
{
  char plain[LONGEST_NUMBER];
  char *cursor = plain;
  double numerator;
  double denominator = 1;

  if (!respell (text, decimal_mark, plain) || !take_number (&cursor, &numerator))
    return FALSE;

  if (*cursor == '/')
    {
      cursor++;
      if (!take_number (&cursor, &denominator))
        return FALSE;
    }
  else if (*cursor == '%')
    {
      cursor += 1 + strspn (cursor + 1, " \t");
      denominator = 100;
    }

  *value = numerator / denominator;
  return *cursor == '\0' && isfinite (*value);
}

SpNumberText
sp_number_format (double value)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  SpNumberText number;

  if (fabs (value) <= 0x1p53 && value == trunc (value))
    {
      g_snprintf (number.text, sizeof number.text, "%" G_GINT64_FORMAT, (gint64) value);
      return number;
    }

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_ascii_formatd (number.text, sizeof number.text, formats[i], value);
      if (g_ascii_strtod (number.text, NULL) == value)
        break;
    }
  return number;
}

double
sp_number_round (double value, int digits)
{
  char format[16];
  SpNumberText number;

  g_snprintf (format, sizeof format, "%%.%dg", digits);
  return g_ascii_strtod (g_ascii_formatd (number.text, sizeof number.text, format, value), NULL);
}

double
sp_number_round_above (double value, int digits)
{
  double nearest = sp_number_round (value, digits);

  return nearest >= value
             ? nearest
             : sp_number_round (nearest + pow (10, floor (log10 (value)) + 1 - digits), digits);
}

char *
sp_number_show_fraction (double value, int digits)
{
  double rounding = 4 * DBL_EPSILON * fabs (value);

  if (fabs (value) > 10 || fabs (sp_number_round (value, digits) - value) <= rounding)
    return NULL;
  for (int denominator = 3; denominator <= LARGEST_DENOMINATOR; denominator++)
    if (fabs (round (value * denominator) / denominator - value) <= rounding)
      return g_strdup_printf ("%.0f/%d", value * denominator, denominator);
  return NULL;
}

static char *
show_power_of_ten (double value)
{
  static const char *const raised[] = { "⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹" };
  g_autofree char *plain = g_strdup_printf ("%.0e", value);
  GString *text = g_string_new (NULL);

  if (plain[0] != '1')
    g_string_printf (text, "%c×", plain[0]);
  g_string_append (text, "10");
  for (const char *digit = plain + strspn (plain + 1, "e+0") + 1; *digit != '\0'; digit++)
    g_string_append (text, raised[*digit - '0']);
  return g_string_free (text, FALSE);
}

char *
sp_number_show_count (double value)
{
  GString *text;

  if (value >= 1e7 && isfinite (value) && value == sp_number_round (value, 1))
    return show_power_of_ten (value);

  text = g_string_new (NULL);

  g_string_printf (text, "%.0f", value);
  for (gssize gap = text->len > 4 ? (gssize) text->len - 3 : 0; gap > 0; gap -= 3)
    g_string_insert (text, gap, NARROW_SPACE);
  return g_string_free (text, FALSE);
}

double
sp_number_round_up (double value)
{
  double decade = pow (10, floor (log10 (value)));
  double leading = value / decade * (1 - 1e-12);

  return sp_number_round (decade
                              * (leading <= 1   ? 1
                                 : leading <= 2 ? 2
                                 : leading <= 5 ? 5
                                                : 10),
                          1);
}

guint64
sp_number_compute_gcd (guint64 a, guint64 b)
{
  while (b != 0)
    {
      guint64 remainder = a % b;

      a = b;
      b = remainder;
    }
  return a;
}
