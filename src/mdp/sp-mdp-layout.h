/* Places a model's states in the plane. */
#pragma once

#include "mdp/sp-mdp-draft.h"

/* Past these, a drawing would be a tangle. */
constexpr int SP_MAX_DRAWN_STATES = 100;
constexpr int SP_MAX_DRAWN_TRANSITIONS = 4000;

static inline gboolean
sp_mdp_layout_suits (const SpMdpDraft *draft)
{
  return draft->states.count <= SP_MAX_DRAWN_STATES
         && draft->transitions->len <= SP_MAX_DRAWN_TRANSITIONS;
}

/* For a draft that suits. Its own positions play no part. It takes up to a few milliseconds. */
SpPosition *sp_mdp_layout_new (const SpMdpDraft *draft);

/* A free place near the last of these. */
SpPosition sp_mdp_layout_find_room (const SpPosition *positions, guint count);
