/* The choices that make a figure's look. All but its words are remembered. */

#pragma once

#include <gtk/gtk.h>

#include "jobs/sp-look.h"

/* "changed" is emitted when a choice has. */
#define SP_TYPE_LOOK_FORM (sp_look_form_get_type ())
G_DECLARE_FINAL_TYPE (SpLookForm, sp_look_form, SP, LOOK_FORM, GtkGrid)

/* Fills in a sheet's own title and labels. */
void sp_look_form_show_words (SpLookForm *self, const SpSheet *sheet);

/* The look must be cleared even if this fails. */
gboolean sp_look_form_read (SpLookForm *self, SpLook *look, GError **error);
