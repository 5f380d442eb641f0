#include "io/sp-settings-json.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-number.h"

#define EXTENSIONS_KEY "extensions"
static constexpr int MOST_EXTENSIONS = 12;

static gboolean
read_setting (const char *key, json_t *value, const char *kind, SpSettings *settings,
              GError **error)
{
  double number = json_number_value (value);
  g_autofree char *assignment = g_strconcat (
      key, "=", json_is_string (value) ? json_string_value (value) : sp_number_format (number).text,
      NULL);
  SpSetting setting;

  if (g_str_equal (key, EXTENSIONS_KEY))
    {
      settings->extensions = (guint) CLAMP (number, 0, MOST_EXTENSIONS);
      return (json_is_number (value) && settings->extensions == number)
             || sp_fail (error, _ ("%s must be a whole number from 0 to %d"), key, MOST_EXTENSIONS);
    }
  if (json_is_null (value) || strchr (key, '=') != NULL)
    return sp_setting_find (key, kind, &setting, error);
  if (!json_is_string (value) && !json_is_number (value))
    return sp_fail (error, _ ("%s must be a number, or text in quotes"), key);
  return sp_settings_assign (settings, kind, assignment, error);
}

gboolean
sp_settings_json_read (json_t *parent, const char *kind, SpSettings *settings, GError **error)
{
  json_t *object = sp_json_get (parent, "settings");
  const char *key;
  json_t *value;

  *settings = sp_settings_empty ();
  if (object != NULL && !sp_json_check_object (object, "settings", NULL, error))
    return FALSE;
  json_object_foreach (object, key, value)
    if (!read_setting (key, value, kind, settings, error))
      {
        g_prefix_error (error, "settings: ");
        return FALSE;
      }
  return TRUE;
}

static void
write_value (const char *key, SpSetting setting, double value, SpJsonWriter *writer)
{
  g_autofree char *text = sp_setting_format (setting, value);

  if (sp_setting_info (setting)->type == SP_VALUE_CHOICE || isinf (value))
    sp_json_write_string (writer, key, text);
  else
    sp_json_write_number (writer, key, value);
}

void
sp_settings_json_write (const SpSettings *settings, SpJsonWriter *writer)
{
  sp_json_open (writer, "settings", '{');
  for (SpSetting setting = 0; setting < SP_N_SETTINGS; setting++)
    if (!isnan (settings->value[setting]))
      write_value (sp_setting_info (setting)->key, setting, settings->value[setting], writer);
  for (guint i = 0; i < settings->n_changes; i++)
    {
      const SpChange *change = &settings->changes[i];
      g_autofree char *key = g_strdup_printf ("%s@%" G_GUINT64_FORMAT,
                                              sp_setting_info (change->setting)->key, change->step);

      write_value (key, change->setting, change->value, writer);
    }
  if (settings->extensions > 0)
    sp_json_write_number (writer, EXTENSIONS_KEY, settings->extensions);
  sp_json_close (writer, '}');
}
