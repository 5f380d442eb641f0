/* Where a figure or a movie is set up, beside a preview of it. */

#pragma once

#include "app/sp-window.h"

#define SP_TYPE_EXPORT_DIALOG (sp_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (SpExportDialog, sp_export_dialog, SP, EXPORT_DIALOG, AdwWindow)

/* Pauses, and starts on one tile or SP_ALL_TILES. */
void sp_export_dialog_present (SpWindow *window, int tile);
