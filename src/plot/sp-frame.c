#include "plot/sp-frame.h"

#include "plot/sp-layers.h"
#include "plot/sp-type.h"

/* Lengths in units, which are pixels for a plot of the reference size. */
static constexpr int REFERENCE_WIDTH = 470;
static constexpr int REFERENCE_HEIGHT = 320;
static constexpr int PADDING = 14;
static constexpr int TITLE_SIZE = 14;
#define TEXT_SIZE SP_TEXT_SIZE
static constexpr double LEAST_TEXT_SIZE = 8.5;
static constexpr int TICK_LENGTH = 4;
static constexpr int TICK_LABEL_WIDTH = 34;
static constexpr int LINE_HEIGHT = 18;
static constexpr int SWATCH_WIDTH = 18;
static constexpr int SHADES_WIDTH = 72;
static constexpr int FOOTNOTE_HEIGHT = 50;
static constexpr int X_TICK_SPACING = 58;
static constexpr int Y_TICK_SPACING = 30;

/* Far off the plot, yet near enough to clip accurately. */
static constexpr double FAR = 1e9;

SpPoint
sp_frame_place (const SpFrame *self, double x, double y)
{
  double across = sp_axis_locate (&self->axes[SP_X], x);
  double up = sp_axis_locate (&self->axes[SP_Y], y);

  return (SpPoint){
    self->area.left + CLAMP (across, -FAR, FAR) * (self->area.right - self->area.left),
    self->area.bottom - CLAMP (up, -FAR, FAR) * (self->area.bottom - self->area.top),
  };
}

SpPoint
sp_frame_locate (const SpFrame *self, SpPoint point)
{
  return (SpPoint){
    (point.x - self->area.left) / (self->area.right - self->area.left),
    (self->area.bottom - point.y) / (self->area.bottom - self->area.top),
  };
}

/* Returns the height at which the next line starts. */
static double
draw_heading (SpFrame *self, const SpPlot *plot, cairo_t *cr, double width, double inset)
{
  double u = self->unit;
  double left = PADDING * u;
  double top = (PADDING - 3) * u;
  g_autofree char *bold = g_strdup_printf ("<span weight='semibold'>%s</span>", plot->title);
  g_autofree char *sentences = g_strconcat (plot->caveat != NULL ? plot->caveat : "",
                                            plot->caveat != NULL ? " " : "", plot->hint, NULL);
  g_auto (SpType) title =
      sp_type_fit (cr, bold, TITLE_SIZE * u, TEXT_SIZE * u, width - 2 * left - inset);
  g_auto (SpType) hint = sp_type_set (cr, sentences, TEXT_SIZE * u);

  if (*plot->title != '\0' || plot->status != NULL)
    {
      sp_theme_set_source (self->theme, cr, SP_COLOR_INK, 1);
      sp_type_draw (&title, cr, left, top, 0, 0);
      self->status = (SpBox){ left + title.width + (title.width > 0 ? 10 * u : 0), top,
                              width - left - inset, top + title.height };
      top += title.height + 2 * u;
    }
  if (plot->hint == NULL && plot->caveat == NULL)
    return top;

  sp_type_confine (&hint, width - 2 * left, 3);
  sp_theme_set_source (self->theme, cr, plot->hint_is_warning ? SP_COLOR_WARNING : SP_COLOR_MUTED,
                       1);
  sp_type_draw (&hint, cr, left, top, 0, 0);
  return top + fmax (hint.height + 3 * u, LINE_HEIGHT * u);
}

