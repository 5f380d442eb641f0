/* A pin is an earlier experiment, or a user's own results, drawn beside the present run. */

#pragma once

#include "core/sp-experiment.h"

constexpr int SP_MAX_PINS = 16;

typedef enum
{
  SP_CURVE_MEAN,
  SP_CURVE_P10,
  SP_CURVE_P90,
  SP_N_CURVES,
} SpCurve;

/* The endings of their columns' names, such as "_mean". */
extern const char *const sp_curve_endings[SP_N_CURVES];

/* Results from elsewhere. It is immutable once it is shared. */
typedef struct
{
  char *name;
  guint length;
  gboolean has_diverged;                       /* A mean is infinite from some step on. */
  double *steps;                               /* Rising. */
  double *curves[SP_MAX_METRICS][SP_N_CURVES]; /* NULL where it has none. NaN is a blank. */
} SpOverlay;

/* Its steps are zeros, and it has no curves. */
SpOverlay *sp_overlay_new (const char *name, guint length);
void sp_overlay_unref (SpOverlay *self);

/* The metric of an overlay that has just one; otherwise G_MAXUINT. */
guint sp_overlay_get_sole_metric (const SpOverlay *self);

/* A copy of such an overlay, whose curves stand for another metric. */
SpOverlay *sp_overlay_reassign (const SpOverlay *self, guint metric);

/* It owns one of the two. */
typedef struct
{
  SpExperiment *experiment;
  SpOverlay *overlay;
  gboolean is_hidden;
} SpPin;

/* An array of SpPin, with those of `pins` unless that is NULL. */
GArray *sp_pins_copy (const GArray *pins);

static inline SpPin *
sp_pins_get (const GArray *pins, guint index)
{
  return &g_array_index (pins, SpPin, index);
}

/* Takes what the pin owns, even if there is no room for it. */
gboolean sp_pins_add (GArray *pins, SpPin pin, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpOverlay, sp_overlay_unref)
