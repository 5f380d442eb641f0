#include "io/sp-file.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdio.h>

#include "core/sp-error.h"
#include "core/sp-memory.h"

static constexpr int CHUNK = 65536;

gboolean
sp_file_fail_with_errno (GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}

static gboolean
check_size (gsize size, GError **error)
{
  if (size > SP_MAX_FILE_SIZE)
    return sp_fail (error, _ ("the file is larger than the limit of %g GB"),
                    SP_MAX_FILE_SIZE / 1e9);

  /* The buffer grows by doubling. */
  return sp_memory_check (2.0 * (double) size, error);
}

/* g_file_get_contents() would read an endless stream for ever. */
static gboolean
read_stream (FILE *stream, GByteArray *contents, GError **error)
{
  guint8 chunk[CHUNK];
  gsize length;

  while ((length = fread (chunk, 1, sizeof chunk, stream)) > 0)
    if (!check_size (g_byte_array_append (contents, chunk, length)->len, error))
      return FALSE;
  return !ferror (stream) || sp_file_fail_with_errno (error);
}

GBytes *
sp_file_read (const char *path, GError **error)
{
  g_autoptr (GByteArray) contents = g_byte_array_new ();
  GStatBuf status;
  FILE *stream;
  gboolean ok;

  if (g_stat (path, &status) == 0 && !check_size (status.st_size, error))
    return NULL;

  stream = g_fopen (path, "rbe");
  if (stream == NULL)
    {
      sp_file_fail_with_errno (error);
      return NULL;
    }
  ok = read_stream (stream, contents, error);
  fclose (stream);
  return ok ? g_byte_array_free_to_bytes (g_steal_pointer (&contents)) : NULL;
}

guint64
sp_file_get_stamp (const char *path)
{
  GStatBuf status;
  guint64 stamp = 0;

  if (g_stat (path, &status) != 0)
    return 0;
  for (guint i = 0; i < 4; i++)
    stamp = (stamp
             + (guint64[]){ status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_size,
                            status.st_ino }[i])
            * 0x9e3779b97f4a7c15;
  return stamp >> 11 | 1;
}

gboolean
sp_file_is_same (const char *path, const char *other)
{
  GStatBuf first;
  GStatBuf second;

  return g_stat (path, &first) == 0 && g_stat (other, &second) == 0 && S_ISREG (first.st_mode)
         && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

gboolean
sp_file_has_ending (const char *path, const char *ending)
{
  const char *own = strrchr (path, '.');

  return own != NULL && g_ascii_strcasecmp (own, ending) == 0;
}

gboolean
sp_file_blame (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  g_prefix_error (error, "%s: ", name);
  return FALSE;
}
