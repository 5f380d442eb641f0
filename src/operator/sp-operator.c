#include "operator/sp-operator.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

#include "chain/sp-deviation.h"
#include "chain/sp-km-theorem.h"
#include "chain/sp-poisson.h"
#include "core/sp-error.h"
#include "core/sp-linear-algebra.h"

static constexpr double ROW_TOLERANCE = 1e-3;

/* Beside the size of their terms and the dimension, a singular value of I − A and a residual below
 * these are rounding. */
static constexpr double LEAST_SINGULAR_VALUE = 4 * DBL_EPSILON;
static constexpr double LEAST_RESIDUAL = 32 * DBL_EPSILON;

/* The most multiplications that a slider may wait for, at each of its values. */
static constexpr int QUICK_WORK = 3000;

static gboolean
check_chain (const SpOperatorParts *parts, GError **error)
{
  for (gsize y = 0; y < parts->n_maps; y++)
    {
      const double *row = parts->chain + y * parts->n_maps;

      for (guint next = 0; next < parts->n_maps; next++)
        if (row[next] < 0)
          return sp_fail (error, _ ("the chain’s row %zu has the negative probability %g"), y + 1,
                          row[next]);
      if (fabs (sp_sum (parts->n_maps, row) - 1) > ROW_TOLERANCE * (1 + 1e-9))
        {
          g_set_error (error, SP_ERROR,
                       sp_sum (parts->n_maps, row) > 0 ? SP_ERROR_UNNORMALIZED : SP_ERROR_INVALID,
                       _ ("the chain’s row %zu sums to %g, not 1"), y + 1,
                       sp_sum (parts->n_maps, row));
          return FALSE;
        }
    }
  return TRUE;
}

static gboolean
solve_chain (SpOperator *self, GError **error)
{
  gsize m = self->parts.n_maps;
  g_auto (SpOutcomes) outcomes = { m, g_new0 (guint, m + 1), g_new0 (SpOutcome, m * m) };
  g_autofree double *first = g_new0 (double, 2 * m);
  double no_gain;

  for (gsize y = 0; y < m; y++)
    {
      const double *row = self->parts.chain + y * m;
      double total = sp_sum (m, row);

      outcomes.first[y + 1] = outcomes.first[y];
      for (guint next = 0; next < m; next++)
        if (row[next] > 0)
          outcomes.outcomes[outcomes.first[y + 1]++] = (SpOutcome){ next, row[next] / total, 0 };
    }
  first[0] = 1;
  self->chain = sp_chain_new (&outcomes);
  self->classes = sp_classes_new (self->chain, first);
  if (self->classes->reached->len > 1)
    return sp_fail (error,
                    _ ("the chain leads from the first map to %u recurrent classes, so there is no "
                       "single expected map"),
                    self->classes->reached->len);

  self->stationary = g_new0 (double, m);
  if (!sp_poisson_solve (self->chain, self->classes->fate, self->stationary, &no_gain, first + m,
                         error))
    return FALSE;
  self->n_transient = m - self->classes->n_unreachable;
  for (gsize y = 0; y < m; y++)
    self->n_transient -= self->classes->fate[y] == SP_FATE_RECURRENT;
  sp_sampler_init (&self->samplers[SP_SAMPLING_MARKOV], &outcomes);
  sp_sampler_init_from_law (&self->samplers[SP_SAMPLING_IID], m, self->stationary);
  self->deviation = sp_deviation_new (self->chain, self->classes->fate, self->stationary);
  return TRUE;
}

/* Of ηI + (1 − η)A. */
static double
measure_map (const SpOperator *self, const double *map, double eta)
{
  gsize n = self->model.dimension;
  g_autofree double *relaxed = g_new0 (double, n *n);

  for (gsize i = 0; i < n * n; i++)
    relaxed[i] = (1 - eta) * map[i] + (i % (n + 1) == 0 ? eta : 0);
  return sp_measure_matrix (n, relaxed, self->parts.order);
}

static gboolean
is_drawn (const SpOperator *self, SpSampling sampling, guint y)
{
  return sampling == SP_SAMPLING_MARKOV ? self->classes->is_reachable[y]
                                        : sampling == SP_SAMPLING_IID && self->stationary[y] > 0;
}

