/* Figures as files. */

#pragma once

#include "figures/sp-figure.h"
#include "jobs/sp-look.h"

/* One figure, or the document's dashboard if `figure` is NULL. Returns how many. */
guint sp_export_list_figures (const SpDocument *document, const SpFigure *figure,
                              const SpFigure *figures[SP_DASHBOARD_SIZE]);

/* Works out the pins and the sweep that those need. */
SpAsides sp_export_find_asides (const SpDocument *document, const SpFigure *figure,
                                const SpRunOptions *options);

/* With the title and caption of a moment that has a document, and no plots. */
SpSheet *sp_export_begin_sheet (const SpMoment *moment, const SpFigure *figure);

/* The same, with its plots fitted. It still needs a look. */
SpSheet *sp_export_make_sheet (const SpMoment *moment, const SpFigure *figure);

/* Both name the file in their errors. The format is the one that its name ends in. */
gboolean sp_export_check_name (const char *path, GError **error);
gboolean sp_export_write (const SpSheet *sheet, const char *path, GError **error);
