/* An entry for each of a generator's parameters. "submitted" is emitted when Enter is pressed in
 * one. */
#pragma once

#include <adwaita.h>

#include "core/sp-generator.h"

#define SP_TYPE_PARAMETER_GRID (sp_parameter_grid_get_type ())
G_DECLARE_FINAL_TYPE (SpParameterGrid, sp_parameter_grid, SP, PARAMETER_GRID, GtkGrid)

/* Once only. The entries stand in that many columns. */
void sp_parameter_grid_fill (SpParameterGrid *self, const SpGenerator *generator, int columns);

/* Fails with the first entry that is wrong, which gets the focus. */
gboolean sp_parameter_grid_read (SpParameterGrid *self, double values[SP_MAX_PARAMETERS],
                                 GError **error);