static void
average_maps (SpOperator *self)
{
  self->mean = g_new0 (double, sp_operator_parts_get_map_length (&self->parts));
  for (guint y = 0; y < self->parts.n_maps; y++)
    {
      const double *map = sp_operator_parts_get_map (&self->parts, y);
      double constant = measure_map (self, map, 0);

      for (gsize i = 0; i < sp_operator_parts_get_map_length (&self->parts); i++)
        self->mean[i] += self->stationary[y] * map[i];
      self->lipschitz = fmax (self->lipschitz, constant);
      for (SpSampling sampling = 0; sampling < SP_N_SAMPLINGS; sampling++)
        if (is_drawn (self, sampling, y))
          self->lipschitz_under[sampling] = fmax (self->lipschitz_under[sampling], constant);
    }
  self->lipschitz_under[SP_SAMPLING_EXPECTED] = measure_map (self, self->mean, 0);
}

/* I − A is summed map by map, so that identities add no rounding. Gives the sizes of its terms, and
 * of c's. */
static void
form_system (const SpOperator *self, double *system, double *matrix_size, double *vector_size)
{
  gsize n = self->model.dimension;

  for (guint y = 0; y < self->parts.n_maps; y++)
    {
      const double *map = sp_operator_parts_get_map (&self->parts, y);
      double largest = 0;

      for (gsize i = 0; i < n * n; i++)
        {
          double entry = (i % (n + 1) == 0) - map[i];

          system[i] += self->stationary[y] * entry;
          largest = entry != 0 ? MAX (largest, MAX (fabs (entry), fabs (map[i]))) : largest;
        }
      *matrix_size += self->stationary[y] * largest;
      *vector_size += self->stationary[y] * sp_norm (n, map + n * n);
    }
}

/* (I − A)x = c, by least squares. */
static gboolean
find_fixed_points (SpOperator *self, GError **error)
{
  gsize n = self->model.dimension;
  const double *c = self->mean + n * n;
  g_autofree double *system = g_new0 (double, n *n);
  g_autofree double *left = g_new0 (double, n *n);
  g_autofree double *values = g_new0 (double, n);

  double matrix_size = 0;
  double vector_size = 0;

  form_system (self, system, &matrix_size, &vector_size);
  self->directions = g_new0 (double, n *n);
  self->anchor = g_new0 (double, n);
  if (!sp_decompose_singular (n, system, values, left, self->directions))
    return sp_fail (error, _ ("the fixed points could not be computed"));

  for (gsize k = 0; k < n; k++)
    {
      double along = sp_dot (n, left + k * n, c);

      if (values[k] <= LEAST_SINGULAR_VALUE * (double) n * fmax (matrix_size, values[0]))
        {
          self->least_residual = hypot (self->least_residual, along);
          continue;
        }
      self->rank++;
      for (gsize i = 0; i < n; i++)
        self->anchor[i] += along / values[k] * self->directions[k * n + i];
    }
  self->has_fixed_points =
      self->least_residual
      <= LEAST_RESIDUAL * (double) n * (vector_size + matrix_size * sp_norm (n, self->anchor));
  return TRUE;
}

/* Beyond two dimensions: along the fixed points, if they have a direction; then towards the start,
 * and then its first move. */
static void
choose_axes (SpOperator *self)
{
  gsize n = self->model.dimension;
  g_autofree double *offers = g_new0 (double, 5 * n);
  guint found = 0;

  if (n > 2 && self->rank < n)
    memcpy (offers, self->directions + (n - 1) * n, n * sizeof (double));
  sp_operator_find_nearest (self, self->parts.start, offers + n);
  sp_operator_apply (n, self->mean, self->parts.start, offers + 2 * n);
  for (gsize i = n; i < 3 * n; i++)
    offers[i] = n > 2 ? self->parts.start[i % n] - offers[i] : 0;
  offers[3 * n] = 1;
  offers[4 * n + n - 1] = 1;
  if (n > 2)
    offers[4 * n + 1] = 0.5;

  self->axes = g_new0 (double, 2 * n);
  for (gsize i = 0; i < 5 && found < MIN (n, 2); i++)
    found += sp_extend_basis (n, self->axes, found, offers + i * n);
}

