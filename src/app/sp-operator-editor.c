#include "app/sp-operator-editor.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/sp-builder.h"
#include "app/sp-typing.h"
#include "core/sp-error.h"

static constexpr int DIGITS = 5;
/* A model is solved at once, so that typing can go on, if that takes fewer operations than this. */
static constexpr double QUICK_WORK = 3e6;

struct SpOperatorEditor
{
  SpSession *session;
  SpBuilder *builder;
  SpOperatorTable table;
};

static const SpOperatorParts *
get_parts (const SpOperatorEditor *self)
{
  return &sp_operator_from_model (sp_session_get_document (self->session)->model)->parts;
}

static gpointer
build (gpointer parts, GCancellable *cancellable, GError **error)
{
  return sp_operator_new (parts, error);
}

static void
parts_free (gpointer parts)
{
  sp_operator_parts_clear (parts);
  g_free (parts);
}

static void
adopt (gpointer owner, gpointer parts, gpointer model, const GError *error)
{
  SpOperatorEditor *self = owner;
  g_autoptr (SpDocument) changed = sp_document_copy (sp_session_get_document (self->session));

  sp_model_unref (changed->model);
  changed->model = model;
  if (model != NULL)
    sp_session_set_document (self->session, changed);
  else
    sp_session_refuse (self->session, g_error_copy (error));
}

/* Takes what the parts hold. */
static void
request (SpOperatorEditor *self, const SpOperatorParts *parts)
{
  sp_builder_request (self->builder, g_memdup2 (parts, sizeof *parts),
                      parts->n_maps * pow (parts->dimension, 3) + pow (parts->n_maps, 3)
                          < QUICK_WORK);
}

static gboolean
allow_size (SpOperatorEditor *self, guint dimension, guint n_maps)
{
  GError *error = NULL;

  if (n_maps > 0 ? sp_operator_check_size (dimension, n_maps, &error)
                 : sp_fail (&error, _ ("there must be at least one map")))
    return TRUE;

  sp_session_refuse (self->session, error);
  return FALSE;
}

SpOperatorEditor *
sp_operator_editor_new (SpSession *session)
{
  static const SpChoreType building = { build, adopt, parts_free, (GDestroyNotify) sp_model_unref };
  SpOperatorEditor *self = g_new0 (SpOperatorEditor, 1);

  self->session = g_object_ref (session);
  self->builder = sp_builder_new (session, &building, self);
  return self;
}

void
sp_operator_editor_free (SpOperatorEditor *self)
{
  sp_builder_free (self->builder);
  g_object_unref (self->session);
  g_free (self);
}

const SpOperator *
sp_operator_editor_get_model (const SpOperatorEditor *self)
{
  const SpDocument *document = sp_session_get_document (self->session);

  return document->kind == &sp_operator_kind ? sp_operator_from_model (document->model) : NULL;
}

gboolean
sp_operator_editor_is_busy (const SpOperatorEditor *self)
{
  return sp_builder_is_busy (self->builder);
}

void
sp_operator_editor_choose_table (SpOperatorEditor *self, SpOperatorTable table)
{
  self->table = table;
}

const SpColumns *
sp_operator_editor_get_columns (const SpOperatorEditor *self)
{
  static const SpColumns columns[] = {
    { { N_ ("Map"), N_ ("Row"), N_ ("Column"), N_ ("Matrix A") }, 3 },
    { { N_ ("Map"), N_ ("Row"), N_ ("Vector c") }, 2 },
    { { N_ ("From"), N_ ("To"), N_ ("Probability") }, 2 },
    { { N_ ("Row"), N_ ("Start") }, 1 },
  };

  return &columns[self->table];
}

/* A row's place, in the columns before its number. Returns where that number is kept. */
static double *
locate (const SpOperatorParts *parts, SpOperatorTable table, guint row, guint place[3])
{
  guint n = parts->dimension;
  guint span = table == SP_OPERATOR_MATRICES  ? n * n
               : table == SP_OPERATOR_VECTORS ? n
               : table == SP_OPERATOR_CHAIN   ? parts->n_maps
                                              : 1;

  place[0] = row / span;
  place[1] = table == SP_OPERATOR_MATRICES ? row % span / n : row % span;
  place[2] = row % n;
  if (table >= SP_OPERATOR_CHAIN)
    return (table == SP_OPERATOR_CHAIN ? parts->chain : parts->start) + row;
  return sp_operator_parts_get_map (parts, place[0]) + (table == SP_OPERATOR_VECTORS ? n * n : 0)
         + row % span;
}

static guint
count_rows (gpointer data)
{
  const SpOperatorEditor *self = data;
  guint n = get_parts (self)->dimension;
  guint m = get_parts (self)->n_maps;

  return (guint[]){ m * n * n, m * n, m * m, n }[self->table];
}

