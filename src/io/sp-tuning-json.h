/* The "pins" and the "sweep" of an experiment file. Each has settings of its own, and a model too
 * where that is not the file's. */

#pragma once

#include "io/sp-document.h"
#include "io/sp-json-reader.h"
#include "io/sp-json-writer.h"

/* The document has its model by then. */
gboolean sp_tuning_json_read (json_t *root, SpDocument *document, GError **error);
void sp_tuning_json_write (const SpDocument *document, SpJsonWriter *writer);
