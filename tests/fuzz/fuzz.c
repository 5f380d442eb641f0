/* A libFuzzer target. IMPORTER names the importer to try; without it, formulas are tried. */

#include <stdint.h>

#include "descent/sp-formula-parser.h"
#include "io/sp-document-json.h"
#include "io/sp-importer.h"
#include "io/sp-text.h"

/* NOLINTNEXTLINE(misc-use-internal-linkage): libFuzzer calls it. */
int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

#ifdef IMPORTER

/* The options follow from the length, so that the samples stay ordinary files. */
static gboolean
parse (const char *text, GError **error)
{
  gsize choice = strlen (text);
  SpImportOptions options = { .model_only = TRUE,
                              .normalize = choice % 2 == 0,
                              .transpose = choice % 7 == 0,
                              .keep_unfinished = choice % 5 == 0,
                              .dead_ends = choice % 3 == 0 ? (char *) "restart" : NULL };
  const SpImporter *importer = IMPORTER.recognizes (text) ? &IMPORTER : NULL;
  g_autoptr (SpDocument) document = sp_document_new ();
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);

  if (importer == NULL)
    return TRUE;
  if (!importer->read (text, &options, document, notes, error))
    return FALSE;
  g_bytes_unref (sp_document_to_json (document));
  return TRUE;
}

#else

static gboolean
parse (const char *text, GError **error)
{
  g_autoptr (SpExpressions) expressions = sp_expressions_new ();
  SpParsed parsed;

  return sp_formula_parse (text, expressions, &parsed, error);
}

#endif

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autofree char *text = sp_text_decode (bytes, NULL, NULL);
  g_autoptr (GError) error = NULL;

  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  if (text != NULL && parse (text, &error) != (error == NULL))
    g_error ("a failure must come with an error, and an error with a failure");
  if (error != NULL && !g_utf8_validate (error->message, -1, NULL))
    g_error ("a message must be text");
  return 0;
}
