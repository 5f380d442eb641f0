/* Rings, grid worlds and Garnets. */
#pragma once

#include "core/sp-generator.h"
#include "mdp/sp-mdp-draft.h"

/* Each makes an SpMdpDraft. */
extern const SpGenerator sp_mdp_generators[];
