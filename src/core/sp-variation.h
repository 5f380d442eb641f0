/* One setting, and the values that a sweep gives it. */
#pragma once

#include "core/sp-settings.h"

constexpr int SP_MAX_SWEEP_POINTS = 100000;

typedef enum
{
  SP_SPACING_LISTED,
  SP_SPACING_LINEAR, /* One whole range, like the next. */
  SP_SPACING_LOG,
} SpSpacing;

typedef struct
{
  SpSetting setting;
  SpSpacing spacing;
  GArray *values; /* Of double. */
} SpVariation;

/* Reads KEY=ITEM,ITEM,… where an item is a value, FROM:TO:COUNT or FROM:TO:COUNT:log. It must be
 * cleared even if this fails. */
gboolean sp_variation_parse (SpVariation *self, const char *kind, const char *text, GError **error);
void sp_variation_clear (SpVariation *self);

static inline double
sp_variation_get (const SpVariation *self, guint index)
{
  return g_array_index (self->values, double, index);
}

/* For one whole range: the value at an index that need not be whole, nor inside it. */
double sp_variation_interpolate (const SpVariation *self, double index);

/* The nearest value with so many digits that is in the range, and that the setting can have. */
double sp_variation_round (const SpVariation *self, double value, int digits);

/* For people. A range's value has the few digits that tell it from its neighbours. */
char *sp_variation_show (const SpVariation *self, guint index);
