/* Private to sp-spread.c: finds the delimiter, the header and the body in a table's text. */
#pragma once

#include "io/sp-spread.h"

/* What a row has, after its first cell with anything in it. */
typedef struct
{
  guint numbers;
  guint words;
  gboolean starts_with_number;
} SpCensus;

SpCensus sp_spread_take_census (const SpTable *table, guint row);
gboolean sp_spread_is_data (const SpTable *table, guint row);

/* Sets those three. */
gboolean sp_spread_split_text (SpSpread *self, const char *text, GError **error);
