/* What the papers promise of TD, and when. */
#pragma once

#include "mdp/sp-td.h"

/* Past this, the deviation matrix would take too long. */
constexpr int SP_MAX_PROOF_STATES = 1500;

/* These two are sp_mdp_kind's. */
SpTheorem *sp_td_state_theorem (const SpModel *model, const SpSettings *settings);
char *sp_td_spell_update (const SpPlan *plan);

/* The offset that every run tends to, or NaN if there is no such one. The plan must be prepared. */
double sp_td_get_sole_offset (const SpTdPlan *plan);

extern const SpProofRules sp_td_proof_rules;
