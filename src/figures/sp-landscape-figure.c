/* Descents over the objective: all of them, and one step close up. */
#include <glib/gi18n.h>
#include <math.h>

#include "descent/sp-descent-plane.h"
#include "descent/sp-descent-theory.h"
#include "figures/sp-figure-list.h"
#include "figures/sp-landscape.h"
#include "figures/sp-orbits.h"
#include "figures/sp-series.h"

static constexpr int ELLIPSE_POINTS = 120;
static constexpr double ELLIPSE_SHARE = 0.9;

/* A Gaussian has that share of its mass within √(−2 log (1 − share)) of its Cholesky factor's unit
 * circle. */
static void
add_ellipse (SpPlot *plot, const SpMoment *moment)
{
  const double *theory = moment->trace->records[moment->now].theory;
  double reach = sqrt (-2 * log (1 - ELLIPSE_SHARE));
  double across = sqrt (theory[SP_DESCENT_SPREAD_XX]);
  double lean = across > 0 ? theory[SP_DESCENT_SPREAD_XY] / across : 0;
  double up = sqrt (fmax (0, theory[SP_DESCENT_SPREAD_YY] - lean * lean));
  SpLayer *ellipse;

  if (isnan (theory[SP_DESCENT_SPREAD_XX]) || moment->experiment->plan->deviation.scale == 0)
    return;

  /* xgettext:no-c-format */
  ellipse = sp_plot_add (plot, &(SpStyle){ SP_SHAPE_LINE, SP_COLOR_INK, 1.4, 1, .dashed = TRUE },
                         _ ("exact 90%"), ELLIPSE_POINTS + 1);
  for (guint i = 0; i < ellipse->length; i++)
    {
      double angle = 2 * G_PI * i / ELLIPSE_POINTS;

      ellipse->x[i] = theory[SP_DESCENT_CENTRE_X] + reach * across * cos (angle);
      ellipse->y[i] = theory[SP_DESCENT_CENTRE_Y] + reach * (lean * cos (angle) + up * sin (angle));
    }
}

static const char *
choose_hint (const SpDescentPlan *plan)
{
  guint n = plan->problem->model.dimension;

  if (n == 1)
    return _ ("Each dot is a run, on the graph of the objective.");
  if (n == 2 || (n == 3 && plan->goal.set->is_flat && plan->plane == SP_PLANE_PATH))
    return _ ("Each dot is a run, over the objective’s contours.");
  return _ ("Shadows of the runs, over a slice through the minimizer.");
}

static void
build_landscape (SpPlot *plot, const SpMoment *moment)
{
  const SpDescentPlan *plan = sp_descent_plan_from (moment->experiment->plan);
  double start[2];
  double best[2];
  double reach;

  sp_descent_plane_place (plan, plan->start, start);
  sp_descent_plane_place (plan, plan->best, best);
  reach = hypot (start[0] - best[0], start[1] - best[1]);
  reach = reach > 0 ? reach : fmin (moment->experiment->model->radius_scale, plan->goal.radius);

  plot->hint = g_strdup (choose_hint (plan));
  sp_landscape_add_objective (plot, plan, best[0] - 1.15 * reach, best[0] + 1.15 * reach);
  sp_landscape_add_set (plot, plan, fmax (reach, hypot (best[0], best[1])));
  sp_orbits_add_runs (plot, moment)->handle = SP_HANDLE_START;
  if (plot->is_map)
    add_ellipse (plot, moment);
  sp_landscape_add_minimizers (plot, plan, TRUE);
  if (moment->is_stepping)
    sp_landscape_add_step (plot, moment, FALSE);
}

static void
build_step (SpPlot *plot, const SpMoment *moment)
{
  const SpDescentPlan *plan = sp_descent_plan_from (moment->experiment->plan);
  const double (*moves)[2] = (const double (*)[2]) moment->trace->records[moment->now].operands;
  double x = sp_trace_get_runs (moment->trace, moment->now, SP_CHANNEL_X)[0];
  double y = sp_trace_get_runs (moment->trace, moment->now, SP_CHANNEL_Y)[0];
  double length = 0;

  if (moment->now == 0 || isnan (x))
    {
      sp_series_excuse (plot, moment->now == 0 ? _ ("No step has been taken yet.")
                                               : _ ("The first run has diverged."));
      return;
    }

  for (SpMove move = SP_MOVE_GRADIENT; move < SP_N_MOVES; move++)
    length += hypot (moves[move][0], moves[move][1]);
  length = fmax (length, 1e-12 * hypot (x, y));

  plot->hint = g_strdup (_ ("The first run’s latest step, close up, from head to tail."));
  sp_landscape_add_objective (plot, plan, x - 1.5 * length, x + 1.5 * length);
  sp_landscape_add_set (plot, plan, 0);
  sp_landscape_add_minimizers (plot, plan, FALSE);
  sp_plot_include (plot, x - 0.25 * length, plot->is_map ? y - 0.25 * length : NAN);
  sp_plot_include (plot, x + 0.25 * length, plot->is_map ? y + 0.25 * length : NAN);
  sp_plot_add_point (plot, &(SpStyle){ SP_SHAPE_DOTS, SP_COLOR_RUNS, 4, 1 }, _ ("result"), x, y);
  sp_landscape_add_step (plot, moment, TRUE);
}

const SpFigure sp_figure_landscape = { "iterates", N_ ("Iterates"), build_landscape,
                                       sp_landscape_drag };
const SpFigure sp_figure_step = { "step", N_ ("One step"), build_step };
