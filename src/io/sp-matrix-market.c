/* Matrix Market files (math.nist.gov/MatrixMarket/formats.html). The matrix becomes the quadratic
 * whose free minimizer is all ones. */
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "core/sp-error.h"
#include "core/sp-number.h"
#include "descent/sp-problem.h"
#include "descent/sp-quadratic.h"
#include "io/sp-importer.h"
#include "io/sp-text.h"

#define BANNER "%%MatrixMarket"
#define BLANKS " \t"

typedef struct
{
  SpLines lines;
  gboolean is_sparse;
  gboolean is_pattern;
  gboolean is_symmetric;
  gsize n;
  gsize n_entries;
  double *matrix;
} Reader;

static gboolean
recognizes (const char *text)
{
  return g_ascii_strncasecmp (text + strspn (text, " \t\r\n"), BANNER, strlen (BANNER)) == 0;
}

static gboolean
is_blank (const SpLines *lines)
{
  return strspn (lines->text, BLANKS) >= lines->length;
}

static gboolean
next_data_line (SpLines *lines)
{
  while (sp_lines_next (lines))
    if (!is_blank (lines) && lines->text[strspn (lines->text, BLANKS)] != '%')
      return TRUE;
  return FALSE;
}

/* The present line's words, of which there must be `count`. They point into `copy`. */
static gboolean
split_line (const SpLines *lines, guint count, char **words, char **copy, GError **error)
{
  char *rest = NULL;
  guint found = 0;

  *copy = g_strndup (lines->text, lines->length);
  for (char *word = strtok_r (*copy, BLANKS, &rest); word != NULL;
       word = strtok_r (NULL, BLANKS, &rest), found++)
    if (found < count)
      words[found] = word;
  return found == count
         || sp_fail (error, _ ("there are %u fields, but there must be %u"), found, count);
}

static gboolean
read_numbers (const SpLines *lines, guint count, double *numbers, GError **error)
{
  g_autofree char *copy = NULL;
  char *words[3] = {};

  g_assert (count <= G_N_ELEMENTS (words));
  if (!split_line (lines, count, words, &copy, error))
    return FALSE;

  for (guint i = 0; i < count; i++)
    if (!sp_number_parse (words[i], '.', &numbers[i]) || fabs (numbers[i]) > SP_MAX_MAGNITUDE)
      return sp_fail (error, _ ("“%s” is not a number of size at most %g"), words[i],
                      SP_MAX_MAGNITUDE);
  return TRUE;
}

static gboolean
read_banner (Reader *self, GError **error)
{
  static const char *const allowed[][5] = {
    { "matrix" },
    { "coordinate", "array" },
    { "real", "double", "integer", "pattern" },
    { "general", "symmetric" },
  };
  g_autofree char *copy = NULL;
  char *words[5] = {};

  while (sp_lines_next (&self->lines) && is_blank (&self->lines))
    continue;
  if (!split_line (&self->lines, 5, words, &copy, error))
    return FALSE;

  for (guint i = 1; i < 5; i++)
    {
      g_autofree char *list = g_strjoinv (", ", (char **) allowed[i - 1]);

      for (char *c = words[i]; *c != '\0'; c++)
        *c = g_ascii_tolower (*c);
      if (!g_strv_contains (allowed[i - 1], words[i]))
        return sp_fail (error, _ ("the header says “%s”, but a quadratic needs one of: %s"),
                        words[i], list);
    }

  self->is_sparse = g_str_equal (words[2], "coordinate");
  self->is_pattern = g_str_equal (words[3], "pattern");
  self->is_symmetric = g_str_equal (words[4], "symmetric");
  return TRUE;
}

static gboolean
read_size (Reader *self, GError **error)
{
  double size[3] = {};

  if (!next_data_line (&self->lines))
    return sp_fail (error, _ ("the file ends before the matrix’s size"));
  if (!read_numbers (&self->lines, self->is_sparse ? 3 : 2, size, error))
    return FALSE;
  if (size[0] != size[1])
    return sp_fail (error, _ ("the matrix is %g by %g, but must be square"), size[0], size[1]);
  if (!sp_objective_check_dense_size (0, size[0], error))
    return FALSE;
  if (size[0] != floor (size[0]) || size[2] != floor (size[2]) || size[2] < 0 || size[2] > G_MAXINT)
    return sp_fail (error, _ ("the sizes must be whole numbers, from 0 to %d"), G_MAXINT);

  self->n = (gsize) size[0];
  self->n_entries = self->is_sparse      ? (gsize) size[2]
                    : self->is_symmetric ? self->n * (self->n + 1) / 2
                                         : self->n * self->n;
  self->matrix = g_new0 (double, self->n * self->n);
  return TRUE;
}

