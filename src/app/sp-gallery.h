/* The examples, as pictures to choose from. */
#pragma once

#include <adwaita.h>

#define SP_TYPE_GALLERY (sp_gallery_get_type ())
G_DECLARE_FINAL_TYPE (SpGallery, sp_gallery, SP, GALLERY, AdwWindow)

/* The choice goes to the parent's "win.open-source" or "win.new"; or, if it adds scenes, to
 * "win.add-source". */
void sp_gallery_present (GtkWindow *parent, gboolean adds_scenes);
