/* A linear method's state z obeys z ← Fz + f − α·noise, so its mean and covariance obey
 *
 *   m ← Fm + f,   S ← FSFᵀ + α²σ² (on the error block)
 *
 * Everything is along the eigenvectors. Most methods then fall apart into modes, each with one
 * number of memory; a correction that is a full matrix couples them. Flat directions wander, but
 * hold no error. */
#include "descent/sp-descent-moments.h"

#include <math.h>
#include <string.h>

#include "core/sp-linear-algebra.h"
#include "descent/sp-descent-theory.h"

/* The state is these vectors. Coupled modes use the first four, and then come the matrices. */
enum
{
  AXIS_X,
  AXIS_Y,
  FORCE, /* λx*; or, when coupled, Bx*. */
  MEAN,
  VARIANCE,
  MEMORY_MEAN,
  MEMORY_COVARIANCE,
  MEMORY_VARIANCE,
  N_VECTORS,
};

enum
{
  DRIFT, /* F = I − α · DRIFT. */
  COVARIANCE,
  STEP,
  PRODUCT,
  N_MATRICES,
};

typedef struct
{
  const SpDescentPlan *plan;
  const SpQuadratic *quadratic;
  gsize n;
  gboolean is_coupled;
  double *vectors[N_VECTORS];
  double *matrices[N_MATRICES];
} Moments;

gsize
sp_moments_get_length (const SpDescentPlan *plan)
{
  gsize n = plan->goal.objective->dimension;

  if (sp_quadratic_from (plan->goal.objective) == NULL || isfinite (plan->goal.radius)
      || plan->guard != SP_GUARD_OFF)
    return 0;
  if (plan->correction->get_mode != NULL)
    return N_VECTORS * n;
  return plan->correction->fill_matrix != NULL && n <= SP_MAX_COUPLED_DIMENSION
             ? (N_VECTORS + N_MATRICES * n) * n
             : 0;
}

static Moments
view (const SpDescentPlan *plan, double *state)
{
  Moments self = { plan, (const SpQuadratic *) plan->goal.objective,
                   plan->goal.objective->dimension, plan->correction->get_mode == NULL };

  for (gsize i = 0; i < N_VECTORS; i++)
    self.vectors[i] = state + i * self.n;
  for (gsize i = 0; i < N_MATRICES; i++)
    self.matrices[i] = self.is_coupled ? state + (N_VECTORS + i * self.n) * self.n : state;
  return self;
}

static double
get_spread (const Moments *self, const double *a, const double *b)
{
  double total = 0;

  for (gsize i = 0; i < self->n; i++)
    total += a[i]
             * (self->is_coupled ? sp_dot (self->n, self->matrices[COVARIANCE] + i * self->n, b)
                                 : self->vectors[VARIANCE][i] * b[i]);
  return total;
}

static void
report (const Moments *self, double *curves)
{
  double *const *v = self->vectors;

  curves[SP_DESCENT_EXACT] = curves[SP_DESCENT_EXACT_SQ_BIAS] = curves[SP_DESCENT_EXACT_GAP] = 0;
  for (gsize i = 0; i < self->n; i++)
    if (self->quadratic->eigenvalues[i] != 0)
      {
        double square =
            v[MEAN][i] * v[MEAN][i]
            + (self->is_coupled ? self->matrices[COVARIANCE][i * self->n + i] : v[VARIANCE][i]);

        curves[SP_DESCENT_EXACT] += square;
        curves[SP_DESCENT_EXACT_SQ_BIAS] += v[MEAN][i] * v[MEAN][i];
        curves[SP_DESCENT_EXACT_GAP] += self->quadratic->eigenvalues[i] * square / 2;
      }

  for (guint axis = 0; axis < 2; axis++)
    curves[SP_DESCENT_CENTRE_X + axis] = sp_dot (self->n, self->plan->axes[axis], self->plan->best)
                                         + sp_dot (self->n, v[AXIS_X + axis], v[MEAN]);
  curves[SP_DESCENT_SPREAD_XX] = get_spread (self, v[AXIS_X], v[AXIS_X]);
  curves[SP_DESCENT_SPREAD_XY] = get_spread (self, v[AXIS_X], v[AXIS_Y]);
  curves[SP_DESCENT_SPREAD_YY] = get_spread (self, v[AXIS_Y], v[AXIS_Y]);
}

