/* An MDP as a graph to draw. */
#pragma once

#include "mdp/sp-mdp-draft.h"
#include "plot/sp-graph.h"

/* The states alone, with their names and the start marked. */
SpGraph *sp_mdp_graph_new (const SpMdpDraft *draft, const SpPosition *positions);

/* With the transitions of one action, each tagged with its index, and with `faults` marked. Other
 * actions are faint. */
SpGraph *sp_mdp_graph_new_for_action (const SpMdpDraft *draft, const SpPosition *positions,
                                      guint action, const GArray *faults);

/* Briefly: in three digits, or as a fraction such as 1/3. */
char *sp_mdp_graph_show_probability (double probability);
