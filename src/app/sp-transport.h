/* The playback controls. While they are on screen, they also drive the playhead. */
#pragma once

#include <adwaita.h>

#include "app/sp-session.h"

#define SP_TYPE_TRANSPORT (sp_transport_get_type ())
G_DECLARE_FINAL_TYPE (SpTransport, sp_transport, SP, TRANSPORT, AdwBin)

/* The session must outlive the controls. */
void sp_transport_bind (SpTransport *self, SpSession *session);
