#include "app/sp-descent-tables.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/sp-cells.h"
#include "app/sp-typing.h"
#include "core/sp-error.h"
#include "descent/sp-quadratic.h"
#include "io/sp-paste-numbers.h"

static constexpr int DIGITS = 5;

enum
{
  MINIMIZER,
  START,
  VECTOR
};

static const SpProblem *
get_problem (const SpDescentTables *self)
{
  return sp_descent_editor_get_problem (self->editor);
}

/* NULL unless the objective is written as a matrix and a vector. */
static const SpQuadratic *
get_quadratic (const SpDescentTables *self)
{
  return get_problem (self)->objective->formula == NULL
             ? sp_quadratic_from (get_problem (self)->objective)
             : NULL;
}

const SpColumns *
sp_descent_tables_get_columns (const SpDescentTables *self)
{
  static const SpColumns columns[2][2] = {
    { { { N_ ("Minimizer"), N_ ("Start") }, START },
      { { N_ ("Minimizer"), N_ ("Start"), N_ ("Vector c") }, START } },
    { { { N_ ("Row"), N_ ("Column"), N_ ("Bias B") }, 2 },
      { { N_ ("Row"), N_ ("Column"), N_ ("Matrix A"), N_ ("Bias B") }, 2 } },
  };

  return &columns[self->shows_matrices][get_quadratic (self) != NULL];
}

static guint
count_columns (const SpDescentTables *self)
{
  return g_strv_length ((char **) sp_descent_tables_get_columns (self)->titles);
}

static guint
count_rows (gpointer data)
{
  const SpDescentTables *self = data;
  guint n = get_problem (self)->model.dimension;

  return self->shows_matrices ? n * n : n;
}

/* NaN where there is none. */
static double
get_number (const SpDescentTables *self, guint row, guint column)
{
  const SpProblem *problem = get_problem (self);
  const SpQuadratic *quadratic = get_quadratic (self);
  guint place[] = { row / problem->model.dimension, row % problem->model.dimension };

  if (self->shows_matrices && column < 2)
    return place[column] + 1;
  if (self->shows_matrices && column == count_columns (self) - 1)
    return problem->bias != NULL ? problem->bias[row] : NAN;
  if (column == START)
    return problem->start[row];
  if (column != MINIMIZER && quadratic != NULL)
    return self->shows_matrices ? sp_quadratic_get_entry (quadratic, place[0], place[1])
                                : quadratic->vector[row];
  if (self->minimizer == NULL)
    return NAN;
  return fabs (self->minimizer[row]) > 1e-13 * self->minimizer_size ? self->minimizer[row] : 0;
}

static char *
dup_text (gpointer data, guint row, guint column, gboolean exact)
{
  double value = get_number (data, row, column);

  return isnan (value) ? g_strdup ("") : sp_typing_show (value, exact ? SP_ALL_DIGITS : DIGITS);
}

/* A copy of the whole column, made when one of its cells first changes. */
static double *
open_column (SpDescentTables *self, SpDescentParts *parts, guint column)
{
  double **part = !self->shows_matrices ? (column == START ? &parts->start : &parts->vector)
                  : column == count_columns (self) - 1 ? &parts->bias
                                                       : &parts->matrix;
  guint count = count_rows (self);

  if (*part != NULL)
    return *part;
  *part = g_new0 (double, count);
  for (guint row = 0; row < count; row++)
    (*part)[row] = isnan (get_number (self, row, column)) ? 0 : get_number (self, row, column);
  return *part;
}

/* An entry of A takes its mirror along, unless that is being written too. */
static void
write_cells (SpDescentTables *self, guint top, guint left, const SpNumbers *cells)
{
  guint n = get_problem (self)->model.dimension;
  SpDescentParts parts = {};

  for (guint column = MAX (left, sp_descent_tables_get_columns (self)->first_editable);
       column < left + cells->columns; column++)
    for (guint row = top; row < top + cells->rows; row++)
      {
        double value = cells->values[(gsize) (row - top) * cells->columns + column - left];
        double present = get_number (self, row, column);
        guint mirror = row % n * n + row / n;
        double *part;

        if (value == present || (isnan (value) && (isnan (present) || present == 0)))
          continue;
        part = open_column (self, &parts, column);
        part[row] = isnan (value) ? 0 : value;
        if (part == parts.matrix && (mirror < top || mirror >= top + cells->rows))
          part[mirror] = part[row];
      }

  if (parts.start != NULL || parts.vector != NULL || parts.matrix != NULL || parts.bias != NULL)
    sp_descent_editor_set_parts (self->editor, &parts);
}

static void
paste (gpointer data, guint row, guint column, const char *text)
{
  SpDescentTables *self = data;
  g_autofree SpNumbers *cells =
      sp_cells_read_pasted (sp_descent_editor_get_session (self->editor), text,
                            sp_descent_tables_get_columns (self), count_rows (self), &row, &column);

  if (cells != NULL)
    write_cells (self, row, column, cells);
}

static void
set_text (gpointer data, guint row, guint column, const char *text)
{
  SpDescentTables *self = data;
  g_autofree SpNumbers *cell =
      sp_cells_read_typed (sp_descent_editor_get_session (self->editor), text);

  if (cell != NULL)
    write_cells (self, row, column, cell);
}

const SpTableSource sp_descent_table = { count_rows, dup_text, set_text, paste };
