/* The file formats that a sheet can be written in. The same sheet gives the same bytes, which hold
 * no date or name. Any thread may call these. */

#pragma once

#include "plot/sp-sheet.h"

GBytes *sp_sheet_to_png (const SpSheet *self, GError **error);
GBytes *sp_sheet_to_svg (const SpSheet *self, GError **error);
GBytes *sp_sheet_to_pdf (const SpSheet *self, GError **error);
