/* The Model page of an operator. It hides itself for other kinds. */
#pragma once

#include <adwaita.h>

#include "app/sp-session.h"

#define SP_TYPE_OPERATOR_PANEL (sp_operator_panel_get_type ())
G_DECLARE_FINAL_TYPE (SpOperatorPanel, sp_operator_panel, SP, OPERATOR_PANEL, AdwBin)

void sp_operator_panel_bind (SpOperatorPanel *self, SpSession *session, GActionMap *actions);
