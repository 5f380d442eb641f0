/* Asks for a file, without waiting. `done` is called only if the user chooses one. */
#pragma once

#include <gtk/gtk.h>

#include "io/sp-document.h"

typedef enum
{
  SP_CHOOSE_SOURCE,
  SP_CHOOSE_OVERLAY,
  SP_CHOOSE_EXPERIMENT,
  SP_CHOOSE_LIST,
  SP_CHOOSE_FIGURE,
  SP_CHOOSE_MOVIE,
} SpFilePurpose;

typedef void (*SpFileChosen) (GtkWindow *window, const char *path, gpointer data);

/* `name` is NULL for a file to read, or else the name to suggest. One that is typed without any of
 * its purpose's endings gets the suggestion's. */
void sp_file_choose (GtkWindow *window, SpFilePurpose purpose, const char *name, SpFileChosen done,
                     gpointer data);

/* The document's name, made fit for a file, with that ending. */
char *sp_file_suggest_name (const SpDocument *document, const char *ending);
