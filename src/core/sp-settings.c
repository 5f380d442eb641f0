#include "core/sp-settings.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-listing.h"
#include "core/sp-number.h"
#include "core/sp-steering.h"

gboolean
sp_setting_belongs_to (SpSetting setting, const char *kind)
{
  const SpSettingInfo *info = sp_setting_info (setting);

  return info->kind == NULL || g_str_equal (info->kind, kind);
}

gboolean
sp_setting_has_slider (SpSetting setting)
{
  return setting == SP_SETTING_B || setting == SP_SETTING_ETA || setting == SP_SETTING_SIGMA2
         || setting == SP_SETTING_RADIUS;
}

gboolean
sp_setting_find (const char *key, const char *kind, SpSetting *setting, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (SpSetting candidate = 0; candidate < SP_N_SETTINGS; candidate++)
    {
      if (!sp_setting_belongs_to (candidate, kind))
        continue;
      if (g_str_equal (sp_setting_info (candidate)->key, key))
        {
          *setting = candidate;
          return TRUE;
        }
      sp_listing_add (known, "%s", sp_setting_info (candidate)->key);
    }
  return sp_fail (error, _ ("“%s” is not a setting of the kind %s, which has: %s"), key, kind,
                  known->str);
}

static gboolean
parse_choice (const SpSettingInfo *info, const char *text, double *value, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (guint i = 0; info->choices[i].name != NULL; i++)
    {
      if (g_str_equal (info->choices[i].name, text))
        {
          *value = i;
          return TRUE;
        }
      sp_listing_add (known, "%s", info->choices[i].name);
    }
  return sp_fail (error, _ ("%s is “%s”, but must be one of: %s"), info->key, text, known->str);
}

gboolean
sp_setting_parse (SpSetting setting, const char *text, double *value, GError **error)
{
  const SpSettingInfo *info = sp_setting_info (setting);
  double number;

  if (info->type == SP_VALUE_CHOICE)
    return parse_choice (info, text, value, error);

  if (info->type == SP_VALUE_REAL_OR_NONE && g_str_equal (text, "none"))
    {
      *value = INFINITY;
      return TRUE;
    }

  if (sp_number_parse (text, '.', &number) && number >= info->minimum && number <= info->maximum
      && (info->type != SP_VALUE_WHOLE || number == floor (number)))
    {
      *value = number;
      return TRUE;
    }

  return sp_fail (error,
                  info->type == SP_VALUE_WHOLE
                      ? _ ("%s is “%s”, but must be a whole number from %s to %s")
                  : info->type == SP_VALUE_REAL
                      ? _ ("%s is “%s”, but must be a number from %s to %s")
                      : _ ("%s is “%s”, but must be “none” or a number from %s to %s"),
                  info->key, text, sp_number_format (sp_number_round (info->minimum, 1)).text,
                  sp_number_format (info->maximum).text);
}

char *
sp_setting_format (SpSetting setting, double value)
{
  const SpSettingInfo *info = sp_setting_info (setting);

  if (info->type == SP_VALUE_CHOICE)
    return g_strdup (info->choices[(guint) value].name);
  return g_strdup (isinf (value) ? "none" : sp_number_format (value).text);
}

char *
sp_setting_show (SpSetting setting, double value)
{
  const SpSettingInfo *info = sp_setting_info (setting);
  const char *name = info->symbol != NULL ? info->symbol : info->key;

  if (isinf (value) || (setting == SP_SETTING_GUARD && value == SP_GUARD_OFF))
    return g_strdup_printf (_ ("%s off"), name);
  if (info->type == SP_VALUE_CHOICE)
    return g_strdup (_ (info->choices[(guint) value].label));
  return g_strdup_printf (info->type == SP_VALUE_WHOLE ? "%s = %s%.16g" : "%s = %s%.6g", name,
                          value < 0 ? "−" : "", fabs (value));
}

SpSettings
sp_settings_empty (void)
{
  SpSettings settings = { .traits = 0 };

  for (SpSetting setting = 0; setting < SP_N_SETTINGS; setting++)
    settings.value[setting] = NAN;
  return settings;
}

gboolean
sp_settings_equal (const SpSettings *self, const SpSettings *other)
{
  for (SpSetting setting = 0; setting < SP_N_SETTINGS; setting++)
    if (self->value[setting] != other->value[setting]
        && !(isnan (self->value[setting]) && isnan (other->value[setting])))
      return FALSE;
  return sp_steering_equal (self, other);
}

