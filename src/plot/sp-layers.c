#include "plot/sp-layers.h"

#include "plot/sp-cells.h"
#include "plot/sp-contours.h"
#include "plot/sp-scene-drawing.h"
#include "plot/sp-scene-labels.h"
#include "plot/sp-type.h"

static constexpr int ARROW_HEAD = 9;
static constexpr int CONTOURS_IN_VIEW = 16;
static constexpr double REGION_SHADE = 0.08;

/* The area with a margin, so that the cut ends of lines fall out of sight. */
static SpBox
get_clip (const SpFrame *frame)
{
  double margin = 8 * frame->unit;

  return (SpBox){ frame->area.left - margin, frame->area.top - margin, frame->area.right + margin,
                  frame->area.bottom + margin };
}

static gboolean
is_dashed (const SpStyle *style)
{
  return style->dashed || style->pattern != SP_PATTERN_PLAIN;
}

/* Without what lies left of the frame's `from`, except that dashes count from a line's start. */
static SpBox
get_narrow_clip (const SpFrame *frame, const SpStyle *style)
{
  SpBox clip = get_clip (frame);

  if (!is_dashed (style) && frame->from > frame->area.left)
    clip.left += frame->from - frame->area.left;
  return clip;
}

static void
set_source (const SpStyle *style, const SpTheme *theme, cairo_t *cr)
{
  if (style->color == SP_COLOR_RAMP)
    sp_theme_set_rgb (cr,
                      sp_theme_get_shade (
                          theme, theme->ramp[0] + style->level * (theme->ramp[1] - theme->ramp[0])),
                      style->opacity);
  else
    sp_theme_set_source (theme, cr, style->color, style->opacity);
}

/* Faint lines and bands have the most edges, and there a coarser one does not show. */
static cairo_antialias_t
choose_antialias (const SpStyle *style)
{
  return style->opacity <= 0.5 && style->shape <= SP_SHAPE_BAND ? CAIRO_ANTIALIAS_FAST
                                                                : CAIRO_ANTIALIAS_DEFAULT;
}

static void
stroke (const SpStyle *style, const SpFrame *frame, cairo_t *cr)
{
  static const struct
  {
    int count;
    double lengths[6];
  } patterns[SP_N_PATTERNS] = {
    { 2, { 6, 4 } },
    { 2, { 1.8, 2.4 } },
    { 4, { 8, 2.5, 1.8, 2.5 } },
    { 2, { 12, 3 } },
    { 6, { 6, 2, 1.5, 2, 1.5, 2 } },
    { 2, { 3.5, 2 } },
    { 2, { 1.8, 5.5 } },
    { 4, { 1.8, 1.8, 1.8, 6 } },
    { 4, { 10, 2, 4, 2 } },
  };

  int n_dashes = is_dashed (style) ? patterns[style->pattern].count : 0;
  double dashes[6];

  for (int i = 0; i < n_dashes; i++)
    dashes[i] = patterns[style->pattern].lengths[i] * frame->unit;

  set_source (style, frame->theme, cr);
  cairo_set_line_width (cr, style->size * frame->unit);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
  cairo_set_dash (cr, dashes, n_dashes, 0);
  cairo_set_antialias (cr, choose_antialias (style));
  cairo_stroke (cr);
  cairo_set_antialias (cr, CAIRO_ANTIALIAS_DEFAULT);
  cairo_set_dash (cr, NULL, 0, 0);
}

static void
fill (const SpStyle *style, const SpFrame *frame, cairo_t *cr)
{
  set_source (style, frame->theme, cr);
  cairo_set_antialias (cr, choose_antialias (style));
  cairo_fill (cr);
  cairo_set_antialias (cr, CAIRO_ANTIALIAS_DEFAULT);
}

static void
shade_and_stroke (const SpStyle *style, const SpFrame *frame, cairo_t *cr)
{
  sp_theme_set_source (frame->theme, cr, style->color, REGION_SHADE);
  cairo_fill_preserve (cr);
  stroke (style, frame, cr);
}

