/* The side panel's page of settings. */
#pragma once

#include <adwaita.h>

#include "app/sp-session.h"

#define SP_TYPE_TUNE_PANEL (sp_tune_panel_get_type ())
G_DECLARE_FINAL_TYPE (SpTunePanel, sp_tune_panel, SP, TUNE_PANEL, AdwBin)

/* The session must outlive the panel. */
void sp_tune_panel_bind (SpTunePanel *self, SpSession *session);
