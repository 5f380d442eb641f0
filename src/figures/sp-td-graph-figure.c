/* The first run on the chain's graph, with its latest update worked out. */
#include <glib/gi18n.h>

#include "figures/sp-figure-list.h"
#include "figures/sp-mdp-graph.h"
#include "figures/sp-series.h"
#include "figures/sp-td-parts.h"
#include "mdp/sp-mdp-layout.h"
#include "plot/sp-type.h"

static void
add_edges (SpGraph *graph, const SpChain *chain, guint from, guint to)
{
  for (guint s = 0; s < chain->n_states; s++)
    for (int i = chain->first[s]; i < chain->first[s + 1]; i++)
      {
        SpEdge edge = { s, chain->next[i], chain->probability[i],
                        sp_mdp_graph_show_probability (chain->probability[i]) };

        if (edge.from == from && edge.to == to)
          edge.marks = SP_MARK_CURRENT;
        g_array_append_val (graph->edges, edge);
      }
}

/* From the latest values, so that the colours hold still during playback. */
static SpAxis
choose_shades (const SpMoment *moment)
{
  const double *values =
      sp_trace_get_followed (moment->trace, sp_td_parts_find_followed (moment, moment->length - 1));
  double least = INFINITY;
  double most = -INFINITY;

  for (guint s = 0; s < moment->experiment->model->dimension; s++)
    if (isfinite (values[s]))
      {
        least = MIN (least, values[s]);
        most = MAX (most, values[s]);
      }
  return sp_axis_around (FALSE, least, most, 0.02);
}

/* Appends the text, and then the number. After an operator, a negative one gets brackets. */
static void
put (GString *line, const char *text, double value, int digits)
{
  g_autofree char *number = sp_type_format_number (value, digits);
  gboolean follows_operator = g_str_has_suffix (text, "+ ") || g_str_has_suffix (text, "− ")
                              || g_str_has_suffix (text, "× ");

  g_string_append_printf (line, value < 0 && follows_operator ? "%s(%s)" : "%s%s", text, number);
}

/* Enough to give four significant digits to a difference of this size between such operands. */
static int
count_digits (double operand, double difference)
{
  return isnormal (operand / difference)
             ? (int) CLAMP (log10 (fabs (operand / difference)) + 4, 4, 15)
             : 4;
}

static double
spell_error (GString *text, const SpTdPlan *plan, const double *operands)
{
  double surplus = operands[SP_TD_REWARD] - operands[SP_TD_GAIN];
  double rise = plan->discount * operands[SP_TD_NEXT_VALUE] - operands[SP_TD_VALUE];
  double size = fmax (fabs (surplus), fabs (rise));
  int reward_digits = count_digits (operands[SP_TD_REWARD], size);
  int value_digits = count_digits (operands[SP_TD_VALUE], size);

  if (operands[SP_TD_ENDS_EPISODE] != 0)
    put (text, "<i>δ</i> = <i>r</i> − <i>v</i>(<i>s</i>) = ", operands[SP_TD_REWARD],
         reward_digits);
  else if (plan->algorithm == SP_ALGORITHM_DISCOUNTED)
    {
      put (text, "<i>δ</i> = <i>r</i> + <i>γ v</i>(<i>s</i>′) − <i>v</i>(<i>s</i>) = ",
           operands[SP_TD_REWARD], reward_digits);
      put (text, " + ", plan->discount, 10);
      put (text, " × ", operands[SP_TD_NEXT_VALUE], value_digits);
    }
  else
    {
      put (text, "<i>δ</i> = <i>r</i> − <i>J</i> + <i>v</i>(<i>s</i>′) − <i>v</i>(<i>s</i>) = ",
           operands[SP_TD_REWARD], reward_digits);
      put (text, " − ", operands[SP_TD_GAIN], reward_digits);
      put (text, " + ", operands[SP_TD_NEXT_VALUE], value_digits);
    }
  put (text, " − ", operands[SP_TD_VALUE], value_digits);
  put (text, " = ", surplus + rise, 4);
  return surplus + rise;
}

static void
spell_step (GString *text, const SpTdPlan *plan, const double *operands, double delta,
            gboolean projected)
{
  gboolean noisy = plan->km.plan.deviation.scale > 0;
  double move = operands[SP_TD_ALPHA] * ((1 - plan->km.plan.eta) * delta + operands[SP_TD_NOISE]);

  /* Late in a run, it takes more digits to see the value move. */
  int digits = count_digits (operands[SP_TD_VALUE], 10 * move);

  put (text, "", operands[SP_TD_VALUE], digits);
  put (text, " + ", operands[SP_TD_ALPHA], 3);
  g_string_append (text, noisy ? " × (" : "");
  if (plan->km.plan.eta != 0)
    put (text, noisy ? "" : " × ", 1 - plan->km.plan.eta, 4);
  put (text, noisy && plan->km.plan.eta == 0 ? "" : " × ", delta, 4);
  if (noisy)
    put (text, " + ", operands[SP_TD_NOISE], 4);
  put (text, noisy ? ") = <b>" : " = <b>",
       projected ? operands[SP_TD_VALUE] + move : operands[SP_TD_RESULT], digits);
  g_string_append (text, "</b>");
  if (projected)
    put (text, _ (", projected to "), operands[SP_TD_RESULT], digits);
}

