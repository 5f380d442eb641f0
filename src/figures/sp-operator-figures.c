/* An operator's iterates, and their distance to its fixed points. */
#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-linear-algebra.h"
#include "figures/sp-figure-list.h"
#include "figures/sp-km-parts.h"
#include "figures/sp-orbits.h"
#include "figures/sp-series.h"
#include "operator/sp-km.h"

/* A shadow shorter than this share of a unit vector is rounding. */
static constexpr double LEAST_SHADOW = 1e-9;
static constexpr int MOST_COORDINATES = 64;

static const SpOperator *
get_model (const SpMoment *moment)
{
  return sp_operator_from_model (moment->experiment->model);
}

static SpPoint
place (const SpOperator *model, const double *x)
{
  guint n = model->model.dimension;

  return (SpPoint){ sp_dot (n, model->axes, x), sp_dot (n, model->axes + n, x) };
}

/* The shadow of the fixed points is a point, a line, or the whole plane. Returns its dimension. */
static guint
find_shadow (const SpOperator *model, SpPoint *along)
{
  guint n = model->model.dimension;
  guint found = 0;

  for (gsize i = model->rank; i < n; i++)
    {
      SpPoint way = place (model, model->directions + i * n);
      double length = hypot (way.x, way.y);

      if (found > 0 && fabs (way.x * along->y - way.y * along->x) > LEAST_SHADOW)
        return 2;
      if (found == 0 && length > LEAST_SHADOW)
        {
          *along = (SpPoint){ way.x / length, way.y / length };
          found = 1;
        }
    }
  return found;
}

static void
add_fixed_points (SpPlot *plot, const SpOperator *model, SpPoint nearest, double reach)
{
  SpPoint along = {};
  SpLayer *line;

  if (find_shadow (model, &along) != 1)
    return;

  line = sp_plot_add (plot, &(SpStyle){ SP_SHAPE_LINE, SP_COLOR_TRUTH, 2.5, 1 }, _ ("fixed points"),
                      2);
  for (guint i = 0; i < 2; i++)
    {
      line->x[i] = nearest.x + (i == 0 ? -100 : 100) * reach * along.x;
      line->y[i] = nearest.y + (i == 0 ? -100 : 100) * reach * along.y;
    }
}

static void
add_interval (SpPlot *plot, double radius, double height)
{
  SpLayer *band =
      sp_plot_add (plot, &(SpStyle){ SP_SHAPE_REGION, SP_COLOR_CONSTRAINT, 1.5, 1 }, _ ("ball"), 4);

  for (guint i = 0; i < band->length; i++)
    {
      band->x[i] = i < 2 ? -radius : radius;
      band->y[i] = i % 3 == 0 ? -height : height;
    }
}

static const char *
choose_hint (const SpOperator *model)
{
  if (!model->has_fixed_points)
    return _ ("There is no fixed point, so the runs have nowhere to settle.");
  if (model->model.dimension > 2)
    return _ ("Shadows of the runs and of the fixed points, on a plane.");
  return model->rank < model->model.dimension ? _ ("Each run may end at a fixed point of its own.")
                                              : _ ("The runs, around the one fixed point.");
}

static void
build_iterates (SpPlot *plot, const SpMoment *moment)
{
  const SpOperator *model = get_model (moment);
  guint n = model->model.dimension;
  g_autofree double *point = g_new0 (double, n);
  SpPoint start = place (model, model->parts.start);
  SpPoint nearest;
  double reach;

  sp_operator_find_nearest (model, model->parts.start, point);
  nearest = place (model, point);
  reach = hypot (start.x - nearest.x, start.y - nearest.y);
  reach = reach > 0 ? reach : model->model.radius_scale;

  plot->is_map = TRUE;
  plot->hint = g_strdup (choose_hint (model));
  plot->labels[SP_X] = g_strdup (n <= 2 ? "<i>x</i>₁" : _ ("first axis"));
  plot->labels[SP_Y] = g_strdup (n == 1   ? "<i>h</i>(<i>x</i>) − <i>x</i>"
                                 : n == 2 ? "<i>x</i>₂"
                                          : _ ("second axis"));
  if (n > 1)
    sp_orbits_add_ball (plot, 0, 0, moment->experiment->plan->radius, reach);
  else if (isfinite (moment->experiment->plan->radius))
    add_interval (plot, moment->experiment->plan->radius, 100 * reach);
  if (model->has_fixed_points)
    add_fixed_points (plot, model, nearest, reach);
  sp_orbits_add_runs (plot, moment);
  if (model->has_fixed_points)
    sp_plot_add_point (plot, &(SpStyle){ SP_SHAPE_STARS, SP_COLOR_TRUTH, 7, 1, .fitted = TRUE },
                       model->rank < n ? _ ("nearest to the start") : _ ("fixed point"), nearest.x,
                       nearest.y);
}

static void
build_distance (SpPlot *plot, const SpMoment *moment)
{
  if (!get_model (moment)->has_fixed_points)
    {
      sp_series_excuse (plot, _ ("The expected map has no fixed point."));
      return;
    }

  sp_series_begin (plot, moment, _ ("Euclidean distance"), TRUE,
                   _ ("How far the runs are from the nearest fixed point."));
  sp_series_add_ensemble (plot, moment, SP_OPERATOR_DISTANCE, SP_COLOR_RUNS, SP_FEW_RUNS);
}

static void
build_coordinates (SpPlot *plot, const SpMoment *moment)
{
  static const SpColor colors[] = { SP_COLOR_RUNS, SP_COLOR_RESIDUAL, SP_COLOR_TRUTH,
                                    SP_COLOR_CONSTRAINT };
  static const char *const names[] = { "<i>x</i>₁", "<i>x</i>₂", "<i>x</i>₃", "<i>x</i>₄" };
  guint n = get_model (moment)->model.dimension;
  gboolean are_few = n <= G_N_ELEMENTS (names);

  sp_series_begin (plot, moment, "<i>x<sub>i</sub></i>", FALSE,
                   n > MOST_COORDINATES ? _ ("The first run’s first 64 coordinates.")
                                        : _ ("Each coordinate of the first run."));
  for (guint i = MIN (n, MOST_COORDINATES); i-- > 0;)
    {
      SpLayer *line =
          sp_series_add_run (plot, moment,
                             &(SpStyle){ SP_SHAPE_LINE, colors[are_few ? i : 0],
                                         are_few ? 1.5 : 0.8, are_few ? 1 : 0.6, .fitted = TRUE },
                             are_few ? names[i] : NULL);

      line->name = g_strdup_printf ("x%u", i + 1);

      for (guint record = 0; record < moment->length; record++)
        {
          const double *x = sp_trace_get_followed (moment->trace, record);

          if (x != NULL)
            sp_series_offer (line, moment, record, x[i]);
        }
    }
}

const SpFigure sp_figure_operator_iterates = { "iterates", N_ ("Iterates"), build_iterates };
const SpFigure sp_figure_operator_distance = { "distance", N_ ("Distance to the fixed points"),
                                               build_distance, .compared = "distance" };
const SpFigure sp_figure_coordinates = { "coordinates", N_ ("Coordinates"), build_coordinates };
