#include "descent/sp-many-starts.h"

#include <math.h>
#include <string.h>

#include "core/sp-linear-algebra.h"
#include "core/sp-random.h"
#include "descent/sp-local-search.h"
#include "descent/sp-minimizers.h"

/* A small problem gets the most starts, and a large one what this many nanoseconds allow. */
static constexpr int MOST_STARTS = 200;
static constexpr int FEWEST_STARTS = 6;
static constexpr double BUDGET = 2e8;

/* In shares of a point's size. */
static constexpr double SAME_PLACE = 1e-4;
static constexpr double NUDGE = 1e-2;
static constexpr double HAIR = 1e-11;
/* Past this, exp(−x) is lost in rounding. */
static constexpr int FAR = 30;
static constexpr int MOST_NUDGES = 60;

typedef struct
{
  double value;
  double distance; /* From the start. */
  double x[];
} Find;

typedef struct
{
  const SpGoal *goal;
  const double *start;
  guint n;
  guint64 counter;
  GPtrArray *finds;
  const Find *best;
  double least_falling;

} Hunt;

static double
get_distance (guint n, const double *a, const double *b)
{
  double total = 0;

  for (guint i = 0; i < n; i++)
    total += (a[i] - b[i]) * (a[i] - b[i]);
  return sqrt (total);
}

static double
get_scale (const Hunt *self, const Find *find)
{
  return fmin (1, self->goal->radius) + sp_norm (self->n, find->x);
}

/* A random point of the box around `centre`, which is the origin if it is NULL. */
static Find *
scatter (Hunt *self, const double *centre, double spread)
{
  Find *find = g_malloc0 (sizeof *find + self->n * sizeof (double));

  for (guint i = 0; i < self->n; i++)
    find->x[i] =
        (centre != NULL ? centre[i] : 0) + spread * (2 * sp_random_uniform (&self->counter) - 1);
  return find;
}

/* A hair uphill of a pole the value is plainly higher, and the slope far less. */
static gboolean
is_at_pole (const Hunt *self, const Find *find)
{
  g_autofree double *gradient = g_new0 (double, self->n);
  g_autofree double *beside = g_new0 (double, self->n);
  gsize steepest;
  double slope;

  sp_goal_evaluate (self->goal, find->x, gradient);
  steepest = sp_set_find_greatest (self->n, gradient, TRUE);
  slope = gradient[steepest];
  memcpy (beside, find->x, self->n * sizeof (double));
  beside[steepest] += copysign (HAIR * get_scale (self, find), slope);
  return sp_goal_evaluate (self->goal, beside, gradient) > find->value + 1
         && fabs (slope) > 10 * fabs (gradient[steepest]);
}

/* As exp(x) does: far out along a coordinate it has fallen, and further out it does not rise. */
static gboolean
is_fading (const Hunt *self, const Find *find)
{
  g_autofree double *gradient = g_new0 (double, self->n);
  g_autofree double *beside = g_memdup2 (find->x, self->n * sizeof (double));
  gboolean fades = FALSE;

  for (guint i = 0; i < self->n && isinf (self->goal->radius); i++)
    {
      double further;

      beside[i] = 2 * find->x[i];
      further = sp_goal_evaluate (self->goal, beside, gradient);
      beside[i] = copysign (1, find->x[i]);
      fades |= fabs (find->x[i]) > FAR && further <= find->value
               && sp_goal_evaluate (self->goal, beside, gradient) > find->value;
      beside[i] = find->x[i];
    }
  return fades;
}

static void
search_from (Hunt *self, const double *centre, double spread)
{
  g_autofree Find *find = scatter (self, centre, spread);

  if (!sp_local_search (self->goal, find->x, &find->value) && isinf (self->goal->radius))
    self->least_falling = fmin (self->least_falling, find->value);
  else if (isfinite (find->value))
    {
      find->distance = get_distance (self->n, find->x, self->start);
      self->best = self->best == NULL || find->value < self->best->value ? find : self->best;
      g_ptr_array_add (self->finds, g_steal_pointer (&find));
    }
}

/* Around the origin at many scales, around the start, and around the best point so far. */
static void
hunt (Hunt *self)
{
  static const double spreads[] = { 1, 3, 10, 0.3, 5, 100, 2, 0.01, 1000 };
  const SpObjective *objective = self->goal->objective;
  double cost = 40
                * (20 * objective->cost
                   + (objective->is_diagonal ? 50.0 * self->n
                                             : pow (self->n, 3) / 20 + 5.0 * self->n * self->n));
  guint starts = (guint) CLAMP (BUDGET / cost, FEWEST_STARTS, MOST_STARTS);

  search_from (self, NULL, 0);
  search_from (self, self->start, 0);
  search_from (self, objective->landmark, 0);
  for (guint i = 0; i < starts; i++)
    {
      double spread = fmin (spreads[i % G_N_ELEMENTS (spreads)], 1.5 * self->goal->radius);

      if (i % 4 == 0 && isfinite (self->goal->radius))
        search_from (self, NULL, 1.2 * self->goal->radius);
      else if (i % 4 == 1)
        search_from (self, self->start, spread);
      else
        search_from (self, i > starts / 2 && self->best != NULL ? self->best->x : NULL,
                     i > starts / 2 ? fmin (spread, 1.5) : spread);
    }
}

