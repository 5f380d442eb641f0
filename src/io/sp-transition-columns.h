/* Finds a transition list's header, its delimiter, and what its columns mean. */
#pragma once

#include "io/sp-table.h"

typedef enum
{
  SP_COLUMN_STATE,
  SP_COLUMN_ACTION,
  SP_COLUMN_NEXT,
  SP_COLUMN_PROBABILITY,
  SP_COLUMN_COUNT,
  SP_COLUMN_REWARD,
  SP_COLUMN_COST,
  SP_COLUMN_TERMINATED,
  SP_N_COLUMNS,
} SpColumn;

/* The meaning of a header cell, or SP_N_COLUMNS if it has none. */
SpColumn sp_column_from_name (const char *name);

/* Leaves `lines` on the first line that names a state and a next state. Titles and comments may
 * stand above it. */
gboolean sp_columns_find_header (SpLines *lines, char *delimiter);
