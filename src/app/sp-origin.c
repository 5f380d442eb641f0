#include "app/sp-origin.h"

#include "io/sp-file.h"

void
sp_origin_set (SpOrigin *self, const SpOpened *opened, const char *source)
{
  GString *notes = g_string_new (NULL);

  for (guint i = 0; i < opened->notes->len; i++)
    g_string_append_printf (notes, "%s• %s", i > 0 ? "\n" : "", (char *) opened->notes->pdata[i]);
  g_free (self->notes);
  self->notes = g_string_free (notes, FALSE);
  sp_origin_set_file (self, opened->is_experiment_file ? source : NULL, opened->stamp);
}

void
sp_origin_set_file (SpOrigin *self, const char *path, guint64 stamp)
{
  char *copy = g_strdup (path);

  g_free (self->path);
  self->path = copy;
  self->stamp = stamp;
}

void
sp_origin_clear (SpOrigin *self)
{
  g_free (self->path);
  g_free (self->notes);
}

gboolean
sp_origin_has_changed (const SpOrigin *self)
{
  guint64 stamp = self->path != NULL ? sp_file_get_stamp (self->path) : 0;

  return stamp != 0 && stamp != self->stamp;
}
