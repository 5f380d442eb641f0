/* The playhead. Its position runs from 0 to 1, evenly in the logarithm of the step.
 *
 * Properties: "position", "playing", and "speed", which is an index into sp_playback_speeds. */
#pragma once

#include <glib-object.h>

#define SP_TYPE_PLAYBACK (sp_playback_get_type ())
G_DECLARE_FINAL_TYPE (SpPlayback, sp_playback, SP, PLAYBACK, GObject)

constexpr int SP_N_SPEEDS = 6;
extern const double sp_playback_speeds[SP_N_SPEEDS];

SpPlayback *sp_playback_new (void);

gboolean sp_playback_get_playing (SpPlayback *self);

/* Playing from the end starts again. */
void sp_playback_set_playing (SpPlayback *self, gboolean playing);

void sp_playback_set_position (SpPlayback *self, double position);
void sp_playback_change_speed (SpPlayback *self, int notches);

/* The whole step under the playhead, in a run of `steps`. */
double sp_playback_get_step (SpPlayback *self, double steps);
void sp_playback_set_step (SpPlayback *self, double step, double steps);

/* Moves on by that much time, and stops at the end. */
void sp_playback_advance (SpPlayback *self, double seconds);
