/* An editor's draft as a picture: which part of it is in view, and where everything in it lies. */
#pragma once

#include <gtk/gtk.h>

#include "app/sp-mdp-editor.h"
#include "plot/sp-scene.h"
#include "plot/sp-theme.h"

/* Start with only `editor` and `widget` set. */
typedef struct
{
  SpMdpEditor *editor;
  GtkWidget *widget; /* Whose size of text the graph follows. */
  SpMdpDraft *draft; /* That the rest is of. NULL if it cannot be drawn. */
  SpPosition *positions;
  SpPoint size;
  SpPoint fitted_size;
  SpPoint origin;
  double scale; /* 0 until the view is fitted. */
  SpScene *scene;
} SpGraphView;

void sp_graph_view_clear (SpGraphView *self);

/* Call it after any change, here or in the editor. */
void sp_graph_view_invalidate (SpGraphView *self);

/* The scene in a picture of that size, or NULL if there is none to draw. The view holds still,
 * unless that would leave a new state out of sight. */
const SpScene *sp_graph_view_get_scene (SpGraphView *self, SpPoint size);

/* The same, with one state put elsewhere for now. */
SpScene *sp_graph_view_make_scene (const SpGraphView *self, guint moved, SpPoint to);

SpPosition sp_graph_view_locate (const SpGraphView *self, SpPoint point);
void sp_graph_view_zoom (SpGraphView *self, SpPoint centre, double factor);