static void
draw_marker (const SpStyle *style, const SpFrame *frame, cairo_t *cr, SpPoint at)
{
  double radius = style->size * frame->unit;

  cairo_new_path (cr);
  if (style->shape != SP_SHAPE_STARS)
    cairo_arc (cr, at.x, at.y, radius, 0, 2 * G_PI);
  for (int i = 0; style->shape == SP_SHAPE_STARS && i < 10; i++)
    {
      double reach = i % 2 == 0 ? radius : 0.45 * radius;

      cairo_line_to (cr, at.x + reach * sin (i * G_PI / 5), at.y - reach * cos (i * G_PI / 5));
    }
  cairo_close_path (cr);

  /* A landmark gets a halo, so that it stands out of a crowd of dots. */
  if (style->shape != SP_SHAPE_DOTS)
    {
      sp_theme_set_source (frame->theme, cr, SP_COLOR_PAPER, 0.9);
      cairo_set_line_width (cr, 2 * frame->unit);
      cairo_stroke_preserve (cr);
    }

  if (style->shape == SP_SHAPE_RINGS)
    stroke (&(SpStyle){ .color = style->color, .size = 1.5, .opacity = style->opacity }, frame, cr);
  else
    fill (style, frame, cr);
}

/* NaN where a log axis has no place for the point, except that a region runs off the edge. */
static SpPoint *
place_points (const SpLayer *self, const SpFrame *frame)
{
  SpPoint *points = g_new0 (SpPoint, self->shown);

  for (guint i = 0; i < self->shown; i++)
    if (self->style.shape != SP_SHAPE_REGION
        && ((frame->axes[SP_X].log && self->x[i] <= 0)
            || (frame->axes[SP_Y].log && self->y[i] <= 0)))
      points[i] = (SpPoint){ NAN, NAN };
    else
      points[i] = sp_frame_place (frame, self->x[i], self->y[i]);
  return points;
}

/* A triangle on the edge of the area, which points to a marker that lies outside it. */
static void
draw_off_axis_marker (const SpStyle *style, const SpFrame *frame, cairo_t *cr, SpPoint at)
{
  const SpBox *area = &frame->area;
  double size = SP_OFF_AXIS_MARKER * frame->unit;
  SpPoint tip = { CLAMP (at.x, area->left, area->right), CLAMP (at.y, area->top, area->bottom) };
  SpPoint direction = { (at.x > tip.x) - (at.x < tip.x), (at.y > tip.y) - (at.y < tip.y) };
  double scale = size / hypot (direction.x, direction.y);
  SpPoint axis = { scale * direction.x, scale * direction.y };

  cairo_move_to (cr, tip.x, tip.y);
  cairo_line_to (cr, tip.x - axis.x + 0.6 * axis.y, tip.y - axis.y - 0.6 * axis.x);
  cairo_line_to (cr, tip.x - axis.x - 0.6 * axis.y, tip.y - axis.y + 0.6 * axis.x);
  cairo_close_path (cr);
  fill (style, frame, cr);
}

static void
draw_points (const SpLayer *self, const SpFrame *frame, cairo_t *cr)
{
  g_autofree SpPoint *points = place_points (self, frame);
  SpBox clip =
      self->style.shape == SP_SHAPE_LINE ? get_narrow_clip (frame, &self->style) : get_clip (frame);

  /* With a margin, so that rounding does not put a point at the end of an axis outside it. */
  SpBox inside = { frame->area.left - 0.5, frame->area.top - 0.5, frame->area.right + 0.5,
                   frame->area.bottom + 0.5 };

  if (self->style.shape == SP_SHAPE_LINE)
    {
      sp_path_add_line (cr, &clip, points, self->shown);
      stroke (&self->style, frame, cr);
    }
  else if (self->style.shape == SP_SHAPE_REGION)
    {
      sp_path_add_polygon (cr, &clip, points, self->shown);
      shade_and_stroke (&self->style, frame, cr);
    }
  else
    for (guint i = 0; i < self->shown; i++)
      if (sp_box_contains (&inside, points[i]))
        draw_marker (&self->style, frame, cr, points[i]);
      else if (!isnan (points[i].x) && !isnan (points[i].y))
        draw_off_axis_marker (&self->style, frame, cr, points[i]);
}

/* An edge at zero on a log axis runs off the bottom, as it should. */
static void
draw_band (const SpLayer *self, const SpFrame *frame, cairo_t *cr)
{
  g_autofree SpPoint *outline = g_new0 (SpPoint, 2 * (gsize) self->shown + 1);
  SpBox clip = get_narrow_clip (frame, &self->style);
  guint count = 0;

  for (guint i = 0; i < self->shown; i++)
    if (!isnan (self->y[i]) && !isnan (self->top[i]) && !(frame->axes[SP_X].log && self->x[i] <= 0))
      {
        outline[self->shown + count] = sp_frame_place (frame, self->x[i], self->top[i]);
        outline[self->shown - ++count] = sp_frame_place (frame, self->x[i], self->y[i]);
      }

  sp_path_add_polygon (cr, &clip, outline + self->shown - count, 2 * count);
  fill (&self->style, frame, cr);
}

