#include "plot/sp-contours.h"

#include <math.h>

/* A cell's corners, clockwise from its top left. Side i runs from corner i to corner i + 1, and
 * leads to the neighbour at `beyond[i]`. */
static const struct
{
  int column;
  int row;
} corners[] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 }, { 0, 0 } },
  beyond[] = { { 0, -1 }, { 1, 0 }, { 0, 1 }, { -1, 0 } };

typedef struct
{
  int column;
  int row;
  int side;
} Side;

typedef struct
{
  const SpGrid *grid;
  double level;
  guint8 *entered; /* For each cell, a bit for each side that a curve has come in by. */
  GArray *points;
} Tracer;

static double
height (const Tracer *self, Side at, int corner)
{
  return self->grid->values[(at.row + corners[corner].row) * self->grid->columns + at.column
                            + corners[corner].column]
         - self->level;
}

/* Curves keep the high ground on one hand, so each crossed side is a way in or a way out. */
static gboolean
is_way_in (const Tracer *self, Side at)
{
  return height (self, at, at.side) >= 0 && height (self, at, at.side + 1) < 0;
}

static gboolean
is_way_out (const Tracer *self, Side at)
{
  return height (self, at, at.side) < 0 && height (self, at, at.side + 1) >= 0;
}

static gboolean
is_on_grid (const SpGrid *grid, Side at)
{
  return at.column >= 0 && at.column < grid->columns - 1 && at.row >= 0 && at.row < grid->rows - 1;
}

static Side
step_over (Side at)
{
  return (Side){ at.column + beyond[at.side].column, at.row + beyond[at.side].row,
                 (at.side + 2) % 4 };
}

static void
add_crossing (Tracer *self, Side at)
{
  const SpGrid *grid = self->grid;
  double t =
      height (self, at, at.side) / (height (self, at, at.side) - height (self, at, at.side + 1));
  double column = at.column + (1 - t) * corners[at.side].column + t * corners[at.side + 1].column;
  double row = at.row + (1 - t) * corners[at.side].row + t * corners[at.side + 1].row;
  SpPoint point = {
    grid->box.left + (grid->box.right - grid->box.left) * column / (grid->columns - 1),
    grid->box.top + (grid->box.bottom - grid->box.top) * row / (grid->rows - 1),
  };

  g_array_append_val (self->points, point);
}

/* Whether this is the first time that a curve comes in here. */
static gboolean
enter (Tracer *self, Side at)
{
  guint8 *sides = &self->entered[at.row * self->grid->columns + at.column];
  gboolean fresh = (*sides & 1 << at.side) == 0;

  *sides |= 1 << at.side;
  return fresh;
}

static void
follow (Tracer *self, Side at)
{
  static const SpPoint gap = { NAN, NAN };

  add_crossing (self, at);
  do
    {
      for (int turn = 0; turn < 3 && !is_way_out (self, at); turn++)
        at.side = (at.side + 1) % 4;
      add_crossing (self, at);
      at = step_over (at);
    }
  while (is_on_grid (self->grid, at) && enter (self, at));
  g_array_append_val (self->points, gap);
}

static void
follow_from (Tracer *self, gboolean border)
{
  for (Side at = { 0, 0 }; at.row < self->grid->rows - 1; at.row++)
    for (at.column = 0; at.column < self->grid->columns - 1; at.column++)
      {
        int high = (height (self, at, 0) >= 0) + (height (self, at, 1) >= 0)
                   + (height (self, at, 2) >= 0) + (height (self, at, 3) >= 0);

        for (at.side = 0; high % 4 != 0 && at.side < 4; at.side++)
          if (is_way_in (self, at) && border != is_on_grid (self->grid, step_over (at))
              && enter (self, at))
            follow (self, at);
      }
}

GArray *
sp_contours_trace (const SpGrid *grid, double level)
{
  g_autofree guint8 *entered = g_malloc0 ((gsize) grid->columns * grid->rows);
  Tracer self = { grid, level, entered, g_array_new (FALSE, FALSE, sizeof (SpPoint)) };

  /* Curves that come in from outside go first, so that what is left are whole loops. */
  follow_from (&self, TRUE);
  follow_from (&self, FALSE);
  return self.points;
}