gboolean
sp_settings_assign (SpSettings *self, const char *kind, const char *assignment, GError **error)
{
  g_auto (GStrv) sides = g_strsplit (assignment, "=", 2);
  SpSetting setting;
  char *moment;
  double value;

  if (g_strv_length (sides) != 2)
    return sp_fail (error, _ ("“%s” must have the form KEY=VALUE"), assignment);
  moment = strchr (sides[0], '@');
  if (moment != NULL)
    *moment++ = '\0';
  if (!sp_setting_find (g_strstrip (sides[0]), kind, &setting, error)
      || !sp_setting_parse (setting, g_strstrip (sides[1]), &value, error))
    return FALSE;

  if (moment != NULL)
    {
      double step;

      return sp_steering_add (self, sp_number_parse (g_strstrip (moment), '.', &step) ? step : NAN,
                              setting, value, error);
    }
  self->value[setting] = value;
  return TRUE;
}

void
sp_settings_default_to (SpSettings *self, SpSetting setting, double value)
{
  if (isnan (self->value[setting]))
    self->value[setting] = value;
}

const char *
sp_settings_why_idle (const SpSettings *self, SpSetting setting)
{
  const SpSettingInfo *info = sp_setting_info (setting);

  return info->why_idle != NULL ? info->why_idle (self) : NULL;
}

gboolean
sp_settings_act (const SpSettings *self, SpSetting setting)
{
  return !sp_setting_info (setting)->is_of_view && sp_settings_why_idle (self, setting) == NULL;
}

double
sp_settings_in_effect (const SpSettings *self, SpSetting setting)
{
  return sp_settings_why_idle (self, setting) == NULL ? self->value[setting] : 0;
}

static gboolean
reads_exact_gradient (const SpSettings *self)
{
  double correction = sp_settings_in_effect (self, SP_SETTING_CORRECTION);
  double eta = sp_settings_in_effect (self, SP_SETTING_ETA);
  gboolean is_weighted = sp_settings_in_effect (self, SP_SETTING_BETA) != 0;

  /* The norm guard reads ‖Q‖, whatever the correction. */
  if (sp_settings_in_effect (self, SP_SETTING_GUARD) == SP_GUARD_NORM)
    return eta != 0;
  if (correction == SP_CORRECTION_FILTER)
    return is_weighted;
  if (correction == SP_CORRECTION_ROTATING)
    return is_weighted || eta < 0;

  /* If Q(0) = 0, then Bx = BA⁻¹Q is a linear function of the noise-free gradient. */
  if (correction == SP_CORRECTION_LINEAR)
    return (eta < 0 || (self->traits & SP_TRAIT_BIAS) != 0)
           && (self->traits & SP_TRAIT_STATIONARY_ORIGIN) != 0;
  return correction == SP_CORRECTION_OPPOSING && eta < 0;
}

SpOracle
sp_settings_get_oracle (const SpSettings *self)
{
  if (sp_settings_in_effect (self, SP_SETTING_GUARD) == SP_GUARD_ALIGNED)
    return SP_ORACLE_MINIMIZER;
  if (!(self->traits & SP_TRAIT_SETS))
    return SP_ORACLE_NONE;

  /* A steered run is affected by each of its phases. */
  for (guint i = 0; i <= self->n_changes; i++)
    {
      SpSettings phase =
          i < self->n_changes ? sp_steering_apply (self, self->changes[i].step) : *self;

      if (sp_settings_in_effect (&phase, SP_SETTING_SIGMA2) > 0 && reads_exact_gradient (&phase))
        return SP_ORACLE_GRADIENT;
    }
  return SP_ORACLE_NONE;
}

const char *
sp_oracle_describe (SpOracle oracle)
{
  return oracle == SP_ORACLE_MINIMIZER  ? _ ("Oracle: uses x*.")
         : oracle == SP_ORACLE_GRADIENT ? _ ("Oracle: uses the noise-free gradient.")
                                        : NULL;
}

const char *
sp_settings_describe_removed_correction (const SpSettings *self)
{
  return sp_settings_in_effect (self, SP_SETTING_GUARD) == SP_GUARD_NORM
                 && self->value[SP_SETTING_ETA] == 0
             ? _ ("With η = 0 the norm guard removes the correction, so this is SGD.")
             : NULL;
}