/* The colour scale, between the numbers at its ends. Returns where the next entry starts. */
static double
draw_shades (const SpFrame *self, const SpPlot *plot, cairo_t *cr, SpPoint at, double right)
{
  double u = self->unit;
  g_autofree char *least = sp_type_format_number (plot->shades.min, 3);
  g_autofree char *most = sp_type_format_number (plot->shades.max, 3);
  g_autofree char *opening = g_strconcat (plot->shades_label, "  ", least, NULL);
  g_auto (SpType) before = sp_type_set (cr, opening, TEXT_SIZE * u);
  g_auto (SpType) after = sp_type_set (cr, most, TEXT_SIZE * u);
  double left = at.x + before.width + 5 * u;
  double length = CLAMP (right - left - after.width - 5 * u, SWATCH_WIDTH * u, SHADES_WIDTH * u);
  cairo_pattern_t *gradient = cairo_pattern_create_linear (left, 0, left + length, 0);

  for (int i = 0; i <= 8; i++)
    {
      guint32 rgb = sp_theme_get_shade (self->theme, i / 8.0);

      cairo_pattern_add_color_stop_rgb (gradient, i / 8.0, (rgb >> 16) / 255.0,
                                        (rgb >> 8 & 0xff) / 255.0, (rgb & 0xff) / 255.0);
    }
  cairo_rectangle (cr, left, round (at.y - 4.5 * u), length, round (9 * u));
  cairo_set_source (cr, gradient);
  cairo_fill (cr);
  cairo_pattern_destroy (gradient);

  sp_theme_set_source (self->theme, cr, SP_COLOR_INK, 1);
  sp_type_draw (&before, cr, at.x, at.y, 0, 0.5);
  sp_type_draw (&after, cr, left + length + 5 * u, at.y, 0, 0.5);
  return left + length + 20 * u + after.width;
}

/* Above the axes, where it can never cover the data. Returns the height at which it ends. */
static double
draw_legend (const SpFrame *self, const SpPlot *plot, cairo_t *cr, double width, double top)
{
  double u = self->unit;
  SpPoint at = { PADDING * u, top + LINE_HEIGHT * u / 2 };

  if (plot->shades_label != NULL)
    at.x = draw_shades (self, plot, cr, at, width - PADDING * u);

  /* What is drawn last matters most, and so is named first. */
  for (guint i = plot->layers->len; i-- > 0;)
    {
      const SpLayer *layer = g_ptr_array_index (plot->layers, i);
      g_auto (SpType) label = {};
      double swatch =
          (layer->style.shape >= SP_SHAPE_DOTS && layer->style.shape <= SP_SHAPE_STARS ? 10
           : self->theme->is_grey ? 1.3 * SWATCH_WIDTH
                                  : SWATCH_WIDTH)
          * u;

      if (layer->label == NULL)
        continue;

      label = sp_type_fit (cr, layer->label, TEXT_SIZE * u, LEAST_TEXT_SIZE * u,
                           width - swatch - (1.5 * PADDING + 4) * u);
      if (at.x > PADDING * u && at.x + swatch + 4 * u + label.width > width - PADDING * u / 2)
        at = (SpPoint){ PADDING * u, at.y + LINE_HEIGHT * u };

      sp_layer_draw_swatch (&layer->style, self, cr, at, swatch);
      sp_theme_set_source (self->theme, cr, SP_COLOR_INK, 1);
      sp_type_draw (&label, cr, at.x + swatch + 4 * u, at.y, 0, 0.5);
      at.x += swatch + label.width + 15 * u;
    }
  return at.y + LINE_HEIGHT * u / 2;
}

static GArray *
get_ticks (const SpFrame *self, guint axis)
{
  if (axis == SP_X)
    return sp_axis_get_ticks (&self->axes[SP_X],
                              (self->area.right - self->area.left) / (X_TICK_SPACING * self->unit));
  return sp_axis_get_ticks (&self->axes[SP_Y],
                            (self->area.bottom - self->area.top) / (Y_TICK_SPACING * self->unit));
}

static void
set_axes (SpFrame *self, const SpPlot *plot)
{
  const SpAxis *axes = plot->axes;
  double shape = (self->area.right - self->area.left) / (self->area.bottom - self->area.top);
  double stretch = shape * (axes[SP_Y].max - axes[SP_Y].min) / (axes[SP_X].max - axes[SP_X].min);

  for (guint axis = SP_X; axis <= SP_Y; axis++)
    {
      double factor = plot->is_map ? fmax (1, axis == SP_X ? stretch : 1 / stretch) : 1;

      self->axes[axis] = factor > 1
                             ? sp_axis_section (&axes[axis], (1 - factor) / 2, (1 + factor) / 2)
                             : axes[axis];
    }
}

/* The margin fits the usual labels, so that the axes hold still, and grows only for longer ones. */
static void
make_room_for_labels (SpFrame *self, const SpPlot *plot, cairo_t *cr)
{
  g_autoptr (GArray) ticks = get_ticks (self, SP_Y);
  double excess = 0;

  for (guint i = 0; i < ticks->len; i++)
    {
      const char *markup = g_array_index (ticks, SpTick, i).label;
      g_auto (SpType) label = {};

      if (markup == NULL)
        continue;
      label = sp_type_set (cr, markup, TEXT_SIZE * self->unit);
      excess = fmax (excess, ceil (label.width - TICK_LABEL_WIDTH * self->unit));
    }

  self->area.left = fmin (self->area.left + excess, self->area.right - 1);
  set_axes (self, plot);
}

