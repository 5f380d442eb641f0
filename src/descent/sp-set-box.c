/* ‖x‖∞ ≤ R. */
#include <glib/gi18n.h>

#include "descent/sp-units.h"

static gboolean
project (double radius, gsize n, SpLanes *x, const SpLanes norm2, SpLanes moved2)
{
  SpVector total[SP_VECTORS] = {};

  SP_FOR_EACH_ENTRY (i, h, n)
    {
      SpVector before = SP_AT (x[i], h);
      SpVector after = SP_AT (x[i], h) = sp_vector_clamp (before, -radius, radius);

      total[h] += (before - after) * (before - after);
    }
  memcpy (moved2, total, sizeof total);
  return TRUE;
}

static void
find_face (double radius, gsize n, const double *x, SpFace *face)
{
  for (gsize i = 0; i < n; i++)
    {
      face->lower[i] = x[i] == radius ? radius : -radius;
      face->upper[i] = x[i] == -radius ? -radius : radius;
      face->normal[i] = 0;
    }
  face->slack = INFINITY;
}

static void
find_extreme (double radius, gsize n, const double *direction, double *point)
{
  for (gsize i = 0; i < n; i++)
    point[i] = copysign (radius, direction[i]);
}

const SpSet SP_KERNEL (sp_set_box) = {
  N_ ("box"), "‖<i>x</i>‖<sub>∞</sub> ≤", INFINITY, FALSE, project, find_face, find_extreme
};