static gboolean
read_sparse_entry (Reader *self, GError **error)
{
  double entry[3] = { 0, 0, 1 };
  gsize i;
  gsize j;

  if (!read_numbers (&self->lines, self->is_pattern ? 2 : 3, entry, error))
    return FALSE;
  for (guint k = 0; k < 2; k++)
    if (entry[k] < 1 || entry[k] > (double) self->n || entry[k] != floor (entry[k]))
      return sp_fail (error, _ ("the index %g must be a whole number from 1 to %zu"), entry[k],
                      self->n);

  i = (gsize) entry[0] - 1;
  j = (gsize) entry[1] - 1;
  if (self->is_symmetric && i != j && self->matrix[j * self->n + i] != 0)
    return sp_fail (error, _ ("this entry’s mirror is given too, but a symmetric file holds one "
                              "triangle; change the header to “general”"));
  self->matrix[i * self->n + j] += entry[2];
  return TRUE;
}

static gboolean
read_entries (Reader *self, GError **error)
{
  gsize row = 0; /* An array runs down the columns, from the diagonal if it is symmetric. */
  gsize column = 0;

  for (gsize count = 0; count < self->n_entries; count++)
    {
      if (!next_data_line (&self->lines))
        return sp_fail (error, _ ("the file ends after %zu of its %zu entries"), count,
                        self->n_entries);
      if (self->is_sparse
              ? !read_sparse_entry (self, error)
              : !read_numbers (&self->lines, 1, &self->matrix[row * self->n + column], error))
        return FALSE;

      if (++row == self->n)
        {
          column++;
          row = self->is_symmetric ? column : 0;
        }
    }
  return !next_data_line (&self->lines)
         || sp_fail (error, _ ("there are more entries than the %zu announced"), self->n_entries);
}

/* A Laplacian's rows sum to zero, but for the rounding of its decimals. */
static double
sum_row (const double *row, gsize n)
{
  double sum = 0;
  double size = 0;
  double terms = 0;

  for (gsize j = 0; j < n; j++)
    {
      sum += row[j];
      size += fabs (row[j]);
      terms += row[j] != 0;
    }
  return fabs (sum) > terms * DBL_EPSILON * size ? sum : 0;
}

static SpModel *
make_quadratic (Reader *self, GError **error)
{
  g_autoptr (SpObjective) objective = NULL;
  gsize n = self->n;
  g_autofree double *vector = g_new0 (double, n);

  for (gsize i = 0; self->is_symmetric && i < n; i++)
    for (gsize j = 0; j < i; j++)
      self->matrix[i * n + j] = self->matrix[j * n + i] =
          self->matrix[i * n + j] + self->matrix[j * n + i];

  for (gsize i = 0; i < n; i++)
    vector[i] = sum_row (self->matrix + i * n, n);
  objective = sp_quadratic_new (n, self->matrix, NULL, vector, 0, error);
  return objective != NULL ? sp_problem_new (objective, NULL, NULL) : NULL;
}

static gboolean
read_matrix (const char *text, const SpImportOptions *options, SpDocument *document,
             GPtrArray *notes, GError **error)
{
  Reader self = { .lines.rest = text };

  if (read_banner (&self, error) && read_size (&self, error) && read_entries (&self, error))
    sp_document_take_model (document, make_quadratic (&self, error));
  else
    sp_text_blame_line (self.lines.number, error);
  g_free (self.matrix);

  if (document->model == NULL)
    return FALSE;
  sp_note (
      notes,
      _ ("Read a matrix of dimension %u, as the quadratic whose gradient vanishes at all ones."),
      document->model->dimension);
  sp_importer_tune_descent (document, notes);
  return TRUE;
}

const SpImporter sp_matrix_market_importer = { recognizes, read_matrix };
