/* One setting of a sweep, and the values that it is to take. */

#pragma once

#include <gtk/gtk.h>

#include "app/sp-session.h"

#define SP_TYPE_RANGE_ROW (sp_range_row_get_type ())
G_DECLARE_FINAL_TYPE (SpRangeRow, sp_range_row, SP, RANGE_ROW, GtkBox)

typedef enum
{
  SP_RANGE_FIRST,
  SP_RANGE_SECOND, /* This and the next may also vary nothing. */
  SP_RANGE_MOVIE,
} SpRangeUse;

/* The session must outlive the row. */
void sp_range_row_bind (SpRangeRow *self, SpSession *session, SpRangeUse use);

/* Offers the settings that now matter. */
void sp_range_row_update (SpRangeRow *self);

/* Shows a variation; with NULL, the row's usual setting and range. */
void sp_range_row_show (SpRangeRow *self, const SpVariation *variation);

/* As sp_variation_parse() reads it, or NULL if the row varies nothing. */
char *sp_range_row_dup_text (SpRangeRow *self);
gboolean sp_range_row_is_choice (SpRangeRow *self);
