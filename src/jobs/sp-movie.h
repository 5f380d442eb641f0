/* A movie of the playback, or of the finished run as one setting goes through its values. */

#pragma once

#include "jobs/sp-export.h"

constexpr int SP_USUAL_MOVIE_SECONDS = 15;

typedef struct
{
  const SpDocument *document;
  const SpFigure *figure; /* NULL for the dashboard. */
  const SpLook *look;
  const char *variation; /* As sp_variation_parse() reads it; NULL for the playback. */
  double seconds;

  /* Optional. Called on the making thread, with the share that is done. */
  void (*tell) (double share, gpointer data);
  gpointer data;
} SpMovie;

/* The name is as for sp_encoder_new(). Of the options, `notify` is not used. A cancelled movie is
 * an error, and leaves nothing behind. */
gboolean sp_movie_write (const SpMovie *self, const char *path, const SpRunOptions *options,
                         GError **error);
