/* The theorem that applies to a model and its settings, with a verdict on each assumption. Its text
 * is plain, and translated. */
#pragma once

#include "core/sp-model.h"

typedef enum
{
  SP_HOLDS,
  SP_UNCHECKED,
  SP_FAILS,
} SpStanding;

#define SP_DEPENDS_ON(setting) ((guint64) 1 << SP_SETTING_##setting)

typedef struct
{
  const char *number; /* In its paper; or a word, for what that takes for granted. */
  const char *name;
  guint64 sliders; /* The settings whose sliders it shades. */
  SpStanding standing;
  char *reason;
} SpAssumption;

constexpr guint SP_NO_CURVE = G_MAXUINT;

struct SpTheorem
{
  const char *name;
  const char *promise;
  GArray *assumptions;
  char *warning; /* (owned) (nullable) Why the promise says little, although it is valid. */

  /* What to set beside the promise. */
  const char *measured;
  guint metric;
  gboolean is_summary; /* That index is into the summary. */
  guint bound;         /* Theory curves, or SP_NO_CURVE. */
  guint tau;
};

SpTheorem *sp_theorem_new (const char *name, const char *promise);
void sp_theorem_free (SpTheorem *self);

/* Starts on an assumption, for sp_theorem_judge() to finish. */
void sp_theorem_assume (SpTheorem *self, const char *number, const char *name, guint64 sliders);
void sp_theorem_judge (SpTheorem *self, SpStanding standing, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* Adds an assumption that fails, if the run is steered. */
void sp_theorem_judge_steering (SpTheorem *self, const SpSettings *settings);

static inline const SpAssumption *
sp_theorem_get (const SpTheorem *self, guint index)
{
  return &g_array_index (self->assumptions, SpAssumption, index);
}

/* The first assumption that fails, or else the first that cannot be checked. NULL if all hold. */
const SpAssumption *sp_theorem_find_obstacle (const SpTheorem *self);

/* Takes the theorem. */
gboolean sp_theorem_take_verdict (SpTheorem *self);

/* The parts of a setting's range in which the assumptions that depend on it hold, as pairs of
 * doubles. A part may be one point. */
GArray *sp_theorem_find_ranges (const SpModel *model, const SpSettings *settings, SpSetting setting,
                                double lower, double upper);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpTheorem, sp_theorem_free)
