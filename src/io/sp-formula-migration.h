/* Earlier releases read x(2) in a formula as a product, and saved the start in that dimension. */

#pragma once

#include "io/sp-json-reader.h"

/* Rewrites each formula in @node that fits its model's start only under that reading, with a note.
 */
void sp_formula_migrate_products (json_t *node, GPtrArray *notes);
