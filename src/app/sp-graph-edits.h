/* The changes that are made by hand in an MDP's graph. Each is one step of the history, and keeps
 * every other state where it was drawn. The draft must be small enough to draw. */
#pragma once

#include "app/sp-mdp-editor.h"

/* Selects the new state. `at` may be NULL for any free place, and `from` is a state to lead there,
 * or SP_NONE. */
void sp_graph_edit_add_state (SpMdpEditor *editor, const SpPosition *at, guint from);
void sp_graph_edit_move_state (SpMdpEditor *editor, guint state, SpPosition to);
void sp_graph_edit_start_at (SpMdpEditor *editor, guint state);

/* Under the selected action. It selects the new transition. */
void sp_graph_edit_connect (SpMdpEditor *editor, guint from, guint to);

/* Selects it too. */
void sp_graph_edit_add_action (SpMdpEditor *editor);
void sp_graph_edit_delete_selection (SpMdpEditor *editor);

/* Goes back to the automatic layout. */
void sp_graph_edit_arrange (SpMdpEditor *editor);
