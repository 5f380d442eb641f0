#include "jobs/sp-overlay-divergence.h"

#include <math.h>

/* pandas writes NaN as a blank, so only this growth tells a divergence from an early stop. */
static constexpr double DIVERGENT_GROWTH = 1e3;

static gboolean
is_blank (const SpNumberTable *table, guint row, guint column)
{
  return table->is_blank[(gsize) row * table->n_columns + column];
}

SpRunEnd
sp_overlay_mark_divergence (SpNumberTable *table, guint column, const guint *rows, guint n_rows,
                            gboolean is_short, gboolean is_error)
{
  double first = 0; /* The first magnitude that is not 0. */
  double last = NAN;
  guint end = 0; /* Just past the last value. */
  gboolean has_gaps = FALSE;
  gboolean has_nan_gaps = FALSE;
  gboolean is_truncated;
  gboolean ends_in_nan = FALSE;

  for (guint i = 0; i < n_rows; i++)
    if (!isnan (sp_number_table_get (table, rows[i], column)))
      {
        last = fabs (sp_number_table_get (table, rows[i], column));
        first = first > 0 ? first : last;
        has_gaps |= end > 0 && end < i;
        for (guint gap = end; end > 0 && gap < i; gap++)
          has_nan_gaps |= !is_blank (table, rows[gap], column);
        end = i + 1;
      }

  is_truncated = end > 0 && (is_short || end < n_rows);
  for (guint i = end; i < n_rows && !has_nan_gaps && (end > 0 || is_error); i++)
    ends_in_nan |= !is_blank (table, rows[i], column);
  if (!isinf (last) && !ends_in_nan
      && !(is_truncated && is_error && last > DIVERGENT_GROWTH * first))
    return is_truncated && !has_gaps ? SP_RUN_TRUNCATED : SP_RUN_COMPLETE;

  for (guint i = end; i < n_rows; i++)
    table->values[(gsize) rows[i] * table->n_columns + column] = INFINITY;
  return SP_RUN_DIVERGED;
}
