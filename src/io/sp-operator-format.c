#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-linear-algebra.h"
#include "io/sp-format.h"
#include "operator/sp-operator-generators.h"
#include "operator/sp-operator.h"

static const struct
{
  const char *name;
  double order;
} norms[] = { { "2", 2 }, { "1", 1 }, { "inf", INFINITY } };

/* A map with no vector is linear. */
static gboolean
read_map (json_t *object, guint index, SpOperatorParts *parts, GError **error)
{
  static const char *const keys[] = { "matrix", "vector", NULL };
  gsize n = parts->dimension;
  g_autofree char *place = g_strdup_printf ("model.maps[%u]", index);
  g_autofree char *matrix_place = g_strconcat (place, ".matrix", NULL);
  g_autofree char *vector_place = g_strconcat (place, ".vector", NULL);
  g_autofree double *matrix = NULL;
  g_autofree double *vector = NULL;

  if (!sp_json_check_object (object, place, keys, error)
      || !sp_json_read_matrix (sp_json_get (object, "matrix"), matrix_place, n, n, &matrix, error)
      || (sp_json_get (object, "vector") != NULL
          && !sp_json_read_vector (sp_json_get (object, "vector"), vector_place, n, &vector,
                                   error)))
    return FALSE;

  memcpy (sp_operator_parts_get_map (parts, index), matrix, n * n * sizeof (double));
  if (vector != NULL)
    memcpy (sp_operator_parts_get_map (parts, index) + n * n, vector, n * sizeof (double));
  return TRUE;
}

static gboolean
read_norm (json_t *value, SpOperatorParts *parts, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (norms); i++)
    if (value == NULL || g_strcmp0 (json_string_value (value), norms[i].name) == 0
        || json_number_value (value) == norms[i].order)
      {
        parts->order = norms[i].order;
        return TRUE;
      }
  return sp_fail (error, _ ("model.norm must be “2”, “1” or “inf”"));
}

static gboolean
read_parts (json_t *object, SpOperatorParts *parts, GError **error)
{
  json_t *chain = sp_json_get (object, "chain");
  json_t *start = sp_json_get (object, "start");

  for (guint y = 0; y < parts->n_maps; y++)
    if (!read_map (json_array_get (sp_json_get (object, "maps"), y), y, parts, error))
      return FALSE;

  if (chain != NULL || parts->n_maps > 1)
    {
      g_clear_pointer (&parts->chain, g_free);
      if (!sp_json_read_matrix (chain, "model.chain", parts->n_maps, parts->n_maps, &parts->chain,
                                error))
        return FALSE;
    }
  if (start != NULL)
    g_clear_pointer (&parts->start, g_free);
  return (start == NULL
          || sp_json_read_vector (start, "model.start", parts->dimension, &parts->start, error))
         && read_norm (sp_json_get (object, "norm"), parts, error);
}

static SpModel *
read_operator (json_t *object, gboolean normalize, GError **error)
{
  static const char *const keys[] = { "maps", "chain", "start", "norm", NULL };
  json_t *maps = sp_json_get (object, "maps");
  json_t *first = sp_json_get (json_array_get (maps, 0), "matrix");
  g_auto (SpOperatorParts) parts = {};

  if (!sp_json_check_object (object, "model", keys, error)
      || !sp_json_check_array (maps, "model.maps", error)
      || !sp_json_check_array (first, "model.maps[0].matrix", error)
      || !sp_operator_check_size ((double) json_array_size (first), (double) json_array_size (maps),
                                  error))
    return NULL;

  parts = sp_operator_parts_make (json_array_size (first), json_array_size (maps));
  if (!read_parts (object, &parts, error))
    return NULL;
  for (gsize y = 0; normalize && y < parts.n_maps; y++)
    sp_rescale (parts.n_maps, parts.chain + y * parts.n_maps);
  return sp_operator_new (&parts, error);
}

static gboolean
read_model (json_t *object, const SpImportOptions *options, SpDocument *document, GError **error)
{
  return sp_document_take_model (document,
                                 sp_json_get (object, "generator") != NULL
                                     ? sp_json_generate (object, sp_operator_generators, error)
                                     : read_operator (object, options->normalize, error));
}

static void
write_model (const SpDocument *document, SpJsonWriter *writer)
{
  const SpOperatorParts *parts = &sp_operator_from_model (document->model)->parts;
  gsize n = parts->dimension;

  sp_json_open (writer, "maps", '[');
  for (guint y = 0; y < parts->n_maps; y++)
    {
      sp_json_open (writer, NULL, '{');
      sp_json_write_matrix (writer, "matrix", n, n, sp_operator_parts_get_map (parts, y));
      sp_json_write_vector (writer, "vector", n, sp_operator_parts_get_map (parts, y) + n * n);
      sp_json_close (writer, '}');
    }
  sp_json_close (writer, ']');
  sp_json_write_matrix (writer, "chain", parts->n_maps, parts->n_maps, parts->chain);
  sp_json_write_vector (writer, "start", n, parts->start);
  for (gsize i = 0; i < G_N_ELEMENTS (norms); i++)
    if (norms[i].order == parts->order)
      sp_json_write_string (writer, "norm", norms[i].name);
}

static void
write_solution (const SpModel *model, const SpSettings *settings, SpJsonWriter *writer,
                GPtrArray *notes)
{
  const SpOperator *self = sp_operator_from_model (model);

  sp_json_write_number (writer, "dimension", model->dimension);
  sp_json_write_number (writer, "lipschitz", self->lipschitz);
  sp_json_write_vector (writer, "stationary", self->parts.n_maps, self->stationary);
  sp_json_write_vector (writer, "fixed_point", model->dimension,
                        self->has_fixed_points ? self->anchor : NULL);
  sp_json_write_number (writer, "fixed_dimension",
                        self->has_fixed_points ? (double) (model->dimension - self->rank) : NAN);
  if (!self->has_fixed_points)
    sp_note (notes, "%s", _ ("The expected map has no fixed point."));
}

const SpFormat sp_operator_format = { &sp_operator_kind, sp_operator_generators, read_model,
                                      write_model, write_solution };
