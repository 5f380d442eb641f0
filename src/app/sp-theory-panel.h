/* The Theory page: the update that is being run, the assumptions of its theorem, and what that
 * promises beside what the runs measure. */
#pragma once

#include <adwaita.h>

#include "app/sp-session.h"

#define SP_TYPE_THEORY_PANEL (sp_theory_panel_get_type ())
G_DECLARE_FINAL_TYPE (SpTheoryPanel, sp_theory_panel, SP, THEORY_PANEL, AdwBin)

void sp_theory_panel_bind (SpTheoryPanel *self, SpSession *session);
