/* What recovery needs beside the autosaved document. */

#pragma once

#include "io/sp-shelf.h"

/* Each string may be NULL. */
typedef struct
{
  char *name;   /* The file's name, or else the document's title. */
  char *path;   /* The file that saving replaces. */
  guint64 etag; /* Of that file, from sp_file_get_stamp(). */
  gint64 time;  /* Of the autosave, in seconds since the epoch. */
  char *page;   /* The sidebar's visible page. */
  char *field;  /* The label of the entry that has uncommitted text. */
  char *text;   /* That text. */
} SpRecoveryInfo;

gboolean sp_recovery_info_write (const SpRecoveryInfo *self, const SpShelf *shelf, GError **error);

/* If @shelf has no such information, only the time is known. */
SpRecoveryInfo sp_recovery_info_read (const SpShelf *shelf);

void sp_recovery_info_clear (SpRecoveryInfo *self);
