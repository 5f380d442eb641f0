/* Undo and redo for a document, and which of its versions is the saved one. */

#pragma once

#include "io/sp-document.h"

/* How much a change matters. Each also counts as those before it. */
typedef enum
{
  SP_EDIT_NAVIGATION, /* Selecting a scene. It needs no saving, and is no undo step of its own. */
  SP_EDIT_ANY,
  SP_EDIT_WORK, /* To the model, the pins, the sweep or the steering. */
  SP_N_EDITS,
} SpEdit;

/* Names one version of a document: the last change of each weight has a number of its own. */
typedef struct
{
  guint last[SP_N_EDITS];
  guint document_id; /* Changes when another document is opened. */
} SpRevision;

typedef enum
{
  SP_UNDO,
  SP_REDO
} SpDirection;

typedef struct SpHistory SpHistory;

SpHistory *sp_history_new (void);
void sp_history_free (SpHistory *self);

/* For another document. */
void sp_history_reset (SpHistory *self, gboolean is_saved);

/* Call it with a document as it was before a change, and the draft that it has afterwards. Changes
 * in a row with the same `gesture` are one step, unless that is 0. What was undone is forgotten,
 * and so are the oldest changes once they take 500 MB. */
void sp_history_record (SpHistory *self, const SpDocument *document, const SpMdpDraft *draft,
                        SpEdit edit, guint gesture);

/* The same, where another document takes its place. */
void sp_history_record_whole (SpHistory *self, const SpDocument *document, SpEdit edit);

/* Declares that the latest change has restored the content of @revision. */
void sp_history_restore_revision (SpHistory *self, SpRevision revision);

gboolean sp_history_can_go (const SpHistory *self, SpDirection direction);

/* Gives the document all that it had then, and returns whether it was replaced whole. If not, an
 * MDP's model is left to the caller. */
gboolean sp_history_go (SpHistory *self, SpDirection direction, SpDocument *document);

SpRevision sp_history_get_revision (const SpHistory *self);

/* Returns FALSE for a revision from before the last reset. */
gboolean sp_history_mark_saved (SpHistory *self, SpRevision revision);
gboolean sp_history_has_unsaved (const SpHistory *self);
