/* What an audience sees: its one child, the plots, between a title and a caption with the speaker's
 * sliders. Until it is presenting, there is only the child. */

#pragma once

#include "app/sp-window.h"

#define SP_TYPE_STAGE (sp_stage_get_type ())
G_DECLARE_FINAL_TYPE (SpStage, sp_stage, SP, STAGE, GtkBox)

/* Adds the action "present" to the stage's window. Its state says whether it is presenting. */
void sp_stage_bind (SpStage *self, SpWindow *window);
