/* ‖x‖₂ ≤ R. */
#include <glib/gi18n.h>

#include "core/sp-ball.h"
#include "core/sp-linear-algebra.h"
#include "descent/sp-units.h"

static gboolean
project (double radius, gsize n, SpLanes *x, const SpLanes norm2, SpLanes moved2)
{
  SpVector factor[SP_VECTORS];
  gboolean is_left = FALSE;

  SP_FOR_EACH_VECTOR (h)
    is_left |= sp_ball_is_left (radius, SP_AT (norm2, h));
  if (!is_left)
    return FALSE;

  SP_FOR_EACH_VECTOR (h)
    factor[h] = sp_ball_factor (radius, SP_AT (norm2, h));
  SP_FOR_EACH_ENTRY (i, h, n)
    SP_AT (x[i], h) *= factor[h];
  SP_FOR_EACH_VECTOR (h)
    SP_AT (moved2, h) = (1 - factor[h]) * (1 - factor[h]) * SP_AT (norm2, h);
  return TRUE;
}

static void
find_face (double radius, gsize n, const double *x, SpFace *face)
{
  double norm = sp_norm (n, x);

  for (gsize i = 0; i < n; i++)
    {
      face->lower[i] = -INFINITY;
      face->upper[i] = INFINITY;
      face->normal[i] = x[i];
    }
  face->slack = (radius - norm) * (radius + norm) / 2;
  face->is_round = TRUE;
}

static void
find_extreme (double radius, gsize n, const double *direction, double *point)
{
  double norm = sp_norm (n, direction);

  for (gsize i = 0; norm > 0 && i < n; i++)
    point[i] = radius * direction[i] / norm;
}

const SpSet SP_KERNEL (sp_set_ball) = { N_ ("ball"),  "‖<i>x</i>‖₂ ≤", 2, FALSE, project, find_face,
                                        find_extreme, .is_ball = TRUE };
