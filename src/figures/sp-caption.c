#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-listing.h"
#include "core/sp-steering.h"
#include "figures/sp-figure.h"

/* Choices are left out while they are the usual ones, and so are lesser settings that are zero. */
static gboolean
is_worth_saying (const SpModel *model, const SpSettings *settings, SpSetting setting,
                 const SpDesign *design)
{
  const SpSettingInfo *info = sp_setting_info (setting);

  for (guint i = 0; design != NULL && i < design->variations->len; i++)
    if (sp_design_get_variation (design, i)->setting == setting)
      return FALSE;
  if (!sp_setting_belongs_to (setting, model->kind->name)
      || sp_settings_why_idle (settings, setting) != NULL)
    return FALSE;
  return settings->value[setting] != 0
         || (info->type != SP_VALUE_CHOICE && setting != SP_SETTING_NOISE_DECAY
             && setting != SP_SETTING_BATCH);
}

/* Takes the part, which is kept on one line. */
static void
append_part (GString *text, char *part)
{
  g_autoptr (GString) whole = g_string_new (part);

  g_string_replace (whole, " ", "\u00a0", 0);
  sp_listing_add (text, "%s", whole->str);
  g_free (part);
}

char *
sp_figures_describe (const SpModel *model, const SpSettings *given, const SpDesign *design)
{
  SpSettings settings = sp_model_complete_settings (model, given);
  GString *text = g_string_new (NULL);

  /* The steps, the runs and the seed come first in the table, and last here. */
  for (guint i = 0; i < SP_N_SETTINGS; i++)
    {
      SpSetting setting = (i + SP_SETTING_SEED + 1) % SP_N_SETTINGS;
      const SpSettingInfo *info = sp_setting_info (setting);
      double value = settings.value[setting];

      if (!info->is_of_view && is_worth_saying (model, &settings, setting, design))
        append_part (text,
                     info->type == SP_VALUE_CHOICE
                         ? g_strdup_printf ("%s = %s", info->key, info->choices[(guint) value].name)
                         : sp_setting_show (setting, value));
    }
  for (guint i = 0; i < settings.n_changes; i++)
    append_part (text, sp_change_show (&settings.changes[i]));
  return g_string_free (text, FALSE);
}

const char *
sp_figures_name_metric (const SpKind *kind, guint metric)
{
  static const char *const names[][2] = {
    { "residual", N_ ("residual") },
    { "distance", N_ ("distance") },
    { "offset", N_ ("offset") },
    { "gain", N_ ("gain") },
    { "gain_error", N_ ("error of the gain") },
    { "projections", N_ ("steps projected") },
    { "sq_error", N_ ("squared error") },
    { "gap", N_ ("optimality gap") },
    { "alignment", N_ ("measured alignment") },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_str_equal (names[i][0], kind->metrics[metric]))
      return _ (names[i][1]);
  g_assert_not_reached ();
}