/* The most that a value may exceed the best and still tie with it: rounding, against its own size
 * and the rise nearby. */
static double
find_tolerance (Hunt *self)
{
  g_autofree Find *beside = scatter (self, self->best->x, NUDGE * get_scale (self, self->best));
  g_autofree double *gradient = g_new0 (double, self->n);
  double rise = fabs (sp_goal_evaluate (self->goal, beside->x, gradient) - self->best->value);

  return 1e-13 * fabs (self->best->value) + (isfinite (rise) ? 1e-12 * rise : 0);
}

/* Whether a nudged search comes to rest beside the best point, and as high. One that ends lower, as
 * it may at a kink, becomes the best. */
static gboolean
is_on_a_continuum (Hunt *self, double tolerance)
{
  double scale = get_scale (self, self->best);

  for (guint attempt = 0, last = 4; attempt < MIN (last, MOST_NUDGES); attempt++)
    {
      g_autofree Find *find = scatter (self, self->best->x, NUDGE * scale / sqrt (self->n));
      double distance;

      sp_local_search (self->goal, find->x, &find->value);
      distance = get_distance (self->n, find->x, self->best->x);
      if (find->value < self->best->value - tolerance)
        {
          find->distance = get_distance (self->n, find->x, self->start);
          self->best = find;
          g_ptr_array_add (self->finds, g_steal_pointer (&find));
          last = attempt + 12;
        }
      else if (find->value <= self->best->value + tolerance && distance > SAME_PLACE * scale
               && distance < 3 * NUDGE * scale)
        return TRUE;
    }
  return FALSE;
}

static int
compare_values (gconstpointer a, gconstpointer b)
{
  return ((*(Find **) a)->value > (*(Find **) b)->value)
         - ((*(Find **) a)->value < (*(Find **) b)->value);
}

static int
compare_distances (gconstpointer a, gconstpointer b)
{
  return ((*(Find **) a)->distance > (*(Find **) b)->distance)
         - ((*(Find **) a)->distance < (*(Find **) b)->distance);
}

static gboolean
are_apart (const Hunt *self, const Find *a, const Find *b)
{
  for (guint i = 0; i < self->n; i++)
    if (fabs (a->x[i] - b->x[i]) > SAME_PLACE * (fmin (1, self->goal->radius) + fabs (a->x[i])))
      return TRUE;
  return FALSE;
}

/* Returns how many there are, which may be more than it writes. */
static guint
collect (Hunt *self, double tolerance, double *points)
{
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();

  g_ptr_array_sort (self->finds, compare_values);
  for (guint i = 0; i < self->finds->len; i++)
    {
      Find *find = g_ptr_array_index (self->finds, i);
      gboolean is_new = find->value <= self->best->value + tolerance;

      for (guint j = 0; is_new && j < kept->len; j++)
        is_new = are_apart (self, find, g_ptr_array_index (kept, j));
      if (is_new)
        g_ptr_array_add (kept, find);
    }

  g_ptr_array_sort (kept, compare_distances);
  for (gsize i = 0; i < MIN (kept->len, SP_MAX_MINIMIZERS); i++)
    memcpy (points + i * self->n, ((Find *) g_ptr_array_index (kept, i))->x,
            self->n * sizeof (double));
  return kept->len;
}

guint
sp_many_starts_search (const SpGoal *goal, const double *start, double *points,
                       gboolean *is_scattered, gboolean *is_bounded)
{
  g_autoptr (GPtrArray) finds = g_ptr_array_new_with_free_func (g_free);
  Hunt self = { goal, start, goal->objective->dimension, .finds = finds,
                .least_falling = INFINITY };
  double tolerance;
  guint count;

  hunt (&self);
  *is_scattered = TRUE;
  *is_bounded = FALSE;
  if (self.best == NULL)
    return 0;

  tolerance = find_tolerance (&self);
  *is_bounded = self.least_falling >= self.best->value - tolerance && !is_at_pole (&self, self.best)
                && !is_fading (&self, self.best);
  *is_scattered = is_on_a_continuum (&self, tolerance);
  count = collect (&self, tolerance, points);
  *is_scattered |= count > SP_MAX_MINIMIZERS;
  return MIN (count, SP_MAX_MINIMIZERS);
}
