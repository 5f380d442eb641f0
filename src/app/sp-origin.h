/* Where a session's document came from. A zeroed struct is for one that came from nowhere. */
#pragma once

#include "io/sp-source.h"

typedef struct
{
  char *path;    /* The file that saving replaces, or NULL. */
  guint64 stamp; /* Of that file, when it was opened or saved here. */
  char *notes;   /* What its import understood and supplied, as a list. */
} SpOrigin;

void sp_origin_set (SpOrigin *self, const SpOpened *opened, const char *source);
void sp_origin_set_file (SpOrigin *self, const char *path, guint64 stamp);
void sp_origin_clear (SpOrigin *self);

/* Whether something else has written to the file since. */
gboolean sp_origin_has_changed (const SpOrigin *self);
