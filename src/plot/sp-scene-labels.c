#include "plot/sp-scene-labels.h"

#include <math.h>

#include "plot/sp-type.h"

static constexpr double TEXT_SIZE = 11.5;
static constexpr int MOST_LABELS = 120;
static constexpr int SAMPLES = 16;

/* With smaller nodes, labels would be all that there is to see. */
static constexpr int LEAST_RADIUS = 11;

static SpType
set_label (const SpScene *self, const SpEdge *edge, cairo_t *cr, const SpTheme *theme)
{
  g_autofree char *markup = g_markup_printf_escaped (
      "%s<span weight='bold' color='#%06x'>%s%s</span>", edge->label, theme->rgb[SP_COLOR_RESIDUAL],
      edge->note != NULL ? " " : "", edge->note != NULL ? edge->note : "");

  return sp_type_set (cr, markup, TEXT_SIZE * self->unit);
}

/* `side` is 1 for the arrow's left, −1 for its right, and 0 for right on it. */
static SpBox
put_beside (const SpArrow *arrow, double t, int side, SpPoint half)
{
  SpPoint at = sp_arrow_get_point (arrow, t);
  SpPoint ahead = sp_arrow_get_point (arrow, t + 0.01);
  double angle = atan2 (ahead.y - at.y, ahead.x - at.x) - G_PI_2;
  double reach = side * (half.x * fabs (cos (angle)) + half.y * fabs (sin (angle)) + 1);

  at = (SpPoint){ at.x + reach * cos (angle), at.y + reach * sin (angle) };
  return (SpBox){ at.x - half.x, at.y - half.y, at.x + half.x, at.y + half.y };
}

/* Infinite where it may not go; otherwise, how much of the other arrows it would hide or seem to
 * belong to. */
static double
get_cost (const SpScene *self, guint index, const SpBox *box, const SpBox *area,
          const SpPoint *samples)
{
  double margin = 2 * self->unit;
  SpBox around = { box->left - margin, box->top - margin, box->right + margin,
                   box->bottom + margin };
  double cost = 0;

  if (box->left < area->left || box->right > area->right || box->top < area->top
      || box->bottom > area->bottom)
    return INFINITY;
  for (guint i = 0; i < self->graph->n_nodes; i++)
    {
      SpPoint centre = self->centres[i];

      if (hypot (CLAMP (centre.x, box->left, box->right) - centre.x,
                 CLAMP (centre.y, box->top, box->bottom) - centre.y)
          < self->radius + 1)
        return INFINITY;
    }

  for (guint i = 0; i < self->graph->edges->len; i++)
    {
      if (!sp_box_is_empty (&self->arrows[i].label)
          && sp_box_overlaps (&around, &self->arrows[i].label))
        return INFINITY;
      for (guint k = 0; i != index && k < SAMPLES; k++)
        cost += sp_box_contains (&around, samples[i * SAMPLES + k]);
    }
  return cost;
}

static void
place_label (SpScene *self, guint index, SpPoint half, const SpBox *area, const SpPoint *samples)
{
  static const double places[] = { 0.5, 0.42, 0.58, 0.33, 0.67, 0.24, 0.76 };
  static const int sides[] = { 1, -1, 0 };
  double least = INFINITY;
  SpBox best = {};

  for (gsize i = 0; i < G_N_ELEMENTS (sides); i++)
    for (gsize j = 0; j < G_N_ELEMENTS (places) && least > 0; j++)
      {
        SpBox box = put_beside (&self->arrows[index], places[j], sides[i], half);
        double cost =
            get_cost (self, index, &box, area, samples) + 0.6 * (double) i + 0.05 * (double) j;

        if (cost < least)
          {
            least = cost;
            best = box;
          }
      }
  self->arrows[index].label = best;
}

void
sp_scene_place_labels (SpScene *self, cairo_t *cr, const SpBox *area)
{
  guint n_edges = self->graph->edges->len;
  g_autofree SpPoint *samples = NULL;

  if (n_edges > MOST_LABELS || self->radius < LEAST_RADIUS)
    return;

  samples = g_new0 (SpPoint, n_edges * SAMPLES + 1);
  for (guint i = 0; i < n_edges; i++)
    {
      self->arrows[i].label = (SpBox){};
      for (guint k = 0; k < SAMPLES; k++)
        samples[i * SAMPLES + k] = sp_arrow_get_point (&self->arrows[i], (k + 1.0) / SAMPLES);
    }

  for (guint i = 0; i < n_edges; i++)
    if (sp_graph_edge (self->graph, i)->label != NULL)
      {
        g_auto (SpType) label =
            set_label (self, sp_graph_edge (self->graph, i), cr, &sp_theme_light);

        place_label (self, i, (SpPoint){ label.width / 2 + 2 * self->unit, label.height / 2 }, area,
                     samples);
      }
}

void
sp_scene_draw_labels (const SpScene *self, cairo_t *cr, const SpTheme *theme)
{
  for (guint i = 0; i < self->graph->edges->len; i++)
    {
      const SpEdge *edge = sp_graph_edge (self->graph, i);
      const SpBox *box = &self->arrows[i].label;
      g_auto (SpType) label = {};

      if (sp_box_is_empty (box))
        continue;
      label = set_label (self, edge, cr, theme);
      cairo_rectangle (cr, box->left + 1, box->top + 1, box->right - box->left - 2,
                       box->bottom - box->top - 2);
      sp_theme_set_source (theme, cr, SP_COLOR_PAPER, 0.85);
      cairo_fill (cr);
      sp_theme_set_source (theme, cr, edge->marks & SP_MARK_FAULT ? SP_COLOR_WARNING : SP_COLOR_INK,
                           1);
      sp_type_draw (&label, cr, (box->left + box->right) / 2, (box->top + box->bottom) / 2, 0.5,
                    0.5);
    }
}
