/* The hues are close to Okabe and Ito's, which stay apart under the common kinds of colour
 * blindness. */
#include "plot/sp-theme.h"

#include <math.h>

/* clang-format off */
#define ON_WHITE { \
  [SP_COLOR_PAPER] = 0xffffff, [SP_COLOR_INK] = 0x1f2328, [SP_COLOR_MUTED] = 0x626a73, \
  [SP_COLOR_GRID] = 0xe9ebee, [SP_COLOR_RUNS] = 0x0072b2, [SP_COLOR_RESIDUAL] = 0xbf5f97, \
  [SP_COLOR_TRUTH] = 0x009e73, [SP_COLOR_CONSTRAINT] = 0xe08a00, [SP_COLOR_WARNING] = 0xc23b00, \
  [SP_COLOR_FOCUS] = 0x1c71d8, [SP_COLOR_GRADIENT] = 0x00896b, [SP_COLOR_CORRECTION] = 0xc8410b, \
  [SP_COLOR_NOISE] = 0x8a5fc0, \
  [SP_COLOR_OTHER] = 0xe69f00, 0x882255, 0x44aa99, 0xd55e00, 0x332288, 0x999933, 0x56b4e9, 0x777777, \
}, { 0, 0.82 }

const SpTheme sp_theme_light = { ON_WHITE };
const SpTheme sp_theme_clear = { ON_WHITE, .is_clear = TRUE };

/* Things that meet in one plot are far apart in lightness. */
const SpTheme sp_theme_grey = { {
  [SP_COLOR_PAPER] = 0xffffff, [SP_COLOR_INK] = 0x000000, [SP_COLOR_MUTED] = 0x686868,
  [SP_COLOR_GRID] = 0xebebeb, [SP_COLOR_RUNS] = 0x303030, [SP_COLOR_RESIDUAL] = 0x747474,
  [SP_COLOR_TRUTH] = 0x8c8c8c, [SP_COLOR_CONSTRAINT] = 0x989898, [SP_COLOR_WARNING] = 0x000000,
  [SP_COLOR_FOCUS] = 0x000000, [SP_COLOR_GRADIENT] = 0x000000, [SP_COLOR_CORRECTION] = 0x383838,
  [SP_COLOR_NOISE] = 0xbebebe,
  [SP_COLOR_OTHER] = 0x707070, 0x202020, 0x909090, 0x505050, 0x808080, 0x303030, 0x989898, 0x606060,
}, { 0, 0.72 }, .is_grey = TRUE };
#define ON_BLACK(ink, muted, grid) { \
  [SP_COLOR_PAPER] = 0x1e1e1e, [SP_COLOR_INK] = (ink), [SP_COLOR_MUTED] = (muted), \
  [SP_COLOR_GRID] = (grid), [SP_COLOR_RUNS] = 0x56b4e9, [SP_COLOR_RESIDUAL] = 0xe091be, \
  [SP_COLOR_TRUTH] = 0x2fcf9f, [SP_COLOR_CONSTRAINT] = 0xf2ad2e, [SP_COLOR_WARNING] = 0xff8a5c, \
  [SP_COLOR_FOCUS] = 0x78aeed, [SP_COLOR_GRADIENT] = 0x35c2a0, [SP_COLOR_CORRECTION] = 0xff7b52, \
  [SP_COLOR_NOISE] = 0xb898ec, \
  [SP_COLOR_OTHER] = 0xf2ad2e, 0xd4628f, 0x5cc9b4, 0xff7b52, 0x9d8cf0, 0xd6d65a, 0xbfe3f7, 0x999999, \
}, { 0.3, 1 }

const SpTheme sp_theme_dark = { ON_BLACK (0xf0f1f3, 0xa3aab3, 0x303236) };
const SpTheme sp_theme_dark_contrast = { ON_BLACK (0xffffff, 0xe6e8eb, 0x55595f), .is_stark = TRUE };

/* The light theme's hues, each dark enough for a contrast of 4.5 with the paper. */
const SpTheme sp_theme_light_contrast = { {
  [SP_COLOR_PAPER] = 0xffffff, [SP_COLOR_INK] = 0x000000, [SP_COLOR_MUTED] = 0x24282d,
  [SP_COLOR_GRID] = 0xc4c8cd, [SP_COLOR_RUNS] = 0x00568a, [SP_COLOR_RESIDUAL] = 0x9c3672,
  [SP_COLOR_TRUTH] = 0x007555, [SP_COLOR_CONSTRAINT] = 0x9e5f00, [SP_COLOR_WARNING] = 0xa52f00,
  [SP_COLOR_FOCUS] = 0x1457ad, [SP_COLOR_GRADIENT] = 0x006b54, [SP_COLOR_CORRECTION] = 0xaa3406,
  [SP_COLOR_NOISE] = 0x6a3fa3,
  [SP_COLOR_OTHER] = 0x946400, 0x882255, 0x1f7769, 0xb04a00, 0x332288, 0x6b6b1c, 0x1c74a8, 0x555555,
}, { 0, 0.45 }, .is_stark = TRUE };

/* clang-format on */

void
sp_theme_set_source (const SpTheme *self, cairo_t *cr, SpColor color, double opacity)
{
  sp_theme_set_rgb (cr, self->rgb[color], self->is_stark ? opacity * (2 - opacity) : opacity);
}

void
sp_theme_set_rgb (cairo_t *cr, guint32 rgb, double opacity)
{
  cairo_set_source_rgba (cr, (rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0, (rgb & 0xff) / 255.0,
                         opacity);
}

/* Through nine colours of viridis (van der Walt and Smith), whose lightness rises evenly. */
guint32
sp_theme_get_shade (const SpTheme *self, double level)
{
  static const guint32 stops[] = { 0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                                   0x28ae80, 0x5ec962, 0xaddc30, 0xfde725 };
  const int last = G_N_ELEMENTS (stops) - 1;
  double position = level > 0 ? MIN (level, 1) * last : 0;
  int below = MIN ((int) position, last - 1);
  guint32 rgb = 0;

  if (self->is_grey)
    return 0x010101 * (guint32) lround (20 + 205 * position / last);
  for (int shift = 0; shift < 24; shift += 8)
    {
      double low = stops[below] >> shift & 0xff;
      double high = stops[below + 1] >> shift & 0xff;

      rgb |= (guint32) lround (low + (position - below) * (high - low)) << shift;
    }
  return rgb;
}

guint32
sp_theme_get_ink_on_shade (double level)
{
  return level > 0.55 ? 0x101214 : 0xffffff;
}
