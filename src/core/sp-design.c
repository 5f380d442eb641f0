#include "core/sp-design.h"

#include <glib/gi18n.h>

#include "core/sp-error.h"
#include "core/sp-experiment.h"
#include "core/sp-listing.h"

static gboolean
add_variation (SpDesign *self, const char *text, GError **error)
{
  SpVariation *added;

  g_array_set_size (self->variations, self->variations->len + 1);
  added = &g_array_index (self->variations, SpVariation, self->variations->len - 1);
  if (!sp_variation_parse (added, self->model->kind->name, text, error))
    return FALSE;

  for (guint i = 0; i + 1 < self->variations->len; i++)
    if (sp_design_get_variation (self, i)->setting == added->setting)
      return sp_fail (error, _ ("this setting is varied twice"));
  if ((double) self->n_points * added->values->len > SP_MAX_SWEEP_POINTS)
    return sp_fail (error, _ ("a sweep may have up to %d points"), SP_MAX_SWEEP_POINTS);
  self->n_points *= added->values->len;
  return TRUE;
}

SpDesign *
sp_design_new (const SpModel *model, const SpSettings *given, const char *const *texts,
               gboolean is_steady, GError **error)
{
  g_autoptr (SpDesign) self = g_atomic_rc_box_new0 (SpDesign);

  *self = (SpDesign){ sp_model_ref (model),
                      *given,
                      g_strdupv ((char **) texts),
                      g_array_new (FALSE, TRUE, sizeof (SpVariation)),
                      1,
                      is_steady };
  self->given.extras = 0;
  g_array_set_clear_func (self->variations, (GDestroyNotify) sp_variation_clear);
  if (texts[0] == NULL)
    {
      g_set_error_literal (error, SP_ERROR, SP_ERROR_INVALID, _ ("a sweep must vary a setting"));
      return NULL;
    }

  for (gsize i = 0; texts[i] != NULL; i++)
    if (!add_variation (self, texts[i], error))
      {
        g_autofree char *valid = g_utf8_make_valid (texts[i], MIN (60, (gssize) strlen (texts[i])));

        g_prefix_error (error, "“%s”: ", valid);
        return NULL;
      }
  return g_steal_pointer (&self);
}

SpDesign *
sp_design_ref (const SpDesign *self)
{
  return g_atomic_rc_box_acquire ((SpDesign *) self);
}

static void
clear (gpointer data)
{
  SpDesign *self = data;

  g_array_unref (self->variations);
  g_strfreev (self->texts);
  sp_model_unref (self->model);
}

void
sp_design_unref (SpDesign *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static gboolean
check_point (const SpDesign *self, guint point, GError **error)
{
  SpSettings settings = sp_design_get_settings (self, point);
  g_autoptr (SpExperiment) experiment = sp_experiment_new (self->model, &settings, error);

  for (guint i = self->variations->len; experiment == NULL && i-- > 0;)
    {
      SpSetting setting = sp_design_get_variation (self, i)->setting;
      g_autofree char *value = sp_setting_format (setting, settings.value[setting]);

      g_prefix_error (error, "%s=%s%s", sp_setting_info (setting)->key, value,
                      i + 1 == self->variations->len ? ": " : ", ");
    }
  return experiment != NULL;
}

gboolean
sp_design_check (const SpDesign *self, GError **error)
{
  for (guint point = 0; point < self->n_points; point++)
    if (!check_point (self, point, error))
      return FALSE;
  return TRUE;
}

char *
sp_design_find_idle (const SpDesign *self)
{
  for (guint i = 0; i < self->variations->len; i++)
    {
      SpSetting setting = sp_design_get_variation (self, i)->setting;
      const char *why_idle = "";

      for (guint point = 0; why_idle != NULL && point < self->n_points; point++)
        {
          SpSettings given = sp_design_get_settings (self, point);
          SpSettings settings = sp_model_complete_settings (self->model, &given);

          why_idle = sp_settings_why_idle (&settings, setting);
        }
      if (why_idle != NULL)
        return g_strdup_printf (_ ("%s has no effect. %s"), sp_setting_info (setting)->key,
                                why_idle);
    }
  return NULL;
}

SpSettings
sp_design_get_settings (const SpDesign *self, guint point)
{
  SpSettings settings = self->given;

  for (guint i = 0; i < self->variations->len; i++)
    {
      const SpVariation *variation = sp_design_get_variation (self, i);

      settings.value[variation->setting] =
          sp_variation_get (variation, sp_design_get_index (self, point, i));
    }
  return settings;
}

guint
sp_design_get_stride (const SpDesign *self, guint variation)
{
  guint stride = 1;

  for (guint i = variation + 1; i < self->variations->len; i++)
    stride *= sp_design_get_variation (self, i)->values->len;
  return stride;
}

guint
sp_design_get_index (const SpDesign *self, guint point, guint variation)
{
  return point / sp_design_get_stride (self, variation)
         % sp_design_get_variation (self, variation)->values->len;
}

char *
sp_design_show_values (const SpDesign *self, const SpSettings *settings)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->variations->len; i++)
    {
      SpSetting setting = sp_design_get_variation (self, i)->setting;
      g_autofree char *value = sp_setting_show (setting, settings->value[setting]);

      sp_listing_add (text, "%s", value);
    }
  return g_string_free (text, FALSE);
}