/* `best` is x*, along the eigenvectors; it is NULL if the force is not wanted. */
static void
couple (const Moments *self, const double *best)
{
  const SpCorrection *correction = self->plan->correction;
  const double *eigenvalues = self->quadratic->eigenvalues;
  double *drift = self->matrices[DRIFT];
  gsize n = self->n;

  correction->fill_matrix (self->plan, memset (drift, 0, n * n * sizeof (double)));
  for (guint side = 0; self->quadratic->eigenvectors != NULL && side < 2; side++)
    {
      sp_multiply_matrices (n, self->quadratic->eigenvectors, drift, self->matrices[PRODUCT]);
      memcpy (drift, self->matrices[PRODUCT], n * n * sizeof (double));
    }
  if (!correction->needs_error && best != NULL)
    sp_multiply (n, drift, best, self->vectors[FORCE]);

  for (gsize i = 0; i < n * n; i++)
    if (correction->needs_error && eigenvalues[i % n] == 0)
      drift[i] = 0;
  for (gsize i = 0; i < n; i++)
    drift[i * n + i] += (1 - sp_descent_plan_get_opposition (self->plan)) * eigenvalues[i];
}

void
sp_moments_start (const SpDescentPlan *plan, double *state, double *curves)
{
  Moments self = view (plan, memset (state, 0, sp_moments_get_length (plan) * sizeof (double)));
  g_autofree double *best = g_new0 (double, self.n);
  double **v = self.vectors;

  sp_quadratic_to_eigen (self.quadratic, plan->axes[0], v[AXIS_X]);
  sp_quadratic_to_eigen (self.quadratic, plan->axes[1], v[AXIS_Y]);
  sp_quadratic_to_eigen (self.quadratic, plan->start, v[MEAN]);
  sp_quadratic_to_eigen (self.quadratic, plan->best, best);
  for (gsize i = 0; i < self.n; i++)
    {
      v[MEAN][i] -= best[i];
      v[MEMORY_MEAN][i] = self.is_coupled ? 0 : plan->correction->get_mode (plan).copy * v[MEAN][i];
      v[FORCE][i] = self.is_coupled ? 0 : self.quadratic->eigenvalues[i] * best[i];
    }
  if (self.is_coupled)
    couple (&self, best);
  report (&self, curves);
}

void
sp_moments_steer (const SpDescentPlan *plan, double *state)
{
  Moments self = view (plan, state);

  if (self.is_coupled)
    couple (&self, NULL);
}

static void
advance_coupled (const Moments *self, double alpha, double shake)
{
  double *const *m = self->matrices;
  double *mean = self->vectors[MEAN];
  gsize n = self->n;

  for (gsize i = 0; i < n * n; i++)
    m[STEP][i] = -alpha * m[DRIFT][i];
  for (gsize i = 0; i < n; i++)
    m[STEP][i * n + i] += 1;

  sp_multiply (n, m[STEP], mean, m[PRODUCT]);
  for (gsize i = 0; i < n; i++)
    mean[i] = m[PRODUCT][i] - alpha * self->vectors[FORCE][i];
  sp_multiply_matrices (n, m[STEP], m[COVARIANCE], m[PRODUCT]);
  sp_multiply_matrices (n, m[STEP], m[PRODUCT], m[COVARIANCE]);
  for (gsize i = 0; i < n; i++)
    m[COVARIANCE][i * n + i] += shake * shake;
}

/* A mode's F has the rows (a, b) and (c, d). */
typedef struct
{
  double a, b, c, d;
} Transfer;

