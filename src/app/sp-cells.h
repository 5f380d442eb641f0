/* What is typed or pasted into a table of numbers. On a fault the session refuses it, and the
 * result is NULL. A blank cell is NaN. */
#pragma once

#include "app/sp-session.h"
#include "app/sp-table-view.h"
#include "io/sp-paste-numbers.h"

SpNumbers *sp_cells_read_typed (SpSession *session, const char *text);

/* Moves the place, which starts at the cursor, to where the block belongs. */
SpNumbers *sp_cells_read_pasted (SpSession *session, const char *text, const SpColumns *columns,
                                 guint n_rows, guint *row, guint *column);

/* Takes the error. */
void sp_cells_refuse_paste (SpSession *session, GError *error);

/* Reads a block of numbers from the clipboard, and lends it to `take` if the widget is still in a
 * window by then. Anything else there is refused through the session. */
void sp_cells_paste_block (GtkWidget *widget, SpSession *session,
                           void (*take) (gpointer widget, SpNumbers *cells));
