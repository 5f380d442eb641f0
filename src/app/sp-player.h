/* The run on screen, and the playhead over it. */

#pragma once

#include "app/sp-playback.h"
#include "engine/sp-trace.h"

/* "moved" is emitted when the trace, or the record under the playhead, has changed. */
#define SP_TYPE_PLAYER (sp_player_get_type ())
G_DECLARE_FINAL_TYPE (SpPlayer, sp_player, SP, PLAYER, GObject)

SpPlayer *sp_player_new (void);

/* Forgets the trace, so that none of one document is ever shown under another. */
void sp_player_reset (SpPlayer *self);
/* `known` is NULL, or that experiment's whole trace, which is shown at once if there is no other.
 */
void sp_player_request (SpPlayer *self, const SpExperiment *experiment, const SpTrace *known);

SpPlayback *sp_player_get_playback (SpPlayer *self);

/* NULL until the first run has begun. */
const SpTrace *sp_player_get_trace (SpPlayer *self);

/* The record under the playhead, which the trace may not have reached, and its step. */
guint sp_player_get_record (SpPlayer *self);
guint64 sp_player_get_step (SpPlayer *self);

/* Pauses, and moves by that many recorded steps. */
void sp_player_step (SpPlayer *self, int records);

/* Whether that is how the playhead last moved. */
gboolean sp_player_is_stepping (SpPlayer *self);
