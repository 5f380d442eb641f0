#include "plot/sp-type.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FAMILIES "Inter, Cantarell, sans-serif"
#define MINUS "−"

static const cairo_user_data_key_t sink_key;

static void
measure (SpType *self)
{
  PangoRectangle extents;

  pango_layout_get_extents (self->layout, NULL, &extents);
  self->width = pango_units_to_double (extents.width);
  self->height = pango_units_to_double (extents.height);
}

/* Unhinted, so that text takes the same room on every kind of surface. */
static PangoContext *
create_context (void)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options (context, options);
  pango_context_set_round_glyph_positions (context, FALSE);
  cairo_font_options_destroy (options);
  return context;
}

static PangoContext *
get_context (cairo_t *cr)
{
  static const cairo_user_data_key_t key;

  if (cairo_get_user_data (cr, &key) == NULL)
    cairo_set_user_data (cr, &key, create_context (), g_object_unref);
  return cairo_get_user_data (cr, &key);
}

/* Pango 1.50 loses count of its own sub- and superscripts when an ellipsis falls in one. */
static void
respell_script (GString *markup, const char *opening, const char *closing, double rise)
{
  char span[64];

  g_snprintf (span, sizeof span, "<span size='74%%' rise='%d'>", pango_units_from_double (rise));
  g_string_replace (markup, opening, span, 0);
  g_string_replace (markup, closing, "</span>", 0);
}

SpType
sp_type_set (cairo_t *cr, const char *markup, double size)
{
  g_autoptr (PangoFontDescription) font = pango_font_description_new ();
  g_autoptr (GString) respelled = g_string_new (markup);
  SpType self = { pango_layout_new (get_context (cr)) };

  respell_script (respelled, "<sup>", "</sup>", 0.38 * size);
  respell_script (respelled, "<sub>", "</sub>", -0.18 * size);

  /* Each new size costs a font lookup, so there are only so many. */
  pango_font_description_set_family_static (font, FAMILIES);
  pango_font_description_set_absolute_size (font, round (8 * size) / 8 * PANGO_SCALE);
  pango_layout_set_font_description (self.layout, font);
  pango_layout_set_markup (self.layout, respelled->str, -1);
  measure (&self);
  return self;
}

SpType
sp_type_fit (cairo_t *cr, const char *markup, double size, double least, double width)
{
  SpType self = sp_type_set (cr, markup, size);

  if (self.width > width)
    {
      sp_type_clear (&self);
      self = sp_type_set (cr, markup, fmax (size * width / self.width - 0.25, least));
      sp_type_confine (&self, width, 1);
    }
  return self;
}

void
sp_type_clear (SpType *self)
{
  g_clear_object (&self->layout);
}

void
sp_type_confine (SpType *self, double width, int lines)
{
  if (self->width <= width)
    return;

  pango_layout_set_width (self->layout, pango_units_from_double (fmax (width, 1)));
  pango_layout_set_height (self->layout, -lines);
  pango_layout_set_ellipsize (self->layout, PANGO_ELLIPSIZE_END);
  measure (self);
}

void
sp_type_draw (const SpType *self, cairo_t *cr, double x, double y, double x_align, double y_align)
{
  double baseline = pango_units_to_double (pango_layout_get_baseline (self->layout));

  const SpTypeSink *sink = cairo_get_user_data (cr, &sink_key);

  cairo_move_to (cr, x - x_align * self->width,
                 round (y - y_align * self->height + baseline) - baseline);
  if (sink != NULL)
    sink->take (self, cr, sink->data);
  else
    pango_cairo_show_layout (cr, self->layout);
  cairo_new_path (cr);
}

void
sp_type_divert (cairo_t *cr, const SpTypeSink *sink)
{
  cairo_set_user_data (cr, &sink_key, (gpointer) sink, NULL);
}

char *
sp_type_strip (const char *markup)
{
  g_autoptr (GString) plain = g_string_new (markup);
  char *text = NULL;

  g_string_replace (plain, "<sup>", "<sup>^", 0);
  pango_parse_markup (plain->str, -1, 0, NULL, &text, NULL, NULL);
  return text;
}

char *
sp_type_format_number (double value, int digits)
{
  const char *sign = value < 0 ? MINUS : "";
  char text[64];
  char *mark;
  long exponent;

  if (!isfinite (value))
    return g_strconcat (sign, isnan (value) ? "–" : "∞", NULL);

  g_snprintf (text, sizeof text, "%.*e", digits - 1, fabs (value));
  mark = text + strcspn (text, "e");
  exponent = strtol (mark + 1, NULL, 10);
  if (exponent >= -3 && exponent < MAX (5, digits))
    return g_strdup_printf ("%s%.*g", sign, (int) MAX (digits, exponent + 1), strtod (text, NULL));

  *mark = '\0';
  g_snprintf (text, sizeof text, "%.*g×", digits, strtod (text, NULL));
  return g_strdup_printf ("%s%s10<sup>%s%ld</sup>", sign, g_str_equal (text, "1×") ? "" : text,
                          exponent < 0 ? MINUS : "", labs (exponent));
}
