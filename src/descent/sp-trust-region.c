/* Moré and Sorensen, "Computing a trust region step" (1983): x minimizes over the ball if and only
 * if (A + νI)x = c for some ν ≥ max(0, −μ), with ‖x‖ = R where ν > 0. */
#include "descent/sp-trust-region.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-linear-algebra.h"

static constexpr int MOST_NEWTON_STEPS = 200;

/* Solves for ν = least + excess, and returns ‖x‖. The excess is kept apart so that it is not lost
 * beside the eigenvalue that `least` cancels. */
static double
solve_shifted (const SpQuadratic *q, double least, double excess, double *point)
{
  for (guint i = 0; i < q->objective.dimension; i++)
    point[i] =
        q->eigen_vector[i] == 0 ? 0 : q->eigen_vector[i] / (q->eigenvalues[i] + least + excess);
  return sp_norm (q->objective.dimension, point);
}

/* Newton's method on 1/‖x‖ = 1/R. That function is concave, so from below it rises to the root. */
static double
find_excess (const SpQuadratic *q, double least, double radius, double *point)
{
  double excess = 0;

  for (guint i = 0; i < q->objective.dimension; i++)
    excess = fmax (excess, fabs (q->eigen_vector[i]) / radius - (q->eigenvalues[i] + least));

  for (guint step = 0; step < MOST_NEWTON_STEPS; step++)
    {
      double norm = solve_shifted (q, least, excess, point);
      double slope = 0;
      double next;

      for (guint i = 0; i < q->objective.dimension; i++)
        if (point[i] != 0)
          slope += pow (point[i] / norm, 2) / (q->eigenvalues[i] + least + excess);

      next = excess + (norm / radius - 1) / slope;
      if (!(next > excess))
        break;
      excess = next;
    }
  return excess;
}

static gboolean
has_flat_slope (const SpQuadratic *q, double least)
{
  for (guint i = 0; i < q->objective.dimension; i++)
    if (q->eigenvalues[i] == -least && q->eigen_vector[i] != 0)
      return TRUE;
  return FALSE;
}

gboolean
sp_trust_region_solve (SpTrustRegion *self, const SpQuadratic *quadratic, double radius,
                       double *point, GError **error)
{
  guint n = quadratic->objective.dimension;
  double least = fmax (0, -quadratic->objective.mu);
  double norm =
      has_flat_slope (quadratic, least) ? INFINITY : solve_shifted (quadratic, least, 0, point);

  if (isinf (radius) && (least > 0 || isinf (norm)))
    {
      g_set_error_literal (
          error, SP_ERROR, SP_ERROR_UNBOUNDED,
          least > 0 ? _ ("the matrix is indefinite, so there is no minimizer without a constraint")
                    : _ ("the objective falls for ever along a flat direction, so there is no "
                         "minimizer without a constraint"));
      return FALSE;
    }

  *self = (SpTrustRegion){ .multiplier = least };
  if (norm > radius)
    self->multiplier += find_excess (quadratic, least, radius, point);
  else if (quadratic->objective.mu <= 0)
    {
      /* Flat directions are free inside the ball, and falling ones lead out to its boundary. */
      guint lowest = 0;

      while (quadratic->eigenvalues[lowest] != quadratic->objective.mu)
        lowest++;
      self->loose_max = sqrt ((radius - norm) * (radius + norm));
      self->loose_min = least > 0 ? self->loose_max : 0;
      point[lowest] = self->loose_min;
    }

  for (guint i = 0; i < n; i++)
    self->minimum +=
        point[i] * (quadratic->eigenvalues[i] * point[i] / 2 - quadratic->eigen_vector[i]);
  return TRUE;
}
