#include "engine/sp-stability.h"

#include <math.h>

#include "core/sp-experiment.h"

/* They place the boundary to a thousandth of a cell. */
static constexpr int BISECTIONS = 9;

static double
get_growth (const SpDesign *design, const SpSettings *settings)
{
  g_autoptr (SpExperiment) experiment = sp_experiment_new (design->model, settings, NULL);

  return experiment != NULL ? design->model->kind->get_growth (experiment->plan) : NAN;
}

static double
find_crossing (const SpDesign *design, guint point, guint axis, gboolean is_stable)
{
  const SpVariation *range = sp_design_get_variation (design, axis);
  SpSettings settings = sp_design_get_settings (design, point);
  double ends[] = { 0, 1 };

  for (guint i = 0; i < BISECTIONS; i++)
    {
      double middle = (ends[0] + ends[1]) / 2;

      settings.value[range->setting] =
          sp_variation_interpolate (range, sp_design_get_index (design, point, axis) + middle);
      ends[(get_growth (design, &settings) < 1) != is_stable] = middle;
    }
  return (ends[0] + ends[1]) / 2;
}

SpStability *
sp_stability_find (const SpDesign *design, GCancellable *cancellable)
{
  g_autofree SpStability *all = g_new0 (SpStability, design->n_points);
  guint n_axes = design->variations->len;

  if (design->model->kind->get_growth == NULL || n_axes > 2
      || sp_design_get_variation (design, 0)->spacing == SP_SPACING_LISTED
      || sp_design_get_variation (design, n_axes - 1)->spacing == SP_SPACING_LISTED)
    return NULL;

  /* Backwards, so that each point's next ones are known. */
  for (guint point = design->n_points; point-- > 0;)
    {
      SpSettings settings = sp_design_get_settings (design, point);
      double growth = get_growth (design, &settings);

      if (isnan (growth) || g_cancellable_is_cancelled (cancellable))
        return NULL;
      all[point] = (SpStability){ growth < 1, { NAN, NAN } };
      for (guint axis = 0; axis < n_axes; axis++)
        if (sp_design_get_index (design, point, axis) + 1
                < sp_design_get_variation (design, axis)->values->len
            && all[point + sp_design_get_stride (design, axis)].is_stable != all[point].is_stable)
          all[point].crossing[axis] = find_crossing (design, point, axis, all[point].is_stable);
    }
  return g_steal_pointer (&all);
}
