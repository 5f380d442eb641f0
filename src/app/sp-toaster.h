/* Shows one message at a time over a window: the session's own, and any other. A message goes after
 * a while, and sooner once an edit has outdated it. */
#pragma once

#include <adwaita.h>

#include "app/sp-session.h"

#define SP_TYPE_TOASTER (sp_toaster_get_type ())
G_DECLARE_FINAL_TYPE (SpToaster, sp_toaster, SP, TOASTER, GObject)

SpToaster *sp_toaster_new (AdwToastOverlay *toasts, SpSession *session);

/* Takes plain text. */
void sp_toaster_show (SpToaster *self, const char *message);

/* Like sp_toaster_show(), but keeps a rejection that is still on display: saving commits the text
 * that is being typed, and the user must see if that was not saved. */
void sp_toaster_append (SpToaster *self, const char *message);
