#include "io/sp-source.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/sp-error.h"
#include "core/sp-memory.h"
#include "io/sp-examples.h"
#include "io/sp-file.h"
#include "io/sp-paper-tables.h"
#include "io/sp-talk.h"
#include "io/sp-text.h"

/* What reading a table of one-digit cells takes. */
static constexpr int BYTES_A_BYTE = 12;

static const SpImporter *const importers[] = {
  &sp_experiment_importer, &sp_matrix_market_importer,   &sp_cassandra_importer,
  &sp_libsvm_importer,     &sp_transition_list_importer, &sp_table_importer,
};

static gboolean
read_bytes (SpOpened *self, GBytes *bytes, const SpImportOptions *options, GError **error)
{
  g_autofree char *text = sp_memory_check (BYTES_A_BYTE * (double) g_bytes_get_size (bytes), error)
                              ? sp_text_decode (bytes, options->encoding, error)
                              : NULL;

  if (text == NULL)
    return FALSE;
  if (text[strspn (text, " \t\r\n")] == '\0')
    return sp_fail (error, _ ("the file is empty"));

  for (gsize i = 0; i < G_N_ELEMENTS (importers); i++)
    if (importers[i]->recognizes (text))
      {
        self->is_experiment_file = importers[i] == &sp_experiment_importer;
        return importers[i]->read (text, options, self->document, self->notes, error);
      }

  return sp_fail (error,
                  _ ("this is not an experiment, a table of numbers, or a Cassandra, Matrix Market "
                     "or LIBSVM file. A transition list needs a header that names its columns, "
                     "such as: state, action, next_state, probability, reward"));
}

static void
translate_heading (SpDocument *document)
{
  char **texts[] = { &document->title, &document->description, &document->talk.title };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *original = *texts[i];

      *texts[i] = original != NULL ? g_strdup (_ (original)) : NULL;
    }
}

static gboolean
open_example (SpOpened *self, const char *name, const SpImportOptions *options, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;

  if (g_str_has_prefix (name, SP_PAPER_CELL_PREFIX))
    {
      sp_document_free (self->document);
      self->document = sp_paper_cell_open (name, error);
      return self->document != NULL;
    }

  bytes = sp_examples_read (name, error);
  if (bytes == NULL || !read_bytes (self, bytes, &(SpImportOptions){}, error))
    return FALSE;

  self->is_experiment_file = FALSE;
  translate_heading (self->document);
  for (guint i = 0; i < sp_talk_count (self->document); i++)
    translate_heading (self->document->talk.scenes->pdata[i]);

  /* An MDP's own settings suit only its own size. */
  if (strchr (name, ',') != NULL && self->document->draft != NULL)
    sp_importer_tune_mdp (self->document, options, self->notes);
  return TRUE;
}

static gboolean
open_file (SpOpened *self, const char *path, const SpImportOptions *options, GError **error)
{
  g_auto (GStrv) examples = sp_examples_list ();
  g_autoptr (GBytes) bytes = NULL;

  if (g_strv_contains ((const char *const *) examples, path)
      && !g_file_test (path, G_FILE_TEST_EXISTS))
    return sp_fail (error, _ ("there is no such file; the example of that name is “%s%s”"),
                    SP_EXAMPLE_PREFIX, path);

  self->stamp = sp_file_get_stamp (path);
  bytes = sp_file_read (path, error);

  if (bytes == NULL || !read_bytes (self, bytes, options, error))
    return FALSE;

  if (!self->is_experiment_file)
    self->document->title = g_filename_display_basename (path);
  return TRUE;
}

SpOpened *
sp_source_open (const char *source, const SpImportOptions *options, GError **error)
{
  static const SpImportOptions usual = {};
  g_autoptr (SpOpened) self = sp_opened_new (sp_document_new ());

  if (options == NULL)
    options = &usual;
  if (g_str_has_prefix (source, SP_EXAMPLE_PREFIX)
          ? open_example (self, source + strlen (SP_EXAMPLE_PREFIX), options, error)
          : open_file (self, source, options, error))
    return g_steal_pointer (&self);

  sp_file_blame (source, error);
  return NULL;
}

SpOpened *
sp_source_read (GBytes *bytes, const char *name, const SpImportOptions *options, GError **error)
{
  g_autoptr (SpOpened) self = sp_opened_new (sp_document_new ());

  if (!read_bytes (self, bytes, options, error))
    {
      sp_file_blame (name, error);
      return NULL;
    }
  if (!self->is_experiment_file)
    self->document->title = g_strdup (name);
  self->is_experiment_file = FALSE;
  return g_steal_pointer (&self);
}

SpOpened *
sp_opened_new (SpDocument *document)
{
  SpOpened *self = g_new0 (SpOpened, 1);

  self->document = document;
  self->notes = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
sp_opened_free (SpOpened *self)
{
  g_clear_pointer (&self->document, sp_document_free);
  g_ptr_array_unref (self->notes);
  g_free (self);
}
