/* Lists for people to read, with commas between the items. */
#pragma once

#include <glib.h>

/* `list` must hold nothing but the earlier items. */
void sp_listing_add (GString *list, const char *format, ...) G_GNUC_PRINTF (2, 3);
