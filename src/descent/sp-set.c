#include "descent/sp-set.h"

#include "core/sp-linear-algebra.h"
#include "core/sp-rows.h"

void
sp_set_project_rows (const SpSet *self, double radius, gsize n, SpLanes *x, SpLanes moved2)
{
  SpLanes norm2;

  sp_rows_dot (n, x, x, norm2);
  if (isinf (radius) || !self->project (radius, n, x, norm2, moved2))
    memset (moved2, 0, sizeof (SpLanes));
}

void
sp_set_project (const SpSet *self, double radius, gsize n, double *x)
{
  SpLanes *rows = sp_rows_alloca (n);
  SpLanes moved2;

  sp_rows_fill (n, rows, x);
  sp_set_project_rows (self, radius, n, rows, moved2);
  sp_rows_read_lane (n, rows, 0, x);
}

gsize
sp_set_find_greatest (gsize n, const double *direction, gboolean in_size)
{
  gsize best = 0;

  for (gsize i = 1; i < n; i++)
    if (in_size ? fabs (direction[i]) > fabs (direction[best]) : direction[i] > direction[best])
      best = i;
  return best;
}
