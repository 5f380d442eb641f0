#include "io/sp-text.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/sp-error.h"

#define BYTE_ORDER_MARK "\357\273\277"

char *
sp_text_decode (GBytes *bytes, const char *encoding, GError **error)
{
  const char *name = encoding != NULL ? encoding : "UTF-8";
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  g_autoptr (GError) failure = NULL;
  gsize length = 0;
  g_autofree char *text =
      g_convert (size > 0 ? data : "", (gssize) size, "UTF-8", name, NULL, &length, &failure);

  if (g_error_matches (failure, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION))
    {
      g_set_error (error, SP_ERROR, SP_ERROR_ENCODING, _ ("“%s” is not a known encoding"), name);
      return NULL;
    }
  if (text == NULL || !g_utf8_validate_len (text, length, NULL))
    {
      g_set_error (error, SP_ERROR, SP_ERROR_ENCODING,
                   _ ("this is not %s text; if it is text, name its encoding"), name);
      return NULL;
    }

  if (g_str_has_prefix (text, BYTE_ORDER_MARK))
    memmove (text, text + strlen (BYTE_ORDER_MARK), length + 1 - strlen (BYTE_ORDER_MARK));
  return g_steal_pointer (&text);
}

gboolean
sp_lines_next (SpLines *self)
{
  if (*self->rest == '\0')
    return FALSE;

  self->text = self->rest;
  self->length = strcspn (self->text, "\r\n");
  self->number++;
  self->rest += self->length;
  self->rest += *self->rest == '\r';
  self->rest += *self->rest == '\n';
  return TRUE;
}

gboolean
sp_text_blame_line (guint number, GError **error)
{
  g_prefix_error (error, _ ("line %u: "), number);
  return FALSE;
}