static void
draw_rule (const SpLayer *self, const SpFrame *frame, cairo_t *cr)
{
  double y = sp_frame_place (frame, 1, self->y[0]).y;
  SpBox clip = get_clip (frame);

  sp_path_add_line (cr, &clip, (SpPoint[]){ { clip.left, y }, { clip.right, y } }, 2);
  stroke (&self->style, frame, cr);
}

static void
draw_mark (const SpLayer *self, const SpFrame *frame, cairo_t *cr)
{
  const SpBox *area = &frame->area;
  double x = sp_frame_place (frame, self->x[0], 1).x;
  double gap = 4 * frame->unit;
  g_auto (SpType) text = {};
  gboolean fits;

  if (!(x >= area->left && x <= area->right))
    return;
  cairo_move_to (cr, x, area->top);
  cairo_line_to (cr, x, area->bottom);
  stroke (&self->style, frame, cr);
  if (self->data == NULL || frame->unit <= SP_THUMBNAIL_UNIT)
    return;

  text = sp_type_set (cr, self->data, 11 * frame->unit);
  fits = x + gap + text.width < area->right;
  sp_type_draw (&text, cr, fits ? x + gap : x - gap, area->top + self->y[0] * text.height, !fits,
                0);
}

static void
draw_vector (const SpStyle *style, const SpFrame *frame, cairo_t *cr, SpPoint from, SpPoint to,
             const SpBox *clip)
{
  double length = hypot (to.x - from.x, to.y - from.y);
  double head = fmin (ARROW_HEAD * frame->unit, 0.6 * length);
  SpPoint along = { head * (to.x - from.x) / length, head * (to.y - from.y) / length };
  SpPoint neck = { to.x - along.x, to.y - along.y };
  if (!(length >= 1))
    return;

  sp_path_add_line (cr, clip, (SpPoint[]){ from, { to.x - 0.8 * along.x, to.y - 0.8 * along.y } },
                    2);
  stroke (style, frame, cr);
  sp_path_add_polygon (cr, clip,
                       (SpPoint[]){ to,
                                    { neck.x + 0.42 * along.y, neck.y - 0.42 * along.x },
                                    { neck.x - 0.42 * along.y, neck.y + 0.42 * along.x } },
                       3);
  fill (style, frame, cr);
}

static void
draw_placed_vector (const SpLayer *self, const SpFrame *frame, cairo_t *cr)
{
  SpBox clip = get_clip (frame);

  draw_vector (&self->style, frame, cr, sp_frame_place (frame, self->x[0], self->y[0]),
               sp_frame_place (frame, self->x[1], self->y[1]), &clip);
}

/* Gives the range of the values. Where there is none, it puts the highest. */
static void
sample_field (const SpLayer *self, const SpFrame *frame, gsize columns, gsize rows, double *values,
              double *least, double *most)
{
  g_autofree double *x = g_new0 (double, columns);

  for (gsize i = 0; i < columns; i++)
    x[i] = sp_axis_value_at (&frame->axes[SP_X], (double) i / (double) (columns - 1));
  for (gsize i = 0; i < rows; i++)
    self->field.get_row (
        self->data, columns, x,
        sp_axis_value_at (&frame->axes[SP_Y], 1 - (double) i / (double) (rows - 1)),
        values + i * columns);

  *least = INFINITY;
  *most = -INFINITY;
  for (gsize i = 0; i < columns * rows; i++)
    if (fabs (values[i]) < 1e300)
      {
        *least = MIN (*least, values[i]);
        *most = MAX (*most, values[i]);
      }
  for (gsize i = 0; i < columns * rows; i++)
    values[i] = fabs (values[i]) < 1e300 ? values[i] : *most;
}

static void
draw_contours (const SpLayer *self, const SpFrame *frame, cairo_t *cr)
{
  const SpBox *area = &frame->area;
  int columns = 2 + (int) ((area->right - area->left) / (self->field.cell * frame->unit));
  int rows = 2 + (int) ((area->bottom - area->top) / (self->field.cell * frame->unit));
  g_autofree double *values = g_new0 (double, (gsize) columns *rows);
  SpGrid grid = { *area, columns, rows, values };
  SpBox clip = get_clip (frame);
  double least;
  double most;
  double spacing;
  double phase;

  sample_field (self, frame, columns, rows, values, &least, &most);
  spacing = pow (most - least, 1 / self->field.growth) / CONTOURS_IN_VIEW;
  phase = least < 0 ? fmod (pow (-least, 1 / self->field.growth), spacing) : 0;
  for (int i = phase<spacing / 2; most> least && i <= CONTOURS_IN_VIEW; i++)
    {
      g_autoptr (GArray) curves =
          sp_contours_trace (&grid, least + pow (phase + i * spacing, self->field.growth));

      sp_path_add_line (cr, &clip, (const SpPoint *) curves->data, curves->len);
      stroke (&self->style, frame, cr);
    }
}

