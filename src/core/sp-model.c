#include "core/sp-model.h"

SpModel *
sp_model_ref (const SpModel *self)
{
  return g_atomic_rc_box_acquire ((SpModel *) self);
}

static void
clear (gpointer data)
{
  SpModel *self = data;

  self->kind->clear_model (self);
}

void
sp_model_unref (SpModel *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

SpSettings
sp_model_complete_settings (const SpModel *self, const SpSettings *given)
{
  SpSettings settings = *given;

  if (self != NULL && self->kind->fill_defaults != NULL)
    self->kind->fill_defaults (self, &settings);
  for (SpSetting setting = 0; setting < SP_N_SETTINGS; setting++)
    sp_settings_default_to (&settings, setting, sp_setting_info (setting)->fallback);
  return settings;
}

char *
sp_model_describe_coverage (const SpModel *self, guint metric, gboolean *is_blank)
{
  *is_blank = FALSE;
  return self->kind->describe_coverage != NULL
             ? self->kind->describe_coverage (self, metric, is_blank)
             : NULL;
}
