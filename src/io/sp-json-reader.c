#include "io/sp-json-reader.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-number.h"

static gboolean
check_type (json_t *value, const char *place, json_type type, const char *wanted, GError **error)
{
  if (value == NULL)
    return sp_fail (error, _ ("%s is missing"), place);
  return json_typeof (value) == type || sp_fail (error, _ ("%s must be %s"), place, wanted);
}

gboolean
sp_json_check_object (json_t *value, const char *place, const char *const *known, GError **error)
{
  const char *key;
  json_t *member;

  if (!check_type (value, place, JSON_OBJECT, _ ("an object, in braces"), error))
    return FALSE;

  json_object_foreach (value, key, member)
    if (known != NULL && !g_strv_contains (known, key))
      {
        g_autofree char *list = g_strjoinv (", ", (char **) known);

        return sp_fail (error, _ ("%s has the unknown key “%s”; its keys are: %s"), place, key,
                        list);
      }
  return TRUE;
}

gboolean
sp_json_check_array (json_t *value, const char *place, GError **error)
{
  return check_type (value, place, JSON_ARRAY, _ ("a list, in brackets"), error);
}

gboolean
sp_json_read_string (json_t *value, const char *place, char **string, GError **error)
{
  if (!check_type (value, place, JSON_STRING, _ ("text, in quotes"), error))
    return FALSE;
  *string = g_strdup (json_string_value (value));
  return TRUE;
}

gboolean
sp_json_read_strings (json_t *value, const char *place, GStrv *strings, GError **error)
{
  g_auto (GStrv) result = NULL;

  if (!sp_json_check_array (value, place, error))
    return FALSE;

  result = g_new0 (char *, json_array_size (value) + 1);
  for (gsize i = 0; i < json_array_size (value); i++)
    {
      g_autofree char *item = g_strdup_printf ("%s[%zu]", place, i);

      if (!sp_json_read_string (json_array_get (value, i), item, &result[i], error))
        return FALSE;
    }
  *strings = g_steal_pointer (&result);
  return TRUE;
}

gboolean
sp_json_read_flag (json_t *object, const char *key, gboolean *flag, GError **error)
{
  json_t *value = sp_json_get (object, key);

  *flag = json_is_true (value);
  return value == NULL || json_is_boolean (value)
         || sp_fail (error, _ ("%s must be true or false"), key);
}

gboolean
sp_json_read_row (json_t *value, gsize length, double *row, GError **error)
{
  if (!json_is_array (value))
    return sp_fail (error, _ ("must be a list of %zu numbers"), length);
  if (json_array_size (value) != length)
    return sp_fail (error, _ ("has %zu entries, but needs %zu"), json_array_size (value), length);

  for (gsize i = 0; i < length; i++)
    {
      json_t *entry = json_array_get (value, i);

      row[i] = json_number_value (entry);
      if (!json_is_number (entry) || fabs (row[i]) > SP_MAX_MAGNITUDE)
        return sp_fail (error, _ ("entry [%zu] must be a number of size at most %g"), i,
                        SP_MAX_MAGNITUDE);
    }
  return TRUE;
}

gboolean
sp_json_read_vector (json_t *value, const char *place, gsize length, double **vector,
                     GError **error)
{
  if (!sp_json_check_array (value, place, error))
    return FALSE;

  *vector = g_new0 (double, length);
  if (sp_json_read_row (value, length, *vector, error))
    return TRUE;
  g_prefix_error (error, "%s: ", place);
  return FALSE;
}

gboolean
sp_json_read_matrix (json_t *value, const char *place, gsize rows, gsize columns, double **matrix,
                     GError **error)
{
  if (!sp_json_check_array (value, place, error))
    return FALSE;
  if (json_array_size (value) != rows)
    return sp_fail (error, _ ("%s has %zu rows, but needs %zu"), place, json_array_size (value),
                    rows);

  *matrix = g_new0 (double, rows *columns);
  for (gsize i = 0; i < rows; i++)
    if (!sp_json_read_row (json_array_get (value, i), columns, *matrix + i * columns, error))
      {
        g_prefix_error (error, "%s[%zu]: ", place, i);
        return FALSE;
      }
  return TRUE;
}

json_t *
sp_json_get (json_t *object, const char *key)
{
  json_t *member = json_object_get (object, key);

  return json_is_null (member) ? NULL : member;
}

gpointer
sp_json_generate (json_t *model, const SpGenerator *list, GError **error)
{
  const char *keys[SP_MAX_PARAMETERS + 2] = { "generator" };
  double values[SP_MAX_PARAMETERS] = {};
  g_autofree char *name = NULL;
  const SpGenerator *generator =
      sp_json_read_string (sp_json_get (model, "generator"), "model.generator", &name, error)
          ? sp_generator_find (list, name, error)
          : NULL;

  if (generator == NULL)
    return NULL;

  for (gsize i = 0; i < SP_MAX_PARAMETERS && generator->parameters[i].key != NULL; i++)
    {
      const SpParameter *parameter = &generator->parameters[i];
      json_t *value = sp_json_get (model, parameter->key);

      keys[i + 1] = parameter->key;
      values[i] = value == NULL            ? parameter->fallback
                  : json_is_number (value) ? json_number_value (value)
                                           : NAN;
      if (!sp_parameter_check (parameter, values[i], error))
        return NULL;
    }
  return sp_json_check_object (model, "model", keys, error) ? generator->generate (values, error)
                                                            : NULL;
}