static void
stroke_hairline (const SpFrame *self, cairo_t *cr, SpColor color, SpPoint from, SpPoint to)
{
  double width = fmax (1, floor (self->unit));
  double centre = fmod (width, 2) / 2; /* So that it covers whole pixels. */

  cairo_move_to (cr, round (from.x) + centre, round (from.y) + centre);
  cairo_line_to (cr, round (to.x) + centre, round (to.y) + centre);
  cairo_set_line_width (cr, width);
  sp_theme_set_source (self->theme, cr, color, 1);
  cairo_stroke (cr);
}

static void
draw_ticks (const SpFrame *self, const SpPlot *plot, cairo_t *cr, guint axis)
{
  g_autoptr (GArray) ticks = axis == SP_X && plot->x_names != NULL
                                 ? sp_axis_get_named_ticks (&self->axes[axis], plot->x_names)
                                 : get_ticks (self, axis);
  const SpBox *area = &self->area;
  SpPoint outward = { axis == SP_X ? 0 : -self->unit, axis == SP_X ? self->unit : 0 };
  double free_from = -INFINITY;

  for (guint i = 0; i < ticks->len; i++)
    {
      const SpTick *tick = &g_array_index (ticks, SpTick, i);
      SpPoint placed = sp_frame_place (self, tick->value, tick->value);
      SpPoint foot =
          axis == SP_X ? (SpPoint){ placed.x, area->bottom } : (SpPoint){ area->left, placed.y };
      double length = tick->label != NULL ? TICK_LENGTH : TICK_LENGTH / 2.0;
      g_auto (SpType) label = {};

      if (axis == SP_X && plot->x_is_whole && fabs (tick->value - round (tick->value)) > 1e-3)
        continue;

      stroke_hairline (self, cr, SP_COLOR_MUTED, foot,
                       (SpPoint){ foot.x + length * outward.x, foot.y + length * outward.y });
      if (tick->label == NULL)
        continue;

      if (!plot->is_map)
        stroke_hairline (self, cr, SP_COLOR_GRID, foot,
                         axis == SP_X ? (SpPoint){ foot.x, area->top }
                                      : (SpPoint){ area->right, foot.y });

      label = sp_type_set (cr, tick->label, TEXT_SIZE * self->unit);
      sp_theme_set_source (self->theme, cr, SP_COLOR_MUTED, 1);
      if (axis == SP_Y)
        sp_type_draw (&label, cr, foot.x + (TICK_LENGTH + 3) * outward.x, foot.y, 1, 0.5);
      else if (foot.x - label.width / 2 > free_from)
        {
          sp_type_draw (&label, cr,
                        fmin (foot.x, area->right + PADDING * self->unit - label.width / 2),
                        foot.y + (TICK_LENGTH + LINE_HEIGHT) * outward.y, 0.5, 1);
          free_from = foot.x + label.width / 2 + 6 * self->unit;
        }
    }
}

static void
draw_axes (const SpFrame *self, const SpPlot *plot, cairo_t *cr, double height)
{
  const SpBox *area = &self->area;
  SpPoint origin = { area->left, area->bottom };
  double u = self->unit;
  g_auto (SpType) across = sp_type_fit (cr, plot->labels[SP_X], TEXT_SIZE * u, LEAST_TEXT_SIZE * u,
                                        area->right - area->left);
  g_auto (SpType) up = sp_type_fit (cr, plot->labels[SP_Y], TEXT_SIZE * u, LEAST_TEXT_SIZE * u,
                                    area->bottom - area->top + 2 * LINE_HEIGHT * u);

  /* A long one reaches down beside the other axis's labels, and not up into the legend. */
  double middle = fmax ((area->top + area->bottom) / 2, area->top - 6 * u + up.width / 2);

  draw_ticks (self, plot, cr, SP_X);
  draw_ticks (self, plot, cr, SP_Y);
  stroke_hairline (self, cr, SP_COLOR_MUTED, origin, (SpPoint){ area->right, area->bottom });
  stroke_hairline (self, cr, SP_COLOR_MUTED, origin, (SpPoint){ area->left, area->top });

  sp_theme_set_source (self->theme, cr, SP_COLOR_INK, 1);

  sp_type_draw (&across, cr, (area->left + area->right) / 2, height - (PADDING - 6) * self->unit,
                0.5, 1);

  cairo_save (cr);
  cairo_translate (cr, round ((PADDING - 2) * self->unit), round (middle));
  cairo_rotate (cr, -G_PI_2);

  sp_type_draw (&up, cr, 0, 0, 0.5, 0);
  cairo_restore (cr);
}

