#include "engine/sp-grid.h"

#include <math.h>

#include "core/sp-number.h"

static constexpr int LEAST_RECORDS = 60;

/* Recording may take a tenth of the run, or this many nanoseconds a run: 10 ms for 64 of them. */
static constexpr double FREE_TIME = 1.5e5;
static constexpr int STATISTICS_COST = 80;

/* The share of the records that is spread evenly, for the sake of linear time axes. */
static constexpr double EVEN_SHARE = 0.15;

static constexpr int OUTLINE_RECORDS = 100;

static guint
affordable_records (const SpPlan *plan, guint64 steps)
{
  double budget = fmax (FREE_TIME, 0.1 * plan->step_cost * (double) steps);

  return (guint) CLAMP (budget / (plan->measure_cost + STATISTICS_COST), LEAST_RECORDS,
                        SP_MAX_RECORDS);
}

/* The nearest stride at or below @stride that is odd and coprime to @previous. Consecutive records
 * then alternate in a cycle of period 2, and no three have the same phase in any other. */
static guint64
avoid_aliasing (guint64 stride, guint64 previous)
{
  while (sp_number_compute_gcd (stride, 2 * previous) != 1)
    stride--;
  return stride;
}

/* Returns how many it has written, which is at most `most`. */
static guint
spread (guint64 steps, guint most, guint64 *grid)
{
  guint count = MIN (most, steps + 1);
  double last = (double) steps;

  grid[0] = 0;

  /* Each stride is the one that would spread the records that are left over the steps that are
   * left, at a density of a/step + b. A stride of at least 1 makes the start dense. */
  for (guint i = 1; i < count; i++)
    {
      double step = fmax (1, (double) grid[i - 1]);
      double density = (1 - EVEN_SHARE) / (step * log1p (last)) + EVEN_SHARE / last;
      double mass =
          (1 - EVEN_SHARE) * log (last / step) / log1p (last) + EVEN_SHARE * (last - step) / last;
      double stride = step * expm1 (mass / (count - i) / (density * step));

      grid[i] =
          grid[i - 1]
          + (i == 1 ? 1 : avoid_aliasing ((guint64) fmax (1, stride), grid[i - 1] - grid[i - 2]));
      grid[i] = MIN (grid[i], steps - (count - 1 - i));
    }
  grid[count - 1] = steps;
  return count;
}

/* Replaces a grid by that of a run ten times as long. Up to its old end, that has only steps that
 * it had before. */
static guint
extend (const SpPlan *plan, guint64 *grid, guint length)
{
  guint64 end = grid[length - 1];
  guint64 wanted[SP_MAX_RECORDS];
  guint count = spread (10 * end, affordable_records (plan, 10 * end), wanted);
  guint kept = 1;

  for (guint i = 1, old = 0; i < count; i++)
    {
      while (old + 1 < length && grid[old] < wanted[i])
        old++;

      /* As in avoid_aliasing(): the old strides are odd, so the next record has the other parity.
       */
      if (old + 1 < length && grid[old] > wanted[kept - 1]
          && (grid[old] - wanted[kept - 1]) % 2 == 0)
        old++;
      wanted[kept] = wanted[i] > end ? wanted[i] : grid[old];
      kept += wanted[kept] > wanted[kept - 1];
    }
  memcpy (grid, wanted, kept * sizeof *grid);
  return kept;
}

static guint
fill_usual (const SpExperiment *experiment, guint64 *grid)
{
  guint64 steps = experiment->steps;
  guint length;

  for (guint i = 0; i < experiment->settings.extensions && steps % 10 == 0; i++)
    steps /= 10;
  length = spread (steps, affordable_records (experiment->plan, steps), grid);
  for (; steps < experiment->steps; steps *= 10)
    length = extend (experiment->plan, grid, length);
  return length;
}

static gboolean
has_small_factor (guint64 number)
{
  for (guint factor = 2; factor <= SP_TAIL_RECORDS; factor++)
    if (number % factor == 0)
      return TRUE;
  return FALSE;
}

/* A stride with no small factor meets every phase of a short cycle. */
static guint
add_tail (guint64 steps, guint64 *grid, guint length)
{
  guint64 half = steps - steps / 2;
  guint64 count = MIN (SP_TAIL_RECORDS, half);
  guint64 stride = half / count;

  while (has_small_factor (stride))
    stride--;
  while (count-- > 0)
    grid[length++] = steps - count * stride;
  return length;
}

guint64 *
sp_grid_new (const SpExperiment *experiment, SpDetail detail, guint *length)
{
  guint64 *grid = g_new0 (guint64, SP_MAX_RECORDS);
  guint64 steps = experiment->steps;

  if (detail == SP_DETAIL_ENDS)
    *length = spread (steps, 2, grid);
  else if (detail == SP_DETAIL_TAIL)
    *length = add_tail (steps, grid, 1);
  else if (detail == SP_DETAIL_OUTLINE)
    *length = add_tail (steps, grid,
                        spread (steps / 2,
                                MIN (OUTLINE_RECORDS, affordable_records (experiment->plan, steps)),
                                grid));
  else
    *length = fill_usual (experiment, grid);
  return grid;
}
