/* Writes JSON for people to read: a member or a row to a line, and numbers in their shortest exact
 * form, neither of which Jansson can do. `key` is NULL inside a list. */
#pragma once

#include <glib.h>

typedef struct SpJsonWriter SpJsonWriter;

/* Starts the outermost object. */
SpJsonWriter *sp_json_writer_new (void);

/* `bracket` is '{' or '[' to open, and its partner to close. */
void sp_json_open (SpJsonWriter *self, const char *key, char bracket);
void sp_json_close (SpJsonWriter *self, char bracket);

/* NaN, infinity and NULL are written as null. */
void sp_json_write_number (SpJsonWriter *self, const char *key, double value);
void sp_json_write_boolean (SpJsonWriter *self, const char *key, gboolean value);
void sp_json_write_string (SpJsonWriter *self, const char *key, const char *value);
void sp_json_write_strings (SpJsonWriter *self, const char *key, char *const *values);
void sp_json_write_vector (SpJsonWriter *self, const char *key, gsize length, const double *values);

/* Appends `true` to the vector that was just written, which must not be empty. */
void sp_json_append_true (SpJsonWriter *self);

void sp_json_write_matrix (SpJsonWriter *self, const char *key, gsize rows, gsize columns,
                           const double *values);

/* Closes the outermost object, and frees the writer. */
GBytes *sp_json_writer_finish (SpJsonWriter *self);
