/* What the commands share: their source, their results and their messages. */

#pragma once

#include "cli/sp-options.h"
#include "engine/sp-run.h"

/* A line on standard error, after the program's name. */
void sp_say (const char *format, ...) G_GNUC_PRINTF (1, 2);
void sp_say_notes (const SpOptions *options, const GPtrArray *notes);

/* Adds to an error the option that would mend it, if there is one. */
void sp_suggest_option (GError **error);

/* With --set applied. It refuses any output that would replace an input. */
SpDocument *sp_open_source (const SpOptions *options, gboolean will_run, GError **error);

/* Runs the document to its end, and says if runs diverged. */
SpRun *sp_simulate (const SpOptions *options, const SpDocument *document, GError **error);

/* Takes `contents`. The path may be NULL or "-", for standard output. */
gboolean sp_emit (const char *path, GBytes *contents, GError **error);
gboolean sp_emit_sheet (const SpOptions *options, SpSheet *sheet, const char *path, GError **error);
