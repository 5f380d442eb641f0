/* The side panel's page of scenes, and of what an audience sees. */

#pragma once

#include <adwaita.h>

#include "app/sp-session.h"

#define SP_TYPE_TALK_PANEL (sp_talk_panel_get_type ())
G_DECLARE_FINAL_TYPE (SpTalkPanel, sp_talk_panel, SP, TALK_PANEL, AdwBin)

/* The session must outlive the panel. */
void sp_talk_panel_bind (SpTalkPanel *self, SpSession *session);