static char *
dup_text (gpointer data, guint row, guint column, gboolean exact)
{
  const SpOperatorEditor *self = data;
  guint place[3];
  double value = *locate (get_parts (self), self->table, row, place);

  return column < sp_operator_editor_get_columns (self)->first_editable
             ? g_strdup_printf ("%u", place[column] + 1)
             : sp_typing_show (value, exact ? SP_ALL_DIGITS : DIGITS);
}

/* One probability rescales the others of its row; several must add up as they are. */
static void
write_cells (SpOperatorEditor *self, guint top, const SpNumbers *cells)
{
  const SpOperatorParts *before = get_parts (self);
  SpOperatorParts parts =
      sp_operator_parts_resize (before, before->dimension, before->n_maps, G_MAXUINT);
  gboolean has_changed = FALSE;

  for (guint i = 0; i < cells->rows; i++)
    {
      double value = cells->values[(gsize) (i + 1) * cells->columns - 1];
      guint place[3];
      double *number = locate (&parts, self->table, top + i, place);

      value = isnan (value) ? 0 : value;
      has_changed |= value != *number;
      if (self->table == SP_OPERATOR_CHAIN && cells->rows == 1 && value >= 0 && value <= 1)
        sp_operator_parts_set_probability (&parts, place[0], place[1], value);
      else
        *number = value;
    }
  if (has_changed)
    request (self, &parts);
  else
    sp_operator_parts_clear (&parts);
}

static void
paste (gpointer data, guint row, guint column, const char *text)
{
  SpOperatorEditor *self = data;
  g_autofree SpNumbers *cells = sp_cells_read_pasted (
      self->session, text, sp_operator_editor_get_columns (self), count_rows (self), &row, &column);

  if (cells != NULL)
    write_cells (self, row, cells);
}

static void
set_text (gpointer data, guint row, guint column, const char *text)
{
  g_autofree SpNumbers *cell = sp_cells_read_typed (((SpOperatorEditor *) data)->session, text);

  if (cell != NULL)
    write_cells (data, row, cell);
}

const SpTableSource sp_operator_table = { count_rows, dup_text, set_text, paste };

void
sp_operator_editor_reshape (SpOperatorEditor *self, guint dimension, double order)
{
  SpOperatorParts parts;

  if (sp_operator_editor_get_model (self) == NULL
      || (dimension == get_parts (self)->dimension && order == get_parts (self)->order)
      || !allow_size (self, dimension, get_parts (self)->n_maps))
    return;

  parts =
      sp_operator_parts_resize (get_parts (self), dimension, get_parts (self)->n_maps, G_MAXUINT);
  parts.order = order;
  request (self, &parts);
}

void
sp_operator_editor_add_map (SpOperatorEditor *self, const SpNumbers *cells)
{
  const SpOperator *model = sp_operator_editor_get_model (self);
  gsize n = model != NULL ? model->parts.dimension : 0;
  SpOperatorParts parts;
  double *map;

  if (model == NULL || !allow_size (self, n, model->parts.n_maps + 1))
    return;
  if (cells != NULL && (cells->rows != n || cells->columns < n || cells->columns > n + 1))
    {
      sp_cells_refuse_paste (
          self->session,
          g_error_new (SP_ERROR, SP_ERROR_INVALID,
                       _ ("there are %u by %u cells, but a map has %zu rows of %zu or %zu"),
                       cells->rows, cells->columns, n, n, n + 1));
      return;
    }

  parts = sp_operator_parts_resize (&model->parts, n, model->parts.n_maps + 1, G_MAXUINT);
  map = sp_operator_parts_get_map (&parts, model->parts.n_maps);
  for (gsize i = 0; cells != NULL && i < n * cells->columns; i++)
    {
      gsize row = i / cells->columns;
      gsize column = i % cells->columns;

      map[column < n ? row * n + column : n * n + row] =
          isnan (cells->values[i]) ? 0 : cells->values[i];
    }
  request (self, &parts);
}

void
sp_operator_editor_remove_map (SpOperatorEditor *self, guint row)
{
  const SpOperator *model = sp_operator_editor_get_model (self);
  g_autofree char *message = NULL;
  SpOperatorParts parts;
  guint place[3];

  if (model == NULL || !allow_size (self, model->parts.dimension, model->parts.n_maps - 1))
    return;

  place[0] = model->parts.n_maps - 1;
  if (self->table != SP_OPERATOR_START && row < count_rows (self))
    locate (&model->parts, self->table, row, place);
  parts = sp_operator_parts_resize (&model->parts, model->parts.dimension, model->parts.n_maps - 1,
                                    place[0]);
  request (self, &parts);
  message = g_strdup_printf (_ ("Map %u was removed."), place[0] + 1);
  if (sp_operator_editor_get_model (self) != model)
    sp_session_tell (self->session, message);
}
