/* The four tiles. */
#pragma once

#include <adwaita.h>

#include "app/sp-session.h"
#include "plot/sp-sheet.h"

#define SP_TYPE_DASHBOARD (sp_dashboard_get_type ())
G_DECLARE_FINAL_TYPE (SpDashboard, sp_dashboard, SP, DASHBOARD, AdwBin)

constexpr int SP_ALL_TILES = -1;

/* The session must outlive the dashboard. */
void sp_dashboard_bind (SpDashboard *self, SpSession *session, GActionMap *actions);

/* A narrow dashboard shows only its right column. */
void sp_dashboard_set_narrow (SpDashboard *self, gboolean narrow);

/* For an audience: the plots lose their hints and controls, and get type of about this many pixels.
 * With 0 they are as usual. */
void sp_dashboard_set_type_size (SpDashboard *self, int size);

/* The tile under the pointer, or else the enlarged one. */
int sp_dashboard_get_pointed (SpDashboard *self);

/* Lets one tile fill the dashboard, or brings the others back if it does already. */
void sp_dashboard_toggle_enlarged (SpDashboard *self, int tile);

/* The tile that fills the dashboard, or SP_ALL_TILES. */
int sp_dashboard_get_enlarged (SpDashboard *self);

/* One tile or all of them, as they now stand. It still needs a look. NULL if there is nothing to
 * show yet. */
SpSheet *sp_dashboard_dup_sheet (SpDashboard *self, int tile);
