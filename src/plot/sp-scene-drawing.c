#include "plot/sp-scene-drawing.h"

#include "plot/sp-type.h"

static constexpr double FAINT = 0.22;
static constexpr int NAME_SIZE = 13;
static constexpr double SMALLEST_TYPE = 7.5;

/* A node of this radius, in units, has room for a value under its name. */
static constexpr int ROOM_FOR_VALUE = 17;

void
sp_arrow_draw (const SpArrow *self, cairo_t *cr, double width, double head)
{
  const SpPoint *p = self->points;
  SpPoint tip = p[3];
  double angle = atan2 (tip.y - p[2].y, tip.x - p[2].x);
  SpPoint along = { head * cos (angle), head * sin (angle) };

  cairo_move_to (cr, p[0].x, p[0].y);
  cairo_curve_to (cr, p[1].x, p[1].y, p[2].x - 0.5 * along.x, p[2].y - 0.5 * along.y,
                  tip.x - 0.8 * along.x, tip.y - 0.8 * along.y);
  cairo_set_line_width (cr, width);
  cairo_stroke (cr);

  cairo_move_to (cr, tip.x, tip.y);
  cairo_line_to (cr, tip.x - along.x + 0.42 * along.y, tip.y - along.y - 0.42 * along.x);
  cairo_line_to (cr, tip.x - along.x - 0.42 * along.y, tip.y - along.y + 0.42 * along.x);
  cairo_fill (cr);
}

/* Lines and heads shrink with the nodes, once those are small. */
static double
get_pen (const SpScene *self)
{
  return MIN (self->unit, self->radius / 15);
}

void
sp_scene_draw_arrows (const SpScene *self, cairo_t *cr, const SpTheme *theme, gboolean current_only)
{
  double pen = get_pen (self);
  gboolean is_crowded = self->graph->edges->len > 4 * self->graph->n_nodes;

  for (guint i = 0; i < self->graph->edges->len; i++)
    {
      const SpEdge *edge = sp_graph_edge (self->graph, i);
      double weight = CLAMP (edge->weight, 0, 1);

      if (current_only && !(edge->marks & SP_MARK_CURRENT))
        continue;
      if (current_only)
        sp_theme_set_source (theme, cr, SP_COLOR_FOCUS, 1);
      else
        sp_theme_set_source (theme, cr,
                             edge->marks & SP_MARK_FAULT ? SP_COLOR_WARNING : SP_COLOR_MUTED,
                             edge->marks & SP_MARK_FAINT ? FAINT
                             : is_crowded                ? MIN (1, 0.08 + 2 * weight)
                                                         : 1);
      sp_arrow_draw (&self->arrows[i], cr, pen * (current_only ? 3 : 0.8 + 1.4 * weight),
                     pen * (current_only ? 11 : 7 + 2 * weight));
    }
}

static void
trace_circle (cairo_t *cr, SpPoint centre, double radius)
{
  cairo_new_path (cr);
  cairo_arc (cr, centre.x, centre.y, radius, 0, 2 * G_PI);
}

static void
draw_start (const SpScene *self, guint node, cairo_t *cr)
{
  SpPoint centre = self->centres[node];
  double angle = self->free_angles[node];
  SpArrow arrow;

  for (int i = 0; i < 4; i++)
    {
      double reach = self->radius + (2 + 4.5 * (3 - i)) * get_pen (self);

      arrow.points[i] = (SpPoint){ centre.x + reach * cos (angle), centre.y + reach * sin (angle) };
    }
  sp_arrow_draw (&arrow, cr, 2 * get_pen (self), 8 * get_pen (self));
}

static void
draw_fitted (const SpScene *self, cairo_t *cr, const char *markup, double size, SpPoint at)
{
  g_auto (SpType) text = sp_type_fit (cr, markup, size, SMALLEST_TYPE, 1.8 * self->radius);
  sp_type_draw (&text, cr, at.x, at.y, 0.5, 0.5);
}

static void
draw_text (const SpScene *self, guint index, cairo_t *cr)
{
  const SpNode *node = &self->graph->nodes[index];
  SpPoint at = self->centres[index];
  double size = MIN (NAME_SIZE * self->unit, 1.05 * self->radius);
  gboolean has_value = !isnan (node->value) && self->radius >= ROOM_FOR_VALUE * self->unit;
  g_autofree char *name = NULL;
  g_autofree char *value = NULL;

  if (size < SMALLEST_TYPE)
    return;
  name = g_markup_printf_escaped ("<span weight='semibold'>%s</span>", node->name);
  draw_fitted (self, cr, g_strdelimit (name, "\r\n", ' '), has_value ? 0.9 * size : size,
               (SpPoint){ at.x, at.y - (has_value ? 0.5 * size : 0) });
  if (!has_value)
    return;
  value = sp_type_format_number (node->value, fabs (node->value) < 1 ? 2 : 3);
  draw_fitted (self, cr, value, 0.85 * size, (SpPoint){ at.x, at.y + 0.55 * size });
}

void
sp_scene_draw_nodes (const SpScene *self, cairo_t *cr, const SpTheme *theme, const SpAxis *scale)
{
  double pen = get_pen (self);

  for (guint i = 0; i < self->graph->n_nodes; i++)
    {
      const SpNode *node = &self->graph->nodes[i];
      gboolean is_shaded = scale != NULL && !isnan (node->value);
      double level = is_shaded ? sp_axis_locate (scale, node->value) : 0;

      if (node->marks & SP_MARK_CURRENT)
        {
          trace_circle (cr, self->centres[i], self->radius + 3 * pen);
          cairo_set_line_width (cr, 3 * pen);
          sp_theme_set_source (theme, cr, SP_COLOR_FOCUS, 1);
          cairo_stroke (cr);
        }

      trace_circle (cr, self->centres[i], self->radius);
      sp_theme_set_rgb (
          cr, is_shaded ? sp_theme_get_shade (theme, level) : theme->rgb[SP_COLOR_GRID], 1);
      cairo_fill_preserve (cr);
      sp_theme_set_source (theme, cr,
                           node->marks & SP_MARK_FAULT ? SP_COLOR_WARNING : SP_COLOR_MUTED, 1);
      cairo_set_line_width (cr, (node->marks & SP_MARK_FAULT ? 2.5 : 1) * pen);
      cairo_stroke (cr);

      sp_theme_set_source (theme, cr, SP_COLOR_INK, 1);
      if (node->marks & SP_MARK_START)
        draw_start (self, i, cr);
      if (is_shaded)
        sp_theme_set_rgb (cr, sp_theme_get_ink_on_shade (level), 1);
      draw_text (self, i, cr);
    }
}
