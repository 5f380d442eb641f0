/* The writing half of sp-file.h. */
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "io/sp-file.h"

/* As in Linux. */
static constexpr int MAX_SYMLINKS = 40;

typedef enum
{
  TARGET_DESCRIPTOR, /* Already open in this process. */
  TARGET_STREAM,     /* A device or a named pipe. */
  TARGET_NEW,
  TARGET_REPLACEABLE,
  TARGET_IN_PLACE, /* A rename would split its hard links, change its owner or be denied. */
} TargetType;

typedef struct
{
  TargetType type;
  char *path; /* Not a symbolic link, unless it names a descriptor. */
  char *directory;
  int descriptor;
} Target;

static void
target_clear (Target *self)
{
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->directory, g_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Target, target_clear)

static gboolean
fail_with_code (int code, GError **error)
{
  errno = code;
  return sp_file_fail_with_errno (error);
}

/* Unlike realpath(), follows a dangling link, and stops at an entry of /proc/self/fd. */
static void
follow_symlinks (Target *self, const char *path)
{
  g_autofree char *descriptors = realpath ("/proc/self/fd", NULL);
  char *next = g_strdup (path);
  int depth = 0;

  do
    {
      g_autofree char *link = depth++ < MAX_SYMLINKS ? g_file_read_link (next, NULL) : NULL;
      g_autofree char *directory = NULL;

      target_clear (self);
      self->path = g_steal_pointer (&next);
      self->directory = g_path_get_dirname (self->path);
      directory = realpath (self->directory, NULL);
      if (link != NULL && directory != NULL && g_strcmp0 (directory, descriptors) == 0)
        self->descriptor = (int) g_ascii_strtoll (strrchr (self->path, '/') + 1, NULL, 10);
      else if (link != NULL)
        next = g_path_is_absolute (link) ? g_strdup (link)
                                         : g_build_filename (self->directory, link, NULL);
    }
  while (next != NULL);
}

static gboolean
can_replace (const Target *self, const GStatBuf *status)
{
  gboolean keeps_owner = geteuid () == 0
                         || (status->st_uid == geteuid ()
                             && (status->st_gid == getegid () || group_member (status->st_gid)));

  return status->st_nlink == 1 && keeps_owner && g_access (self->directory, W_OK) == 0;
}

