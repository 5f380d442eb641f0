/* Level curves of values on a grid, by marching squares. */
#pragma once

#include "plot/sp-path.h"

typedef struct
{
  SpBox box; /* The grid's corners are the box's. */
  int columns;
  int rows;
  const double *values; /* By rows, from the top left. */
} SpGrid;

/* The curves at one level as SpPoints, each followed by a NaN point. */
GArray *sp_contours_trace (const SpGrid *grid, double level);
