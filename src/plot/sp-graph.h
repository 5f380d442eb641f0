/* The description of a directed graph. Its text is plain, not markup. */
#pragma once

#include "plot/sp-path.h"

typedef enum
{
  SP_MARK_NONE = 0,
  SP_MARK_START = 1 << 0,
  SP_MARK_FAULT = 1 << 1,
  SP_MARK_CURRENT = 1 << 2, /* Selected, or where the agent is. */
  SP_MARK_FAINT = 1 << 3,
} SpMarks;

typedef struct
{
  SpPoint at; /* Neighbours are about 1 apart, and y runs downwards. */
  char *name;
  double value; /* Shown, and shaded on the colour scale, unless it is NaN. */
  SpMarks marks;
} SpNode;

typedef struct
{
  guint from;
  guint to;
  double weight; /* From 0 to 1. */
  char *label;   /* Like the note, it may be NULL. */
  char *note;    /* Follows the label, in another colour. */
  SpMarks marks;
  guint tag; /* The caller's. */
} SpEdge;

typedef struct
{
  guint n_nodes;
  SpNode *nodes;
  GArray *edges; /* Of SpEdge. */
} SpGraph;

/* Its nodes are zeroed, and it has no edges. It takes the text that is put in either. */
SpGraph *sp_graph_new (guint n_nodes);
SpGraph *sp_graph_ref (SpGraph *self);
void sp_graph_unref (SpGraph *self);

static inline SpEdge *
sp_graph_edge (const SpGraph *self, guint index)
{
  return &g_array_index (self->edges, SpEdge, index);
}

/* Around the nodes, with room for their loops. */
SpBox sp_graph_get_bounds (const SpGraph *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpGraph, sp_graph_unref)
