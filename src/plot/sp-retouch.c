#include "plot/sp-retouch.h"

#include "plot/sp-layers.h"

/* How many units beyond its style's size a point can leave ink, for a halo and soft edges. */
static constexpr int FRINGE = 3;

static gboolean
is_same_number (double a, double b)
{
  return a == b || (isnan (a) && isnan (b));
}

static gboolean
is_same_style (const SpStyle *a, const SpStyle *b)
{
  return a->shape == b->shape && a->color == b->color && a->size == b->size
         && a->opacity == b->opacity && a->dashed == b->dashed && a->pattern == b->pattern
         && a->level == b->level;
}

static guint
count_same_points (const SpLayer *a, const SpLayer *b)
{
  guint i = 0;

  while (i < MIN (a->shown, b->shown) && is_same_number (a->x[i], b->x[i])
         && is_same_number (a->y[i], b->y[i])
         && (a->style.shape != SP_SHAPE_BAND || is_same_number (a->top[i], b->top[i])))
    i++;
  return i;
}

/* The least x, in the picture, of the points from `first` on and of the one that they join. */
static double
find_reach (const SpFrame *frame, const SpLayer *layer, guint first)
{
  double least = INFINITY;

  for (guint i = layer->shown; i-- > 0;)
    {
      least = fmin (least, sp_frame_place (frame, layer->x[i], 1).x);

      /* A band passes over a point that has no value. */
      if (i < first
          && (layer->style.shape != SP_SHAPE_BAND || !isnan (layer->y[i] + layer->top[i])))
        break;
    }

  /* A marker right of the axes is drawn on their edge. */
  return fmin (least, frame->area.right)
         - (fmax (layer->style.size, SP_OFF_AXIS_MARKER) + FRINGE) * frame->unit;
}

static double
find_layer_change (const SpFrame *frame, const SpLayer *before, const SpLayer *after)
{
  guint same;

  if (sp_layer_is_backdrop (before) && sp_layer_is_backdrop (after))
    return INFINITY;
  if (after->style.shape >= SP_SHAPE_VECTOR || !is_same_style (&before->style, &after->style))
    return -INFINITY;

  same = count_same_points (before, after);
  if (same == before->shown && same == after->shown)
    return INFINITY;
  return fmin (find_reach (frame, before, same), find_reach (frame, after, same));
}

/* Left of this x, the data of the two look alike. */
static double
find_change (const SpFrame *frame, const SpPlot *before, const SpPlot *after)
{
  double x = before->layers->len == after->layers->len ? frame->area.right : 0;

  for (guint i = 0; i < after->layers->len && x > frame->area.left; i++)
    x = fmin (x, find_layer_change (frame, before->layers->pdata[i], after->layers->pdata[i]));
  return x > frame->area.left ? floor (x) : 0;
}

void
sp_retouch_data (const SpFrame *frame, const SpPlot *plot, cairo_t *cr, const SpPlot *before,
                 cairo_surface_t *picture)
{
  SpFrame rest = *frame;
  double top = floor (frame->area.top);

  rest.from = find_change (frame, before, plot);
  cairo_set_source_surface (cr, picture, 0, 0);
  cairo_rectangle (cr, 0, top, rest.from, ceil (frame->area.bottom) - top);
  cairo_fill (cr);
  sp_frame_draw_data (&rest, plot, cr);
}
