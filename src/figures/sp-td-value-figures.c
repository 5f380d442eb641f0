/* The first run's values beside the exact ones, by state or over a grid. */
#include <glib/gi18n.h>

#include "figures/sp-figure-list.h"
#include "figures/sp-series.h"
#include "figures/sp-td-parts.h"
#include "plot/sp-cells.h"

static constexpr int MOST_STATES_AS_DOTS = 200;
static constexpr int MOST_STATES_NAMED = 12;

/* The exact values' range over the recurrent states, with a margin of that share. */
static SpAxis
get_exact_range (const SpTdPlan *plan, double margin)
{
  double least = INFINITY;
  double most = -INFINITY;

  for (guint i = 0; i < plan->mdp->n_recurrent; i++)
    {
      least = fmin (least, plan->target->values[plan->mdp->recurrent[i]]);
      most = fmax (most, plan->target->values[plan->mdp->recurrent[i]]);
    }
  return sp_axis_around (FALSE, least - margin * (most - least), most + margin * (most - least), 0);
}

static const char *
name_learned (const SpMoment *moment)
{
  return sp_td_parts_has_line (moment) ? _ ("first run, less its offset") : _ ("first run");
}

static void
name_states (SpPlot *plot, const SpMdpDraft *draft)
{
  plot->x_names = g_new0 (char *, draft->states.count + 1);
  for (guint s = 0; s < draft->states.count; s++)
    plot->x_names[s] = sp_td_parts_quote_state (draft, s);
}

static void
build_values (SpPlot *plot, const SpMoment *moment)
{
  const SpTdPlan *plan = sp_td_parts_get_plan (moment);
  const SpMdp *mdp = plan->mdp;
  gboolean few = mdp->n_recurrent <= MOST_STATES_AS_DOTS;
  double size = mdp->n_recurrent <= 30 ? 5 : few ? 3.5 : 1;
  SpLayer *exact = sp_plot_add (
      plot, &(SpStyle){ few ? SP_SHAPE_RINGS : SP_SHAPE_LINE, SP_COLOR_TRUTH, size, 1 },
      _ ("exact"), mdp->n_recurrent);
  SpLayer *learned = sp_plot_add (
      plot,
      &(SpStyle){ few ? SP_SHAPE_DOTS : SP_SHAPE_LINE, SP_COLOR_RUNS, few ? 0.6 * size : 1, 0.9 },
      name_learned (moment), mdp->n_recurrent);
  guint record = sp_td_parts_find_followed (moment, moment->now);
  const double *values = sp_trace_get_followed (moment->trace, record);
  double shift = sp_td_parts_get_shift (moment, record);
  SpAxis range = get_exact_range (plan, 0.1);

  for (guint i = 0; i < mdp->n_recurrent; i++)
    {
      guint s = mdp->recurrent[i];

      exact->x[i] = learned->x[i] = s;
      exact->y[i] = plan->target->values[s];
      learned->y[i] = values[s] - shift;
    }

  plot->x_is_whole = TRUE;
  sp_plot_include (plot, -0.5, fmin (range.min, 0));
  sp_plot_include (plot, mdp->model.dimension - 0.5, fmax (range.max, 0));
  sp_td_parts_show_step (plot, moment, record);
  plot->hint = g_strdup (sp_td_parts_has_line (moment)
                             ? _ ("Recurrent states are learned up to a constant.")
                             : _ ("The discounted values of the recurrent states."));
  if (mdp->model.dimension <= MOST_STATES_NAMED)
    name_states (plot, sp_td_parts_get_draft (moment));
  plot->labels[SP_X] = g_strdup (plot->x_names != NULL ? _ ("state") : _ ("state number"));
  plot->labels[SP_Y] = g_strdup (_ ("value"));
}

/* A cell is 1 by 1, and the top left corner is at `corner`. */
static void
add_panel (SpPlot *plot, const SpMdp *mdp, const double *values, double shift, SpPoint corner,
           const char *caption)
{
  const SpMdpGrid *grid = mdp->grid;
  SpLayer *layer = sp_plot_add (plot, &(SpStyle){ SP_SHAPE_CELLS, .fitted = TRUE }, NULL, 2);
  SpCells *cells = sp_cells_new (grid->rows, grid->columns);

  for (guint i = 0; i < mdp->n_recurrent; i++)
    cells->values[grid->cells[mdp->recurrent[i]]] = values[mdp->recurrent[i]] - shift;
  layer->name = g_strdup (caption);
  layer->data = cells;
  layer->x[0] = corner.x;
  layer->y[0] = corner.y;
  layer->x[1] = corner.x + grid->columns;
  layer->y[1] = corner.y - grid->rows;
  sp_plot_add_text (plot, g_strdup (caption), corner.x + grid->columns / 2.0, corner.y);
}

static void
build_heat_map (SpPlot *plot, const SpMoment *moment)
{
  const SpTdPlan *plan = sp_td_parts_get_plan (moment);
  const SpMdpGrid *grid = plan->mdp->grid;
  guint record = sp_td_parts_find_followed (moment, moment->now);
  gboolean is_wide = grid != NULL && grid->columns > 2 * grid->rows;
  double gap;

  if (grid == NULL)
    {
      sp_series_excuse (plot, _ ("These states form no grid. Number them row by row, or put a row "
                                 "and a column in each name."));
      return;
    }

  gap = is_wide ? fmax (0.28 * grid->rows, 0.07 * grid->columns)
                : 0.12 * fmax (grid->rows, grid->columns);
  plot->is_map = plot->is_bare = TRUE;
  plot->hint = g_strdup (plan->mdp->n_recurrent < grid->rows * grid->columns
                             ? _ ("The two should come to match. Grey cells are not recurrent.")
                             : _ ("The two should come to match."));
  plot->labels[SP_X] = g_strdup (_ ("column"));
  plot->labels[SP_Y] = g_strdup (_ ("row"));
  plot->shades_label = g_strdup (_ ("value"));
  plot->shades = get_exact_range (plan, 0);
  sp_td_parts_show_step (plot, moment, record);

  sp_plot_include (plot, 0, gap);
  add_panel (plot, plan->mdp, sp_trace_get_followed (moment->trace, record),
             sp_td_parts_get_shift (moment, record), (SpPoint){ 0, 0 }, name_learned (moment));
  add_panel (plot, plan->mdp, plan->target->values, 0,
             is_wide ? (SpPoint){ 0, -(grid->rows + gap) }
                     : (SpPoint){ grid->columns + gap / 2, 0 },
             _ ("exact"));
}

const SpFigure sp_figure_values = { "values", N_ ("Values"), build_values };
const SpFigure sp_figure_heat_map = { "heat-map", N_ ("Heat map"), build_heat_map };
