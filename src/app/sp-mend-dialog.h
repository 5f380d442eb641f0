/* The answers that a dialog offers where an import is ambiguous or wrong. */

#pragma once

#include <adwaita.h>

#include "io/sp-importer.h"

/* Adds the responses that would mend the error, if there are any. */
void sp_mend_dialog_offer (AdwMessageDialog *dialog, const GError *error);

/* Gives the options one of those responses. */
void sp_mend_dialog_apply (AdwMessageDialog *dialog, const char *response,
                           SpImportOptions *options);
