/* The objective that a user types, with exact derivatives. */
#pragma once

#include "descent/sp-objective.h"

/* A formula that is a quadratic gives an SpQuadratic, and so has its exact answers and theory. Any
 * other is searched for its minimizers, which may take a second. */
SpObjective *sp_formula_new (const char *text, GError **error);
