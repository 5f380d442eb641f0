/* A list model of blank items, for views that fetch their content by position. Its memory does not
 * grow with its length. */
#pragma once

#include <gio/gio.h>

#define SP_TYPE_INDEX_LIST (sp_index_list_get_type ())
G_DECLARE_FINAL_TYPE (SpIndexList, sp_index_list, SP, INDEX_LIST, GObject)

/* Adds or removes items at the end. */
void sp_index_list_set_length (SpIndexList *self, guint length);
