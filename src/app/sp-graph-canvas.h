/* The graph of an MDP, under the pointer.
 *
 * A double click adds a state. Dragging a state moves it, and dropping it on another joins the two.
 * Dragging from its rim draws a transition: to another state, back to itself, or to a new one.
 * "edit" asks for the selection's entries to be shown, and "menu" for its menu, at the point given.
 */
#pragma once

#include <gtk/gtk.h>

#include "app/sp-mdp-editor.h"

#define SP_TYPE_GRAPH_CANVAS (sp_graph_canvas_get_type ())
G_DECLARE_FINAL_TYPE (SpGraphCanvas, sp_graph_canvas, SP, GRAPH_CANVAS, GtkWidget)

/* The editor must outlive the canvas. */
void sp_graph_canvas_bind (SpGraphCanvas *self, SpMdpEditor *editor);

/* Brings the whole graph into view. */
void sp_graph_canvas_fit (SpGraphCanvas *self);

/* Emits "edit", if what is selected is drawn. */
void sp_graph_canvas_edit_selection (SpGraphCanvas *self);
