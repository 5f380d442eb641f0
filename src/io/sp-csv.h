/* Writes text and models as CSV. */

#pragma once

#include "mdp/sp-mdp-draft.h"

/* In quotes, and with a comma after it. Text that a spreadsheet would take for a formula gets an
 * apostrophe in front. */
void sp_csv_append_text (GString *csv, const char *text);

/* A cell without such an apostrophe. */
const char *sp_csv_unguard (const char *cell);

/* A transition list, by state. `lost` gets a sentence on what that cannot hold, or NULL. */
GBytes *sp_csv_from_draft (const SpMdpDraft *draft, const char **lost);
