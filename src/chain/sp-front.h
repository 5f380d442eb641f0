/* The dense part of an elimination: some states that are removed together, and their neighbours.
 * Private to this folder. */
#pragma once

#include <glib.h>

/* One allocation, for g_free(). Row i holds the chances of going from states[i] to each of the
 * states, and then of leaving the set. The diagonal means nothing. */
typedef struct SpFront
{
  guint size;
  guint removed;           /* The first so many. */
  const guint *neighbours; /* The states after the first. */
  struct SpFront *sibling;
  double chances[];
} SpFront;

SpFront *sp_front_new (guint size, const guint *neighbours);

static inline double *
sp_front_row (const SpFront *self, gsize i)
{
  return (double *) self->chances + i * (self->size + 1);
}

/* Adds what removing the child's states left between its others. `places` has each state's row
 * here. */
void sp_front_absorb (SpFront *self, const SpFront *child, const guint *places);

/* Removes the first `count` states. Right of the diagonal, their rows become chances given that the
 * state is left; the chance of that goes to `leaving`. Below it, their columns are the chances of
 * coming in. */
void sp_front_remove (SpFront *self, guint count, double *leaving);
