/* Keeps a session's unsaved changes on a shelf, about a second behind the user. */

#pragma once

#include "app/sp-session.h"
#include "io/sp-shelf.h"

typedef struct SpAutosave SpAutosave;

SpAutosave *sp_autosave_new (SpSession *session);

/* Takes the shelf that the session's document was recovered from, in place of its own. */
void sp_autosave_adopt (SpAutosave *self, SpShelf *shelf);

/* Records uncommitted text, as in SpRecoveryInfo. @text is NULL once there is none. */
void sp_autosave_set_typing (SpAutosave *self, const char *page, const char *field,
                             const char *text);

/* Writes now, and waits for that. */
void sp_autosave_flush (SpAutosave *self);

/* Flushes, and leaves the work for the next start to recover. */
void sp_autosave_release (SpAutosave *self);

/* Removes what it kept, after waiting for a write that is under way. */
void sp_autosave_free (SpAutosave *self);
