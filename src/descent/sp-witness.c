#include "descent/sp-witness.h"

#include <glib/gi18n.h>

#include "core/sp-linear-algebra.h"
#include "core/sp-listing.h"
#include "core/sp-random.h"
#include "descent/sp-domain.h"

static constexpr guint N_BATCHES = 17;
static constexpr guint MAX_PRINTED_COORDINATES = 3;

/* Relative to a batch's extent: the distance within each pair of lanes, which probes the local
 * curvature. */
static constexpr double PAIR_DISTANCE = 1e-2;

/* Relative to a batch's largest gradient and coordinate: smaller products may be rounding. */
static constexpr double TOLERANCE = 1e-9;

typedef char *(*BatchCheck) (const SpGoal *goal, const SpLanes *x, const SpLanes *gradient,
                             const SpLanes value);

/* Batch 0 lies on the segment between two minimizers, if two are known. The others are centred on
 * the origin or on a minimizer, at several scales. */
static void
sample_batch (const SpGoal *goal, double scale, guint batch, SpLanes *x)
{
  const SpObjective *objective = goal->objective;
  const double *other = objective->second_minimizer;
  double extents[] = { scale / 8, scale / 2, scale,
                       isfinite (goal->radius) ? 2 * goal->radius : 4 * scale };
  double extent = extents[batch / 2 % G_N_ELEMENTS (extents)];
  guint64 counter = sp_random_mix (batch);
  SpLanes moved2;

  for (guint i = 0; i < objective->dimension; i++)
    for (guint lane = 0; lane < SP_LANES; lane++)
      {
        double offset = extent * (2 * sp_random_uniform (&counter) - 1);
        double landmark = objective->landmark[i];

        if (batch == 0)
          x[i][lane] = other != NULL ? landmark + (other[i] - landmark) * lane / (SP_LANES - 1)
                                     : landmark * lane / (SP_LANES - 1);
        else if (lane % 2 == 0)
          x[i][lane] = (batch % 2 == 0 ? landmark : 0) + offset;
        else
          x[i][lane] = x[i][lane - 1] + PAIR_DISTANCE * offset;
      }
  sp_set_project_rows (goal->set, goal->radius, objective->dimension, x, moved2);
}

static char *
search (const SpGoal *goal, double scale, BatchCheck check)
{
  gsize n = goal->objective->dimension;
  SpLanes *x = sp_rows_alloca (2 * n);
  char *witness = NULL;

  for (guint batch = 0; witness == NULL && batch < N_BATCHES; batch++)
    {
      SpLanes value;

      sample_batch (goal, scale, batch, x);
      goal->evaluate (goal, x, NULL, x + n, value);
      witness = check (goal, x, x + n, value);
    }
  return witness;
}

static char *
format_point (guint n, const SpLanes *x, guint lane)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (n, MAX_PRINTED_COORDINATES); i++)
    sp_listing_add (text, "%.4g", x[i][lane] + 0.0);
  g_string_append (g_string_prepend_c (text, '('), n > MAX_PRINTED_COORDINATES ? ", …)" : ")");
  return g_string_free (text, FALSE);
}

static double
get_max_magnitude (guint n, const SpLanes *rows)
{
  return sp_measure (n * SP_LANES, rows[0], INFINITY);
}

static char *
check_monotonicity (const SpGoal *goal, const SpLanes *x, const SpLanes *gradient,
                    const SpLanes value)
{
  guint n = goal->objective->dimension;
  double rounding = TOLERANCE * get_max_magnitude (n, x) * get_max_magnitude (n, gradient);

  for (guint first = 0; first < SP_LANES; first++)
    for (guint second = 0; second < first; second++)
      {
        double product = 0;

        for (guint i = 0; i < n; i++)
          product += (gradient[i][first] - gradient[i][second]) * (x[i][first] - x[i][second]);
        if (product < -rounding && isfinite (product + value[first] + value[second]))
          {
            g_autofree char *first_text = format_point (n, x, first);
            g_autofree char *second_text = format_point (n, x, second);

            return g_strdup_printf (_ ("x = %s and y = %s"), first_text, second_text);
          }
      }
  return NULL;
}

static char *
check_domain (const SpGoal *goal, const SpLanes *x, const SpLanes *gradient, const SpLanes value)
{
  guint lanes = sp_detect_domain_errors (goal, x, gradient, value);

  /* A NaN in the gradient alone proves nothing: the chain rule gives 0·∞ for x√x at 0. */
  for (guint lane = 0; lane < SP_LANES; lane++)
    {
      gboolean is_witness = !isfinite (value[lane]);

      for (guint i = 0; i < goal->objective->dimension; i++)
        is_witness |= isinf (gradient[i][lane]) != 0;
      if (is_witness && (lanes >> lane & 1) != 0)
        return format_point (goal->objective->dimension, x, lane);
    }
  return NULL;
}

char *
sp_witness_find_nonconvexity (const SpGoal *goal, double scale)
{
  return search (goal, scale, check_monotonicity);
}

char *
sp_witness_find_domain_error (const SpGoal *goal, double scale)
{
  return search (goal, scale, check_domain);
}
