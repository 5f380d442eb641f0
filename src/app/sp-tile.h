/* One of the dashboard's places: a plot, with its menu. */
#pragma once

#include <adwaita.h>

#include "app/sp-plot-view.h"

#define SP_TYPE_TILE (sp_tile_get_type ())
G_DECLARE_FINAL_TYPE (SpTile, sp_tile, SP, TILE, AdwBin)

/* Adds the tile's commands to the window's actions, as plot-N, log-x-N, log-y-N and fit-N. The
 * session must outlive the tile. */
SpTile *sp_tile_new (SpSession *session, guint index, GActionMap *actions);

SpPlotView *sp_tile_get_view (SpTile *self);
void sp_tile_set_enlarged (SpTile *self, gboolean enlarged, gboolean has_company);

/* As for the dashboard. */
void sp_tile_set_type_size (SpTile *self, int size);
