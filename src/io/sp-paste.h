/* Cells on their way to and from a spreadsheet, as text with tabs between them. */
#pragma once

#include "io/sp-worksheet.h"

/* Appends a cell, quoted if need be. Text that a spreadsheet would run as a formula gets an
 * apostrophe before it, which pasting takes off again. */
void sp_paste_append_cell (GString *text, const char *cell);

/* Whether the text is more than one cell. */
gboolean sp_paste_is_block (const char *text);

/* Writes the cells from that row and column on, adding rows at the end as needed. Under a header,
 * they go by its headings and replace the whole table. `usual_mark` is the decimal mark where the
 * cells do not show theirs. After a failure the worksheet is of no use. */
gboolean sp_paste_into (SpWorksheet *sheet, SpTableKind table, guint row, guint column,
                        const char *text, char usual_mark, GError **error);
