/* Builds a session's next model. A slow one is built on another thread, as a pending operation of
 * the session, and is abandoned on undo or if another document is opened. */
#pragma once

#include "app/sp-chore.h"
#include "app/sp-session.h"

typedef struct SpBuilder SpBuilder;

/* The session and the type must outlive it. */
SpBuilder *sp_builder_new (SpSession *session, const SpChoreType *type, gpointer owner);
void sp_builder_free (SpBuilder *self);

/* Takes the input. What is quick is done before this returns. */
void sp_builder_request (SpBuilder *self, gpointer input, gboolean is_quick);
gboolean sp_builder_is_busy (const SpBuilder *self);
