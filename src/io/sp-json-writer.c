#include "io/sp-json-writer.h"

#include <math.h>

#include "core/sp-number.h"
#include "io/sp-json-reader.h"

struct SpJsonWriter
{
  GString *text;
  int depth;
  gboolean is_first;
};

static void
append_string (GString *text, const char *value)
{
  g_autoptr (json_t) string = json_string (value);
  g_autofree char *quoted = json_dumps (string, JSON_ENCODE_ANY);

  g_string_append (text, quoted != NULL ? quoted : "null");
}

static void
append_number (GString *text, double value)
{
  g_string_append (text, isfinite (value) ? sp_number_format (value).text : "null");
}

static void
break_line (SpJsonWriter *self)
{
  g_string_append_c (self->text, '\n');
  for (int i = 0; i < self->depth; i++)
    g_string_append (self->text, "  ");
}

static GString *
begin_value (SpJsonWriter *self, const char *key)
{
  if (!self->is_first)
    g_string_append_c (self->text, ',');
  self->is_first = FALSE;
  break_line (self);

  if (key != NULL)
    {
      append_string (self->text, key);
      g_string_append (self->text, ": ");
    }
  return self->text;
}

SpJsonWriter *
sp_json_writer_new (void)
{
  SpJsonWriter *self = g_new (SpJsonWriter, 1);

  *self = (SpJsonWriter){ g_string_new ("{"), 1, TRUE };
  return self;
}

void
sp_json_open (SpJsonWriter *self, const char *key, char bracket)
{
  g_string_append_c (begin_value (self, key), bracket);
  self->depth++;
  self->is_first = TRUE;
}

void
sp_json_close (SpJsonWriter *self, char bracket)
{
  self->depth--;
  if (!self->is_first)
    break_line (self);
  self->is_first = FALSE;
  g_string_append_c (self->text, bracket);
}

void
sp_json_write_number (SpJsonWriter *self, const char *key, double value)
{
  append_number (begin_value (self, key), value);
}

void
sp_json_write_boolean (SpJsonWriter *self, const char *key, gboolean value)
{
  g_string_append (begin_value (self, key), value ? "true" : "false");
}

void
sp_json_write_string (SpJsonWriter *self, const char *key, const char *value)
{
  append_string (begin_value (self, key), value);
}

void
sp_json_write_strings (SpJsonWriter *self, const char *key, char *const *values)
{
  g_string_append_c (begin_value (self, key), '[');
  for (gsize i = 0; values[i] != NULL; i++)
    append_string (g_string_append (self->text, i > 0 ? ", " : ""), values[i]);
  g_string_append_c (self->text, ']');
}

void
sp_json_write_vector (SpJsonWriter *self, const char *key, gsize length, const double *values)
{
  g_string_append (begin_value (self, key), values != NULL ? "[" : "null");
  if (values == NULL)
    return;

  for (gsize i = 0; i < length; i++)
    append_number (g_string_append (self->text, i > 0 ? ", " : ""), values[i]);
  g_string_append_c (self->text, ']');
}

void
sp_json_write_matrix (SpJsonWriter *self, const char *key, gsize rows, gsize columns,
                      const double *values)
{
  sp_json_open (self, key, '[');
  for (gsize i = 0; i < rows; i++)
    sp_json_write_vector (self, NULL, columns, values + i * columns);
  sp_json_close (self, ']');
}

GBytes *
sp_json_writer_finish (SpJsonWriter *self)
{
  GString *text = self->text;

  sp_json_close (self, '}');
  g_free (self);
  return g_string_free_to_bytes (g_string_append_c (text, '\n'));
}

void
sp_json_append_true (SpJsonWriter *self)
{
  g_assert (g_str_has_suffix (self->text->str + self->text->len - 1, "]"));
  g_string_insert (self->text, (gssize) self->text->len - 1, ", true");
}
