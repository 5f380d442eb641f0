/* The errors that bad input raises. A message names the place, the value and what would be
 * right; each caller prefixes the part of the place that it knows. */
#pragma once

#include <glib.h>

#define SP_ERROR (sp_error_quark ())

typedef enum
{
  SP_ERROR_INVALID,
  SP_ERROR_UNNORMALIZED, /* Rescaling a row of probabilities would mend it. */
  SP_ERROR_ENCODING,     /* Naming the text's encoding would mend it. */
  SP_ERROR_TRANSPOSED,   /* Exchanging rows and columns would. */
  SP_ERROR_DEAD_END,     /* Saying where a state with no way out leads would. */
  SP_ERROR_NO_START,     /* Saying where episodes start would. */
  SP_ERROR_ABSORBING,    /* Choosing what follows an absorbing state would. */
  SP_ERROR_MISSING,      /* Choosing a value for blank cells would. */
  SP_ERROR_NO_LABEL,     /* Naming the column of labels would. */

  SP_ERROR_UNBOUNDED, /* A ball would mend it. */
} SpError;

GQuark sp_error_quark (void);

/* Sets SP_ERROR_INVALID and is FALSE, so that a check can end in `return sp_fail (…)`. */
#define sp_fail(error, ...) sp_fail_as (error, SP_ERROR_INVALID, __VA_ARGS__)
#define sp_fail_as(error, code, ...) (g_set_error (error, SP_ERROR, code, __VA_ARGS__), FALSE)
