/* The difference between two drafts. Its size is that of the change, so that a long history of a
 * large model stays small. */
#pragma once

#include "mdp/sp-mdp-draft.h"

typedef struct SpMdpPatch SpMdpPatch;

SpMdpPatch *sp_mdp_patch_new (const SpMdpDraft *from, const SpMdpDraft *to);
void sp_mdp_patch_free (SpMdpPatch *self);

/* In bytes. */
gsize sp_mdp_patch_get_size (const SpMdpPatch *self);

/* Whether the two drafts are the same in every part. */
gboolean sp_mdp_patch_is_empty (const SpMdpPatch *self);

/* Makes `to` again, from a draft that equals `from`. */
SpMdpDraft *sp_mdp_patch_apply (const SpMdpPatch *self, const SpMdpDraft *from);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpMdpPatch, sp_mdp_patch_free)
