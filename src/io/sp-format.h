/* The list of kinds, and how each one's model and exact answers are written. */
#pragma once

#include "io/sp-importer.h"
#include "io/sp-json-reader.h"
#include "io/sp-json-writer.h"

typedef struct
{
  const SpKind *kind;
  const SpGenerator *generators;
  gboolean (*read_model) (json_t *object, const SpImportOptions *options, SpDocument *document,
                          GError **error);
  void (*write_model) (const SpDocument *document, SpJsonWriter *writer);

  /* Adds to `notes` a sentence on any answer that there is, but that could not be found. */
  void (*write_solution) (const SpModel *model, const SpSettings *settings, SpJsonWriter *writer,
                          GPtrArray *notes);
} SpFormat;

extern const SpFormat sp_mdp_format;
extern const SpFormat sp_descent_format;
extern const SpFormat sp_operator_format;

const SpFormat *sp_format_find (const char *kind, GError **error);