static char *
spell_update (const SpMoment *moment, const SpMdpDraft *draft, guint record)
{
  const SpTdPlan *plan = sp_td_parts_get_plan (moment);
  const double *operands = moment->trace->records[record].operands;
  g_autofree char *state = sp_td_parts_quote_state (draft, (guint) operands[SP_TD_STATE]);
  g_autofree char *next = sp_td_parts_quote_state (draft, (guint) operands[SP_TD_NEXT_STATE]);
  g_autofree char *reward = sp_type_format_number (operands[SP_TD_REWARD], 4);
  GString *text = g_string_new (NULL);
  double delta;

  g_string_printf (text, _ ("From <b>%s</b> to <b>%s</b>, with reward %s."), state, next, reward);
  if (operands[SP_TD_ENDS_EPISODE] != 0)
    g_string_append_printf (text, " %s", _ ("The episode ends."));
  delta = spell_error (g_string_append_c (text, '\n'), plan, operands);
  g_string_append_printf (text, "\n<i>v</i>(%s) ← ", state);
  spell_step (text, plan, operands, delta,
              sp_trace_get_runs (moment->trace, record, SP_CHANNEL_PROJECTED)[0] == 1);
  if (plan->algorithm != SP_ALGORITHM_DISCOUNTED)
    put (text, ";  <i>J</i> ← ", sp_trace_get_runs (moment->trace, record, SP_MDP_GAIN)[0], 4);
  return g_string_free (text, FALSE);
}

static void
add_layers (SpPlot *plot, SpGraph *graph)
{
  static const SpShape shapes[] = { SP_SHAPE_ARROWS, SP_SHAPE_NODES };
  SpBox bounds = sp_graph_get_bounds (graph);

  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      SpLayer *layer = sp_plot_add (plot, &(SpStyle){ shapes[i] }, NULL, 0);

      layer->data = sp_graph_ref (graph);
      layer->free_data = (GDestroyNotify) sp_graph_unref;
    }
  sp_plot_include (plot, bounds.left, -bounds.top);
  sp_plot_include (plot, bounds.right, -bounds.bottom);
  sp_plot_add (plot, &(SpStyle){ SP_SHAPE_RINGS, SP_COLOR_FOCUS, 5, 1 }, _ ("agent"), 0);
}

static void
build_graph (SpPlot *plot, const SpMoment *moment)
{
  const SpMdp *mdp = sp_td_parts_get_plan (moment)->mdp;
  guint record = sp_td_parts_find_followed (moment, moment->now);
  const double *operands = moment->trace->records[record].operands;
  const SpMdpDraft *draft;
  g_autoptr (SpGraph) graph = NULL;

  if (mdp->layout == NULL)
    {
      g_autofree char *reason =
          g_strdup_printf (_ ("A graph is drawn for up to %d states and %d transitions."),
                           SP_MAX_DRAWN_STATES, SP_MAX_DRAWN_TRANSITIONS);

      sp_series_excuse (plot, reason);
      return;
    }

  if (sp_td_parts_get_plan (moment)->km.sampling == SP_SAMPLING_EXPECTED)
    {
      sp_series_excuse (plot, _ ("The expected update has no agent to follow."));
      return;
    }

  draft = sp_td_parts_get_draft (moment);
  graph = sp_mdp_graph_new (draft, draft->positions != NULL ? draft->positions : mdp->layout);
  add_edges (graph, mdp->chain, record > 0 ? (guint) operands[SP_TD_STATE] : SP_NONE,
             (guint) operands[SP_TD_NEXT_STATE]);
  for (guint s = 0; s < graph->n_nodes; s++)
    graph->nodes[s].value = sp_trace_get_followed (moment->trace, record)[s];
  graph->nodes[(guint) operands[SP_TD_NEXT_STATE]].marks |= SP_MARK_CURRENT;
  add_layers (plot, graph);

  plot->is_map = plot->is_bare = TRUE;
  plot->hint = g_strdup (_ ("The first run, on the policy’s chain. Step to read each update."));
  plot->shades_label = g_strdup (_ ("value"));
  plot->shades = choose_shades (moment);
  plot->footnote =
      record > 0 ? spell_update (moment, draft, record) : g_strdup (_ ("No update yet."));
  sp_td_parts_show_step (plot, moment, record);
}

const SpFigure sp_figure_graph = { "graph", N_ ("Graph"), build_graph };
