#include "figures/sp-sweep-parts.h"

#include <glib/gi18n.h>

#include "core/sp-listing.h"
#include "core/sp-steering.h"

/* Data that span more than this factor get a logarithmic scale. */
static constexpr int WIDE = 20;

/* Where some points blow up, the scale ends at this factor above the least value, or above the
 * start. */
static constexpr double ABOVE_LEAST = 1e3;
static constexpr int ABOVE_START = 10;
static constexpr double BLOW_UP = 1e6;

gboolean
sp_sweep_parts_is_map (const SpDesign *design)
{
  return design->variations->len == 2
         && sp_design_get_variation (design, 0)->spacing != SP_SPACING_LISTED
         && sp_design_get_variation (design, 1)->spacing != SP_SPACING_LISTED;
}

double
sp_sweep_parts_get_mean (const SpSweep *sweep, guint point, guint metric)
{
  const SpResult *result = sp_sweep_get_result (sweep, point);

  return result == NULL || result->last.diverged > 0
             ? NAN
             : sp_sweep_estimate (sweep, point, metric).mean;
}

SpAxis
sp_sweep_parts_choose_scale (const SpSweep *sweep, guint metric)
{
  double least = INFINITY;
  double most = -INFINITY;
  double ceiling = 0;
  SpAxis scale;

  for (guint point = 0; point < sweep->design->n_points; point++)
    {
      double mean = sp_sweep_parts_get_mean (sweep, point, metric);

      if (!isfinite (mean))
        continue;
      least = fmin (least, mean);
      most = fmax (most, mean);
      ceiling =
          fmax (ceiling, ABOVE_START * fabs (sp_sweep_get_result (sweep, point)->first[metric]));
    }

  ceiling = fmax (ceiling, ABOVE_LEAST * least);
  if (ceiling > 0 && most > BLOW_UP * ceiling)
    most = ceiling;
  scale = sp_axis_around (least > 0 && most > WIDE * least, least, most, 0.02);
  if (!(sweep->design->model->kind->signed_metrics >> metric & 1))
    scale.min = fmax (scale.min, 0);
  return scale;
}

char *
sp_sweep_parts_name_axis (const SpVariation *variation)
{
  return g_markup_escape_text (_ (sp_setting_info (variation->setting)->label), -1);
}

/* What the sweep had, of all that has changed since and that it does not vary. */
static char *
list_outdated (const SpDesign *design, const SpExperiment *present)
{
  SpSettings own = sp_model_complete_settings (design->model, &design->given);
  GString *text = g_string_new (
      sp_models_are_alike (design->model, present->model) ? "" : _ ("an earlier model"));

  for (guint i = 0; i < design->variations->len; i++)
    own.value[sp_design_get_variation (design, i)->setting] =
        present->settings.value[sp_design_get_variation (design, i)->setting];
  for (SpSetting setting = 0; setting < SP_N_SETTINGS; setting++)
    if (own.value[setting] != present->settings.value[setting] && sp_settings_act (&own, setting))
      {
        g_autofree char *value = sp_setting_show (setting, own.value[setting]);

        sp_listing_add (text, "%s", value);
      }
  if (!sp_steering_equal (&own, &present->settings))
    sp_listing_add (text, "%s", _ ("other steering"));
  return g_string_free (text, FALSE);
}

void
sp_sweep_parts_explain (SpPlot *plot, const SpSweep *sweep, const SpExperiment *present,
                        const char *usual)
{
  const SpDesign *design = sweep->design;
  g_autofree char *outdated = present != NULL ? list_outdated (design, present) : g_strdup ("");
  g_autofree char *oracles = sp_sweep_describe_oracles (sweep);
  GString *hint = g_string_new (NULL);
  guint n_refused = 0;

  for (guint point = 0; point < design->n_points; point++)
    n_refused +=
        sp_sweep_get_result (sweep, point) != NULL && sp_sweep_get_result (sweep, point)->runs == 0;

  if (*outdated != '\0')
    {
      g_autofree char *markup =
          g_markup_printf_escaped (_ ("Swept with %s, unlike the present run."), outdated);

      g_string_append (hint, markup);
      plot->hint_is_warning = TRUE;
    }
  else
    g_string_append (hint, usual);
  if (n_refused > 0)
    g_string_append_printf (
        hint, ngettext (" %u point cannot run.", " %u points cannot run.", n_refused), n_refused);
  plot->hint = g_string_free (hint, FALSE);
  plot->hint_is_warning |= n_refused > 0;
  sp_plot_add_caveat (plot, oracles);

  plot->status_is_result = TRUE;
  if (sweep->n_done < design->n_points)
    plot->status = g_strdup_printf (sweep->is_stopped ? _ ("stopped at %u of %u points")
                                                      : _ ("%u of %u points…"),
                                    sweep->n_done, design->n_points);
}
