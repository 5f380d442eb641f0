/* A chain's communicating classes, as seen from a start distribution. */
#pragma once

#include "chain/sp-chain.h"

typedef enum
{
  SP_FATE_OTHER,     /* The state may end up in a class that the start does not. */
  SP_FATE_TRANSIENT, /* It surely ends up in the start's recurrent class. */
  SP_FATE_RECURRENT, /* It is in that class. */
} SpFate;

typedef struct
{
  gboolean irreducible;
  guint n_recurrent;   /* Classes, over all states. */
  guint n_unreachable; /* States that the start never leads to. */
  GArray *reached;     /* The least state of each recurrent class that the start leads to. */

  gboolean *is_reachable; /* By state. */
  guint *class_of;        /* By state: its recurrent class, from 1, or 0 if it is in none. */

  /* Only where exactly one class is reached; otherwise 0, and SP_FATE_OTHER throughout. */
  guint period;
  SpFate *fate;
} SpClasses;

SpClasses *sp_classes_new (const SpChain *chain, const double *start);
void sp_classes_free (SpClasses *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpClasses, sp_classes_free)
