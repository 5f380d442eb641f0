/* A Markov chain's transition matrix, in compressed rows. Immutable once made. */
#pragma once

#include <glib.h>

/* One way to leave a state. */
typedef struct
{
  guint next;
  double probability;
  double reward;
} SpOutcome;

/* Outcomes by state: those of s are outcomes[first[s]] up to outcomes[first[s + 1]]. Their
 * probabilities are positive and sum to 1; several may share a next state. */
typedef struct
{
  guint n_states;
  guint *first;
  SpOutcome *outcomes;
} SpOutcomes;

typedef struct
{
  guint n_states;
  int *first; /* Signed, as SuiteSparse takes them. */
  int *next;
  double *probability;
  double *reward; /* The mean reward for leaving each state. */
} SpChain;

SpChain *sp_chain_new (const SpOutcomes *outcomes);
/* Row i is `source`'s row rows[i], with its next states as they were. */
SpChain *sp_chain_new_from_rows (const SpChain *source, const guint *rows, guint count);
void sp_chain_free (SpChain *self);

void sp_outcomes_clear (SpOutcomes *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpChain, sp_chain_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SpOutcomes, sp_outcomes_clear)
