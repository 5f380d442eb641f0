/* What `solve` prints. */
#pragma once

#include "io/sp-document.h"

/* The exact answers for the document's model and settings. `notes` gets a sentence on any that
 * could not be found. */
GBytes *sp_document_solution_to_json (const SpDocument *self, GPtrArray *notes);
