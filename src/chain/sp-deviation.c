#include "chain/sp-deviation.h"

#include "core/sp-linear-algebra.h"

double *
sp_deviation_new (const SpChain *chain, const SpFate *fates, const double *stationary)
{
  gsize n = chain->n_states;
  g_autofree double *z = g_new0 (double, n *n);

  for (gsize s = 0; s < n; s++)
    {
      z[s * n + s] = 1;
      if (fates[s] == SP_FATE_OTHER)
        continue;
      for (gsize u = 0; u < n; u++)
        z[s * n + u] += stationary[u];
      for (int i = chain->first[s]; i < chain->first[s + 1]; i++)
        z[s * n + chain->next[i]] -= chain->probability[i];
    }
  if (!sp_invert (n, z))
    return NULL;

  for (gsize i = 0; i < n * n; i++)
    z[i] -= stationary[i % n];
  return g_steal_pointer (&z);
}
