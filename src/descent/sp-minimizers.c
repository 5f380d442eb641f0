#include "descent/sp-minimizers.h"

#include "core/sp-linear-algebra.h"
#include "core/sp-random.h"
#include "core/sp-rows.h"
#include "descent/sp-local-search.h"
#include "descent/sp-many-starts.h"
#include "descent/sp-quadratic.h"

/* In shares of the radius: how far a minimizer is pushed, and how far it must stay, to have
 * company. */
static constexpr double PUSH = 1e-2;
static constexpr double LEAST_PLAY = 1e-8;

static void
take_lowest_part (const SpGoal *goal, const double *x, double *part)
{
  gsize n = goal->objective->dimension;
  SpLanes *rows = sp_rows_alloca (2 * n);

  sp_rows_fill (n, rows, x);
  SP_KERNEL_PICK (sp_span_project) (&goal->objective->lowest, n, rows, rows + n);
  sp_rows_read_lane (n, rows + n, 0, part);
}

static void
loosen_on_ball (SpMinimizers *self)
{
  gsize n = self->goal.objective->dimension;
  g_autofree double *part = g_new0 (double, n);
  double norm;

  take_lowest_part (&self->goal, self->points, part);
  for (gsize i = 0; i < n; i++)
    self->points[i] -= part[i];
  norm = sp_norm (n, self->points);
  if (norm < (1 - LEAST_PLAY) * self->goal.radius)
    self->loose_max = sqrt ((self->goal.radius - norm) * (self->goal.radius + norm));
}

/* Most flat directions lead straight out of a set with corners, so this tries whether any does not.
 */
static void
loosen_on_polytope (SpMinimizers *self)
{
  const SpGoal *goal = &self->goal;
  gsize n = goal->objective->dimension;
  const SpQuadratic *quadratic = sp_quadratic_from (goal->objective);
  g_autofree double *flat = g_new0 (double, n);
  SpLanes *pushed = sp_rows_alloca (2 * n);
  guint64 counter = 0;
  double slope;
  double play = 0;

  /* Only a quadratic can slope where it is flat. */
  for (gsize i = 0; quadratic != NULL && i < n; i++)
    flat[i] = -quadratic->mask[i] * quadratic->eigen_vector[i];
  if (quadratic != NULL)
    sp_quadratic_from_eigen (quadratic, flat, self->tilt);
  slope = sp_norm (n, self->tilt);
  for (gsize i = 0; i < n; i++)
    self->tilt[i] = slope > 0 ? self->tilt[i] / slope : 0;

  for (gsize i = 0; i < n; i++)
    SP_FOR_EACH_LANE (lane)
      pushed[i][lane] =
          lane % 2 == 0
              ? self->points[i] + PUSH * goal->radius * (2 * sp_random_uniform (&counter) - 1)
              : 2 * self->points[i] - pushed[i][lane - 1];
  self->loose_max = INFINITY;
  SP_KERNEL_PICK (sp_minimizers_get_error) (self, pushed, pushed + n);
  for (gsize i = 0; i < n; i++)
    SP_FOR_EACH_LANE (lane)
      play = fmax (play, fabs (pushed[i][lane] - pushed[n + i][lane] - self->points[i]));
  self->loose_max = play > LEAST_PLAY * goal->radius ? INFINITY : 0;
}

/* A loss that falls for ever is least at the set's edge, but rounding may hide the last of the
 * fall. */
static gboolean
has_stopped_short (const SpMinimizers *self)
{
  const SpGoal *goal = &self->goal;

  return goal->mu == 0 && goal->objective->n_rows > 0 && isfinite (goal->radius)
         && sp_measure (goal->objective->dimension, self->points, goal->set->order)
                < (1 - LEAST_PLAY) * goal->radius
         && !goal->objective->type->check_bounded (goal, NULL);
}

static void
solve_convex (SpMinimizers *self)
{
  self->is_proven = sp_local_search (&self->goal, self->points, NULL) && !has_stopped_short (self);
  if (self->goal.mu > 0 || self->goal.objective->lowest.count == 0)
    return;
  if (self->goal.set->is_ball)
    loosen_on_ball (self);
  else
    loosen_on_polytope (self);
}

static SpMinimizers *
solve (const SpGoal *goal, const double *start)
{
  gsize n = goal->objective->dimension;
  gboolean is_direct = goal->set->is_ball && goal->objective->type->minimize_on_ball != NULL;
  SpMinimizers *self = g_atomic_rc_box_new0 (SpMinimizers);
  g_autofree double *gradient = g_new0 (double, n);
  gboolean is_bounded = TRUE;

  *self =
      (SpMinimizers){ *goal, .is_proven = is_direct || goal->mu >= 0, .count = 1,
                      .tilt = g_new0 (double, n), .start = g_memdup2 (start, n * sizeof (double)) };
  self->points = g_new0 (double, (self->is_proven ? 1 : SP_MAX_MINIMIZERS) * n);
  if (is_direct)
    goal->objective->type->minimize_on_ball (goal, self);
  else if (self->is_proven)
    solve_convex (self);
  else
    self->count = MAX (
        1, sp_many_starts_search (goal, start, self->points, &self->is_scattered, &is_bounded));
  self->is_bottomless = !is_bounded;
  self->is_scattered |= self->is_bottomless;
  self->minimum = sp_goal_evaluate (goal, self->points, gradient);
  return self;
}

static gboolean
suits (const SpMinimizers *self, const SpGoal *goal, const double *start)
{
  return self->goal.set == goal->set && self->goal.radius == goal->radius
         && self->goal.ridge == goal->ridge
         && (self->is_proven
             || memcmp (self->start, start, goal->objective->dimension * sizeof (double)) == 0);
}

SpMinimizers *
sp_minimizers_find (const SpGoal *goal, const double *start)
{
  SpObjective *objective = (SpObjective *) goal->objective;
  SpMinimizers *found;

  pthread_mutex_lock (&objective->lock);
  if (objective->latest != NULL && !suits (objective->latest, goal, start))
    g_clear_pointer (&objective->latest, sp_minimizers_unref);
  if (objective->latest == NULL)
    objective->latest = solve (goal, start);
  found = g_atomic_rc_box_acquire (objective->latest);
  pthread_mutex_unlock (&objective->lock);
  return found;
}

static void
clear (gpointer data)
{
  SpMinimizers *self = data;

  g_free (self->points);
  g_free (self->tilt);
  g_free (self->start);
}

void
sp_minimizers_unref (SpMinimizers *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

void
sp_minimizers_get_nearest (const SpMinimizers *self, const double *x, double *nearest)
{
  gsize n = self->goal.objective->dimension;
  SpLanes *rows = sp_rows_alloca (2 * n);

  sp_rows_fill (n, rows, x);
  SP_KERNEL_PICK (sp_minimizers_get_error) (self, rows, rows + n);
  for (gsize i = 0; i < n; i++)
    nearest[i] = self->count == 1 && self->loose_max == 0 ? self->points[i] : x[i] - rows[n + i][0];
}
