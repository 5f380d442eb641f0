/* The graph of an MDP, with its tools and the entries that edit it in place. */
#pragma once

#include <adwaita.h>

#include "app/sp-mdp-editor.h"

#define SP_TYPE_GRAPH_EDITOR (sp_graph_editor_get_type ())
G_DECLARE_FINAL_TYPE (SpGraphEditor, sp_graph_editor, SP, GRAPH_EDITOR, AdwBin)

/* Adds the graph's commands to the window's actions. The editor must outlive the widget. */
void sp_graph_editor_bind (SpGraphEditor *self, SpMdpEditor *editor, GActionMap *actions);