static void
draw_cells (const SpLayer *self, const SpFrame *frame, cairo_t *cr)
{
  SpPoint first = sp_frame_place (frame, self->x[0], self->y[0]);
  SpPoint last = sp_frame_place (frame, self->x[1], self->y[1]);
  SpBox clip = get_clip (frame);

  sp_cells_draw (self->data, cr, frame->theme, &frame->shades,
                 &(SpBox){ first.x, first.y, last.x, last.y }, &clip);
}

static void
draw_graph (const SpLayer *self, const SpFrame *frame, cairo_t *cr)
{
  SpPoint origin = sp_frame_place (frame, 0, 0);
  g_autoptr (SpScene) scene =
      sp_scene_new (self->data, origin, sp_frame_place (frame, 1, 0).x - origin.x, frame->unit);

  sp_scene_draw_arrows (scene, cr, frame->theme, self->style.shape == SP_SHAPE_NODES);
  if (self->style.shape == SP_SHAPE_NODES)
    sp_scene_draw_nodes (scene, cr, frame->theme, &frame->shades);
  else if (frame->unit > SP_THUMBNAIL_UNIT)
    {
      sp_scene_place_labels (scene, cr, &frame->area);
      sp_scene_draw_labels (scene, cr, frame->theme);
    }
}

static void
draw_text (const SpLayer *self, const SpFrame *frame, cairo_t *cr)
{
  SpPoint at = sp_frame_place (frame, self->x[0], self->y[0]);
  g_auto (SpType) text = {};

  if (frame->unit <= SP_THUMBNAIL_UNIT || !sp_box_contains (&frame->area, at))
    return;
  text = sp_type_set (cr, self->data, self->style.size * frame->unit);
  sp_type_confine (&text, frame->area.right - frame->area.left, 3);
  sp_theme_set_source (frame->theme, cr, self->style.color, self->style.opacity);
  sp_type_draw (&text, cr, at.x, at.y - 2 * frame->unit, 0.5, 1);
}

void
sp_layer_draw (const SpLayer *self, const SpFrame *frame, cairo_t *cr)
{
  static void (*const painters[]) (const SpLayer *, const SpFrame *, cairo_t *) = {
    [SP_SHAPE_LINE] = draw_points,   [SP_SHAPE_BAND] = draw_band,
    [SP_SHAPE_DOTS] = draw_points,   [SP_SHAPE_RINGS] = draw_points,
    [SP_SHAPE_STARS] = draw_points,  [SP_SHAPE_VECTOR] = draw_placed_vector,
    [SP_SHAPE_CELLS] = draw_cells,   [SP_SHAPE_NODES] = draw_graph,
    [SP_SHAPE_REGION] = draw_points, [SP_SHAPE_RULE] = draw_rule,
    [SP_SHAPE_MARK] = draw_mark,     [SP_SHAPE_CONTOURS] = draw_contours,
    [SP_SHAPE_ARROWS] = draw_graph,  [SP_SHAPE_TEXT] = draw_text,
  };

  painters[self->style.shape](self, frame, cr);
}

void
sp_layer_draw_swatch (const SpStyle *style, const SpFrame *frame, cairo_t *cr, SpPoint left,
                      double width)
{
  SpStyle sample = *style;

  switch (style->shape)
    {
    case SP_SHAPE_LINE:
    case SP_SHAPE_RULE:
    case SP_SHAPE_CONTOURS:
      cairo_move_to (cr, left.x, left.y);
      cairo_rel_line_to (cr, width, 0);
      sample.opacity = fmax (style->opacity, 0.5);
      stroke (&sample, frame, cr);
      break;

    case SP_SHAPE_VECTOR:
      draw_vector (style, frame, cr, left, (SpPoint){ left.x + width, left.y },
                   &(SpBox){ left.x, left.y - width, left.x + width, left.y + width });
      break;
    case SP_SHAPE_BAND:
    case SP_SHAPE_REGION:
      cairo_rectangle (cr, left.x, left.y - 4.5 * frame->unit, width, 9 * frame->unit);
      (style->shape == SP_SHAPE_BAND ? fill : shade_and_stroke) (style, frame, cr);
      break;

    default:
      sample.size = CLAMP (style->size, 3, 6);
      draw_marker (&sample, frame, cr, (SpPoint){ left.x + width / 2, left.y });
    }
}
