/* Takes a movie's frames, and makes a file of them through ffmpeg, or a folder of numbered
 * pictures. Nothing appears under the name until it is finished. */

#pragma once

#include <gio/gio.h>

#include "plot/sp-sheet.h"

constexpr int SP_FRAMES_A_SECOND = 25;

typedef struct SpEncoder SpEncoder;

/* The name ends in .mp4, .webm or .gif; or in .png, for a new folder that has the rest of the name.
 * This fails if ffmpeg is needed and missing, or the name cannot be written. */
gboolean sp_encoder_check (const char *path, GError **error);

/* The part of that which only the name's ending decides, and whether it can have that theme, which
 * may be NULL. */
gboolean sp_encoder_check_format (const char *path, const SpTheme *theme, GError **error);

SpEncoder *sp_encoder_new (const char *path, GError **error);

/* Shows the sheet for that many frames. All sheets have one size. */
gboolean sp_encoder_add (SpEncoder *self, const SpSheet *sheet, guint n_frames,
                         GCancellable *cancellable, GError **error);
gboolean sp_encoder_finish (SpEncoder *self, GCancellable *cancellable, GError **error);

/* It takes away whatever is unfinished. */
void sp_encoder_free (SpEncoder *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpEncoder, sp_encoder_free)
