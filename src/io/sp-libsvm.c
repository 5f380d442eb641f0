/* LIBSVM's sparse data: on each line a label, and then INDEX:VALUE for each feature that is not
 * zero. */

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-number.h"
#include "descent/sp-logistic.h"
#include "io/sp-importer.h"
#include "io/sp-text.h"

#define BLANKS " \t"
static constexpr int SAMPLE_LINES = 100;

typedef struct
{
  guint row;
  guint index;
  double value;
} Entry;

typedef struct
{
  GArray *labels;
  GArray *entries;
  double other_label; /* The second that was met, or NaN. */
  guint first_index;  /* 1, unless the file has a 0. */
  guint last_index;
  guint *seen_in; /* For each index, one more than the last row that had it. */
} Reader;

static gboolean
recognizes (const char *text)
{
  for (SpLines lines = { .rest = text }; lines.number < SAMPLE_LINES && sp_lines_next (&lines);)
    {
      g_autofree char *head = g_utf8_make_valid (lines.text, (gssize) MIN (lines.length, 100));

      if (g_regex_match_simple (
              "^\\s*[-+.\\d]+(e[-+]?\\d+)?\\s+(qid:\\d+\\s+)?\\d+:[-+.\\d]+([eE\\s]|$)", head, 0,
              0))
        return TRUE;
    }
  return FALSE;
}

static gboolean
read_number (const char *word, double *value, GError **error)
{
  return (sp_number_parse (word, '.', value) && fabs (*value) <= SP_MAX_MAGNITUDE)
         || sp_fail (error, _ ("“%s” is not a number of size at most %g"), word, SP_MAX_MAGNITUDE);
}

static gboolean
read_label (Reader *self, const char *word, GError **error)
{
  double label;
  double first;

  if (!read_number (word, &label, error))
    return FALSE;
  first = g_array_index (g_array_append_val (self->labels, label), double, 0);
  if (label != first && isnan (self->other_label))
    self->other_label = label;
  return label == first || label == self->other_label
         || sp_fail (error,
                     _ ("the label is %s, but there may be only two, and the others are %g and %g"),
                     word, first, self->other_label);
}

static gboolean
read_entry (Reader *self, char *word, GError **error)
{
  char *colon = strchr (word, ':');
  Entry entry = { self->labels->len - 1 };
  guint64 index;

  if (colon == NULL)
    return sp_fail (error, _ ("“%s” must have the form INDEX:VALUE"), word);
  *colon = '\0';
  if (!g_ascii_string_to_unsigned (word, 10, 0, SP_MAX_DIMENSION, &index, NULL))
    return sp_fail (error, _ ("the index “%s” must be a whole number up to the limit of %d"), word,
                    SP_MAX_DIMENSION);
  if (self->seen_in[index] == self->labels->len)
    return sp_fail (error, _ ("the index %s comes twice"), word);

  entry.index = index;
  self->seen_in[index] = self->labels->len;
  self->first_index = MIN (self->first_index, entry.index);
  self->last_index = MAX (self->last_index, entry.index);
  if (!read_number (colon + 1, &entry.value, error))
    return FALSE;
  g_array_append_val (self->entries, entry);
  return TRUE;
}

static gboolean
read_line (Reader *self, const SpLines *lines, GError **error)
{
  const char *comment = memchr (lines->text, '#', lines->length);
  g_autofree char *line =
      g_strndup (lines->text, comment != NULL ? (gsize) (comment - lines->text) : lines->length);
  char *rest = NULL;
  char *word = strtok_r (line, BLANKS, &rest);

  if (word == NULL)
    return TRUE;
  if (!read_label (self, word, error))
    return FALSE;
  while ((word = strtok_r (NULL, BLANKS, &rest)) != NULL)
    if (!g_str_has_prefix (word, "qid:") && !read_entry (self, word, error))
      return FALSE;
  return sp_logistic_check_size (self->labels->len,
                                 MAX (1, self->last_index + 1 - self->first_index), error);
}

static gboolean
read_data (const char *text, const SpImportOptions *options, SpDocument *document, GPtrArray *notes,
           GError **error)
{
  g_autoptr (GArray) labels = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autofree guint *seen_in = g_new0 (guint, SP_MAX_DIMENSION + 1);
  g_autofree double *features = NULL;
  Reader self = { labels, entries, NAN, 1, 0, seen_in };
  gsize n;

  for (SpLines lines = { .rest = text }; sp_lines_next (&lines);)
    if (!read_line (&self, &lines, error))
      return sp_text_blame_line (lines.number, error);
  if (entries->len == 0)
    return sp_fail (error, _ ("there are no features"));

  n = self.last_index + 1 - self.first_index;
  features = g_new0 (double, labels->len *n);
  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);

      features[entry->row * n + entry->index - self.first_index] = entry->value;
    }
  sp_note (notes, _ ("The label %g is the negative class."),
           fmin (g_array_index (labels, double, 0), self.other_label));
  if (self.first_index == 0)
    sp_note (notes, _ ("The features are numbered from 0."));
  return sp_importer_finish_data (labels->len, n, features, (const double *) labels->data, options,
                                  document, notes, error);
}

const SpImporter sp_libsvm_importer = { recognizes, read_data };
