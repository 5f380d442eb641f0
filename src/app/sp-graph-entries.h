/* The entries that float over the graph: a state's name, or a transition's probability and reward.
 * They close on Enter or Escape, and when the focus or the selection moves on. */
#pragma once

#include <adwaita.h>

#include "app/sp-mdp-editor.h"

#define SP_TYPE_GRAPH_ENTRIES (sp_graph_entries_get_type ())
G_DECLARE_FINAL_TYPE (SpGraphEntries, sp_graph_entries, SP, GRAPH_ENTRIES, AdwBin)

/* The editor must outlive the widget. */
void sp_graph_entries_bind (SpGraphEntries *self, SpMdpEditor *editor);

/* For what is selected, at that point of the canvas which they overlay. It gets the focus back
 * afterwards. */
void sp_graph_entries_open (SpGraphEntries *self, GtkWidget *canvas, double x, double y);
