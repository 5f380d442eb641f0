/* The side panel's page for a descent's model: its objective, and its numbers. */
#pragma once

#include <adwaita.h>

#include "app/sp-session.h"

#define SP_TYPE_DESCENT_PANEL (sp_descent_panel_get_type ())
G_DECLARE_FINAL_TYPE (SpDescentPanel, sp_descent_panel, SP, DESCENT_PANEL, AdwBin)

/* Adds the panel's commands to the window's actions. It hides while the document is of another
 * kind. */
void sp_descent_panel_bind (SpDescentPanel *self, SpSession *session, GActionMap *actions);
