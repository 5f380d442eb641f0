/* One example in the gallery: its picture and title, and a generator's parameters. "chosen" is
 * emitted with the source to open. */
#pragma once

#include <adwaita.h>

#include "io/sp-document.h"

#define SP_TYPE_EXAMPLE_CARD (sp_example_card_get_type ())
G_DECLARE_FINAL_TYPE (SpExampleCard, sp_example_card, SP, EXAMPLE_CARD, AdwBin)

/* The picture is drawn on another thread. */
GtkWidget *sp_example_card_new (const char *name, const SpDocument *document);
