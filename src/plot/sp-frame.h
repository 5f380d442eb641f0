/* Draws a plot, on the screen or in a file alike. The backdrop is all that does not move with the
 * playhead, so a caller may keep a picture of it. The caller paints the paper. */
#pragma once

#include "plot/sp-path.h"
#include "plot/sp-plot.h"

/* No text is drawn at this unit. */
constexpr double SP_THUMBNAIL_UNIT = 0.55;

/* Where the backdrop put things. */
typedef struct
{
  const SpTheme *theme;
  double unit;    /* Type and lines grow with the plot, by this factor. */
  SpBox area;     /* Inside the axes. */
  SpAxis axes[2]; /* The plot's, widened where a map needs it. */
  SpAxis shades;
  SpBox status;
  double from; /* No data are drawn left of this. Usually 0. */
} SpFrame;

/* The size of most of a plot's text, in units. */
constexpr double SP_TEXT_SIZE = 11.5;

/* The unit that suits a plot of that size on a screen. */
double sp_frame_choose_unit (double width, double height);

/* `inset` keeps that much room free at the right of the title. */
SpFrame sp_frame_draw_backdrop (const SpPlot *plot, cairo_t *cr, const SpTheme *theme, double unit,
                                double width, double height, double inset);
void sp_frame_draw_data (const SpFrame *self, const SpPlot *plot, cairo_t *cr);

/* The data alone, with no axes or headings, filling a small picture. */
void sp_frame_draw_thumbnail (const SpPlot *plot, cairo_t *cr, const SpTheme *theme, double width,
                              double height);

/* Between the data's units and the picture's. The result is NaN or finite. */
SpPoint sp_frame_place (const SpFrame *self, double x, double y);

/* Where a point of the picture lies on the axes, from 0 to 1 inside the area. */
SpPoint sp_frame_locate (const SpFrame *self, SpPoint point);
