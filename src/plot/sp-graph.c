#include "plot/sp-graph.h"

#include <math.h>

static constexpr double NODE_ROOM = 0.36;
static constexpr double LOOP_ROOM = 0.62;

static void
clear_edge (gpointer data)
{
  SpEdge *edge = data;

  g_free (edge->label);
  g_free (edge->note);
}

SpGraph *
sp_graph_new (guint n_nodes)
{
  SpGraph *self = g_atomic_rc_box_new0 (SpGraph);

  self->n_nodes = n_nodes;
  self->nodes = g_new0 (SpNode, n_nodes);
  self->edges = g_array_new (FALSE, FALSE, sizeof (SpEdge));
  g_array_set_clear_func (self->edges, clear_edge);
  return self;
}

SpGraph *
sp_graph_ref (SpGraph *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  SpGraph *self = data;

  for (guint i = 0; i < self->n_nodes; i++)
    g_free (self->nodes[i].name);
  g_free (self->nodes);
  g_array_unref (self->edges);
}

void
sp_graph_unref (SpGraph *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static void
include (SpBox *box, SpPoint at, double room)
{
  *box = (SpBox){ fmin (box->left, at.x - room), fmin (box->top, at.y - room),
                  fmax (box->right, at.x + room), fmax (box->bottom, at.y + room) };
}

SpBox
sp_graph_get_bounds (const SpGraph *self)
{
  SpBox box = { INFINITY, INFINITY, -INFINITY, -INFINITY };

  for (guint i = 0; i < self->n_nodes; i++)
    include (&box, self->nodes[i].at, NODE_ROOM);
  for (guint i = 0; i < self->edges->len; i++)
    if (sp_graph_edge (self, i)->from == sp_graph_edge (self, i)->to)
      include (&box, self->nodes[sp_graph_edge (self, i)->from].at, LOOP_ROOM);
  return box;
}
