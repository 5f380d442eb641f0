/* The eigenvalues of a quadratic's matrix. Private to sp-quadratic.c. */
#pragma once

#include "descent/sp-quadratic.h"

/* Symmetrizes `matrix`, and sets the eigenvalues and eigenvectors. */
gboolean sp_quadratic_decompose (SpQuadratic *self, GError **error);

/* The error of a computed eigenvalue, relative to the largest. A diagonal matrix has none. */
double sp_quadratic_get_rounding (const SpQuadratic *self);

/* Sets `tangent_mu` and `tangent_lipschitz`. */
void sp_quadratic_compute_tangent_spectrum (SpQuadratic *self);
