#include "plot/sp-cells.h"

#include "plot/sp-type.h"

/* Up to this many are rectangles, which stay sharp in any viewer. More become an image. */
static constexpr int MOST_RECTANGLES = 4096;

typedef struct
{
  guint first;
  guint end;
} Range;

SpCells *
sp_cells_new (guint rows, guint columns)
{
  gsize count = (gsize) rows * columns;
  SpCells *self = g_malloc (sizeof *self + count * sizeof (double));

  self->rows = rows;
  self->columns = columns;
  for (gsize i = 0; i < count; i++)
    self->values[i] = NAN;
  return self;
}

/* It runs from the first cell to the last, which may be backwards. */
static SpAxis
get_span (const SpPlot *plot, const SpLayer *layer, guint axis, guint *count)
{
  const SpCells *self = layer->data;
  const double *ends = axis == SP_X ? layer->x : layer->y;

  *count = axis == SP_X ? self->columns : self->rows;
  return (SpAxis){ plot->axes[axis].log, ends[0], ends[1] };
}

double
sp_cells_get_place (const SpPlot *plot, const SpLayer *layer, guint axis, guint index)
{
  guint count;
  SpAxis span = get_span (plot, layer, axis, &count);
  double middle = sp_axis_value_at (&span, (index + 0.5) / count);

  if (!plot->is_framed)
    return index;
  return !span.log && fabs (middle) < 1e-12 * fabs (span.max - span.min) ? 0 : middle;
}

guint
sp_cells_find (const SpPlot *plot, const SpLayer *layer, guint axis, double value)
{
  guint count;
  SpAxis span = get_span (plot, layer, axis, &count);
  double position = sp_axis_locate (&span, value);

  return position >= 0 && position < 1 ? (guint) (position * count) : G_MAXUINT;
}

static guint32
get_color (const SpCells *self, guint row, guint column, const SpTheme *theme, const SpAxis *scale)
{
  double value = self->values[(gsize) row * self->columns + column];

  return isnan (value) ? theme->rgb[SP_COLOR_GRID]
                       : sp_theme_get_shade (theme, sp_axis_locate (scale, value));
}

static Range
find_visible (double origin, double size, guint count, double from, double to)
{
  return (Range){ (guint) CLAMP (floor ((from - origin) / size), 0, count),
                  (guint) CLAMP (ceil ((to - origin) / size), 0, count) };
}

/* On whole pixels, so that no seam shows between neighbours. */
static double
find_edge (double origin, double size, guint index, double from, double to)
{
  return round (CLAMP (origin + size * index, from, to));
}

static void
draw_image (const SpCells *self, cairo_t *cr, const SpTheme *theme, const SpAxis *scale,
            const SpBox *box, const SpBox *clip)
{
  SpBox seen = { round (MAX (box->left, clip->left)), round (MAX (box->top, clip->top)),
                 round (MIN (box->right, clip->right)), round (MIN (box->bottom, clip->bottom)) };
  int width = (int) (seen.right - seen.left);
  int height = (int) (seen.bottom - seen.top);
  g_autoptr (cairo_surface_t) image =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, MAX (width, 1), MAX (height, 1));
  guchar *pixels = cairo_image_surface_get_data (image);

  for (int y = 0; pixels != NULL && y < height; y++)
    {
      guint32 *line = (guint32 *) (pixels + (gsize) y * cairo_image_surface_get_stride (image));
      double row = (seen.top + y + 0.5 - box->top) / (box->bottom - box->top) * self->rows;

      for (int x = 0; x < width; x++)
        {
          double column =
              (seen.left + x + 0.5 - box->left) / (box->right - box->left) * self->columns;

          line[x] = get_color (self, (guint) CLAMP (row, 0, self->rows - 1),
                               (guint) CLAMP (column, 0, self->columns - 1), theme, scale);
        }
    }
  cairo_surface_mark_dirty (image);
  cairo_set_source_surface (cr, image, seen.left, seen.top);
  cairo_rectangle (cr, seen.left, seen.top, MAX (width, 0), MAX (height, 0));
  cairo_fill (cr);
}

void
sp_cells_draw (const SpCells *self, cairo_t *cr, const SpTheme *theme, const SpAxis *scale,
               const SpBox *box, const SpBox *clip)
{
  SpPoint size = { (box->right - box->left) / self->columns,
                   (box->bottom - box->top) / self->rows };
  Range rows;
  Range columns;

  if (!sp_box_overlaps (box, clip) || !(size.x > 0 && size.y > 0))
    return;
  rows = find_visible (box->top, size.y, self->rows, clip->top, clip->bottom);
  columns = find_visible (box->left, size.x, self->columns, clip->left, clip->right);
  if ((gsize) (rows.end - rows.first) * (columns.end - columns.first) > MOST_RECTANGLES)
    {
      draw_image (self, cr, theme, scale, box, clip);
      return;
    }

  for (guint row = rows.first; row < rows.end; row++)
    for (guint column = columns.first; column < columns.end; column++)
      {
        double left = find_edge (box->left, size.x, column, clip->left, clip->right);
        double top = find_edge (box->top, size.y, row, clip->top, clip->bottom);

        cairo_rectangle (cr, left, top,
                         find_edge (box->left, size.x, column + 1, clip->left, clip->right) - left,
                         find_edge (box->top, size.y, row + 1, clip->top, clip->bottom) - top);
        sp_theme_set_rgb (cr, get_color (self, row, column, theme, scale), 1);
        cairo_fill (cr);
      }
}
