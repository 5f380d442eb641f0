#include "core/sp-linear-algebra.h"

#include <cblas.h>
#include <glib/gi18n.h>
#include <lapacke.h>
#include <math.h>

#include "core/sp-error.h"

/* A direction counts as new if this share of it is left outside the others. */
static constexpr double LEAST_NOVELTY = 1e-6;

double
sp_sum (guint n, const double *x)
{
  double total = 0;

  for (guint i = 0; i < n; i++)
    total += x[i];
  return total;
}

void
sp_rescale (guint n, double *x)
{
  double total = sp_sum (n, x);

  for (guint i = 0; total > 0 && i < n; i++)
    x[i] /= total;
}

double
sp_dot (guint n, const double *x, const double *y)
{
  return cblas_ddot ((int) n, x, 1, y, 1);
}

double
sp_norm (guint n, const double *x)
{
  return cblas_dnrm2 ((int) n, x, 1);
}

void
sp_multiply (guint n, const double *a, const double *x, double *y)
{
  cblas_dgemv (CblasRowMajor, CblasNoTrans, (int) n, (int) n, 1, a, (int) n, x, 1, 0, y, 1);
}

void
sp_multiply_transposed (guint n, const double *a, const double *x, double *y)
{
  cblas_dgemv (CblasRowMajor, CblasTrans, (int) n, (int) n, 1, a, (int) n, x, 1, 0, y, 1);
}

gboolean
sp_is_clearly_definite (guint n, const double *a)
{
  g_autofree double *lowered = g_memdup2 (a, (gsize) n * n * sizeof (double));

  /* Whether Cholesky succeeds does not depend on the scaling, so only the margin is needed. */
  for (gsize i = 0; i < n; i++)
    lowered[i * n + i] *= 1 - 1e-10;
  return LAPACKE_dpotrf (LAPACK_COL_MAJOR, 'L', (int) n, lowered, (int) n) == 0;
}

gboolean
sp_symmetric_eigen (guint n, double *a, double *eigenvalues, GError **error)
{
  /* LAPACK's columns are our rows. */
  int status = LAPACKE_dsyevd (LAPACK_COL_MAJOR, 'V', 'L', (int) n, a, (int) n, eigenvalues);

  if (status != 0)
    return sp_fail (error, _ ("the eigenvalues could not be computed (LAPACK status %d)"), status);

  for (gsize i = 0; i < n; i++)
    {
      double *vector = a + i * n;

      if (vector[cblas_idamax ((int) n, vector, 1)] < 0)
        cblas_dscal ((int) n, -1, vector, 1);
    }
  return TRUE;
}

double
sp_get_spectral_radius (guint n, double *a)
{
  g_autofree double *parts = g_new0 (double, 2 * (gsize) n);
  double radius = 0;

  if (LAPACKE_dgeev (LAPACK_COL_MAJOR, 'N', 'N', (int) n, a, (int) n, parts, parts + n, NULL, 1,
                     NULL, 1)
      != 0)
    return NAN;
  for (guint i = 0; i < n; i++)
    radius = fmax (radius, hypot (parts[i], parts[n + i]));
  return radius;
}

gboolean
sp_solve_definite (guint n, double *a, guint count, double *sides)
{
  return LAPACKE_dposv_work (LAPACK_COL_MAJOR, 'L', (int) n, (int) count, a, (int) n, sides,
                             (int) n)
         == 0;
}

void
sp_multiply_matrices (guint n, const double *a, const double *b, double *product)
{
  cblas_dgemm (CblasRowMajor, CblasNoTrans, CblasTrans, (int) n, (int) n, (int) n, 1, a, (int) n, b,
               (int) n, 0, product, (int) n);
}

void
sp_form_gram (gsize rows, guint n, const double *a, double *gram)
{
  cblas_dsyrk (CblasRowMajor, CblasLower, CblasTrans, (int) n, (int) rows, 1, a, (int) n, 0, gram,
               (int) n);
  for (gsize i = 0; i < n; i++)
    for (gsize j = 0; j < i; j++)
      gram[j * n + i] = gram[i * n + j];
}

void
sp_orthonormalize (guint n, double *a)
{
  g_autofree double *reflectors = g_new0 (double, n);

  LAPACKE_dgeqrf (LAPACK_COL_MAJOR, (int) n, (int) n, a, (int) n, reflectors);
  LAPACKE_dorgqr (LAPACK_COL_MAJOR, (int) n, (int) n, (int) n, a, (int) n, reflectors);
}

gboolean
sp_invert (guint n, double *a)
{
  g_autofree int *pivots = g_new0 (int, n);

  return LAPACKE_dgetrf (LAPACK_COL_MAJOR, (int) n, (int) n, a, (int) n, pivots) == 0
         && LAPACKE_dgetri (LAPACK_COL_MAJOR, (int) n, a, (int) n, pivots) == 0;
}

gboolean
sp_decompose_singular (guint n, double *a, double *values, double *left, double *right)
{
  if (LAPACKE_dgesdd (LAPACK_ROW_MAJOR, left != NULL ? 'A' : 'N', (int) n, (int) n, a, (int) n,
                      values, left, (int) n, right, (int) n)
      != 0)
    return FALSE;
  for (gsize i = 0; left != NULL && i < n; i++)
    cblas_dswap ((int) i, left + i * n, 1, left + i, (int) n);
  return TRUE;
}

double
sp_measure (guint n, const double *x, double order)
{
  double size = 0;

  if (order == 2)
    return sp_norm (n, x);
  for (gsize i = 0; i < n; i++)
    size = order == 1 ? size + fabs (x[i]) : MAX (size, fabs (x[i]));
  return size;
}

double
sp_measure_matrix (guint n, const double *a, double order)
{
  g_autofree double *copy = NULL;
  g_autofree double *values = NULL;

  /* LAPACK's columns are our rows. */
  values = g_new0 (double, n);
  if (order != 2)
    return LAPACKE_dlange_work (LAPACK_COL_MAJOR, order == 1 ? 'I' : '1', (int) n, (int) n, a,
                                (int) n, values);
  copy = g_memdup2 (a, (gsize) n * n * sizeof (double));
  return sp_decompose_singular (n, copy, values, NULL, NULL) ? values[0] : NAN;
}

gboolean
sp_extend_basis (guint n, double *rows, guint count, const double *direction)
{
  double *added = memcpy (rows + (gsize) count * n, direction, n * sizeof (double));
  double length;

  for (gsize k = 0; k < count; k++)
    cblas_daxpy ((int) n, -sp_dot (n, rows + k * n, direction), rows + k * n, 1, added, 1);
  length = sp_norm (n, added);
  if (length <= LEAST_NOVELTY * sp_norm (n, direction))
    return FALSE;
  for (gsize i = 0; i < n; i++)
    added[i] /= length;
  return TRUE;
}
