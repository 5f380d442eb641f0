/* Whole files in and out. Errors do not name the file: the caller does. */
#pragma once

#include <gio/gio.h>

constexpr int SP_MAX_FILE_SIZE = 1000000000;

GBytes *sp_file_read (const char *path, GError **error);

/**
 * sp_file_write:
 *
 * Writes @contents through any symbolic links, and keeps the file's owner, permissions and hard
 * links. On failure the old contents are intact and no temporary file remains. The replacement is
 * atomic unless the inode has to be kept. A device, a pipe or an open descriptor such as
 * /dev/stdout is written at its current offset.
 */
gboolean sp_file_write (const char *path, GBytes *contents, GError **error);

/* Detects the errors of sp_file_write() that do not depend on the contents. */
gboolean sp_file_check_writable (const char *path, GError **error);

gboolean sp_file_write_descriptor (int descriptor, GBytes *contents, GError **error);

/* Sets a G_IO_ERROR from errno. Returns FALSE. */
gboolean sp_file_fail_with_errno (GError **error);

/* A number that changes when the file does. It is 0 if there is no such file, and below 2^53. */
guint64 sp_file_get_stamp (const char *path);

/* Whether both paths name one existing regular file, through any kind of link. */
gboolean sp_file_is_same (const char *path, const char *other);

/* In any letter case. `ending` starts with its point. */
gboolean sp_file_has_ending (const char *path, const char *ending);

/* Prefixes the error with the file's name. Returns FALSE. */
gboolean sp_file_blame (const char *path, GError **error);
