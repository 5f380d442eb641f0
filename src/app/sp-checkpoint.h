/* The state of a session before a presentation, whose changes are temporary. */
#pragma once

#include "app/sp-window.h"

#define SP_TYPE_CHECKPOINT (sp_checkpoint_get_type ())
G_DECLARE_FINAL_TYPE (SpCheckpoint, sp_checkpoint, SP, CHECKPOINT, GObject)

/* If @window opens another document, the checkpoint moves to that. @window must outlive it. */
SpCheckpoint *sp_checkpoint_new (SpWindow *window);

/* If the document has changed, asks whether to keep that or to restore the checkpoint. */
void sp_checkpoint_offer_changes (SpCheckpoint *self);