static void
find_scales (SpOperator *self)
{
  guint n = self->model.dimension;
  double reach = fmax (sp_norm (n, self->anchor), sp_norm (n, self->parts.start));

  reach = reach > 0 ? reach : 1;
  self->model.radius_scale = 1.5 * reach;
  self->model.noise_scale = reach * reach / n;
  self->model.size = sizeof (double)
                     * ((self->parts.n_maps + 2) * sp_operator_parts_get_map_length (&self->parts)
                        + 8 * (gsize) self->parts.n_maps * self->parts.n_maps);
}

static double *
list_columns (const SpOperatorParts *parts)
{
  gsize n = parts->dimension;
  gsize length = parts->n_maps * sp_operator_parts_get_map_length (parts);
  double *columns = g_aligned_alloc0 (length + SP_LANES, sizeof (double), SP_ALIGNMENT);

  memcpy (columns, parts->maps, length * sizeof (double));
  for (gsize first = 0; first < length; first += sp_operator_parts_get_map_length (parts))
    for (gsize i = 0; i < n * n; i++)
      columns[first + i] = parts->maps[first + i % n * n + i / n];
  return columns;
}

SpModel *
sp_operator_new (const SpOperatorParts *parts, GError **error)
{
  SpOperator *self = g_atomic_rc_box_new0 (SpOperator);
  g_autoptr (SpModel) model = &self->model;

  *model = (SpModel){ &sp_operator_kind, parts->dimension };
  self->parts = sp_operator_parts_resize (parts, parts->dimension, parts->n_maps, G_MAXUINT);
  if (!check_chain (parts, error) || !solve_chain (self, error))
    return NULL;

  self->columns = list_columns (parts);
  average_maps (self);
  if (!find_fixed_points (self, error))
    return NULL;
  choose_axes (self);
  find_scales (self);
  return g_steal_pointer (&model);
}

void
sp_operator_clear (SpModel *model)
{
  SpOperator *self = (SpOperator *) model;

  sp_operator_parts_clear (&self->parts);
  g_clear_pointer (&self->chain, sp_chain_free);
  g_clear_pointer (&self->classes, sp_classes_free);
  sp_sampler_clear (&self->samplers[SP_SAMPLING_MARKOV]);
  sp_sampler_clear (&self->samplers[SP_SAMPLING_IID]);
  g_aligned_free (self->columns);
  g_free (self->stationary);
  g_free (self->deviation);
  g_free (self->mean);
  g_free (self->anchor);
  g_free (self->directions);
  g_free (self->axes);
}

void
sp_operator_apply (guint dimension, const double *map, const double *x, double *result)
{
  sp_multiply (dimension, map, x, result);
  for (gsize i = 0; i < dimension; i++)
    result[i] += map[(gsize) dimension * dimension + i];
}

void
sp_operator_find_nearest (const SpOperator *self, const double *x, double *nearest)
{
  gsize n = self->model.dimension;

  memcpy (nearest, self->anchor, n * sizeof (double));
  for (gsize k = self->rank; k < n; k++)
    {
      double along = sp_dot (n, self->directions + k * n, x);

      for (gsize i = 0; i < n; i++)
        nearest[i] += along * self->directions[k * n + i];
    }
}

double
sp_operator_get_lipschitz (const SpOperator *self, SpSampling sampling, double eta)
{
  gboolean is_mean = sampling == SP_SAMPLING_EXPECTED;
  double plain = self->lipschitz_under[sampling];
  double bound = fabs (eta) + fabs (1 - eta) * plain;
  double work =
      (is_mean ? 1 : self->parts.n_maps)
      * (50
         + pow (self->model.dimension, 2) * (self->parts.order == 2 ? self->model.dimension : 0.2));
  double most;

  if (eta == 0 || bound <= 1 + SP_LIPSCHITZ_SLACK)
    return bound;
  if (work > QUICK_WORK)
    return NAN;

  most = is_mean ? measure_map (self, self->mean, eta) : 0;
  for (guint y = 0; y < self->parts.n_maps; y++)
    if (is_drawn (self, sampling, y))
      most = fmax (most, measure_map (self, sp_operator_parts_get_map (&self->parts, y), eta));
  return most;
}
