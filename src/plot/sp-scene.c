#include "plot/sp-scene.h"

#include <math.h>

static constexpr int SAMPLES = 48;
static constexpr int DIRECTIONS = 24;
static constexpr int MOST_DETOURS = 6;

/* Further off than this, Cairo's coordinates would wrap. */
static constexpr double FAR = 1e5;

static SpPoint
step_from (SpPoint from, double angle, double length)
{
  return (SpPoint){ from.x + length * cos (angle), from.y + length * sin (angle) };
}

static SpPoint
between (SpPoint a, SpPoint b, double t)
{
  return (SpPoint){ a.x + t * (b.x - a.x), a.y + t * (b.y - a.y) };
}

static double
get_angle (SpPoint from, SpPoint to)
{
  return atan2 (to.y - from.y, to.x - from.x);
}

static double
get_distance (SpPoint a, SpPoint b)
{
  return sqrt ((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

SpPoint
sp_arrow_get_point (const SpArrow *self, double t)
{
  const SpPoint *p = self->points;
  SpPoint middle = between (p[1], p[2], t);

  return between (between (between (p[0], p[1], t), middle, t),
                  between (middle, between (p[2], p[3], t), t), t);
}

/* A parabola whose middle lies `bend` to the left of the way. */
static SpArrow
make_arc (const SpScene *self, const SpEdge *edge, double bend)
{
  SpPoint from = self->centres[edge->from];
  SpPoint to = self->centres[edge->to];
  SpPoint apex = step_from (between (from, to, 0.5), get_angle (from, to) - G_PI_2, 2 * bend);
  SpPoint tail = step_from (from, get_angle (from, apex), self->radius);
  SpPoint tip = step_from (to, get_angle (to, apex), self->radius + self->unit);

  return (SpArrow){ { tail, between (tail, apex, 2.0 / 3), between (tip, apex, 2.0 / 3), tip } };
}

static gboolean
is_clear (const SpScene *self, const SpEdge *edge, const SpArrow *arrow)
{
  int samples = (int) CLAMP (get_distance (arrow->points[0], arrow->points[3]) / self->radius * 2,
                             2, SAMPLES);

  for (int i = 1; i < samples; i++)
    {
      guint node = sp_scene_find_node (self, sp_arrow_get_point (arrow, (double) i / samples),
                                       0.3 * self->radius);

      if (node != SP_SCENE_NOTHING && node != edge->from && node != edge->to)
        return FALSE;
    }
  return TRUE;
}

/* `lane` counts the earlier edges with the same ends. */
static SpArrow
route (const SpScene *self, const SpEdge *edge, guint lane, gboolean has_opposite)
{
  double length = get_distance (self->centres[edge->from], self->centres[edge->to]);
  double stride = MIN (0.1 * length, 0.7 * self->radius);
  double bend = stride * (has_opposite + 2.0 * lane);
  gboolean is_crowded = self->graph->edges->len > 300;

  for (int detour = 0; !is_crowded && detour <= MOST_DETOURS; detour++)
    for (int side = 1; side >= (has_opposite || lane > 0 ? 1 : -1); side -= 2)
      {
        SpArrow arrow = make_arc (self, edge, side * (bend + detour * 0.6 * self->radius));

        if (is_clear (self, edge, &arrow))
          return arrow;
      }
  return make_arc (self, edge, bend);
}

/* Takes room away from the directions near `angle`. */
static void
occupy (double room[DIRECTIONS], double angle)
{
  for (int i = 0; i < DIRECTIONS; i++)
    {
      double gap = fabs (2 * G_PI * i / DIRECTIONS - angle - (angle < 0 ? 2 * G_PI : 0));

      room[i] = MIN (room[i], MIN (gap, 2 * G_PI - gap));
    }
}

/* The roomiest direction, or of those with plenty, the one nearest to `wanted`. */
static double
choose_direction (const double room[DIRECTIONS], double wanted)
{
  double best = -INFINITY;
  double chosen = wanted;

  for (int i = 0; i < DIRECTIONS; i++)
    {
      double angle = 2 * G_PI * i / DIRECTIONS;
      double merit = fmin (room[i], 1.2) + 0.05 * cos (angle - wanted);

      if (merit > best)
        {
          best = merit;
          chosen = angle;
        }
    }
  return chosen;
}

static SpArrow
make_loop (const SpScene *self, SpPoint centre, double angle)
{
  double reach = 2.1 * self->radius + 14 * MIN (self->unit, self->radius / 16);

  return (SpArrow){ { step_from (centre, angle - 0.42, self->radius),
                      step_from (centre, angle - 0.55, reach),
                      step_from (centre, angle + 0.55, reach),
                      step_from (centre, angle + 0.42, self->radius + self->unit) } };
}

static void
route_all (SpScene *self)
{
  const SpGraph *graph = self->graph;
  gsize n = graph->n_nodes;
  g_autofree guint *counts = g_new0 (guint, 2 * n * n);
  g_autofree double (*room)[DIRECTIONS] = g_malloc0_n (n, sizeof *room);
  guint *lanes = counts + n * n;

  for (gsize i = 0; i < n * DIRECTIONS; i++)
    room[i / DIRECTIONS][i % DIRECTIONS] = G_PI;
  for (guint i = 0; i < graph->edges->len; i++)
    counts[sp_graph_edge (graph, i)->from * n + sp_graph_edge (graph, i)->to]++;

  for (int loops = FALSE; loops <= TRUE; loops++)
    for (guint i = 0; i < graph->edges->len; i++)
      {
        const SpEdge *edge = sp_graph_edge (graph, i);
        SpArrow *arrow = &self->arrows[i];

        if ((edge->from == edge->to) != loops)
          continue;
        *arrow = loops ? make_loop (self, self->centres[edge->from],
                                    choose_direction (room[edge->from], -G_PI_2))
                       : route (self, edge, lanes[edge->from * n + edge->to]++,
                                counts[edge->to * n + edge->from] > 0);
        occupy (room[edge->from], get_angle (self->centres[edge->from], arrow->points[0]));
        occupy (room[edge->to], get_angle (self->centres[edge->to], arrow->points[3]));
      }

  for (gsize node = 0; node < n; node++)
    self->free_angles[node] = choose_direction (room[node], G_PI);
}

SpScene *
sp_scene_new (SpGraph *graph, SpPoint origin, double scale, double unit)
{
  SpScene *self = g_new (SpScene, 1);

  *self = (SpScene){ sp_graph_ref (graph),
                     unit,
                     CLAMP (0.24 * scale, 3, 25 * unit),
                     g_new0 (SpPoint, graph->n_nodes),
                     g_new0 (double, graph->n_nodes),
                     g_new0 (SpArrow, graph->edges->len + 1) };
  for (guint i = 0; i < graph->n_nodes; i++)
    self->centres[i] = (SpPoint){ CLAMP (origin.x + scale * graph->nodes[i].at.x, -FAR, FAR),
                                  CLAMP (origin.y + scale * graph->nodes[i].at.y, -FAR, FAR) };
  route_all (self);
  return self;
}

void
sp_scene_free (SpScene *self)
{
  sp_graph_unref (self->graph);
  g_free (self->centres);
  g_free (self->free_angles);
  g_free (self->arrows);
  g_free (self);
}

guint
sp_scene_find_node (const SpScene *self, SpPoint point, double reach)
{
  guint nearest = SP_SCENE_NOTHING;

  reach += self->radius;
  for (guint i = 0; i < self->graph->n_nodes; i++)
    if (get_distance (self->centres[i], point) <= reach)
      {
        reach = get_distance (self->centres[i], point);
        nearest = i;
      }
  return nearest;
}

guint
sp_scene_find_edge (const SpScene *self, SpPoint point)
{
  guint nearest = SP_SCENE_NOTHING;
  double reach = 9 * self->unit;

  for (guint i = 0; i < self->graph->edges->len; i++)
    {
      const SpArrow *arrow = &self->arrows[i];

      if (!sp_box_is_empty (&arrow->label) && sp_box_contains (&arrow->label, point))
        return i;
      for (int k = 0; k <= SAMPLES; k++)
        {
          double distance = get_distance (sp_arrow_get_point (arrow, (double) k / SAMPLES), point);

          if (distance < reach)
            {
              reach = distance;
              nearest = i;
            }
        }
    }
  return nearest;
}
