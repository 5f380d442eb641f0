/* The side panel's page for an MDP: what it is in words, and its tables. */
#pragma once

#include <adwaita.h>

#include "app/sp-mdp-editor.h"

#define SP_TYPE_MODEL_PANEL (sp_model_panel_get_type ())
G_DECLARE_FINAL_TYPE (SpModelPanel, sp_model_panel, SP, MODEL_PANEL, AdwBin)

/* Adds the panel's commands to the window's actions. The editor must outlive the panel. */
void sp_model_panel_bind (SpModelPanel *self, SpMdpEditor *editor, GActionMap *actions);
