#include "engine/sp-statistics.h"

#include <math.h>

/* Moves the values below `pivot` to the front, or those not above it. Returns their number. It has
 * no branch on the data, whose order cannot be predicted. */
static inline gsize
partition (double *values, gsize count, double pivot, gboolean or_equal)
{
  gsize front = 0;

  for (gsize i = 0; i < count; i++)
    {
      double value = values[i];

      values[i] = values[front];
      values[front] = value;
      front += or_equal ? value <= pivot : value < pivot;
    }
  return front;
}

/* Quickselect: puts the value of that rank in its place, with no smaller one after it. */
static void
select_rank (double *values, gsize count, gsize rank)
{
  while (count > 1)
    {
      double pivot = values[count / 2];
      gsize cut = partition (values, count, pivot, FALSE);

      if (cut == 0)
        {
          cut = partition (values, count, pivot, TRUE);
          if (rank < cut)
            return;
        }

      if (rank < cut)
        count = cut;
      else
        {
          values += cut;
          count -= cut;
          rank -= cut;
        }
    }
}

/* No value before `*settled` is larger than any after it, so calls with rising shares share work.
 */
static double
percentile (double *values, gsize count, double share, gsize *settled)
{
  double position = share * (double) (count - 1);
  gsize rank = (gsize) position;
  double fraction = position - (double) rank;
  double above = INFINITY;

  select_rank (values + *settled, count - *settled, rank - *settled);
  *settled = rank;
  if (fraction == 0)
    return values[rank];

  for (gsize i = rank + 1; i < count; i++)
    above = MIN (above, values[i]);
  return above == values[rank] ? above : values[rank] + fraction * (above - values[rank]);
}

/* Works on differences from the first value, so that equal values have exactly their own mean and
 * no deviation, and in units of a power of two, so that squares neither overflow nor vanish. */
static void
take_moments (const double *values, gsize count, double largest, SpStatistics *result)
{
  int exponent = largest > 0 ? CLAMP (ilogb (largest), -1000, 1000) : 0;
  double shrink = ldexp (1, -exponent);
  double first = values[0] * shrink;
  double shift = 0;
  double squares = 0;

  for (gsize i = 0; i < count; i++)
    shift += values[i] * shrink - first;
  shift /= (double) count;
  for (gsize i = 0; i < count; i++)
    squares += (values[i] * shrink - first - shift) * (values[i] * shrink - first - shift);

  result->mean = (first + shift) / shrink;
  if (count > 1)
    result->deviation = sqrt (squares / (double) (count - 1)) / shrink;
}

SpStatistics
sp_statistics_take (double *values, gsize count)
{
  SpStatistics result = { NAN, NAN, NAN, NAN, NAN };
  double largest = 0;
  gsize kept = 0;
  gsize settled = 0;

  for (gsize i = 0; i < count; i++)
    if (!isnan (values[i]))
      {
        largest = MAX (largest, fabs (values[i]));
        values[kept++] = values[i];
      }
  if (kept == 0)
    return result;

  if (isfinite (largest))
    take_moments (values, kept, largest, &result);
  else
    {
      result.mean = INFINITY;
      result.deviation = kept > 1 ? INFINITY : NAN;
    }

  result.p10 = percentile (values, kept, 0.1, &settled);
  result.p50 = percentile (values, kept, 0.5, &settled);
  result.p90 = percentile (values, kept, 0.9, &settled);
  return result;
}
