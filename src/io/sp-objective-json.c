#include "io/sp-objective-json.h"

#include <glib/gi18n.h>

#include "core/sp-error.h"

#define LIST_TYPE(name) &sp_##name##_type,
#define LIST_NAME(name) ", " #name

static const SpObjectiveType *const types[] = { SP_OBJECTIVES (LIST_TYPE) };
static const char names[] = SP_OBJECTIVES (LIST_NAME);

static void
parts_clear (SpObjectiveParts *parts)
{
  for (guint i = 0; i < SP_MAX_FIELDS; i++)
    g_free (parts->fields[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SpObjectiveParts, parts_clear)

static const SpObjectiveType *
find_type (json_t *name, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    if (name == NULL || g_strcmp0 (types[i]->name, json_string_value (name)) == 0)
      return types[i];
  g_set_error (error, SP_ERROR, SP_ERROR_INVALID, _ ("model.objective must be one of: %s"),
               names + strlen (", "));
  return NULL;
}

/* The first field that has a size sets it for the others. */
static gboolean
take_size (const SpObjectiveType *type, SpFieldShape shape, json_t *value, const char *place,
           SpObjectiveParts *parts, GError **error)
{
  g_autofree char *first_row = g_strconcat (place, "[0]", NULL);
  json_t *vector = shape == SP_FIELD_DATA ? json_array_get (value, 0) : value;

  if (!sp_json_check_array (value, place, error) || !sp_json_check_array (vector, first_row, error))
    return FALSE;
  if (shape >= SP_FIELD_COLUMN && parts->n_rows == 0)
    parts->n_rows = json_array_size (value);
  if (shape != SP_FIELD_COLUMN && parts->dimension == 0)
    parts->dimension = json_array_size (vector);
  return type->check_size != NULL ? type->check_size (parts->n_rows, parts->dimension, error)
                                  : sp_objective_check_dimension (parts->dimension, error);
}

static gboolean
read_field (const SpObjectiveType *type, guint index, json_t *model, SpObjectiveParts *parts,
            GError **error)
{
  const SpObjectiveField *field = &type->fields[index];
  json_t *value = sp_json_get (model, field->key);
  g_autofree char *place = g_strconcat ("model.", field->key, NULL);
  char *text = NULL;
  double *numbers = NULL;
  gboolean is_read;

  if (value == NULL && field->is_optional)
    return TRUE;

  if (field->shape == SP_FIELD_TEXT)
    is_read = sp_json_read_string (value, place, &text, error);
  else if (!take_size (type, field->shape, value, place, parts, error))
    return FALSE;
  else
    {
      guint length = field->shape >= SP_FIELD_COLUMN ? parts->n_rows : parts->dimension;

      is_read = field->shape == SP_FIELD_VECTOR || field->shape == SP_FIELD_COLUMN
                    ? sp_json_read_vector (value, place, length, &numbers, error)
                    : sp_json_read_matrix (value, place, length, parts->dimension, &numbers, error);
    }
  parts->fields[index] = text != NULL ? (gpointer) text : numbers;
  return is_read;
}

SpObjective *
sp_objective_from_json (json_t *model, GError **error)
{
  const SpObjectiveType *type = find_type (sp_json_get (model, "objective"), error);
  const char *keys[SP_MAX_FIELDS + 4] = { "objective", "start", "bias" };
  g_auto (SpObjectiveParts) parts = {};

  for (guint i = 0; type != NULL && i < SP_MAX_FIELDS; i++)
    keys[3 + i] = type->fields[i].key;
  if (type == NULL || !sp_json_check_object (model, "model", keys, error))
    return NULL;

  for (guint i = 0; i < SP_MAX_FIELDS && type->fields[i].key != NULL; i++)
    if (!read_field (type, i, model, &parts, error))
      return NULL;
  return type->make (&parts, error);
}

void
sp_objective_to_json (const SpObjective *objective, SpJsonWriter *writer)
{
  /* A formula may have turned out to be a quadratic. */
  const SpObjectiveType *type = objective->formula != NULL ? &sp_formula_type : objective->type;
  gconstpointer values[SP_MAX_FIELDS] = {};

  sp_json_write_string (writer, "objective", type->name);
  type->get_fields (objective, values);
  for (guint i = 0; i < SP_MAX_FIELDS; i++)
    {
      const SpObjectiveField *field = &type->fields[i];
      guint length = field->shape >= SP_FIELD_COLUMN ? objective->n_rows : objective->dimension;

      if (values[i] == NULL)
        continue;
      if (field->shape == SP_FIELD_TEXT)
        sp_json_write_string (writer, field->key, values[i]);
      else if (field->shape == SP_FIELD_VECTOR || field->shape == SP_FIELD_COLUMN)
        sp_json_write_vector (writer, field->key, length, values[i]);
      else
        sp_json_write_matrix (writer, field->key, length, objective->dimension, values[i]);
    }
}
