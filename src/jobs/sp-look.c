#include "jobs/sp-look.h"

#include <glib/gi18n.h>

#include "core/sp-error.h"
#include "core/sp-number.h"
#include "plot/sp-frame.h"

/* In pixels. */
static constexpr int SMALLEST_SIDE = 240;
static constexpr int LARGEST_SIDE = 10000;

/* A plot needs this much room, in units. */
static constexpr int LEAST_WIDTH = 235;
static constexpr int LEAST_HEIGHT = 165;

static constexpr int PRINT_DPI = 300;
static constexpr int PRINT_TYPE_SIZE = 8;

typedef struct
{
  double sides[2];
  double per_inch; /* 0 for pixels. */
  double dpi;
  double type_size; /* 0 to suit the size. */
  guint columns;
} Size;

/* Each has a size for one plot, for two and for four. */
static const struct
{
  const char *name;
  Size sizes[3];
} presets[] = {
  { "screen", { { { 1350, 900 } }, { { 1600, 700 } }, { { 1600, 900 } } } },
  { "slide",
    { { { 1920, 1080 }, 0, 144, 18 },
      { { 1920, 1080 }, 0, 144, 15 },
      { { 1920, 1080 }, 0, 144, 10 } } },
  { "single-column",
    { { { 85, 68 }, 25.4 },
      { { 85, 130 }, 25.4, .columns = 1 },
      { { 85, 235 }, 25.4, .columns = 1 } } },
  { "double-column", { { { 178, 76 }, 25.4 }, { { 178, 76 }, 25.4 }, { { 178, 140 }, 25.4 } } },
};

SpLook
sp_look_copy (const SpLook *self)
{
  SpLook copy = *self;

  copy.size = g_strdup (self->size);
  copy.style = g_strdup (self->style);
  copy.title = g_strdup (self->title);
  copy.labels[SP_X] = g_strdup (self->labels[SP_X]);
  copy.labels[SP_Y] = g_strdup (self->labels[SP_Y]);
  return copy;
}

void
sp_look_clear (SpLook *self)
{
  g_free (self->size);
  g_free (self->style);
  g_free (self->title);
  g_free (self->labels[SP_X]);
  g_free (self->labels[SP_Y]);
}

static gboolean
parse_size (const char *text, guint n_plots, Size *size, GError **error)
{
  g_auto (GStrv) parts =
      g_regex_split_simple ("^\\s*([\\d.,]+)\\s*[x×]\\s*([\\d.,]+)\\s*(mm|cm|in|px|)\\s*$",
                            g_utf8_validate (text, -1, NULL) ? text : "", 0, 0);
  gboolean is_valid = g_strv_length (parts) >= 4;

  for (gsize i = 0; i < G_N_ELEMENTS (presets); i++)
    if (g_str_equal (presets[i].name, text))
      {
        *size = presets[i].sizes[MIN (n_plots / 2, 2)];
        return TRUE;
      }

  *size = (Size){};
  for (guint axis = SP_X; is_valid && axis <= SP_Y; axis++)
    is_valid = sp_number_parse (parts[1 + axis], strchr (parts[1 + axis], ',') != NULL ? ',' : '.',
                                &size->sides[axis]);
  if (is_valid)
    size->per_inch = *parts[3] == 'm' ? 25.4 : *parts[3] == 'c' ? 2.54 : *parts[3] == 'i';
  return is_valid
         || sp_fail (error, _ ("the size must be like 1600x900, 85x60mm or 3.5x2.5in, or one of: "
                               "screen, slide, single-column, double-column"));
}

static gboolean
find_theme (const char *style, const SpTheme **theme, GError **error)
{
  static const struct
  {
    const char *name;
    const SpTheme *theme;
  } styles[] = { { "light", &sp_theme_light },
                 { "dark", &sp_theme_dark },
                 { "transparent", &sp_theme_clear },
                 { "grey", &sp_theme_grey },
                 { "gray", &sp_theme_grey } };

  for (gsize i = 0; i < G_N_ELEMENTS (styles); i++)
    if (g_str_equal (styles[i].name, style))
      {
        *theme = styles[i].theme;
        return TRUE;
      }
  return sp_fail (error, _ ("the style must be one of: light, dark, transparent, grey"));
}

static gboolean
set_sides (SpSheet *sheet, const Size *size, double dpi, GError **error)
{
  double pixels[2];

  for (guint axis = SP_X; axis <= SP_Y; axis++)
    {
      pixels[axis] = round (size->sides[axis] * (size->per_inch > 0 ? dpi / size->per_inch : 1));
      sheet->inches[axis] =
          size->per_inch > 0 ? size->sides[axis] / size->per_inch : pixels[axis] / dpi;
    }
  if (fmin (pixels[SP_X], pixels[SP_Y]) < (size->per_inch > 0 ? 1 : SMALLEST_SIDE)
      || fmax (pixels[SP_X], pixels[SP_Y]) > LARGEST_SIDE)
    return sp_fail (error, _ ("the size is %g by %g pixels, but needs sides from %d to %d"),
                    pixels[SP_X], pixels[SP_Y], SMALLEST_SIDE, LARGEST_SIDE);
  sheet->width = (int) pixels[SP_X];
  sheet->height = (int) pixels[SP_Y];
  return TRUE;
}

