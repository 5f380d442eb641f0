#include "io/sp-recovery-info.h"

#include <glib/gstdio.h>

#define GROUP "Recovery"

static char *
build_info_path (const SpShelf *shelf)
{
  return g_strconcat (sp_shelf_get_path (shelf), ".ini", NULL);
}

static void
set_optional_string (GKeyFile *file, const char *key, const char *value)
{
  if (value != NULL)
    g_key_file_set_string (file, GROUP, key, value);
}

gboolean
sp_recovery_info_write (const SpRecoveryInfo *self, const SpShelf *shelf, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *path = build_info_path (shelf);

  /* A key file holds only UTF-8, which a path need not be. */
  g_autofree char *uri = self->path != NULL ? g_filename_to_uri (self->path, NULL, NULL) : NULL;

  set_optional_string (file, "name", self->name);
  set_optional_string (file, "uri", uri);
  g_key_file_set_uint64 (file, GROUP, "etag", self->etag);
  set_optional_string (file, "page", self->page);
  set_optional_string (file, "field", self->field);
  set_optional_string (file, "text", self->text);
  return g_key_file_save_to_file (file, path, error);
}

SpRecoveryInfo
sp_recovery_info_read (const SpShelf *shelf)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *path = build_info_path (shelf);
  g_autofree char *uri = NULL;
  GStatBuf status = {};

  g_stat (sp_shelf_get_path (shelf), &status);
  g_key_file_load_from_file (file, path, G_KEY_FILE_NONE, NULL);
  uri = g_key_file_get_string (file, GROUP, "uri", NULL);
  return (SpRecoveryInfo){ .name = g_key_file_get_string (file, GROUP, "name", NULL),
                           .path = uri != NULL ? g_filename_from_uri (uri, NULL, NULL) : NULL,
                           .etag = g_key_file_get_uint64 (file, GROUP, "etag", NULL),
                           .time = status.st_mtime,
                           .page = g_key_file_get_string (file, GROUP, "page", NULL),
                           .field = g_key_file_get_string (file, GROUP, "field", NULL),
                           .text = g_key_file_get_string (file, GROUP, "text", NULL) };
}

void
sp_recovery_info_clear (SpRecoveryInfo *self)
{
  g_free (self->name);
  g_free (self->path);
  g_free (self->page);
  g_free (self->field);
  g_free (self->text);
  *self = (SpRecoveryInfo){};
}
