#include "io/sp-shelf.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#include "core/sp-error.h"
#include "io/sp-document-json.h"

struct SpShelf
{
  char *folder;
  char *path;
  int lock;
};

static char *
name_root (void)
{
  return g_build_filename (g_get_user_state_dir (), "stillpoint", "recovery", NULL);
}

static SpShelf *
lock_folder (const char *folder)
{
  g_autoptr (SpShelf) self = g_new (SpShelf, 1);

  *self = (SpShelf){ g_strdup (folder), g_build_filename (folder, "unsaved" SP_FILE_SUFFIX, NULL),
                     g_open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0) };
  return self->lock >= 0 && flock (self->lock, LOCK_EX | LOCK_NB) == 0 ? g_steal_pointer (&self)
                                                                       : NULL;
}

SpShelf *
sp_shelf_new (GError **error)
{
  g_autofree char *root = name_root ();
  g_autofree char *folder = g_build_filename (root, "XXXXXX", NULL);
  SpShelf *self = g_mkdir_with_parents (root, 0700) == 0 && g_mkdtemp (folder) != NULL
                      ? lock_folder (folder)
                      : NULL;

  if (self == NULL)
    g_set_error (error, SP_ERROR, SP_ERROR_INVALID, "%s: %s", root, g_strerror (errno));
  return self;
}

SpShelf *
sp_shelf_find_abandoned (void)
{
  g_autofree char *root = name_root ();
  g_autoptr (GDir) folders = g_dir_open (root, 0, NULL);
  const char *name;

  while (folders != NULL && (name = g_dir_read_name (folders)) != NULL)
    {
      g_autofree char *folder = g_build_filename (root, name, NULL);
      SpShelf *self = g_file_test (folder, G_FILE_TEST_IS_SYMLINK) ? NULL : lock_folder (folder);

      if (self != NULL && g_file_test (self->path, G_FILE_TEST_EXISTS))
        return self;
      g_clear_pointer (&self, sp_shelf_discard);
    }
  return NULL;
}

const char *
sp_shelf_get_path (const SpShelf *self)
{
  return self->path;
}

void
sp_shelf_free (SpShelf *self)
{
  if (self->lock >= 0)
    g_close (self->lock, NULL);
  g_free (self->folder);
  g_free (self->path);
  g_free (self);
}

/* A crash may have left a half-written file beside the whole one. */
void
sp_shelf_discard (SpShelf *self)
{
  g_autoptr (GDir) files = g_dir_open (self->folder, 0, NULL);
  const char *name;

  while (files != NULL && (name = g_dir_read_name (files)) != NULL)
    unlinkat (self->lock, name, 0);
  g_rmdir (self->folder);
  sp_shelf_free (self);
}
