#include "plot/sp-cursor.h"

#include <glib/gi18n.h>

#include "plot/sp-cells.h"
#include "plot/sp-type.h"

/* In units. */
static constexpr int MARKER_REACH = 11;
static constexpr int OUTLINE_REACH = 6;

static void
append_value (GString *text, const char *name, double value, int digits)
{
  g_autofree char *number = sp_type_format_number (value, digits);

  g_string_append_printf (text, "%s%s  <b>%s</b>", text->len > 0 ? "\n" : "", name, number);
}

static guint
find_nearest (const SpLayer *layer, double x)
{
  guint i = 0;

  while (i + 1 < layer->shown && x > (layer->x[i] + layer->x[i + 1]) / 2)
    i++;
  return i;
}

/* A line with other points than the one that the cursor follows is read where it is drawn. It has
 * nothing to say of steps beyond its ends. */
static double
read_layer (const SpPlot *plot, const SpLayer *layer, double x)
{
  guint i = find_nearest (layer, x);
  guint left = x < layer->x[i] ? i - 1 : i;
  const SpAxis *axis = &plot->axes[SP_Y];
  double share;

  if (layer->style.shape != SP_SHAPE_LINE || x == layer->x[i])
    return layer->y[i];
  if (left >= layer->shown - 1)
    return NAN;
  share = sp_axis_locate (&(SpAxis){ plot->axes[SP_X].log, layer->x[left], layer->x[left + 1] }, x);
  return axis->log ? layer->y[left] * pow (layer->y[left + 1] / layer->y[left], share)
                   : layer->y[left] + share * (layer->y[left + 1] - layer->y[left]);
}

static char *
read_cell (const SpPlot *plot, double x, double y)
{
  for (guint i = 0; i < plot->layers->len; i++)
    {
      const SpLayer *layer = g_ptr_array_index (plot->layers, i);
      const SpCells *cells = layer->data;
      int digits = plot->is_framed ? 4 : 7;
      guint row =
          layer->style.shape == SP_SHAPE_CELLS ? sp_cells_find (plot, layer, SP_Y, y) : G_MAXUINT;
      guint column = row != G_MAXUINT ? sp_cells_find (plot, layer, SP_X, x) : G_MAXUINT;
      GString *text;

      if (column == G_MAXUINT)
        continue;
      text = g_string_new (NULL);
      append_value (text, plot->labels[SP_Y], sp_cells_get_place (plot, layer, SP_Y, row), digits);
      append_value (text, plot->labels[SP_X], sp_cells_get_place (plot, layer, SP_X, column),
                    digits);
      append_value (text, plot->shades_label, cells->values[(gsize) row * cells->columns + column],
                    4);
      return g_string_free (text, FALSE);
    }
  return NULL;
}

char *
sp_cursor_read (const SpPlot *plot, double *x, double y)
{
  GString *text;

  if (plot->is_bare || plot->is_framed)
    return read_cell (plot, *x, y);

  text = g_string_new (NULL);

  for (guint i = plot->layers->len; !plot->is_map && i-- > 0;)
    {
      const SpLayer *layer = g_ptr_array_index (plot->layers, i);
      guint nearest = find_nearest (layer, *x);

      if (layer->label == NULL || layer->shown == 0 || layer->style.shape == SP_SHAPE_BAND)
        continue;
      if (text->len == 0 && layer->style.shape != SP_SHAPE_RULE)
        {
          *x = layer->x[nearest];
          append_value (text, plot->labels[SP_X], *x, plot->x_is_whole ? 13 : 4);
        }
      if (text->len > 0 && !isnan (read_layer (plot, layer, *x)))
        append_value (text, layer->label, read_layer (plot, layer, *x), 4);
    }

  if (text->len == 0)
    {
      append_value (text, plot->labels[SP_X], *x, 4);
      append_value (text, plot->labels[SP_Y], y, 4);
    }
  return g_string_free (text, FALSE);
}

/* A curve's last drawn value, the middle of a cloud of dots, or the words of a text. */
static void
describe_layer (GString *text, const SpPlot *plot, const SpLayer *layer)
{
  SpPoint middle = { 0, 0 };

  if (layer->style.shape == SP_SHAPE_TEXT)
    g_string_append_printf (text, "\n%s", (const char *) layer->data);
  if (layer->label == NULL || layer->shown == 0)
    return;

  if (!plot->is_map && (layer->style.shape == SP_SHAPE_LINE || layer->style.shape == SP_SHAPE_RULE))
    append_value (text, layer->label, layer->y[layer->shown - 1], 3);
  else if (layer->style.shape >= SP_SHAPE_DOTS && layer->style.shape <= SP_SHAPE_STARS)
    {
      for (guint i = 0; i < layer->shown; i++)
        middle = (SpPoint){ middle.x + layer->x[i] / layer->shown,
                            middle.y + layer->y[i] / layer->shown };
      g_string_append_printf (text, "\n%s:", layer->label);
      append_value (text, plot->labels[SP_X], middle.x, 3);
      append_value (text, plot->labels[SP_Y], middle.y, 3);
    }
  else
    g_string_append_printf (text, "\n%s", layer->label);
}

