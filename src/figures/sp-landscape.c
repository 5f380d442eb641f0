#include "figures/sp-landscape.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-linear-algebra.h"
#include "descent/sp-descent-plane.h"

static constexpr int CURVE_POINTS = 400;
static constexpr int CORNERS = 360;

/* Contours are sampled this many units apart, or further if one value takes over this many
 * nanoseconds. */
static constexpr int FINEST_CELL = 4;
static constexpr int COARSEST_CELL = 30;
static constexpr double CHEAP = 250.0;

static gboolean
is_line (const SpDescentPlan *plan)
{
  return plan->problem->model.dimension == 1;
}

static void
get_heights (gconstpointer slice, guint count, const double *x, double y, double *heights)
{
  sp_slice_get_heights (slice, count, x, y, heights);
}

static void
add_contours (SpPlot *plot, const SpDescentPlan *plan)
{
  const SpObjective *objective = plan->goal.objective;
  gboolean is_quadratic = sp_quadratic_from (objective) != NULL;
  double cell = FINEST_CELL * sqrt (is_quadratic ? 1 : fmax (1, objective->cost / CHEAP));
  SpLayer *contours;

  if (cell > 4 * COARSEST_CELL)
    return;
  contours = sp_plot_add (plot, &(SpStyle){ SP_SHAPE_CONTOURS, SP_COLOR_MUTED, 0.8, 0.4 }, NULL, 0);
  contours->field =
      (SpField){ get_heights, isnan (objective->lipschitz) ? 3.5 : 2, fmin (cell, COARSEST_CELL) };
  contours->data = sp_slice_new (plan);
}

static void
add_curve (SpPlot *plot, const SpDescentPlan *plan, double left, double right)
{
  SpLayer *curve =
      sp_plot_add (plot, &(SpStyle){ SP_SHAPE_LINE, SP_COLOR_MUTED, 1.4, 0.9, .fitted = TRUE },
                   NULL, CURVE_POINTS);
  g_autofree SpSlice *slice = sp_slice_new (plan);

  for (guint i = 0; i < CURVE_POINTS; i++)
    curve->x[i] = left + (right - left) * i / (CURVE_POINTS - 1);
  sp_slice_get_heights (slice, CURVE_POINTS, curve->x, 0, curve->y);
  for (guint i = 0; i < CURVE_POINTS; i++)
    curve->y[i] += plan->minimizers->minimum;
}

static char *
name_axis (const SpDescentPlan *plan, guint axis)
{
  const char *formula = plan->problem->objective->formula;
  guint n = plan->problem->model.dimension;

  if (is_line (plan))
    return g_strdup (axis == SP_X ? "<i>x</i>" : "<i>f</i>(<i>x</i>)");
  if (plan->plane == SP_PLANE_COORDINATES && formula != NULL && n <= 3
      && strpbrk (formula, "yz") != NULL)
    return g_strdup_printf ("<i>%c</i>", 'x' + plan->plane_numbers[axis]);
  if (plan->plane == SP_PLANE_COORDINATES)
    return g_strdup_printf ("<i>x</i><sub>%u</sub>", plan->plane_numbers[axis] + 1);
  if (plan->plane == SP_PLANE_EIGENVECTORS)
    return g_strdup_printf (_ ("along eigenvector %u"), plan->plane_numbers[axis] + 1);
  if (plan->goal.set->is_flat && n == 3)
    return g_strdup (axis == SP_X ? _ ("from <i>x</i><sub>1</sub> to <i>x</i><sub>2</sub>")
                                  : _ ("towards <i>x</i><sub>3</sub>"));
  if (axis == SP_Y)
    return g_strdup (_ ("sideways"));
  return g_strdup (sp_dot (n, plan->axes[0], plan->best) > 0 ? _ ("towards the minimizer")
                                                             : _ ("towards the start"));
}

void
sp_landscape_add_objective (SpPlot *plot, const SpDescentPlan *plan, double left, double right)
{
  plot->is_map = !is_line (plan);
  plot->labels[SP_X] = name_axis (plan, SP_X);
  plot->labels[SP_Y] = name_axis (plan, SP_Y);
  if (plot->is_map)
    add_contours (plot, plan);
  else
    add_curve (plot, plan, left, right);
}

void
sp_landscape_add_set (SpPlot *plot, const SpDescentPlan *plan, double reach)
{
  SpLayer *outline;
  double extent = 0;

  if (isinf (plan->goal.radius))
    return;

  outline = sp_plot_add (plot, &(SpStyle){ SP_SHAPE_REGION, SP_COLOR_CONSTRAINT, 1.4, 1 },
                         _ (plan->goal.set->noun), is_line (plan) ? 4 : CORNERS);
  outline->handle = SP_HANDLE_BOUNDARY;
  for (guint i = 0; i < outline->length; i++)
    {
      double place[2];

      sp_descent_plane_find_extreme (
          plan, is_line (plan) ? G_PI * (i < 2) : 2 * G_PI * (i + 0.5) / CORNERS, place);
      outline->x[i] = place[0];
      outline->y[i] = !is_line (plan) ? place[1] : i % 3 == 0 ? -INFINITY : INFINITY;
      extent = fmax (extent, hypot (place[0], place[1]));
    }
  outline->style.fitted = !is_line (plan) && extent <= 2.5 * reach;
}

