/* What keeps a draft from being a model, and how each such thing can be mended. */
#pragma once

#include "mdp/sp-mdp-draft.h"

/* Probabilities that sum to 1 within this are rescaled; others are faults. */
constexpr double SP_ROW_TOLERANCE = 1e-3;

typedef enum
{
  SP_FAULT_ROW,      /* The probabilities of one state and action. */
  SP_FAULT_DEAD_END, /* A state that no transition leaves. */
  SP_FAULT_POLICY,   /* A state's row of the policy. */
  SP_FAULT_START,
} SpFaultKind;

/* Whatever does not apply is SP_NONE. */
typedef struct
{
  SpFaultKind kind;
  guint state;
  guint action;     /* For the policy: one that it takes, but that is not available. */
  guint transition; /* The row's first, or its first negative one. */
  double total;     /* Of the probabilities. */
  double least;     /* Of them, if that is negative; otherwise 0. */
} SpFault;

/* Every SpFault, in the order of their kinds and then of their states. */
GArray *sp_mdp_faults_find (const SpMdpDraft *draft);

/* The first fault of that kind in that state, or NULL. `action` counts for rows only. */
const SpFault *sp_mdp_faults_lookup (const GArray *faults, SpFaultKind kind, guint state,
                                     guint action);

/* Names the place and the cause. */
GError *sp_mdp_fault_explain (const SpFault *fault, const SpMdpDraft *draft);

/* Fails with the first fault. Where a transition is at fault, its index goes to `culprit`;
 * otherwise SP_NONE does. */
gboolean sp_mdp_faults_check (const SpMdpDraft *draft, guint *culprit, GError **error);

/* Negative probabilities become zero, and rows are rescaled, or shared out evenly if they are
 * empty. A dead end leads back to the start. */
void sp_mdp_faults_mend (SpMdpDraft *draft, const SpFault *faults, guint count);

/* Rescales every row of probabilities that has a positive sum, after taking from the policy the
 * actions that are not available. It supplies nothing. */
void sp_mdp_draft_normalize (SpMdpDraft *draft);
