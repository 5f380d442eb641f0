/* Detects the runs of an overlay that diverged, which must not drop out of its mean. */
#pragma once

#include "io/sp-number-table.h"

typedef enum
{
  SP_RUN_COMPLETE,
  SP_RUN_TRUNCATED, /* It ends before the table does. */
  SP_RUN_DIVERGED,
} SpRunEnd;

/**
 * sp_overlay_mark_divergence:
 * @rows: the rows of one run, by rising step
 * @is_short: the table has later steps than the last of @rows
 * @is_error: the metric is expected not to grow
 *
 * A run has diverged if it ends in infinities; in “nan”, unless an earlier “nan” shows that this
 * marks a step that was not logged; or early, after growing by orders of magnitude. Its missing
 * last values in @column are then replaced by infinities.
 */
SpRunEnd sp_overlay_mark_divergence (SpNumberTable *table, guint column, const guint *rows,
                                     guint n_rows, gboolean is_short, gboolean is_error);
