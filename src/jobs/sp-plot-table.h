/* The numbers behind a sheet's plots, as CSV with a row for each point that is drawn. */

#pragma once

#include "plot/sp-sheet.h"

/* It never fails. */
GBytes *sp_sheet_to_csv (const SpSheet *sheet, GError **error);
