/* Changes to a draft that touch several of its parts, and so must keep them in step. */
#pragma once

#include "chain/sp-classes.h"
#include "mdp/sp-mdp-draft.h"

/* Each goes last, and fails past a limit. The name must be free. */
gboolean sp_mdp_add_state (SpMdpDraft *draft, const char *name, GError **error);
gboolean sp_mdp_add_action (SpMdpDraft *draft, const char *name, GError **error);

/* Their transitions go with them. Each fails if none would be left. */
gboolean sp_mdp_remove_states (SpMdpDraft *draft, const gboolean *doomed, GError **error);
gboolean sp_mdp_remove_actions (SpMdpDraft *draft, const gboolean *doomed, GError **error);
void sp_mdp_remove_transitions (SpMdpDraft *draft, const gboolean *doomed);

/* Adds a transition after the others of its row, and returns its index. Equal probabilities stay
 * equal; otherwise the new one gets what the others leave. */
guint sp_mdp_connect (SpMdpDraft *draft, guint state, guint action, guint next);

/* Gives each state that has transitions, but an empty row in the policy, the uniform row. */
void sp_mdp_fill_policy (SpMdpDraft *draft);

/* Takes `actions`, except with probability ε, when it takes any available action. */
void sp_mdp_set_greedy_policy (SpMdpDraft *draft, const guint *actions, double epsilon);

/* Both give the draft the array, written out, if it has none. */
void sp_mdp_set_start (SpMdpDraft *draft, guint state, double probability);
void sp_mdp_set_initial (SpMdpDraft *draft, guint state, double value);

/* Lets every recurrent state go back to the likeliest start with this probability, which leaves one
 * recurrent class. Mean rewards stay as they are. */
void sp_mdp_add_restarts (SpMdpDraft *draft, const SpClasses *classes, double probability);
