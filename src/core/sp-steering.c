#include "core/sp-steering.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-number.h"

gboolean
sp_steering_suits (SpSetting setting)
{
  return setting == SP_SETTING_ALPHA || sp_setting_has_slider (setting);
}

gboolean
sp_steering_add (SpSettings *settings, double step, SpSetting setting, double value, GError **error)
{
  double last = sp_setting_info (SP_SETTING_STEPS)->maximum;
  SpChange *end = settings->changes + settings->n_changes;
  SpChange *at = settings->changes;

  if (!sp_steering_suits (setting))
    return sp_fail (error,
                    _ ("%s cannot change during a run; alpha, b, eta, sigma2 and radius can"),
                    sp_setting_info (setting)->key);
  if (!(step >= 1 && step <= last && step == floor (step)))
    return sp_fail (error, _ ("a change’s step must be a whole number from 1 to %g"), last);

  while (at < end
         && ((double) at->step < step || ((double) at->step == step && at->setting < setting)))
    at++;
  if (at == end || (double) at->step != step || at->setting != setting)
    {
      if (settings->n_changes == SP_MAX_CHANGES)
        return sp_fail (error, _ ("a run may have up to %d changes"), SP_MAX_CHANGES);
      memmove (at + 1, at, (end - at) * sizeof *at);
      settings->n_changes++;
    }
  *at = (SpChange){ (guint64) step, setting, value };
  return TRUE;
}

void
sp_steering_remove (SpSettings *settings, guint index)
{
  g_assert (index < settings->n_changes);
  settings->n_changes--;
  memmove (settings->changes + index, settings->changes + index + 1,
           (settings->n_changes - index) * sizeof (SpChange));
}

SpSettings
sp_steering_apply (const SpSettings *settings, guint64 step)
{
  SpSettings result = *settings;

  for (guint i = 0; i < settings->n_changes && settings->changes[i].step <= step; i++)
    result.value[settings->changes[i].setting] = settings->changes[i].value;
  return result;
}

gboolean
sp_steering_equal (const SpSettings *settings, const SpSettings *other)
{
  gboolean equal = settings->n_changes == other->n_changes;

  for (guint i = 0; equal && i < settings->n_changes; i++)
    equal = settings->changes[i].step == other->changes[i].step
            && settings->changes[i].setting == other->changes[i].setting
            && settings->changes[i].value == other->changes[i].value;
  return equal;
}

gboolean
sp_steering_touches (const SpSettings *settings, SpSetting setting)
{
  for (guint i = 0; i < settings->n_changes; i++)
    if (settings->changes[i].setting == setting)
      return TRUE;
  return FALSE;
}

char *
sp_change_show (const SpChange *self)
{
  g_autofree char *value = sp_setting_show (self->setting, self->value);
  g_autofree char *step = sp_number_show_count ((double) self->step);

  /* Translators: the first is a setting and its value, such as "σ² = 4". */
  return g_strdup_printf (_ ("%s after step %s"), value, step);
}
