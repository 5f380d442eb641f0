/* What one window has open: a document, its history, the trace of the last model that could run,
 * and the playhead. Widgets show it and ask it for changes.
 *
 * Signals:
 *   "opened"    another document took the place of the last
 *   "edited"    its settings, draft, model, file or verdict changed; it also follows "opened"
 *   "moved"     the trace, or the record under the playhead, changed
 *   "refused"   a change was turned down, with the reason as its argument
 *   "told"     something was chosen for the user, with a sentence on it as its argument
 */
#pragma once

#include <math.h>

#include "app/sp-history.h"
#include "app/sp-origin.h"
#include "app/sp-pending-operations.h"
#include "app/sp-player.h"
#include "app/sp-study.h"
#include "app/sp-verdict.h"
#include "engine/sp-trace.h"
#include "io/sp-source.h"

#define SP_TYPE_SESSION (sp_session_get_type ())
G_DECLARE_FINAL_TYPE (SpSession, sp_session, SP, SESSION, GObject)

/* It starts on the first example. */
SpSession *sp_session_new (void);

/* Starts playing what was opened from `source`. If that is not an MDP and cannot run, nothing
 * changes. */
gboolean sp_session_open (SpSession *self, const SpOpened *opened, const char *source,
                          GError **error);

const SpDocument *sp_session_get_document (SpSession *self);
SpDocument *sp_session_dup_document (SpSession *self); /* Complete, to be saved. */
const SpVerdict *sp_session_get_verdict (SpSession *self);

/* The document's, with the defaults of those that it lacks. While steering, they are those at the
 * playhead. */
const SpSettings *sp_session_get_settings (SpSession *self);

/* NULL until the document has had a model that runs. */
const SpExperiment *sp_session_get_experiment (SpSession *self);
const SpOrigin *sp_session_get_origin (SpSession *self);

/* Each of these is one step of the history. */
void sp_session_set_setting (SpSession *self, SpSetting setting, double value);
void sp_session_set_settings (SpSession *self, const SpSettings *given);
void sp_session_set_draft (SpSession *self, const SpMdpDraft *draft);
/* Takes the model, settings, heading and unfinished formula of a copy with the same draft, unless
 * they cannot run. Returns whether they can. */
gboolean sp_session_set_document (SpSession *self, const SpDocument *changed);

/* Takes all of a copy that has the same model and settings. `field` is 0, or numbers what the
 * change was typed in: changes in a row to one field are one step. */
void sp_session_amend (SpSession *self, const SpDocument *changed, SpEdit edit, guint field);

/* Takes all of a document of any kind that runs, as if it were opened in the same file. */
void sp_session_replace (SpSession *self, const SpDocument *document, SpEdit edit);

/* Replaces the document with its earlier version at @revision, as one step of the history. */
void sp_session_revert (SpSession *self, const SpDocument *document, SpRevision revision);

/* The trace, if it is that of the present experiment, and not an earlier one's. Otherwise NULL. */
const SpTrace *sp_session_get_fresh_trace (SpSession *self);

/* While steering, sp_session_set_setting() acts from the playhead on, where the setting can. */
gboolean sp_session_get_steering (SpSession *self);
void sp_session_set_steering (SpSession *self, gboolean is_steering);

/* An edit whose model is still being built is the latest change, and undo only withdraws it. */
gboolean sp_session_can_go (SpSession *self, SpDirection direction);
void sp_session_go (SpSession *self, SpDirection direction);

/* Takes the error, and emits "refused". */
void sp_session_refuse (SpSession *self, GError *error);
void sp_session_tell (SpSession *self, const char *message);

/* "edited" is emitted when the last one ends. */
SpPendingOperations *sp_session_get_pending_operations (SpSession *self);

/* While the user drags a slider, the axes hold still, and its changes are one step of the history.
 */
gboolean sp_session_get_dragging (SpSession *self);
void sp_session_set_dragging (SpSession *self, gboolean dragging);

/* Whether anything differs from what was opened or saved. Turning scenes does not count. */
gboolean sp_session_has_changes (SpSession *self);

/* A save takes the revision along with its copy of the document, and reports it when done, with the
 * file's new stamp. */
SpRevision sp_session_get_revision (SpSession *self);
void sp_session_mark_saved (SpSession *self, const char *path, guint64 stamp, SpRevision revision);

/* Gives recovered work the file that it came from, without marking it as saved. */
void sp_session_set_file (SpSession *self, const char *path, guint64 stamp);

SpPlayer *sp_session_get_player (SpSession *self);
SpStudy *sp_session_get_study (SpSession *self);

static inline SpPlayback *
sp_session_get_playback (SpSession *self)
{
  return sp_player_get_playback (sp_session_get_player (self));
}

/* NULL until the open document's first run has begun. */
static inline const SpTrace *
sp_session_get_trace (SpSession *self)
{
  return sp_player_get_trace (sp_session_get_player (self));
}

/* A scene that is kept while it plays will play from its start. */
static inline double
sp_session_get_scene_playhead (SpSession *self)
{
  return sp_playback_get_playing (sp_session_get_playback (self))
             ? NAN
             : (double) sp_player_get_step (sp_session_get_player (self));
}

/* All that a figure is made from, as it stands. */
static inline SpMoment
sp_session_get_moment (SpSession *self)
{
  return (SpMoment) { sp_session_get_trace (self), sp_session_get_document (self),
                      sp_study_get_asides (sp_session_get_study (self)),
                      sp_player_get_record (sp_session_get_player (self)),
                      sp_player_is_stepping (sp_session_get_player (self)) };
}