static gboolean
target_init (Target *self, const char *path, GError **error)
{
  GStatBuf status;

  *self = (Target){ TARGET_DESCRIPTOR, .descriptor = -1 };
  follow_symlinks (self, path);
  if (self->descriptor >= 0)
    return (fcntl (self->descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY
           || fail_with_code (EBADF, error);

  if (g_stat (self->path, &status) != 0)
    {
      self->type = TARGET_NEW;
      return (errno == ENOENT && *path != '\0' && g_access (self->directory, W_OK) == 0)
             || sp_file_fail_with_errno (error);
    }
  if (S_ISDIR (status.st_mode))
    return fail_with_code (EISDIR, error);

  self->type = !S_ISREG (status.st_mode)     ? TARGET_STREAM
               : can_replace (self, &status) ? TARGET_REPLACEABLE
                                             : TARGET_IN_PLACE;
  return g_access (self->path, W_OK) == 0 || sp_file_fail_with_errno (error);
}

gboolean
sp_file_check_writable (const char *path, GError **error)
{
  g_auto (Target) target = {};

  return target_init (&target, path, error);
}

gboolean
sp_file_write_descriptor (int descriptor, GBytes *contents, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (contents, &size);

  for (gsize offset = 0; offset < size;)
    {
      gssize count = write (descriptor, data + offset, size - offset);

      if (count < 0 && errno != EINTR)
        return sp_file_fail_with_errno (error);
      offset += MAX (count, 0);
    }
  return TRUE;
}

/* Reserves the space first, so that a full disk or `ulimit -f` fails before any byte changes. */
static gboolean
overwrite (int descriptor, GBytes *contents, GError **error)
{
  off_t size = (off_t) g_bytes_get_size (contents);
  off_t old_size = lseek (descriptor, 0, SEEK_END);
  struct rlimit limit = { RLIM_INFINITY };
  int code;

  getrlimit (RLIMIT_FSIZE, &limit);
  if ((rlim_t) size > limit.rlim_cur)
    return fail_with_code (EFBIG, error);
  code = size > old_size ? posix_fallocate (descriptor, old_size, size - old_size) : 0;
  if (code != 0)
    return fail_with_code (ftruncate (descriptor, old_size) == 0 ? code : errno, error);

  lseek (descriptor, 0, SEEK_SET);
  return sp_file_write_descriptor (descriptor, contents, error)
         && ((ftruncate (descriptor, size) == 0 && fsync (descriptor) == 0)
             || sp_file_fail_with_errno (error));
}

static gboolean
write_existing (const Target *self, GBytes *contents, GError **error)
{
  int descriptor = g_open (self->path, O_WRONLY | O_CLOEXEC, 0);
  gboolean is_written;

  if (descriptor < 0)
    return sp_file_fail_with_errno (error);
  is_written = self->type == TARGET_STREAM ? sp_file_write_descriptor (descriptor, contents, error)
                                           : overwrite (descriptor, contents, error);
  return g_close (descriptor, is_written ? error : NULL) && is_written;
}

/* Not g_file_replace_contents(), which commits the partial file after a failed write. A cancelled
 * close discards it. */
static gboolean
replace (const char *path, GBytes *contents, GError **error)
{
  g_autoptr (GFile) file = g_vfs_get_file_for_path (g_vfs_get_local (), path);
  g_autoptr (GCancellable) discard = g_cancellable_new ();
  g_autoptr (GOutputStream) stream =
      (GOutputStream *) g_file_replace (file, NULL, FALSE, G_FILE_CREATE_NONE, NULL, error);
  gsize size;
  const char *data = g_bytes_get_data (contents, &size);

  if (stream == NULL)
    return FALSE;
  if (g_output_stream_write_all (stream, data, size, NULL, NULL, error))
    return g_output_stream_close (stream, NULL, error);
  g_cancellable_cancel (discard);
  g_output_stream_close (stream, discard, NULL);
  return FALSE;
}

/* GIO would create the file under its final name, where a reader could see it incomplete. */
static gboolean
create (const Target *self, GBytes *contents, GError **error)
{
  g_autofree char *temporary = g_build_filename (self->directory, ".stillpoint-XXXXXX", NULL);
  int descriptor = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, 0666);
  gboolean is_written;

  if (descriptor < 0)
    return sp_file_fail_with_errno (error);
  is_written = sp_file_write_descriptor (descriptor, contents, error)
               && (g_fsync (descriptor) == 0 || errno == EINVAL || sp_file_fail_with_errno (error));
  if (g_close (descriptor, is_written ? error : NULL) && is_written
      && (g_rename (temporary, self->path) == 0 || sp_file_fail_with_errno (error)))
    return TRUE;
  g_unlink (temporary);
  return FALSE;
}

/* Termination signals stay pending until the file is complete or removed. */
static gboolean
write_regular (const Target *self, GBytes *contents, GError **error)
{
  sigset_t blocked;
  sigset_t previous;
  gboolean is_written;

  sigemptyset (&blocked);
  sigaddset (&blocked, SIGINT);
  sigaddset (&blocked, SIGTERM);
  sigaddset (&blocked, SIGHUP);
  pthread_sigmask (SIG_BLOCK, &blocked, &previous);
  is_written = self->type == TARGET_NEW           ? create (self, contents, error)
               : self->type == TARGET_REPLACEABLE ? replace (self->path, contents, error)
                                                  : write_existing (self, contents, error);
  pthread_sigmask (SIG_SETMASK, &previous, NULL);
  return is_written;
}

gboolean
sp_file_write (const char *path, GBytes *contents, GError **error)
{
  g_auto (Target) target = {};

  if (!target_init (&target, path, error))
    return FALSE;
  if (target.descriptor >= 0)
    return sp_file_write_descriptor (target.descriptor, contents, error);
  return (target.type == TARGET_STREAM ? write_existing : write_regular) (&target, contents, error);
}
