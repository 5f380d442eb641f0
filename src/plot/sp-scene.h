/* A graph laid on a picture: where its nodes, arrows and labels go, in pixels. */
#pragma once

#include "plot/sp-graph.h"

constexpr guint SP_SCENE_NOTHING = G_MAXUINT;

/* A cubic Bézier curve, from one node's rim to the tip of its head on another's. */
typedef struct
{
  SpPoint points[4];
  SpBox label; /* Empty until labels are placed, and where there was no room for one. */
} SpArrow;

typedef struct
{
  SpGraph *graph;
  double unit; /* Type and lines grow by this factor. */
  double radius;
  SpPoint *centres;
  double *free_angles; /* By node: a direction in which no arrow lies. */
  SpArrow *arrows;
} SpScene;

/* A node's place is `origin` plus `scale` times its own. Opposite arrows curve apart, and arrows go
 * round the nodes in their way. */
SpScene *sp_scene_new (SpGraph *graph, SpPoint origin, double scale, double unit);
void sp_scene_free (SpScene *self);

SpPoint sp_arrow_get_point (const SpArrow *self, double t);

/* SP_SCENE_NOTHING if no node's rim is within `reach` of the point, or no arrow or label is at it.
 */
guint sp_scene_find_node (const SpScene *self, SpPoint point, double reach);
guint sp_scene_find_edge (const SpScene *self, SpPoint point);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpScene, sp_scene_free)