static SpLayer *
add_landmark (SpPlot *plot, const SpDescentPlan *plan, const SpStyle *style, const char *label,
              const double *point)
{
  g_autofree SpSlice *slice = is_line (plan) ? sp_slice_new (plan) : NULL;
  double place[2];

  sp_descent_plane_place (plan, point, place);
  if (slice != NULL)
    {
      sp_slice_get_heights (slice, 1, place, 0, place + 1);
      place[1] += plan->minimizers->minimum;
    }
  return sp_plot_add_point (plot, style, label, place[0], place[1]);
}

static const char *
name_minimizers (const SpMinimizers *minimizers)
{
  if (!minimizers->is_proven)
    return _ ("best found");
  return sp_minimizers_are_several (minimizers) ? _ ("one minimizer") : _ ("minimizer");
}

/* The free minimizer is dragged by changing c. A plane that follows it would turn under the hand.
 */
void
sp_landscape_add_minimizers (SpPlot *plot, const SpDescentPlan *plan, gboolean fitted)
{
  const SpObjective *objective = plan->goal.objective;
  gsize n = objective->dimension;
  gboolean has_free =
      sp_quadratic_from (objective) != NULL && objective->type->check_bounded (&plan->goal, NULL);
  gboolean can_move = has_free && plan->problem->objective->formula == NULL
                      && (plan->plane != SP_PLANE_PATH || is_line (plan));
  gboolean is_held = has_free && isfinite (plan->goal.radius);
  SpStyle star = { SP_SHAPE_STARS, SP_COLOR_TRUTH, 7, 1 };
  SpLayer *handle = NULL;
  SpLayer *nearest;

  if (is_held)
    {
      g_autofree double *gradient = g_new0 (double, n);

      sp_goal_evaluate (&plan->goal, plan->best, gradient);
      is_held = sp_norm (n, gradient) > 1e-9 * plan->goal.lipschitz * plan->goal.radius;
    }
  if (is_held)
    handle = add_landmark (
        plot, plan,
        &(SpStyle){ SP_SHAPE_RINGS, SP_COLOR_TRUTH, 4.5, 1,
                    .fitted =
                        fitted && sp_norm (n, objective->landmark) <= 3 * plan->outer_radius },
        _ ("free minimizer"), objective->landmark);

  for (guint i = 1; i < plan->minimizers->count; i++)
    {
      star.fitted = fitted && plan->minimizers->count <= 8;
      add_landmark (plot, plan, &star, NULL, plan->minimizers->points + i * n);
    }
  star.fitted = fitted;
  nearest = add_landmark (plot, plan, &star, name_minimizers (plan->minimizers), plan->best);
  if (can_move)
    (is_held ? handle : nearest)->handle = SP_HANDLE_FREE_MINIMIZER;
}

void
sp_landscape_add_step (SpPlot *plot, const SpMoment *moment, gboolean fitted)
{
  const SpDescentPlan *plan = sp_descent_plan_from (moment->experiment->plan);
  const double (*moves)[2] = (const double (*)[2]) moment->trace->records[moment->now].operands;

  const struct
  {
    SpColor color;
    const char *label;
    gboolean applies;
  } arrows[] = {
    { SP_COLOR_GRADIENT, _ ("descent step −<i>α</i>∇<i>f</i>"), TRUE },
    { SP_COLOR_CORRECTION, _ ("correction"),
      plan->correction->correct != NULL || plan->plan.eta != 0 },
    { SP_COLOR_NOISE, _ ("noise"), plan->plan.deviation.scale > 0 },
    { SP_COLOR_CONSTRAINT, plan->is_entropic ? _ ("mirror map") : _ ("projection"),
      isfinite (plan->goal.radius) },
  };

  SpPoint end = { sp_trace_get_runs (moment->trace, moment->now, SP_CHANNEL_X)[0],
                  sp_trace_get_runs (moment->trace, moment->now, SP_CHANNEL_Y)[0] };
  SpPoint tail = { moves[SP_MOVE_ORIGIN][0], moves[SP_MOVE_ORIGIN][1] };

  double rung = 0;

  /* On a line they would hide each other, so they stand one above another. */
  if (is_line (plan))
    {
      sp_plot_fit (plot);
      rung = 0.045 * (plot->axes[SP_Y].max - plot->axes[SP_Y].min);
      tail.y = end.y;
    }

  for (gsize i = 0; i < G_N_ELEMENTS (arrows); i++)
    if (arrows[i].applies)
      {
        gboolean is_last = SP_MOVE_GRADIENT + i == SP_N_MOVES;
        SpPoint move =
            is_last ? (SpPoint){ end.x - tail.x, end.y - tail.y }
                    : (SpPoint){ moves[SP_MOVE_GRADIENT + i][0], moves[SP_MOVE_GRADIENT + i][1] };
        SpLayer *arrow = sp_plot_add (
            plot,
            &(SpStyle){ SP_SHAPE_VECTOR, arrows[i].color, i == 0 ? 3.4 : 2, 1, .fitted = fitted },
            NULL, 2);

        arrow->x[0] = moment->now > 0 ? tail.x : NAN;
        arrow->y[0] = tail.y += rung;
        arrow->x[1] = tail.x += move.x;
        arrow->y[1] = tail.y += is_line (plan) ? 0 : move.y;
      }

  /* The legend lists the last layer first. */
  for (gsize i = G_N_ELEMENTS (arrows); i-- > 0;)
    if (arrows[i].applies)
      sp_plot_add (plot, &(SpStyle){ SP_SHAPE_VECTOR, arrows[i].color, 2, 1 }, arrows[i].label, 2);
}
