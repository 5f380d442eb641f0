/* Checked reads of parsed JSON. `place` is the value's path, such as "model.start", for errors; a
 * NULL value is reported as missing. */
#pragma once

#include <glib.h>
#include <jansson.h>

#include "core/sp-generator.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (json_t, json_decref)

/* Refuses any key outside `known`, which ends with NULL. */
gboolean sp_json_check_object (json_t *value, const char *place, const char *const *known,
                               GError **error);
gboolean sp_json_check_array (json_t *value, const char *place, GError **error);

gboolean sp_json_read_string (json_t *value, const char *place, char **string, GError **error);
gboolean sp_json_read_strings (json_t *value, const char *place, GStrv *strings, GError **error);

/* An object's member that is true or false. One that is absent is false. */
gboolean sp_json_read_flag (json_t *object, const char *key, gboolean *flag, GError **error);

/* Reads `length` numbers into an array that the caller has. */
gboolean sp_json_read_row (json_t *value, gsize length, double *row, GError **error);

gboolean sp_json_read_vector (json_t *value, const char *place, gsize length, double **vector,
                              GError **error);
gboolean sp_json_read_matrix (json_t *value, const char *place, gsize rows, gsize columns,
                              double **matrix, GError **error);

/* The member, or NULL if it is absent or null. */
json_t *sp_json_get (json_t *object, const char *key);

/* What a model's "generator" makes of its other keys. */
gpointer sp_json_generate (json_t *model, const SpGenerator *list, GError **error);