static Transfer
get_transfer (SpMode mode, double alpha, double eigenvalue)
{
  return (Transfer){ 1 + mode.momentum - alpha * mode.pull * eigenvalue,
                     -alpha * mode.recall - mode.momentum, mode.copy + mode.feed * eigenvalue,
                     mode.keep };
}

static void
advance_modes (const Moments *self, SpMode mode, double alpha, double shake)
{
  double *const *v = self->vectors;

  for (gsize i = 0; i < self->n; i++)
    {
      Transfer f = get_transfer (mode, alpha, self->quadratic->eigenvalues[i]);
      double a = f.a, b = f.b, c = f.c, d = f.d;
      double mean = v[MEAN][i];
      double ee = v[VARIANCE][i];
      double em = v[MEMORY_COVARIANCE][i];
      double mm = v[MEMORY_VARIANCE][i];

      v[MEAN][i] = a * mean - alpha * mode.lure * v[FORCE][i];
      v[VARIANCE][i] = a * a * ee + shake * shake;
      if (b == 0)
        continue;
      v[MEAN][i] += b * v[MEMORY_MEAN][i];
      v[VARIANCE][i] += 2 * a * b * em + b * b * mm;
      v[MEMORY_MEAN][i] = c * mean + d * v[MEMORY_MEAN][i];
      v[MEMORY_COVARIANCE][i] = a * c * ee + (a * d + b * c) * em + b * d * mm;
      v[MEMORY_VARIANCE][i] = c * c * ee + 2 * c * d * em + d * d * mm;
    }
}

void
sp_moments_advance (const SpDescentPlan *plan, double *state, const SpSteps *steps, double *curves)
{
  Moments self = view (plan, state);
  SpMode mode = self.is_coupled ? (SpMode){} : plan->correction->get_mode (plan);

  for (guint k = 0; k < steps->count; k++)
    if (self.is_coupled)
      advance_coupled (&self, steps->alpha[k], steps->alpha[k] * steps->sigma[k]);
    else
      advance_modes (&self, mode, steps->alpha[k], steps->alpha[k] * steps->sigma[k]);
  report (&self, curves);
}

/* A memory that is never fed or never recalled takes no part. */
static double
get_mode_growth (Transfer f)
{
  double centre = (f.a + f.d) / 2;
  double determinant = f.a * f.d - f.b * f.c;

  if (f.b * f.c == 0)
    return fabs (f.a);
  return centre * centre < determinant ? sqrt (determinant)
                                       : fabs (centre) + sqrt (centre * centre - determinant);
}

static double
get_coupled_growth (const SpDescentPlan *plan, double alpha)
{
  g_autofree double *state = g_new0 (double, sp_moments_get_length (plan));
  Moments self = view (plan, state);
  double *step = self.matrices[DRIFT];

  couple (&self, NULL);
  for (gsize i = 0; i < self.n * self.n; i++)
    step[i] = (i % (self.n + 1) == 0) - alpha * step[i];
  return sp_get_spectral_radius (self.n, step);
}

double
sp_moments_get_growth (const SpPlan *plan)
{
  const SpDescentPlan *self = sp_descent_plan_from (plan);
  const SpQuadratic *quadratic = sp_quadratic_from (self->goal.objective);
  double growth = NAN;

  if (sp_moments_get_length (self) == 0 || plan->step_size.exponent != 0 || plan->is_steered)
    return NAN;
  if (self->correction->get_mode == NULL)
    return self->goal.mu > 0 ? get_coupled_growth (self, plan->step_size.scale) : NAN;

  for (guint i = 0; i < quadratic->objective.dimension; i++)
    if (quadratic->eigenvalues[i] != 0)
      growth = fmax (growth, get_mode_growth (get_transfer (self->correction->get_mode (self),
                                                            plan->step_size.scale,
                                                            quadratic->eigenvalues[i])));
  return growth;
}
