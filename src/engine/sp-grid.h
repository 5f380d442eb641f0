/* Which steps are recorded. The grid depends on the model's size, the number of steps, and how
 * often that was made ten times larger. */

#pragma once

#include "core/sp-experiment.h"

constexpr int SP_MAX_RECORDS = 800;

/* A run's tail is at most this many evenly spaced steps in its second half, of which the last is
 * its end. */
constexpr int SP_TAIL_RECORDS = 16;

typedef enum
{
  SP_DETAIL_USUAL,     /* Every step at first, then a mix of log-spaced and even ones. */
  SP_DETAIL_EVERY_RUN, /* The same, and all runs are kept. */
  SP_DETAIL_ENDS,      /* Step 0 and the last. */
  SP_DETAIL_TAIL,      /* Step 0 and the tail. */
  SP_DETAIL_OUTLINE,   /* The same, with a few steps of the first half too. */
} SpDetail;

/* Rising steps from 0 to the last. */
guint64 *sp_grid_new (const SpExperiment *experiment, SpDetail detail, guint *length);
