/* Where theory says that a design's method stops being stable. */

#pragma once

#include <gio/gio.h>

#include "core/sp-design.h"

/* There is one for each point. */
typedef struct
{
  gboolean is_stable;
  double crossing[2]; /* How far towards the next point of each range the boundary is, from 0 to 1.
                         NaN if it is not there. */
} SpStability;

/* NULL unless the design has one range or two, and theory gives a verdict all over it. Free it with
 * g_free(). */
SpStability *sp_stability_find (const SpDesign *design, GCancellable *cancellable);
