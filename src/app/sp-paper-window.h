/* The quasi-gradient paper's tables beside simulated and exact values. Each row opens as an
 * experiment. */

#pragma once

#include <adwaita.h>

#define SP_TYPE_PAPER_WINDOW (sp_paper_window_get_type ())
G_DECLARE_FINAL_TYPE (SpPaperWindow, sp_paper_window, SP, PAPER_WINDOW, AdwWindow)

void sp_paper_window_present (GtkWindow *parent);
