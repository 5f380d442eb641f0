/* Dense vectors and matrices. Matrices are square and stored by rows. */
#pragma once

#include <glib.h>

double sp_sum (guint n, const double *x);

/* Divides by the sum, if that is positive. */
void sp_rescale (guint n, double *x);

double sp_dot (guint n, const double *x, const double *y);
double sp_norm (guint n, const double *x);

/* y ← A x, and y ← Aᵀ x. */
void sp_multiply (guint n, const double *a, const double *x, double *y);
void sp_multiply_transposed (guint n, const double *a, const double *x, double *y);

/* Whether a symmetric matrix, scaled to a unit diagonal, is positive definite by far more than
 * rounding. */
gboolean sp_is_clearly_definite (guint n, const double *a);

/* Replaces a symmetric matrix by its eigenvectors, one to a row, with eigenvalues ascending. Each
 * vector's largest entry is positive. */
gboolean sp_symmetric_eigen (guint n, double *a, double *eigenvalues, GError **error);

/* The largest modulus of an eigenvalue, or NaN if it cannot be found. The matrix is lost. */
double sp_get_spectral_radius (guint n, double *a);

/* Replaces `count` right-hand sides, one to a row, by their solutions. The symmetric matrix is
 * lost. Fails unless it is positive definite. */
gboolean sp_solve_definite (guint n, double *a, guint count, double *sides);

/* product ← A Bᵀ. */
void sp_multiply_matrices (guint n, const double *a, const double *b, double *product);

/* AᵀA, for a matrix with n columns and any number of rows. */
void sp_form_gram (gsize rows, guint n, const double *a, double *gram);

/* Replaces the rows by orthonormal ones. */
void sp_orthonormalize (guint n, double *a);

/* In place. Fails if the matrix is singular. */
gboolean sp_invert (guint n, double *a);

/* A = Σ values[i] · left[i] right[i]ᵀ, with the values descending and the vectors as rows. A is
 * lost. Both `left` and `right` may be NULL. */
gboolean sp_decompose_singular (guint n, double *a, double *values, double *left, double *right);

/* The norm of order 1, 2 or infinity; and a matrix's that goes with it. */
double sp_measure (guint n, const double *x, double order);
double sp_measure_matrix (guint n, const double *a, double order);

/* Gram–Schmidt: writes the new part of `direction` after `count` orthonormal rows. Returns whether
 * there is one. */
gboolean sp_extend_basis (guint n, double *rows, guint count, const double *direction);
