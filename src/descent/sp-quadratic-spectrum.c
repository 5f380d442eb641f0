#include "descent/sp-quadratic-spectrum.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-linear-algebra.h"

/* The allowed asymmetry of a computed matrix, relative to its largest entry. */
static constexpr double SYMMETRY_TOLERANCE = 1e-9;

/* The relative error to allow in the entries of a computed matrix. */
static constexpr double ENTRY_ROUNDING = 8 * DBL_EPSILON;

/* In units of rounding: the spectral gap at which an eigenvector is accurate enough to refine. */
static constexpr double MIN_GAP = 32;

static constexpr int BISECTIONS = 50;

static gboolean
symmetrize (gsize n, double *a, GError **error)
{
  double largest = 0;

  for (gsize i = 0; i < n * n; i++)
    largest = MAX (largest, fabs (a[i]));

  for (gsize i = 0; i < n; i++)
    for (gsize j = 0; j < i; j++)
      {
        if (fabs (a[i * n + j] - a[j * n + i]) > SYMMETRY_TOLERANCE * largest)
          return sp_fail (error,
                          _ ("the matrix must be symmetric, but row %zu, column %zu holds %.12g "
                             "and its mirror holds %.12g"),
                          i + 1, j + 1, a[i * n + j], a[j * n + i]);
        a[i * n + j] = a[j * n + i] = (a[i * n + j] + a[j * n + i]) / 2;
      }
  return TRUE;
}

double
sp_quadratic_get_rounding (const SpQuadratic *self)
{
  gsize n = self->objective.dimension;

  for (gsize i = 0; self->matrix != NULL && i < n * n; i++)
    if (self->matrix[i] != 0 && i % (n + 1) != 0)
      return (double) (n + 4) * DBL_EPSILON;
  return 0;
}

/* Replaces a small, isolated first eigenvalue by its Rayleigh quotient in extended precision, if
 * that is positive by more than rounding the entries of A could explain. Returns whether it did. */
static gboolean
refine_first_eigenvalue (SpQuadratic *self, double rounding)
{
  gsize n = self->objective.dimension;
  const double *vector = self->eigenvectors;
  long double quotient = 0;
  long double magnitude = 0;

  /* The eigenvectors of a matrix that is only badly scaled are too inaccurate. */
  if (n < 2 || fabs (self->eigenvalues[0]) > rounding || self->eigenvalues[1] < MIN_GAP * rounding
      || sp_is_clearly_definite (n, self->matrix))
    return FALSE;
  for (gsize i = 0; i < n; i++)
    for (gsize j = 0; j < n; j++)
      {
        long double term = (long double) vector[i] * self->matrix[i * n + j] * vector[j];

        quotient += term;
        magnitude += fabsl (term);
      }

  /* The quotient's own error is about the square of the eigenvector's residual, over the gap. */
  if (quotient <= ENTRY_ROUNDING * magnitude
      || quotient <= MIN_GAP * rounding * rounding / self->eigenvalues[1])
    return FALSE;
  self->eigenvalues[0] = (double) quotient;
  return TRUE;
}

gboolean
sp_quadratic_decompose (SpQuadratic *self, GError **error)
{
  gsize n = self->objective.dimension;
  double *eigenvalues = self->eigenvalues = g_atomic_rc_box_alloc0 (n * sizeof (double));
  double rounding;

  if (!symmetrize (n, self->matrix, error))
    return FALSE;

  self->eigenvectors = g_atomic_rc_box_dup (n * n * sizeof (double), self->matrix);
  if (!sp_symmetric_eigen (n, self->eigenvectors, eigenvalues, error))
    return FALSE;

  /* Zero and the least eigenvalue decide how many minimizers there are, so rounding must not split
   * their repeats. */
  rounding = sp_quadratic_get_rounding (self) * fmax (-eigenvalues[0], eigenvalues[n - 1]);
  for (gsize i = refine_first_eigenvalue (self, rounding) ? 1 : 0; i < n; i++)
    if (fabs (eigenvalues[i]) <= rounding)
      {
        self->n_rounded_eigenvalues += rounding > 0;
        eigenvalues[i] = 0;
      }
    else if (eigenvalues[i] < 0 && eigenvalues[i] - eigenvalues[0] <= 2 * rounding)
      eigenvalues[i] = eigenvalues[0];

  if (eigenvalues[0] == 0 && sp_is_clearly_definite (n, self->matrix))
    return sp_fail (error, _ ("the matrix is positive definite, but its eigenvalues span more than "
                              "double precision can resolve; rescale its rows and columns"));
  return TRUE;
}

/* The smallest eigenvalue of sign·A on the hyperplane. With w = 1 in the eigenbasis, it is the root
 * of the secular equation Σ wᵢ²/(λᵢ − t) = 0 between the two smallest eigenvalues (Golub, 1973). */
static double
solve_secular_equation (const SpQuadratic *self, const double *weights, double sign)
{
  guint n = self->objective.dimension;
  double lower = INFINITY;
  double upper = INFINITY;

  for (guint i = 0; i < n; i++)
    {
      upper = fmin (upper, fmax (lower, sign * self->eigenvalues[i]));
      lower = fmin (lower, sign * self->eigenvalues[i]);
    }
  for (int round = 0; round < BISECTIONS && lower < upper; round++)
    {
      double middle = (lower + upper) / 2;
      double total = 0;

      for (guint i = 0; i < n; i++)
        total += weights[i] * weights[i] / (sign * self->eigenvalues[i] - middle);
      *(total < 0 ? &lower : &upper) = middle;
    }
  return fabs (lower) > (n + 4) * DBL_EPSILON * self->objective.lipschitz ? lower : 0;
}

void
sp_quadratic_compute_tangent_spectrum (SpQuadratic *self)
{
  guint n = self->objective.dimension;
  g_autofree double *ones = g_new0 (double, 2 * (gsize) n);
  double *weights = ones + n;

  for (guint i = 0; i < n; i++)
    ones[i] = 1;
  sp_quadratic_to_eigen (self, ones, weights);
  self->tangent_mu = n > 1 ? solve_secular_equation (self, weights, 1) : NAN;
  self->tangent_lipschitz = n > 1 ? -solve_secular_equation (self, weights, -1) : NAN;
}
