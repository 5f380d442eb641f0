/* What takes time to work out about a session's MDP, and is therefore done on other threads: its
 * optimum, how fast it will learn, and better step sizes. "changed" follows each result. */
#pragma once

#include "app/sp-session.h"
#include "mdp/sp-mdp-optimum.h"

#define SP_TYPE_MDP_ADVISOR (sp_mdp_advisor_get_type ())
G_DECLARE_FINAL_TYPE (SpMdpAdvisor, sp_mdp_advisor, SP, MDP_ADVISOR, GObject)

SpMdpAdvisor *sp_mdp_advisor_new (SpSession *session);

/* Starts on whatever is not yet known of the running experiment, if that is an MDP's. */
void sp_mdp_advisor_catch_up (SpMdpAdvisor *self);

/* Both are NULL until they are known. */
const SpMdpOptimum *sp_mdp_advisor_get_optimum (SpMdpAdvisor *self);
const char *sp_mdp_advisor_get_speed (SpMdpAdvisor *self, gboolean *needs_tuning);

/* Why there will be no optimum, or NULL. */
const GError *sp_mdp_advisor_get_failure (SpMdpAdvisor *self);

/* Each changes the session once it is done, unless the model has been edited by then. */
void sp_mdp_advisor_tune (SpMdpAdvisor *self);
void sp_mdp_advisor_make_greedy (SpMdpAdvisor *self, double epsilon);

/* Whether one of those two is under way. */
gboolean sp_mdp_advisor_is_busy (SpMdpAdvisor *self);
