#include "app/sp-picture.h"

#include <adwaita.h>

static constexpr double USUAL_TEXT_PIXELS = 11 * 96 / 72.0;

const SpTheme *
sp_picture_get_theme (void)
{
  AdwStyleManager *style = adw_style_manager_get_default ();

  if (adw_style_manager_get_high_contrast (style))
    return adw_style_manager_get_dark (style) ? &sp_theme_dark_contrast : &sp_theme_light_contrast;
  return adw_style_manager_get_dark (style) ? &sp_theme_dark : &sp_theme_light;
}

double
sp_picture_get_text_scale (GtkWidget *widget)
{
  const PangoFontDescription *font =
      pango_context_get_font_description (gtk_widget_get_pango_context (widget));

  /* GTK gives the size in pixels, with the desktop's scaling of text in it. */
  return pango_units_to_double (pango_font_description_get_size (font)) / USUAL_TEXT_PIXELS;
}

void
sp_picture_watch_style (GtkWidget *widget, GCallback changed)
{
  AdwStyleManager *style = adw_style_manager_get_default ();

  g_signal_connect (widget, "notify::scale-factor", changed, NULL);
  g_signal_connect_object (style, "notify::dark", changed, widget, G_CONNECT_SWAPPED);
  g_signal_connect_object (style, "notify::high-contrast", changed, widget, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_settings_get_default (), "notify::gtk-xft-dpi", changed, widget,
                           G_CONNECT_SWAPPED);
}

cairo_surface_t *
sp_picture_new (GtkWidget *widget)
{
  int scale = gtk_widget_get_scale_factor (widget);
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, scale * gtk_widget_get_width (widget),
                                  scale * gtk_widget_get_height (widget));

  cairo_surface_set_device_scale (surface, scale, scale);
  return surface;
}

/* GTK replays a Cairo node whenever anything near it changes, so the node holds only pixels. A
 * texture would do too, but the software renderer converts it byte by byte. */
void
sp_picture_show (cairo_surface_t *picture, GtkWidget *widget, GtkSnapshot *snapshot)
{
  g_autoptr (cairo_t) cr = gtk_snapshot_append_cairo (
      snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                                     (float) gtk_widget_get_height (widget)));

  cairo_set_source_surface (cr, picture, 0, 0);
  cairo_paint (cr);
}
