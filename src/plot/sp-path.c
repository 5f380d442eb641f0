#include "plot/sp-path.h"

#include <math.h>

/* Thinning moves a line by no more than this many pixels. */
static constexpr double TOLERANCE = 0.2;

static double
squared_distance_to_segment (SpPoint p, SpPoint a, SpPoint b)
{
  SpPoint along = { b.x - a.x, b.y - a.y };
  double length2 = along.x * along.x + along.y * along.y;
  double t = length2 > 0 ? ((p.x - a.x) * along.x + (p.y - a.y) * along.y) / length2 : 0;
  SpPoint off = { p.x - a.x - CLAMP (t, 0, 1) * along.x, p.y - a.y - CLAMP (t, 0, 1) * along.y };

  return off.x * off.x + off.y * off.y;
}

/* Douglas and Peucker's thinning, with a stack of the points that are still to be reached. */
static void
add_thinned (cairo_t *cr, const SpPoint *points, guint length)
{
  g_autofree guint *targets = NULL;
  guint depth = 0;
  guint from = 0;

  if (length < 2)
    return;

  targets = g_new (guint, length);
  targets[depth++] = length - 1;
  cairo_move_to (cr, points[0].x, points[0].y);
  while (depth > 0)
    {
      guint to = targets[depth - 1];
      guint farthest = to;
      double worst = TOLERANCE * TOLERANCE;

      for (guint i = from + 1; i < to; i++)
        {
          double distance = squared_distance_to_segment (points[i], points[from], points[to]);

          if (distance > worst)
            {
              worst = distance;
              farthest = i;
            }
        }

      if (farthest != to)
        targets[depth++] = farthest;
      else
        {
          cairo_line_to (cr, points[to].x, points[to].y);
          from = to;
          depth--;
        }
    }
}

/* How far inside one of the box's four edges a point lies. */
static double
depth_inside (const SpBox *box, guint edge, SpPoint p)
{
  const double depths[] = { p.x - box->left, box->right - p.x, p.y - box->top, box->bottom - p.y };

  return depths[edge];
}

/* Measured from the inner point, which is the one known to be near. */
static SpPoint
crossing (const SpBox *box, guint edge, SpPoint inner, SpPoint outer)
{
  double depth = depth_inside (box, edge, inner);
  double t = depth / (depth - depth_inside (box, edge, outer));

  return (SpPoint){ inner.x + t * (outer.x - inner.x), inner.y + t * (outer.y - inner.y) };
}

static gboolean
clip_segment (const SpBox *box, SpPoint *a, SpPoint *b)
{
  for (guint edge = 0; edge < 4; edge++)
    {
      gboolean a_inside = depth_inside (box, edge, *a) >= 0;
      gboolean b_inside = depth_inside (box, edge, *b) >= 0;

      if (!a_inside && !b_inside)
        return FALSE;
      if (!a_inside)
        *a = crossing (box, edge, *b, *a);
      else if (!b_inside)
        *b = crossing (box, edge, *a, *b);
    }
  return TRUE;
}

void
sp_path_add_line (cairo_t *cr, const SpBox *clip, const SpPoint *points, guint length)
{
  g_autofree SpPoint *piece = g_new0 (SpPoint, length + 1);
  guint count = 0;

  for (guint i = 1; i < length; i++)
    {
      SpPoint a = points[i - 1];
      SpPoint b = points[i];
      gboolean ends_inside = sp_box_contains (clip, b);

      if (!isnan (a.x + a.y + b.x + b.y)
          && ((count > 0 && ends_inside) || clip_segment (clip, &a, &b)))
        {
          if (count == 0)
            piece[count++] = a;
          piece[count++] = b;
        }
      if (!ends_inside)
        {
          add_thinned (cr, piece, count);
          count = 0;
        }
    }
  add_thinned (cr, piece, count);
}

/* One pass of Sutherland and Hodgman's clipping. */
static GArray *
clip_polygon (const SpBox *box, guint edge, const GArray *polygon)
{
  GArray *clipped = g_array_sized_new (FALSE, FALSE, sizeof (SpPoint), polygon->len + 4);

  for (guint i = 0; i < polygon->len; i++)
    {
      SpPoint a = g_array_index (polygon, SpPoint, (i + polygon->len - 1) % polygon->len);
      SpPoint b = g_array_index (polygon, SpPoint, i);
      gboolean b_inside = depth_inside (box, edge, b) >= 0;

      if (b_inside != (depth_inside (box, edge, a) >= 0))
        {
          SpPoint cut = b_inside ? crossing (box, edge, b, a) : crossing (box, edge, a, b);

          g_array_append_val (clipped, cut);
        }
      if (b_inside)
        g_array_append_val (clipped, b);
    }
  return clipped;
}

void
sp_path_add_polygon (cairo_t *cr, const SpBox *clip, const SpPoint *points, guint length)
{
  g_autoptr (GArray) polygon =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (SpPoint)), points, length);

  for (guint edge = 0; edge < 4; edge++)
    {
      g_autoptr (GArray) before = polygon;

      polygon = clip_polygon (clip, edge, before);
    }

  add_thinned (cr, (const SpPoint *) polygon->data, polygon->len);
  cairo_close_path (cr);
}
