#include "plot/sp-svg-text.h"

#include <math.h>

static void
append_number (GString *svg, const char *before, double value)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (svg, "%s%s", before,
                          g_ascii_formatd (number, sizeof number, "%.6g", value));
}

/* XML 1.0 cannot represent most control characters, U+FFFE or U+FFFF. */
static void
append_characters (GString *svg, const char *text, int length)
{
  g_autoptr (GString) plain = g_string_new_len (text, length);
  g_autofree char *escaped = NULL;

  for (char *c = plain->str; *c != '\0'; c++)
    *c = g_ascii_iscntrl (*c) ? ' ' : *c;
  g_string_replace (plain, "\xef\xbf\xbe", "\ufffd", 0);
  g_string_replace (plain, "\xef\xbf\xbf", "\ufffd", 0);
  escaped = g_markup_escape_text (plain->str, -1);
  g_string_append (svg, escaped);
}

/* Each run is placed, so that a viewer with other fonts still has things where they belong. */
static void
append_run (GString *svg, PangoLayoutIter *at, double x, double y)
{
  const PangoGlyphItem *run = pango_layout_iter_get_run_readonly (at);
  g_autoptr (PangoFontDescription) font =
      pango_font_describe_with_absolute_size (run->item->analysis.font);
  g_autofree char *family = g_markup_escape_text (pango_font_description_get_family (font), -1);
  PangoRectangle box;

  pango_layout_iter_get_run_extents (at, NULL, &box);
  append_number (svg, "<tspan x=\"", x + pango_units_to_double (box.x));
  append_number (svg, "\" y=\"",
                 y + pango_units_to_double (pango_layout_iter_get_run_baseline (at)));
  append_number (svg, "\" font-size=\"",
                 pango_units_to_double (pango_font_description_get_size (font)));
  g_string_append_printf (svg, "\" font-family=\"%s, sans-serif\" font-weight=\"%d\"%s>", family,
                          (pango_font_description_get_weight (font) + 50) / 100 * 100,
                          pango_font_description_get_style (font) != PANGO_STYLE_NORMAL
                              ? " font-style=\"italic\""
                              : "");
  if (run->item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS)
    g_string_append (svg, "…");
  else
    append_characters (
        svg, pango_layout_get_text (pango_layout_iter_get_layout (at)) + run->item->offset,
        run->item->length);
  g_string_append (svg, "</tspan>");
}

void
sp_svg_text_append (const SpType *text, cairo_t *cr, gpointer elements)
{
  g_autoptr (PangoLayoutIter) at = pango_layout_get_iter (text->layout);
  GString *svg = elements;
  double x, y, red, green, blue, alpha;
  cairo_matrix_t m;

  cairo_get_current_point (cr, &x, &y);
  if (pango_layout_get_character_count (text->layout) == 0
      || !cairo_in_clip (cr, x + text->width / 2, y + text->height / 2))
    return;

  cairo_get_matrix (cr, &m);
  cairo_pattern_get_rgba (cairo_get_source (cr), &red, &green, &blue, &alpha);
  g_string_append_printf (svg, "<text xml:space=\"preserve\" fill=\"#%02lx%02lx%02lx",
                          lround (255 * red), lround (255 * green), lround (255 * blue));
  append_number (svg, "\" fill-opacity=\"", alpha);
  for (int i = 0; i < 6; i++)
    append_number (svg, i == 0 ? "\" transform=\"matrix(" : " ",
                   (double[]){ m.xx, m.yx, m.xy, m.yy, m.x0, m.y0 }[i]);
  g_string_append (svg, ")\">");
  do
    if (pango_layout_iter_get_run_readonly (at) != NULL)
      append_run (svg, at, x, y);
  while (pango_layout_iter_next_run (at));
  g_string_append (svg, "</text>\n");
}
