/* The best that any policy can do in the long run. */
#pragma once

#include <gio/gio.h>

#include "mdp/sp-mdp.h"

/* One allocation, for g_free(). */
typedef struct
{
  double gain;     /* From the start distribution. */
  guint actions[]; /* By state. This policy has the greatest gain from every state. */
} SpMdpOptimum;

/* For any model, whatever its classes. It may take several times as long as solving the model did.
 */
SpMdpOptimum *sp_mdp_optimum_find (const SpMdp *mdp, GCancellable *cancellable, GError **error);
