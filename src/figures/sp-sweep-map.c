/* A sweep of two ranges, as a heat map. */

#include <glib/gi18n.h>

#include "figures/sp-sweep-parts.h"
#include "plot/sp-cells.h"
#include "plot/sp-contours.h"

static guint
count_values (const SpDesign *design, guint axis)
{
  return sp_design_get_variation (design, axis)->values->len;
}

static double
get_value (const SpDesign *design, guint axis, double index)
{
  return sp_variation_interpolate (sp_design_get_variation (design, axis), index);
}

/* From half a cell before the first value to half a cell after the last, so it may run backwards.
 */
static SpAxis
get_span (const SpDesign *design, guint axis)
{
  return (SpAxis){ sp_design_get_variation (design, axis)->spacing == SP_SPACING_LOG,
                   get_value (design, axis, -0.5),
                   get_value (design, axis, count_values (design, axis) - 0.5) };
}

static guint
count_upwards (const SpDesign *design, guint point, guint axis)
{
  guint index = sp_design_get_index (design, point, axis);

  return get_value (design, axis, 0) < get_value (design, axis, 1)
             ? index
             : count_values (design, axis) - 1 - index;
}

static void
add_cells (SpPlot *plot, const SpSweep *sweep, guint metric)
{
  const SpDesign *design = sweep->design;
  SpCells *cells = sp_cells_new (count_values (design, SP_Y), count_values (design, SP_X));
  SpLayer *map = sp_plot_add (plot, &(SpStyle){ SP_SHAPE_CELLS }, NULL, 2);
  SpLayer *lost =
      sp_plot_add (plot,
                   &(SpStyle){ SP_SHAPE_DOTS, SP_COLOR_WARNING,
                               CLAMP (36.0 / MAX (cells->rows, cells->columns), 0.5, 2.5), 1 },
                   NULL, design->n_points);

  map->data = cells;
  map->x[0] = plot->axes[SP_X].min;
  map->x[1] = plot->axes[SP_X].max;
  map->y[0] = plot->axes[SP_Y].max;
  map->y[1] = plot->axes[SP_Y].min;

  lost->shown = 0;
  for (guint point = 0; point < design->n_points; point++)
    {
      guint stand_in = sp_sweep_find_stand_in (sweep, point);

      if (stand_in == G_MAXUINT)
        continue;
      cells->values[(cells->rows - 1 - count_upwards (design, point, SP_Y)) * cells->columns
                    + count_upwards (design, point, SP_X)] =
          sp_sweep_parts_get_mean (sweep, stand_in, metric);
      lost->x[lost->shown] = get_value (design, SP_X, sp_design_get_index (design, point, SP_X));
      lost->y[lost->shown] = get_value (design, SP_Y, sp_design_get_index (design, point, SP_Y));
      lost->shown += stand_in == point && sp_sweep_get_result (sweep, point)->last.diverged > 0;
    }
  lost->label = lost->shown > 0 ? g_strdup (_ ("diverged")) : NULL;
}

/* The level curve of the verdicts says which sides of the grid the boundary crosses, and in what
 * order. Where it crosses them is known exactly. */
static void
add_boundary (SpPlot *plot, const SpDesign *design, const SpStability *stability)
{
  guint rows = count_values (design, SP_X);
  guint columns = count_values (design, SP_Y);
  g_autofree double *verdicts = g_new0 (double, design->n_points);
  g_autoptr (GArray) sides = NULL;

  for (guint point = 0; point < design->n_points; point++)
    verdicts[point] = stability[point].is_stable;
  sides = sp_contours_trace (
      &(SpGrid){ { 0, 0, columns - 1, rows - 1 }, (int) columns, (int) rows, verdicts }, 0.5);

  /* A halo first, since the line crosses dark cells and light ones. */
  for (guint pass = 0; sides->len > 0 && pass < 2; pass++)
    {
      SpLayer *line = sp_plot_add (
          plot,
          pass == 0 ? &(SpStyle){ SP_SHAPE_LINE, SP_COLOR_PAPER, 3.4, 0.9 }
                    : &(SpStyle){ SP_SHAPE_LINE, SP_COLOR_INK, 1.6, 1, .dashed = TRUE },
          pass == 0 ? NULL : _ ("stability boundary"), sides->len);

      for (guint i = 0; i < sides->len; i++)
        {
          SpPoint middle = g_array_index (sides, SpPoint, i);
          double index[] = { floor (middle.y + 0.25), floor (middle.x + 0.25) };
          guint axis = middle.y - index[SP_X] > 0.25 ? SP_X : SP_Y;

          if (!isnan (middle.x))
            index[axis] += stability[(guint) (index[SP_X] * columns + index[SP_Y])].crossing[axis];
          line->x[i] = get_value (design, SP_X, index[SP_X]);
          line->y[i] = get_value (design, SP_Y, index[SP_Y]);
        }
    }
}

static const char *
choose_hint (const SpSweep *sweep, gboolean is_log)
{
  if (sweep->n_done < sweep->design->n_points)
    return _ ("Unfinished: a block has the value at one of its corners.");
  if (sweep->design->is_steady)
    return is_log ? _ ("The mean over the second half, on a log scale.")
                  : _ ("The mean over the second half of the runs.");
  return is_log ? _ ("The mean at the last step, on a log scale.")
                : _ ("The mean at the last step.");
}

void
sp_sweep_map_draw (SpPlot *plot, const SpSweep *sweep, guint metric, const SpExperiment *present)
{
  const SpDesign *design = sweep->design;
  const SpStability *stability = sweep->stability;
  double now[2];

  for (guint axis = SP_X; axis <= SP_Y; axis++)
    {
      SpAxis span = get_span (design, axis);

      plot->axes[axis] = (SpAxis){ span.log, fmin (span.min, span.max), fmax (span.min, span.max) };
      plot->labels[axis] = sp_sweep_parts_name_axis (sp_design_get_variation (design, axis));
      now[axis] = present != NULL
                      ? present->settings.value[sp_design_get_variation (design, axis)->setting]
                      : NAN;
    }
  plot->is_framed = TRUE;
  plot->shades = sp_sweep_parts_choose_scale (sweep, metric);
  plot->shades_label = g_strdup (sp_figures_name_metric (design->model->kind, metric));

  add_cells (plot, sweep, metric);
  if (stability != NULL)
    add_boundary (plot, design, stability);
  if (present != NULL)
    {
      sp_plot_add_point (plot, &(SpStyle){ SP_SHAPE_DOTS, SP_COLOR_PAPER, 6.5, 1 }, NULL, now[SP_X],
                         now[SP_Y]);
      sp_plot_add_point (plot, &(SpStyle){ SP_SHAPE_RINGS, SP_COLOR_INK, 4.5, 1 }, _ ("present"),
                         now[SP_X], now[SP_Y]);
    }
  sp_sweep_parts_explain (plot, sweep, present, choose_hint (sweep, plot->shades.log));
}

guint
sp_sweep_map_find_point (const SpDesign *design, SpPoint place)
{
  guint point = 0;

  for (guint axis = SP_X; axis <= SP_Y; axis++)
    {
      SpAxis span = get_span (design, axis);
      double position = sp_axis_locate (&span, axis == SP_X ? place.x : place.y);

      if (!(position >= 0 && position < 1))
        return G_MAXUINT;
      point +=
          (guint) (position * count_values (design, axis)) * sp_design_get_stride (design, axis);
    }
  return point;
}
