#include "plot/sp-sheet.h"

#include "plot/sp-frame.h"
#include "plot/sp-type.h"

/* In units. */
static constexpr int MARGIN = 14;
static constexpr int TITLE_SIZE = 17;
static constexpr double CAPTION_SIZE = 10.5;

SpSheet *
sp_sheet_new (void)
{
  SpSheet *self = g_new0 (SpSheet, 1);

  self->plots = g_ptr_array_new_with_free_func ((GDestroyNotify) sp_plot_free);
  return self;
}

void
sp_sheet_free (SpSheet *self)
{
  g_ptr_array_unref (self->plots);
  g_free (self->title);
  g_free (self->stamp);
  g_free (self->caption);
  g_free (self);
}

/* Returns its height. The stamp has the same room on every frame. */
static double
draw_heading (const SpSheet *self, cairo_t *cr)
{
  double u = self->unit;
  double room = self->width - 2 * MARGIN * u;
  g_autofree char *title_markup =
      g_markup_printf_escaped ("<b>%s</b>", self->title != NULL ? self->title : "");
  g_autofree char *stamp_markup = g_markup_printf_escaped ("<span font_features='tnum'>%s</span>",
                                                           self->stamp != NULL ? self->stamp : "");
  g_auto (SpType) title = sp_type_fit (cr, g_strdelimit (title_markup, "\r\n", ' '), TITLE_SIZE * u,
                                       SP_TEXT_SIZE * u, self->stamp != NULL ? 0.66 * room : room);
  g_auto (SpType) stamp = sp_type_fit (cr, stamp_markup, 0.85 * TITLE_SIZE * u, SP_TEXT_SIZE * u,
                                       self->title != NULL ? 0.32 * room : room);

  sp_theme_set_source (self->theme, cr, SP_COLOR_INK, 1);
  sp_type_draw (&title, cr, MARGIN * u, 1.2 * TITLE_SIZE * u, 0, 0.5);
  sp_type_draw (&stamp, cr, self->width - MARGIN * u, 1.2 * TITLE_SIZE * u, 1, 0.5);
  return round (1.8 * TITLE_SIZE * u);
}

/* Returns its height. */
static double
draw_caption (const SpSheet *self, cairo_t *cr)
{
  double u = self->unit;
  g_autofree char *markup = g_markup_escape_text (self->caption, -1);
  g_auto (SpType) caption = sp_type_set (cr, markup, CAPTION_SIZE * u);

  sp_type_confine (&caption, self->width - 2 * MARGIN * u, 8);
  sp_theme_set_source (self->theme, cr, SP_COLOR_MUTED, 1);
  sp_type_draw (&caption, cr, MARGIN * u, self->height - 7 * u, 0, 1);
  return round (caption.height + 7 * u);
}

void
sp_sheet_draw (const SpSheet *self, cairo_t *cr)
{
  guint rows = (self->plots->len + self->columns - 1) / self->columns;
  double width = floor ((double) self->width / self->columns);
  double height;
  double top;

  sp_theme_set_source (self->theme, cr, SP_COLOR_PAPER, 1);
  if (!self->theme->is_clear)
    cairo_paint (cr);
  top = self->title != NULL || self->stamp != NULL ? draw_heading (self, cr) : 0;
  height =
      floor ((self->height - top - (self->caption != NULL ? draw_caption (self, cr) : 0)) / rows);

  for (guint i = 0; i < self->plots->len; i++)
    {
      const SpPlot *plot = g_ptr_array_index (self->plots, i);
      guint row = i / self->columns;
      SpFrame frame;

      cairo_save (cr);
      cairo_translate (cr, width * (i % self->columns), top + height * row);
      frame = sp_frame_draw_backdrop (plot, cr, self->theme, self->unit, width, height, 0);
      sp_frame_draw_data (&frame, plot, cr);
      cairo_restore (cr);
    }
}

cairo_surface_t *
sp_sheet_render (const SpSheet *self, double scale)
{
  cairo_surface_t *image = cairo_image_surface_create (
      self->theme->is_clear ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24,
      (int) ceil (scale * self->width), (int) ceil (scale * self->height));
  g_autoptr (cairo_t) cr = cairo_create (image);

  cairo_scale (cr, scale, scale);
  sp_sheet_draw (self, cr);
  cairo_surface_flush (image);
  return image;
}