static void
draw_layers (const SpFrame *self, const SpPlot *plot, cairo_t *cr, gboolean backdrop)
{
  const SpBox *area = &self->area;
  double left = fmax (area->left + 1, self->from);

  cairo_save (cr);
  cairo_rectangle (cr, left, area->top, area->right - left, area->bottom - area->top);
  cairo_clip (cr);
  for (guint i = 0; i < plot->layers->len; i++)
    {
      const SpLayer *layer = g_ptr_array_index (plot->layers, i);

      if (sp_layer_is_backdrop (layer) == backdrop)
        sp_layer_draw (layer, self, cr);
    }
  cairo_restore (cr);
}

double
sp_frame_choose_unit (double width, double height)
{
  return fmax (
      0.9, round (20 * pow (fmin (width / REFERENCE_WIDTH, height / REFERENCE_HEIGHT), 0.7)) / 20);
}

SpFrame
sp_frame_draw_backdrop (const SpPlot *plot, cairo_t *cr, const SpTheme *theme, double unit,
                        double width, double height, double inset)
{
  double u = unit;
  SpFrame self = { theme, u, .shades = plot->shades };
  SpBox *area = &self.area;
  double below = !plot->is_bare ? 2 * LINE_HEIGHT : plot->footnote != NULL ? FOOTNOTE_HEIGHT : 0;

  area->top = round (
      draw_legend (&self, plot, cr, width, draw_heading (&self, plot, cr, width, inset)) + 8 * u);
  area->left =
      round ((PADDING + (plot->is_bare ? 0 : LINE_HEIGHT + TICK_LABEL_WIDTH + TICK_LENGTH)) * u);
  area->right = fmax (area->left + 1, round (width - (PADDING + 4) * u));
  area->bottom = fmax (area->top + 1, round (height - (PADDING - 4 + below) * u));
  set_axes (&self, plot);

  if (!plot->is_bare)
    {
      make_room_for_labels (&self, plot, cr);
      draw_axes (&self, plot, cr, height);
    }
  draw_layers (&self, plot, cr, TRUE);
  return self;
}

void
sp_frame_draw_thumbnail (const SpPlot *plot, cairo_t *cr, const SpTheme *theme, double width,
                         double height)
{
  SpFrame self = {
    theme, SP_THUMBNAIL_UNIT, { 6, 6, width - 6, height - 6 }, .shades = plot->shades
  };

  sp_theme_set_source (theme, cr, SP_COLOR_PAPER, 1);
  cairo_paint (cr);
  set_axes (&self, plot);
  draw_layers (&self, plot, cr, TRUE);
  draw_layers (&self, plot, cr, FALSE);
}

/* A line that is too long is set much smaller, since an ellipsis would hide its result. */
static void
draw_footnote (const SpFrame *self, const char *markup, cairo_t *cr)
{
  g_auto (SpType) note =
      sp_type_fit (cr, markup, TEXT_SIZE * self->unit, 1, self->area.right - self->area.left);

  sp_theme_set_source (self->theme, cr, SP_COLOR_INK, 1);
  sp_type_draw (&note, cr, self->area.left, self->area.bottom + 4 * self->unit, 0, 0);
}

void
sp_frame_draw_data (const SpFrame *self, const SpPlot *plot, cairo_t *cr)
{
  g_auto (SpType) status = {};

  draw_layers (self, plot, cr, FALSE);
  if (plot->footnote != NULL)
    draw_footnote (self, plot->footnote, cr);
  if (plot->status == NULL)
    return;
  status = sp_type_set (cr, plot->status, TEXT_SIZE * self->unit);
  if (status.width > self->status.right - self->status.left)
    return;
  sp_theme_set_source (self->theme, cr, SP_COLOR_MUTED, 1);
  sp_type_draw (&status, cr, self->status.left, self->status.bottom - self->unit / 2, 0, 1);
}
