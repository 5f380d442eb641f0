/* Reads a formula in x, y and z, or in x1 … xn. */
#pragma once

#include "descent/sp-expression.h"

constexpr int SP_MAX_FORMULA_LENGTH = 4000;

typedef struct
{
  guint expression;
  guint dimension;

  /* After a failure: the characters at fault, from 0. */
  guint first;
  guint end;
} SpParsed;

/* The error names the character. */
gboolean sp_formula_parse (const char *text, SpExpressions *expressions, SpParsed *parsed,
                           GError **error);
