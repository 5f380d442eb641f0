/* Families of models that are made from a few numbers. The same numbers always give the same model.
 */
#pragma once

#include <glib.h>

constexpr int SP_MAX_PARAMETERS = 5;

typedef struct
{
  const char *key;
  const char *label; /* Not yet translated. */
  gboolean is_whole;
  double fallback;
  double minimum;
  double maximum;
} SpParameter;

typedef struct
{
  const char *name;
  SpParameter parameters[SP_MAX_PARAMETERS + 1]; /* Ends with an empty one. */

  /* The values must be in their ranges. What it makes is for each kind to say. */
  gpointer (*generate) (const double *values, GError **error);
} SpGenerator;

/* The list ends with an empty one. */
const SpGenerator *sp_generator_find (const SpGenerator *list, const char *name, GError **error);

gboolean sp_parameter_check (const SpParameter *self, double value, GError **error);
