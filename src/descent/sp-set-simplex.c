/* The three sets whose projection lowers every coordinate by one threshold, and stops at zero:
 *
 *   probability   x ≥ 0, Σx = R
 *   simplex       x ≥ 0, Σx ≤ R
 *   ℓ₁ ball       the simplex, for the coordinates' sizes
 *
 * The threshold comes from Michelot's iteration, which ends exactly and needs no sorting, so that
 * the lanes keep in step. It is measured from the greatest coordinate, so that a far point loses no
 * digits. */
#include <glib/gi18n.h>

#include "descent/sp-units.h"

SP_INLINE SpVector
get_height (SpVector x, gboolean by_size)
{
  return by_size ? sp_vector_abs (x) : x;
}

/* The level at which Σ max (height − top − level, 0) = R. It only rises, and a lane that has
 * arrived stays. */
SP_INLINE void
find_level (double radius, gsize n, const SpLanes *x, gboolean by_size, const SpVector *top,
            SpVector *level)
{
  gboolean has_risen = TRUE;

  SP_FOR_EACH_VECTOR (h)
    level[h] = sp_vector_splat (-radius);
  while (has_risen)
    {
      SpVector total[SP_VECTORS] = {};
      SpVector count[SP_VECTORS] = {};

      SP_FOR_EACH_ENTRY (i, h, n)
        {
          SpVector depth = get_height (SP_AT (x[i], h), by_size) - top[h];
          SpMask is_above = depth > level[h];

          total[h] += sp_vector_select (is_above, depth, sp_vector_splat (0));
          count[h] += sp_vector_indicator (is_above);
        }
      has_risen = FALSE;
      SP_FOR_EACH_VECTOR (h)
        {
          SpVector next = (total[h] - radius) / count[h];

          has_risen |= sp_mask_any (next > level[h]);
          level[h] = sp_vector_max (next, level[h]);
        }
    }
}

SP_INLINE gboolean
lower (double radius, gsize n, SpLanes *x, SpLanes moved2, gboolean by_size, gboolean is_flat)
{
  const SpVector zero = {};
  SpVector top[SP_VECTORS];
  SpVector level[SP_VECTORS] = {};
  SpVector total[SP_VECTORS] = {};
  gboolean needs_level = is_flat;

  SP_FOR_EACH_VECTOR (h)
    top[h] = sp_vector_splat (-INFINITY);
  SP_FOR_EACH_ENTRY (i, h, n)
    {
      top[h] = sp_vector_max (get_height (SP_AT (x[i], h), by_size), top[h]);
      total[h] += sp_vector_max (get_height (SP_AT (x[i], h), by_size), zero);
    }
  SP_FOR_EACH_VECTOR (h)
    needs_level |= sp_mask_any (total[h] > radius);
  if (needs_level)
    find_level (radius, n, x, by_size, top, level);
  else if (by_size)
    return FALSE;

  SP_FOR_EACH_VECTOR (h)
    {
      top[h] = is_flat ? top[h] : sp_vector_select (total[h] > radius, top[h], zero);
      level[h] = is_flat ? level[h] : sp_vector_select (total[h] > radius, level[h], zero);
      total[h] = zero;
    }
  SP_FOR_EACH_ENTRY (i, h, n)
    {
      SpVector before = SP_AT (x[i], h);
      SpVector after = sp_vector_max (get_height (before, by_size) - top[h] - level[h], zero);

      after = SP_AT (x[i], h) = by_size ? sp_vector_select (before < 0, 0 - after, after) : after;
      total[h] += (before - after) * (before - after);
    }
  memcpy (moved2, total, sizeof total);
  return TRUE;
}

static gboolean
project_probability (double radius, gsize n, SpLanes *x, const SpLanes norm2, SpLanes moved2)
{
  return lower (radius, n, x, moved2, FALSE, TRUE);
}

static gboolean
project_simplex (double radius, gsize n, SpLanes *x, const SpLanes norm2, SpLanes moved2)
{
  return lower (radius, n, x, moved2, FALSE, FALSE);
}

static gboolean
project_l1 (double radius, gsize n, SpLanes *x, const SpLanes norm2, SpLanes moved2)
{
  return lower (radius, n, x, moved2, TRUE, FALSE);
}

/* Each coordinate keeps its sign. */
static void
find_face (double radius, gsize n, const double *x, SpFace *face)
{
  long double total = 0;

  for (gsize i = 0; i < n; i++)
    {
      face->lower[i] = x[i] < 0 ? -INFINITY : 0;
      face->upper[i] = x[i] > 0 ? INFINITY : 0;
      face->normal[i] = copysign (1, x[i]);
      total += fabs (x[i]);
    }
  face->slack = (double) (radius - total);
}

static void
find_probability_extreme (double radius, gsize n, const double *direction, double *point)
{
  point[sp_set_find_greatest (n, direction, FALSE)] = radius;
}

static void
find_simplex_extreme (double radius, gsize n, const double *direction, double *point)
{
  gsize best = sp_set_find_greatest (n, direction, FALSE);

  point[best] = direction[best] > 0 ? radius : 0;
}

static void
find_l1_extreme (double radius, gsize n, const double *direction, double *point)
{
  gsize best = sp_set_find_greatest (n, direction, TRUE);

  point[best] = copysign (radius, direction[best]);
}

const SpSet SP_KERNEL (sp_set_probability) = {
  N_ ("probability simplex"), "<i>x</i> ≥ 0, Σ<i>x</i> =", 1, TRUE, project_probability, find_face,
  find_probability_extreme
};
const SpSet SP_KERNEL (sp_set_simplex) = {
  N_ ("simplex"), "<i>x</i> ≥ 0, Σ<i>x</i> ≤", 1, FALSE, project_simplex,
  find_face,      find_simplex_extreme
};
const SpSet SP_KERNEL (sp_set_l1) = { N_ ("ℓ₁ ball"), "‖<i>x</i>‖₁ ≤", 1, FALSE, project_l1,
                                      find_face,      find_l1_extreme };