char *
sp_cursor_describe (const SpPlot *plot)
{
  const char *remarks[] = { plot->status, plot->footnote, plot->caveat, plot->hint };
  g_autoptr (GString) text = g_string_new (NULL);

  if (!plot->is_bare)
    g_string_printf (text, _ ("%s against %s"), plot->labels[SP_Y], plot->labels[SP_X]);
  for (guint i = plot->layers->len; i-- > 0;)
    describe_layer (text, plot, g_ptr_array_index (plot->layers, i));
  for (gsize i = 0; i < G_N_ELEMENTS (remarks); i++)
    if (remarks[i] != NULL)
      g_string_append_printf (text, "\n%s", remarks[i]);
  return g_strstrip (sp_type_strip (text->str));
}

void
sp_cursor_draw (const SpPlot *plot, const SpFrame *frame, cairo_t *cr, SpPoint pointer)
{
  const SpBox *area = &frame->area;
  SpPoint position = sp_frame_locate (frame, pointer);
  double x = sp_axis_value_at (&frame->axes[SP_X], position.x);
  g_autofree char *markup =
      sp_cursor_read (plot, &x, sp_axis_value_at (&frame->axes[SP_Y], position.y));
  g_auto (SpType) text = sp_type_set (cr, markup != NULL ? markup : "", 11.5 * frame->unit);
  double padding = 6 * frame->unit;
  double width = text.width + 2 * padding;
  double line = round (sp_frame_place (frame, x, 1).x) + 0.5;
  double left =
      round (position.x > 0.5 ? area->left + padding : area->right - width - padding) + 0.5;

  if (markup == NULL)
    return;
  cairo_set_line_width (cr, 1);
  if (!plot->is_map && !plot->is_framed && line >= area->left && line <= area->right + 1)
    {
      cairo_move_to (cr, line, area->top);
      cairo_line_to (cr, line, area->bottom);
      sp_theme_set_source (frame->theme, cr, SP_COLOR_MUTED, 0.7);
      cairo_stroke (cr);
    }

  cairo_rectangle (cr, left, area->top + 0.5, round (width), round (text.height + 2 * padding));
  sp_theme_set_source (frame->theme, cr, SP_COLOR_PAPER, 0.92);
  cairo_fill_preserve (cr);
  sp_theme_set_source (frame->theme, cr, SP_COLOR_MUTED, 0.5);
  cairo_stroke (cr);
  sp_theme_set_source (frame->theme, cr, SP_COLOR_INK, 1);
  sp_type_draw (&text, cr, left + padding, area->top + padding, 0, 0);
}

/* To a layer's nearest point, or to its outline. */
static double
get_distance (const SpLayer *layer, const SpFrame *frame, SpPoint pointer)
{
  double least = INFINITY;

  for (guint i = 0; i < layer->shown; i++)
    {
      guint next = layer->style.shape == SP_SHAPE_REGION ? (i + 1) % layer->shown : i;
      SpPoint from = sp_frame_place (frame, layer->x[i], layer->y[i]);
      SpPoint to = sp_frame_place (frame, layer->x[next], layer->y[next]);
      SpPoint side = { to.x - from.x, to.y - from.y };
      double share = ((pointer.x - from.x) * side.x + (pointer.y - from.y) * side.y)
                     / (side.x * side.x + side.y * side.y);

      share = share > 0 ? MIN (share, 1) : 0;
      least = fmin (
          least, hypot (from.x + share * side.x - pointer.x, from.y + share * side.y - pointer.y));
    }
  return least;
}

guint
sp_cursor_find_handle (const SpPlot *plot, const SpFrame *frame, SpPoint pointer)
{
  double best = INFINITY;
  guint handle = 0;

  for (guint i = 0; sp_box_contains (&frame->area, pointer) && i < plot->layers->len; i++)
    {
      const SpLayer *layer = g_ptr_array_index (plot->layers, i);
      gboolean is_outline = layer->style.shape == SP_SHAPE_REGION;
      double distance =
          layer->handle != 0 ? get_distance (layer, frame, pointer) / frame->unit : INFINITY;

      if (distance <= (is_outline ? OUTLINE_REACH : MARKER_REACH)
          && distance + is_outline * MARKER_REACH < best)
        {
          best = distance + is_outline * MARKER_REACH;
          handle = layer->handle;
        }
    }
  return handle;
}
