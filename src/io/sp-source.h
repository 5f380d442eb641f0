/* Opens a SOURCE: an experiment file, example:NAME, or a file to import. Its format is known from
 * its content. This solves the model, and so may take seconds; any thread may call it. */
#pragma once

#include "io/sp-importer.h"

typedef struct
{
  SpDocument *document;
  GPtrArray *notes;            /* Sentences on what an import understood, and what it supplied. */
  gboolean is_experiment_file; /* If so, saving may replace it. */
  gboolean is_recovered;       /* If so, the user has no copy of it. */
  guint64 stamp;               /* Of the file, from before it was read. */
} SpOpened;

/* `options` may be NULL. An error names the source. */
SpOpened *sp_source_open (const char *source, const SpImportOptions *options, GError **error);
/* The same for text that is in no file, and with options. */
SpOpened *sp_source_read (GBytes *bytes, const char *name, const SpImportOptions *options,
                          GError **error);

/* Takes the document, which has come from no file. */
SpOpened *sp_opened_new (SpDocument *document);
void sp_opened_free (SpOpened *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpOpened, sp_opened_free)
