#include "figures/sp-mdp-graph.h"

#include <math.h>

#include "core/sp-number.h"
#include "mdp/sp-mdp-faults.h"

SpGraph *
sp_mdp_graph_new (const SpMdpDraft *draft, const SpPosition *positions)
{
  SpGraph *graph = sp_graph_new (draft->states.count);

  for (guint s = 0; s < graph->n_nodes; s++)
    graph->nodes[s] =
        (SpNode){ { positions[s].x, positions[s].y },
                  sp_names_dup (&draft->states, s),
                  NAN,
                  sp_mdp_draft_get_start (draft, s) > 0 ? SP_MARK_START : SP_MARK_NONE };
  return graph;
}

char *
sp_mdp_graph_show_probability (double probability)
{
  char *fraction = sp_number_show_fraction (probability, 3);

  return fraction != NULL ? fraction : g_strdup_printf ("%.3g", probability);
}

/* One arrow wherever only other actions lead, so that the model's shape stays in view. */
static void
add_other_actions (SpGraph *graph, const SpMdpDraft *draft)
{
  gsize n = graph->n_nodes;
  g_autofree guint8 *is_joined = g_malloc0 (n * n);

  for (guint i = 0; i < graph->edges->len; i++)
    is_joined[sp_graph_edge (graph, i)->from * n + sp_graph_edge (graph, i)->to] = TRUE;

  for (guint i = 0; i < draft->transitions->len; i++)
    {
      const SpTransition *t = sp_mdp_draft_transition (draft, i);
      SpEdge edge = { t->state, t->next, 0.3, .marks = SP_MARK_FAINT, .tag = i };

      if (!is_joined[t->state * n + t->next])
        g_array_append_val (graph->edges, edge);
      is_joined[t->state * n + t->next] = TRUE;
    }
}

SpGraph *
sp_mdp_graph_new_for_action (const SpMdpDraft *draft, const SpPosition *positions, guint action,
                             const GArray *faults)
{
  SpGraph *graph = sp_mdp_graph_new (draft, positions);

  for (guint i = 0; i < faults->len; i++)
    if (g_array_index (faults, SpFault, i).state != SP_NONE)
      graph->nodes[g_array_index (faults, SpFault, i).state].marks |= SP_MARK_FAULT;

  for (guint i = 0; i < draft->transitions->len; i++)
    {
      const SpTransition *t = sp_mdp_draft_transition (draft, i);
      SpEdge edge = { t->state, t->next, t->probability, .tag = i };

      if (t->action != action)
        continue;
      edge.label = sp_mdp_graph_show_probability (t->probability);
      if (t->reward != 0)
        edge.note = g_strdup_printf ("r=%s%.4g", t->reward > 0 ? "" : "−", fabs (t->reward));
      if (sp_mdp_faults_lookup (faults, SP_FAULT_ROW, t->state, action) != NULL)
        edge.marks = SP_MARK_FAULT;
      g_array_append_val (graph->edges, edge);
    }
  add_other_actions (graph, draft);
  return graph;
}
