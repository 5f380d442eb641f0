/* Says what keeps the draft from running, and offers the mend. It hides while nothing does. */
#pragma once

#include <adwaita.h>

#include "app/sp-mdp-editor.h"

#define SP_TYPE_PROBLEM_BAR (sp_problem_bar_get_type ())
G_DECLARE_FINAL_TYPE (SpProblemBar, sp_problem_bar, SP, PROBLEM_BAR, AdwBin)

/* Adds "mend", "mend-all" and "revert-model" to the window's actions. The editor must outlive the
 * bar. */
void sp_problem_bar_bind (SpProblemBar *self, SpMdpEditor *editor, GActionMap *actions);
