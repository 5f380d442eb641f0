/* A table of numbers, drawn as a heat map. */
#pragma once

#include "plot/sp-axis.h"
#include "plot/sp-path.h"
#include "plot/sp-plot.h"
#include "plot/sp-theme.h"

/* One allocation, for g_free(). */
typedef struct
{
  guint rows;
  guint columns;
  double values[]; /* By rows, from the top left. NaN is an empty cell. */
} SpCells;

/* All are empty. */
SpCells *sp_cells_new (guint rows, guint columns);

/* What a column or a row of a plot's layer of cells stands for: on a framed plot its middle, and on
 * any other its index. */
double sp_cells_get_place (const SpPlot *plot, const SpLayer *layer, guint axis, guint index);

/* The column or row that holds a value, or G_MAXUINT. */
guint sp_cells_find (const SpPlot *plot, const SpLayer *layer, guint axis, double value);

/* Fills `box`, of which only what is in `clip` need be drawn. */
void sp_cells_draw (const SpCells *self, cairo_t *cr, const SpTheme *theme, const SpAxis *scale,
                    const SpBox *box, const SpBox *clip);
