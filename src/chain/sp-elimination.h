/* Factors I − P on the states of one fate, by removing them from the chain one at a time
 * (Grassmann, Taksar and Heyman). Each pivot is a sum of probabilities, never a difference, so the
 * factors keep their relative accuracy where a general LU loses every digit: in a chain that leaves
 * some of its parts only once in 10¹⁶ steps. Private to this folder.
 *
 * Vectors are over all of the chain's states, and those of other fates are left alone. */
#pragma once

#include "chain/sp-classes.h"

typedef struct SpElimination SpElimination;

/* Only chooses a sparse order. */
SpElimination *sp_elimination_new (const SpChain *chain, const SpFate *fates, SpFate fate);
void sp_elimination_free (SpElimination *self);

/* The time that factoring will take, in transitions of a sweep, or infinity if the factors would
 * not fit. */
double sp_elimination_get_cost (const SpElimination *self);
guint sp_elimination_get_last (const SpElimination *self);

/* Moves a state to the end of the order. Any factors are lost. */
void sp_elimination_put_last (SpElimination *self, guint state);
void sp_elimination_factor (SpElimination *self);

/* For the recurrent class: its stationary law. */
void sp_elimination_find_stationary (const SpElimination *self, double *stationary);

/* Solves (I − P)x = b in place. In the recurrent class, the last state's x is taken as 0. */
void sp_elimination_solve (const SpElimination *self, double *vector);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpElimination, sp_elimination_free)
