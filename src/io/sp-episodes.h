/* Turns an episodic model into a continuing one. */
#pragma once

#include "io/sp-importer.h"

/* Stands for the next state of a transition that ends an episode. */
constexpr guint SP_EPISODE_END = G_MAXUINT;

/* Sets the draft's start from the options, if they have one, and sends every episode's end to the
 * start with its reward. Fails with SP_ERROR_NO_START if episodes end and no start is known. */
gboolean sp_episodes_restart (SpMdpDraft *draft, const SpImportOptions *options, GPtrArray *notes,
                              GError **error);

/* Makes each transition of an absorbing state, which no action leaves, the end of an episode. */
void sp_episodes_end_at_absorbing (SpMdpDraft *draft, GPtrArray *notes);
