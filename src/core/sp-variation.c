#include "core/sp-variation.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "core/sp-error.h"
#include "core/sp-number.h"

/* The inner values of a range are rounded, so that they can be read and typed again. */
static constexpr int DIGITS = 12;

static double
interpolate (SpSpacing spacing, double from, double to, double share)
{
  double value =
      spacing == SP_SPACING_LOG ? from * pow (to / from, share) : (1 - share) * from + share * to;

  return spacing != SP_SPACING_LOG && fabs (value) < 1e-15 * fabs (to - from) ? 0 : value;
}

double
sp_variation_interpolate (const SpVariation *self, double index)
{
  guint last = self->values->len - 1;

  g_assert (self->spacing != SP_SPACING_LISTED);
  return interpolate (self->spacing, sp_variation_get (self, 0), sp_variation_get (self, last),
                      index / last);
}

double
sp_variation_round (const SpVariation *self, double value, int digits)
{
  double first = sp_variation_get (self, 0);
  double last = sp_variation_get (self, self->values->len - 1);

  value = sp_setting_info (self->setting)->type == SP_VALUE_WHOLE ? round (value)
                                                                  : sp_number_round (value, digits);
  return CLAMP (value, fmin (first, last), fmax (first, last));
}

static void
fill_range (SpVariation *self, double from, double to, guint count)
{
  SpVariation range = { self->setting, self->spacing,
                        g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (double)),
                                             (double[]){ from, to }, 2) };

  g_array_append_val (self->values, from);
  for (guint i = 1; i + 1 < count; i++)
    g_array_append_vals (
        self->values,
        (double[]){ sp_variation_round (
            &range, sp_variation_interpolate (&range, i / (count - 1.0)), DIGITS) },
        1);
  g_array_append_val (self->values, to);
  sp_variation_clear (&range);
}

static gboolean
add_range (SpVariation *self, char **parts, GError **error)
{
  guint n_parts = g_strv_length (parts);
  gboolean is_log = n_parts == 4 && g_str_equal (parts[3], "log");
  SpValueType type = sp_setting_info (self->setting)->type;
  guint64 count;
  double from, to;

  if (type == SP_VALUE_CHOICE)
    return sp_fail (error, _ ("a choice has no ranges; list its values"));
  if ((n_parts != 3 && !is_log)
      || !g_ascii_string_to_unsigned (parts[2], 10, 2, SP_MAX_SWEEP_POINTS, &count, NULL))
    return sp_fail (error,
                    _ ("a range is FROM:TO:COUNT or FROM:TO:COUNT:log, with a count from 2 to %d"),
                    SP_MAX_SWEEP_POINTS);
  if (!sp_setting_parse (self->setting, parts[0], &from, error)
      || !sp_setting_parse (self->setting, parts[1], &to, error))
    return FALSE;
  if (!isfinite (from + to) || !(fabs (to - from) > 1e-9 * fabs (to))
      || (is_log && fmin (from, to) <= 0))
    return sp_fail (
        error,
        _ ("a range needs two different numbers for ends, which must be positive with “log”"));

  self->spacing = is_log ? SP_SPACING_LOG : SP_SPACING_LINEAR;
  fill_range (self, from, to, count);
  return TRUE;
}

static gboolean
add_item (SpVariation *self, const char *item, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (item, ":", -1);
  double value;

  if (self->values->len > SP_MAX_SWEEP_POINTS)
    return sp_fail (error, _ ("a sweep may have up to %d points"), SP_MAX_SWEEP_POINTS);
  if (g_strv_length (parts) > 1)
    return add_range (self, parts, error);
  if (!sp_setting_parse (self->setting, item, &value, error))
    return FALSE;

  g_array_append_val (self->values, value);
  return TRUE;
}

gboolean
sp_variation_parse (SpVariation *self, const char *kind, const char *text, GError **error)
{
  g_auto (GStrv) sides = g_strsplit (text, "=", 2);
  g_auto (GStrv) items = NULL;

  *self = (SpVariation){ .values = g_array_new (FALSE, FALSE, sizeof (double)) };
  if (g_strv_length (sides) != 2 || *sides[1] == '\0')
    return sp_fail (error, _ ("write KEY=V1,V2,… or KEY=FROM:TO:COUNT"));
  if (!sp_setting_find (g_strstrip (sides[0]), kind, &self->setting, error))
    return FALSE;

  items = g_strsplit (sides[1], ",", -1);
  for (gsize i = 0; items[i] != NULL; i++)
    if (!add_item (self, g_strstrip (items[i]), error))
      return FALSE;
  if (g_strv_length (items) > 1)
    self->spacing = SP_SPACING_LISTED;
  return TRUE;
}

void
sp_variation_clear (SpVariation *self)
{
  g_clear_pointer (&self->values, g_array_unref);
}

char *
sp_variation_show (const SpVariation *self, guint index)
{
  double value = sp_variation_get (self, index);
  double gap = self->spacing != SP_SPACING_LISTED
                   ? fabs (sp_variation_interpolate (self, index + 1) - value)
                   : 0;

  return sp_setting_show (self->setting,
                          gap > 0.02 * fabs (value) ? sp_variation_round (self, value, 3) : value);
}
