/* An MDP as it is written down, and not necessarily valid. sp_mdp_new() makes a model of it.
 *
 * Indices are always in range; it is the probabilities that may be wrong. A draft may be changed
 * only until it is shared, so an edit starts with a copy. */
#pragma once

#include "chain/sp-chain.h"
#include "mdp/sp-names.h"

constexpr int SP_MAX_STATES = 1000000;
constexpr int SP_MAX_STATE_ACTIONS = 20000000;
constexpr int SP_MAX_TRANSITIONS = 10000000;

/* Further out than this, a state could not be drawn. */
constexpr double SP_MAX_POSITION = 1e6;

/* Stands for no state, action or transition. */
constexpr guint SP_NONE = G_MAXUINT;

typedef struct
{
  guint state;
  guint action;
  guint next;
  gboolean ends_episode; /* A discounted algorithm does not bootstrap from `next`. */
  double probability;
  double reward;
} SpTransition;

/* Where a state is drawn, with y downwards. Neighbours are about 1 apart. */
typedef struct
{
  double x;
  double y;
} SpPosition;

typedef struct
{
  SpNames states;
  SpNames actions;
  GArray *transitions;   /* Of SpTransition. */
  double *policy;        /* A row of actions for each state. NULL: uniform over available ones. */
  double *start;         /* NULL: state 0. */
  double *initial;       /* NULL: zeros. */
  SpPosition *positions; /* NULL: laid out automatically. */
} SpMdpDraft;

gboolean sp_mdp_draft_check_size (double n_states, double n_actions, double n_transitions,
                                  GError **error);

/* A draft with no transitions, or NULL past a limit. */
SpMdpDraft *sp_mdp_draft_new (gsize n_states, gsize n_actions, GError **error);
SpMdpDraft *sp_mdp_draft_copy (const SpMdpDraft *self);
SpMdpDraft *sp_mdp_draft_ref (const SpMdpDraft *self);
void sp_mdp_draft_unref (SpMdpDraft *self);

static inline SpTransition *
sp_mdp_draft_transition (const SpMdpDraft *self, guint index)
{
  return &g_array_index (self->transitions, SpTransition, index);
}

static inline gsize
sp_mdp_draft_pair (const SpMdpDraft *self, guint state, guint action)
{
  return (gsize) state * self->actions.count + action;
}

static inline gsize
sp_mdp_draft_count_pairs (const SpMdpDraft *self)
{
  return sp_mdp_draft_pair (self, self->states.count, 0);
}

static inline double
sp_mdp_draft_get_start (const SpMdpDraft *self, guint state)
{
  return self->start != NULL ? self->start[state] : state == 0;
}

static inline double
sp_mdp_draft_get_initial (const SpMdpDraft *self, guint state)
{
  return self->initial != NULL ? self->initial[state] : 0;
}

/* The likeliest first state. */
guint sp_mdp_draft_find_home (const SpMdpDraft *self);

gboolean sp_mdp_draft_is_episodic (const SpMdpDraft *self);

/* The total probability of each state and action. An action is available where it is positive. */
double *sp_mdp_draft_dup_totals (const SpMdpDraft *self);

/* The policy in force, written out in full. */
double *sp_mdp_draft_dup_policy (const SpMdpDraft *self);

/* Whether the two differ at most in their names and positions. */
gboolean sp_mdp_draft_runs_like (const SpMdpDraft *self, const SpMdpDraft *other);

/* For a draft without faults: what can happen in each state under the policy. */
SpOutcomes sp_mdp_draft_get_outcomes (const SpMdpDraft *self);

/* The same, with the number of states added to `next` where an outcome ends an episode. */
SpOutcomes sp_mdp_draft_get_episodic_outcomes (const SpMdpDraft *self);

/* Like sp_mdp_draft_get_outcomes(), for each state and action in turn, as if each pair were a
 * state. */
SpOutcomes sp_mdp_draft_get_choices (const SpMdpDraft *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpMdpDraft, sp_mdp_draft_unref)
