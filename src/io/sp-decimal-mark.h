/* Finds whether a table writes one half as 0.5 or as 0,5. Show it every numeric cell, starting from
 * a zeroed struct, and then ask. */
#pragma once

#include "io/sp-table.h"

typedef struct
{
  gboolean saw_point; /* Where it cannot have grouped thousands. */
  gboolean saw_comma;
  const char *doubtful; /* The first cell like 1.000 or 12,500. */
  guint doubtful_line;
} SpDecimalMark;

/* `is_small` says that the number cannot be in the thousands, as a probability cannot. */
void sp_decimal_mark_observe (SpDecimalMark *self, const char *cell, gboolean is_small, guint line);

/* Fails where the cells could be read both ways. */
gboolean sp_decimal_mark_decide (const SpDecimalMark *self, char delimiter, char *mark,
                                 GError **error);

/* Both of those, for all of a table's cells from that row on. */
gboolean sp_decimal_mark_find (const SpTable *table, guint first_row, char delimiter, char *mark,
                               GError **error);