static gboolean
set_unit (SpSheet *sheet, guint n_plots, double type_size, gboolean is_physical, GError **error)
{
  guint rows = (n_plots + sheet->columns - 1) / sheet->columns;
  double width = (double) sheet->width / sheet->columns;
  double height = (double) sheet->height / rows;
  double dpi = sheet->width / sheet->inches[SP_X];
  double scale = is_physical ? dpi / SP_SCREEN_DPI : 1;
  double unit_a_point = dpi / 72 / SP_TEXT_SIZE;

  sheet->unit = scale * sp_frame_choose_unit (width / scale, height / scale);
  if (type_size == 0 && !is_physical)
    return (width >= LEAST_WIDTH * sheet->unit && height >= LEAST_HEIGHT * sheet->unit)
           || sp_fail (error, _ ("there is no room for the type: these plots need %g by %g pixels"),
                       ceil (LEAST_WIDTH * sheet->unit * sheet->columns),
                       ceil (LEAST_HEIGHT * sheet->unit * rows));

  /* Print has the usual type size of journals, until it is as large as a poster. */
  if (type_size == 0)
    type_size = sheet->unit > 1.5 * PRINT_TYPE_SIZE * unit_a_point
                    ? round (sheet->unit / unit_a_point)
                    : PRINT_TYPE_SIZE;
  sheet->unit = type_size * unit_a_point;
  return (width >= LEAST_WIDTH * sheet->unit && height >= LEAST_HEIGHT * sheet->unit)
         || sp_fail (
             error, _ ("there is no room for type of %g points at this size; %g points would fit"),
             type_size,
             floor (10 * fmin (width / LEAST_WIDTH, height / LEAST_HEIGHT) / unit_a_point) / 10);
}

static gboolean
lay_out (const SpLook *self, SpSheet *sheet, guint n_plots, gboolean *is_physical, GError **error)
{
  double dpi;
  Size size;

  if (!find_theme (self->style != NULL ? self->style : "light", &sheet->theme, error)
      || !parse_size (self->size != NULL ? self->size : "screen", n_plots, &size, error))
    return FALSE;
  if (self->dpi != 0 && !(self->dpi >= 36 && self->dpi <= 2400))
    return sp_fail (error, _ ("the resolution must be from 36 to 2400 dots an inch"));
  if (self->type_size != 0 && !(self->type_size >= 3 && self->type_size <= 200))
    return sp_fail (error, _ ("the type size must be from 3 to 200 points"));

  /* A preset with a resolution has a real size, which another resolution keeps. */
  *is_physical = size.per_inch > 0;
  size.per_inch = fmax (size.per_inch, size.dpi);
  dpi = self->dpi > 0  ? self->dpi
        : size.dpi > 0 ? size.dpi
        : *is_physical ? PRINT_DPI
                       : SP_SCREEN_DPI;
  sheet->columns = size.columns > 0                            ? size.columns
                   : size.sides[SP_Y] > 1.3 * size.sides[SP_X] ? 1
                                                               : MIN (n_plots, 2);
  return set_sides (sheet, &size, dpi, error)
         && set_unit (sheet, n_plots, self->type_size > 0 ? self->type_size : size.type_size,
                      *is_physical, error);
}

gboolean
sp_look_check (const SpLook *self, guint n_plots, GError **error)
{
  const char *texts[] = { self->title, self->labels[SP_X], self->labels[SP_Y] };
  gboolean is_physical;

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    if (texts[i] != NULL && !g_utf8_validate (texts[i], -1, NULL))
      return sp_fail (error, _ ("a title or label must be UTF-8 text"));
  if (n_plots > 1 && (self->labels[SP_X] != NULL || self->labels[SP_Y] != NULL))
    return sp_fail (error, _ ("only one plot alone takes labels for its axes"));
  return lay_out (self, &(SpSheet){}, n_plots, &is_physical, error);
}

static void
replace_markup (char **markup, const char *text)
{
  g_autofree char *line = g_strdup (text);

  if (text == NULL)
    return;
  g_free (*markup);
  *markup = g_markup_escape_text (g_strdelimit (line, "\r\n", ' '), -1);
}

static void
dress_plot (const SpLook *self, SpPlot *plot, gboolean is_alone, gboolean has_hints,
            gboolean is_grey)
{
  if (!has_hints)
    sp_plot_drop_hint (plot);
  if (!has_hints && !plot->status_is_result)
    g_clear_pointer (&plot->status, g_free);
  if (is_grey)
    sp_plot_add_patterns (plot);
  if (!is_alone)
    return;
  replace_markup (&plot->title, self->title);
  replace_markup (&plot->labels[SP_X], self->labels[SP_X]);
  replace_markup (&plot->labels[SP_Y], self->labels[SP_Y]);
}

gboolean
sp_look_apply (const SpLook *self, SpSheet *sheet, GError **error)
{
  gboolean is_alone = sheet->plots->len == 1;
  gboolean is_physical = FALSE;

  if (!sp_look_check (self, sheet->plots->len, error)
      || !lay_out (self, sheet, sheet->plots->len, &is_physical, error))
    return FALSE;

  sheet->keeps_text = self->keeps_text;
  if (!is_alone && self->title != NULL)
    {
      g_free (sheet->title);
      sheet->title = g_strdup (self->title);
    }
  if (is_alone || g_strcmp0 (sheet->title, "") == 0)
    g_clear_pointer (&sheet->title, g_free);
  if (self->caption == SP_NO || (self->caption == SP_AS_USUAL && (is_alone || is_physical)))
    g_clear_pointer (&sheet->caption, g_free);
  for (guint i = 0; i < sheet->plots->len; i++)
    dress_plot (self, g_ptr_array_index (sheet->plots, i), is_alone,
                self->hints == SP_AS_USUAL ? !is_physical : self->hints == SP_YES,
                sheet->theme->is_grey);
  return TRUE;
}
