#include "plot/sp-surface.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <png.h>

#include "plot/sp-svg-text.h"

static constexpr int POINTS_AN_INCH = 72;
static constexpr double METRES_AN_INCH = 0.0254;

/* Takes the text. */
static GBytes *
finish (GString *text, cairo_status_t status, GError **error)
{
  if (status == CAIRO_STATUS_SUCCESS)
    return g_string_free_to_bytes (text);
  g_string_free (text, TRUE);
  g_set_error_literal (error, G_FILE_ERROR, G_FILE_ERROR_FAILED, cairo_status_to_string (status));
  return NULL;
}

static void
append_png (png_structp png, png_bytep data, size_t length)
{
  g_string_append_len (png_get_io_ptr (png), (const char *) data, (gssize) length);
}

/* Cairo's pixels are words, with their colours multiplied by their opacity. */
static void
unpack_row (const guint32 *pixels, int width, gboolean has_alpha, guint8 *row)
{
  for (int x = 0; x < width; x++)
    {
      guint alpha = has_alpha ? pixels[x] >> 24 : 255;

      for (int shift = 16; shift >= 0; shift -= 8)
        {
          guint value = pixels[x] >> shift & 0xff;

          *row++ = alpha == 255 || alpha == 0 ? value : (255 * value + alpha / 2) / alpha;
        }
      if (has_alpha)
        *row++ = alpha;
    }
}

/* Cairo's own writer has no way to state a resolution. Flat colours pack best with no filter. */
GBytes *
sp_sheet_to_png (const SpSheet *self, GError **error)
{
  g_autoptr (cairo_surface_t) image = sp_sheet_render (self, 1);
  const guchar *pixels = cairo_image_surface_get_data (image);
  g_autofree guint8 *row = g_malloc (4 * (gsize) self->width);
  png_uint_32 density = (png_uint_32) lround (self->width / self->inches[SP_X] / METRES_AN_INCH);
  GString *bytes = g_string_new (NULL);
  png_structp png;
  png_infop info;

  if (cairo_surface_status (image) != CAIRO_STATUS_SUCCESS)
    return finish (bytes, cairo_surface_status (image), error);

  png = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  info = png_create_info_struct (png);
  png_set_write_fn (png, bytes, append_png, NULL);
  png_set_IHDR (png, info, self->width, self->height, 8,
                self->theme->is_clear ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB,
                PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_pHYs (png, info, density, density, PNG_RESOLUTION_METER);
  png_set_filter (png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
  png_set_compression_level (png, 3);
  png_write_info (png, info);
  for (int y = 0; y < self->height; y++)
    {
      unpack_row ((const guint32 *) (pixels + (gsize) y * cairo_image_surface_get_stride (image)),
                  self->width, self->theme->is_clear, row);
      png_write_row (png, row);
    }
  png_write_end (png, NULL);
  png_destroy_write_struct (&png, &info);
  return g_string_free_to_bytes (bytes);
}

static cairo_status_t
append (void *text, const unsigned char *data, unsigned int length)
{
  g_string_append_len (text, (const char *) data, length);
  return CAIRO_STATUS_SUCCESS;
}

/* `density` is the surface's units to the inch. The sink may be NULL. */
static cairo_status_t
draw_on (const SpSheet *self, cairo_surface_t *surface, double density, const SpTypeSink *sink)
{
  g_autoptr (cairo_t) cr = cairo_create (surface);

  sp_type_divert (cr, sink);
  cairo_scale (cr, density * self->inches[SP_X] / self->width,
               density * self->inches[SP_X] / self->width);
  sp_sheet_draw (self, cr);
  cairo_surface_finish (surface);
  return cairo_status (cr) != CAIRO_STATUS_SUCCESS ? cairo_status (cr)
                                                   : cairo_surface_status (surface);
}

static gboolean
renumber (const GMatchInfo *match, GString *result, gpointer seen)
{
  char *id = g_match_info_fetch (match, 0);
  guint index = ((GPtrArray *) seen)->len;

  if (g_ptr_array_find_with_equal_func (seen, id, g_str_equal, &index))
    g_free (id);
  else
    g_ptr_array_add (seen, id);
  g_string_append_printf (result, "part%u", index);
  return FALSE;
}

/* Cairo numbers its surfaces through the life of the process. */
static void
settle_ids (GString *svg)
{
  g_autoptr (GRegex) ids = g_regex_new ("(?<=id=\"|#)(surface|image|source-)\\d+", 0, 0, NULL);
  g_autoptr (GPtrArray) seen = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *settled =
      g_regex_replace_eval (ids, svg->str, (gssize) svg->len, 0, 0, renumber, seen, NULL);

  g_string_assign (svg, settled);
}

GBytes *
sp_sheet_to_svg (const SpSheet *self, GError **error)
{
  gboolean is_in_pixels = fabs (SP_SCREEN_DPI * self->inches[SP_X] - self->width) < 1e-6;
  double density = is_in_pixels ? SP_SCREEN_DPI : POINTS_AN_INCH;
  GString *svg = g_string_new (NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (cairo_surface_t) surface = cairo_svg_surface_create_for_stream (
      append, svg, density * self->inches[SP_X], density * self->inches[SP_Y]);
  cairo_status_t status;

  cairo_svg_surface_set_document_unit (surface,
                                       is_in_pixels ? CAIRO_SVG_UNIT_PX : CAIRO_SVG_UNIT_PT);
  status = draw_on (self, surface, density,
                    self->keeps_text ? &(SpTypeSink){ sp_svg_text_append, text } : NULL);
  if (status == CAIRO_STATUS_SUCCESS)
    {
      settle_ids (svg);
      g_string_insert (svg, g_strrstr (svg->str, "</svg>") - svg->str, text->str);
    }
  return finish (svg, status, error);
}

GBytes *
sp_sheet_to_pdf (const SpSheet *self, GError **error)
{
  GString *pdf = g_string_new (NULL);
  g_autoptr (cairo_surface_t) surface = cairo_pdf_surface_create_for_stream (
      append, pdf, POINTS_AN_INCH * self->inches[SP_X], POINTS_AN_INCH * self->inches[SP_Y]);

  /* What is no date is left out. */
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
  return finish (pdf, draw_on (self, surface, POINTS_AN_INCH, NULL), error);
}
