/* After Moré and Toraldo, "On the solution of large quadratic programming problems with bound
 * constraints" (1991). Projected gradient steps free the coordinates that should move, and Newton's
 * method then finds the best point of that face, taking on the bounds that it meets. No face comes
 * twice, so for a quadratic this ends exactly. */
#include "descent/sp-local-search.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "core/sp-linear-algebra.h"

static constexpr int MOST_NEWTON_STEPS = 300;
static constexpr int MOST_HALVINGS = 110;
static constexpr int GRADIENT_STEPS = 4;
static constexpr int STEPS_ON_A_FACE = 20;

/* The last digits are won by steps too small to change the value. So many such are tried. */
static constexpr int IDLE_STEPS = 2;
static constexpr int IDLE_ROUNDS = 6;

/* The share of itself by which the Hessian's diagonal is always raised, since it may be singular.
 */
static constexpr double LEAST_SHIFT = 1e-12;

static constexpr double VALUE_ROUNDING = 8 * DBL_EPSILON;
static constexpr double SHORT_STEP = 1e-7;
static constexpr double RUNAWAY = 1e10;

typedef struct
{
  const SpGoal *goal;
  guint n;
  double *x;
  double value;
  double *gradient;
  double *direction;
  double *trial;
  double *trial_gradient;
  double *sides; /* Two right-hand sides. */
  SpFace face;
  guint *free; /* The coordinates that the face lets move. */
  guint n_free;
  double *hessian;
  double *factor;
  double curvature; /* The largest entry of the last Hessian. */
  double pressure;  /* A first guess at the last limit's multiplier. */
  double last_length;
  int steps_left;
} Search;

static double
get_size (const Search *self)
{
  return sp_norm (self->n, self->x);
}

static double
try_point (Search *self, double t, gboolean on_face)
{
  for (guint i = 0; i < self->n; i++)
    {
      self->trial[i] = self->x[i] + t * self->direction[i];
      if (on_face)
        self->trial[i] = CLAMP (self->trial[i], self->face.lower[i], self->face.upper[i]);
    }
  sp_set_project (self->goal->set, self->goal->radius, self->n, self->trial);

  /* Rounding in a projection must not free a coordinate. */
  for (guint i = 0; on_face && i < self->n; i++)
    if (self->face.lower[i] == self->face.upper[i])
      self->trial[i] = self->x[i];
  return sp_goal_evaluate (self->goal, self->trial, self->trial_gradient);
}

static void
accept (Search *self, double value)
{
  self->last_length = 0;
  for (guint i = 0; i < self->n; i++)
    self->last_length = fmax (self->last_length, fabs (self->trial[i] - self->x[i]));
  memcpy (self->x, self->trial, self->n * sizeof (double));
  memcpy (self->gradient, self->trial_gradient, self->n * sizeof (double));
  self->value = value;
}

/* Whether by more than rounding, in the value itself or in the point. */
static gboolean
is_lower (const Search *self, double value, double before)
{
  double size = fabs (before);

  for (guint i = 0; i < self->n; i++)
    size += isfinite (self->gradient[i]) ? fabs (self->gradient[i] * self->x[i]) : 0;
  return isfinite (value) && value < before - VALUE_ROUNDING * size;
}

/* Halves t until the value falls. `safe` is tried on the way, and there it is enough that the value
 * does not plainly rise. */
static gboolean
search_line (Search *self, double t, double safe, gboolean on_face, gboolean is_trusted)
{
  for (guint i = 0; i < MOST_HALVINGS; i++)
    {
      double value = try_point (self, t, on_face);

      if (is_lower (self, value, self->value)
          || (t == safe && isfinite (value)
              && (is_trusted || !is_lower (self, self->value, value))))
        {
          accept (self, value);
          return TRUE;
        }
      if (t < safe && t * sp_norm (self->n, self->direction) <= DBL_EPSILON * get_size (self))
        break;
      t = t > safe ? fmax (i < MOST_HALVINGS / 3 ? t / 2 : 0, safe) : t / 2;
    }
  return FALSE;
}

static void
take_gradient_step (Search *self)
{
  double curvature =
      isnan (self->goal->lipschitz) ? self->n * self->curvature : self->goal->lipschitz;
  double safe = curvature > 0 ? 1 / curvature : 1;

  for (guint i = 0; i < self->n; i++)
    self->direction[i] = -self->gradient[i];
  search_line (self, 4 * safe, safe, FALSE, FALSE);
}

/* Towards the set's furthest point downhill, as Frank and Wolfe do. It crosses a plain that is too
 * flat for the other steps. */
static void
take_far_step (Search *self)
{
  for (guint i = 0; i < self->n; i++)
    self->trial[i] = -self->gradient[i];
  memset (self->direction, 0, self->n * sizeof (double));
  self->goal->set->find_extreme (self->goal->radius, self->n, self->trial, self->direction);
  for (guint i = 0; i < self->n; i++)
    self->direction[i] -= self->x[i];
  search_line (self, 1, INFINITY, FALSE, FALSE);
}

/* Solves the free part of H + shift against −(Q + pressure · normal) and the normal. */
static gboolean
solve_shifted (Search *self, double shift)
{
  gboolean is_diagonal = self->goal->objective->is_diagonal;
  gsize k = self->n_free;
  gboolean is_definite = TRUE;

  for (gsize i = 0; i < k; i++)
    {
      const double *row = self->hessian + (is_diagonal ? 0 : (gsize) self->free[i] * self->n);
      double pivot = row[self->free[i]] + LEAST_SHIFT * fabs (row[self->free[i]]) + shift;

      self->sides[i] =
          -(self->gradient[self->free[i]] + self->pressure * self->face.normal[self->free[i]])
          / (is_diagonal ? pivot : 1);
      self->sides[k + i] = self->face.normal[self->free[i]] / (is_diagonal ? pivot : 1);
      is_definite &= pivot > 0;
      for (gsize j = i; !is_diagonal && j < k; j++)
        self->factor[i * k + j] = j == i ? pivot : row[self->free[j]];
    }
  return is_definite && (is_diagonal || sp_solve_definite (k, self->factor, 2, self->sides));
}

/* Where the Hessian is not definite, its diagonal is raised until it is. */
static gboolean
solve_newton (Search *self, gboolean *is_shifted)
{
  const SpGoal *goal = self->goal;
  gsize entries = goal->objective->is_diagonal ? self->n : (gsize) self->n * self->n;
  double bend = self->face.is_round ? fmax (0, -sp_dot (self->n, self->gradient, self->x))
                                          / goal->radius / goal->radius
                                    : 0;
  double shift = 0;

  goal->objective->type->fill_hessian (goal, self->x, self->hessian);
  self->curvature = 0;
  for (gsize i = 0; i < entries; i++)
    self->curvature = MAX (self->curvature, fabs (self->hessian[i]));

  for (guint attempt = 0; attempt < 20; attempt++)
    {
      *is_shifted = attempt > 0;
      if (solve_shifted (self, bend + shift))
        return TRUE;
      shift =
          fmax (10 * shift, 10 * LEAST_SHIFT
                                * (self->curvature
                                   + sp_norm (self->n, self->gradient) / (1 + get_size (self))));
    }
  return FALSE;
}

/* With this taken from the gradient, what is left to solve for is small near the end, and so is its
 * rounding. */
static double
guess_pressure (const Search *self)
{
  double along = 0;
  double normal2 = 0;

  for (guint i = 0; i < self->n_free; i++)
    {
      along -= self->gradient[self->free[i]] * self->face.normal[self->free[i]];
      normal2 += pow (self->face.normal[self->free[i]], 2);
    }
  return isfinite (self->face.slack) && !self->face.is_round ? along / normal2 : 0;
}

/* Under a singular Hessian the step is a difference of large parts, whose rounding would miss the
 * limit. */
static void
meet_limit (Search *self)
{
  double miss = self->face.slack - sp_dot (self->n, self->face.normal, self->direction);

  for (guint i = 0; !self->face.is_round && i < self->n_free; i++)
    self->direction[self->free[i]] += miss * self->face.normal[self->free[i]] / self->n_free;
}

/* Newton's step on the face, kept within its last limit by a multiplier. */
static gboolean
find_direction (Search *self, gboolean *is_shifted)
{
  double outward = 0;
  double yield = 0;
  double multiplier;

  self->goal->set->find_face (self->goal->radius, self->n, self->x, &self->face);
  self->n_free = 0;
  for (guint i = 0; i < self->n; i++)
    if (self->face.lower[i] < self->face.upper[i])
      self->free[self->n_free++] = i;
  self->pressure = guess_pressure (self);
  if (self->n_free == 0 || !solve_newton (self, is_shifted))
    return FALSE;

  for (guint i = 0; i < self->n_free; i++)
    {
      outward += self->face.normal[self->free[i]] * self->sides[i];
      yield += self->face.normal[self->free[i]] * self->sides[self->n_free + i];
    }
  multiplier = (outward - self->face.slack) / yield;
  if (!self->goal->set->is_flat)
    multiplier = fmax (multiplier, -self->pressure);

  memset (self->direction, 0, self->n * sizeof (double));
  for (guint i = 0; i < self->n_free; i++)
    self->direction[self->free[i]] = self->sides[i] - multiplier * self->sides[self->n_free + i];
  if (self->goal->set->is_flat || multiplier > -self->pressure)
    meet_limit (self);
  return isfinite (sp_sum (self->n, self->direction));
}

/* The share of the step after which it has just passed a bound, or 1. */
static double
find_block (const Search *self)
{
  double block = 1;

  for (guint i = 0; i < self->n; i++)
    if (self->direction[i] != 0)
      {
        double bound = self->direction[i] > 0 ? self->face.upper[i] : self->face.lower[i];

        block = fmin (block, (1 + 4 * DBL_EPSILON) * (bound - self->x[i]) / self->direction[i]);
      }
  return block;
}

static gboolean
is_running_away (const Search *self)
{
  return isinf (self->goal->radius) && !(self->goal->mu > 0) && get_size (self) > RUNAWAY;
}

static void
descend_face (Search *self)
{
  gboolean is_shifted = FALSE;
  /* Where a loss saturates, Newton's steps may crawl along a face that others would leave. */
  int last = self->goal->mu == 0 && isfinite (self->goal->radius)
                 ? MAX (0, self->steps_left - STEPS_ON_A_FACE)
                 : 0;

  /* Steps that meet a bound are not counted, since each takes one on; but rounding may undo that.
   */
  guint blocks_left = STEPS_ON_A_FACE + 2 * self->n;

  for (guint idle = 0; idle < IDLE_STEPS && blocks_left > 0 && self->steps_left > last
                       && !is_running_away (self) && find_direction (self, &is_shifted);)
    {
      double before = self->value;
      double last_length = self->last_length;
      double block = find_block (self);
      gboolean is_short = sp_norm (self->n, self->direction) <= SHORT_STEP * get_size (self);

      blocks_left -= block < 1;
      self->steps_left -= block == 1 || isnan (self->goal->mu);
      if (!search_line (self, 1, block, TRUE, is_short && !is_shifted)
          || (block == 1 && self->last_length <= DBL_EPSILON * (get_size (self) + DBL_EPSILON)))
        return;
      idle += block == 1 && (!is_lower (self, self->value, before) || is_short)
              && self->last_length > 0.9 * last_length;
    }
}

/* Returns whether it came to rest. */
static gboolean
descend (Search *self)
{
  for (guint idle = 0; idle < IDLE_ROUNDS && self->steps_left > 0 && !is_running_away (self);)
    {
      double before = self->value;
      gboolean has_freed = FALSE;

      descend_face (self);
      for (guint i = 0; i < GRADIENT_STEPS; i++)
        take_gradient_step (self);
      for (guint i = 0; i < self->n; i++)
        has_freed |=
            self->face.lower[i] == self->face.upper[i] && self->x[i] != self->face.lower[i];
      if (self->goal->mu == 0 && isfinite (self->goal->radius))
        take_far_step (self);
      if (!is_lower (self, self->value, before))
        idle += has_freed ? 1 : IDLE_ROUNDS;
      self->steps_left--;
    }
  return !is_running_away (self)
         && (self->steps_left > 0 || self->last_length <= SHORT_STEP * (1 + get_size (self)));
}

gboolean
sp_local_search (const SpGoal *goal, double *x, double *value)
{
  gsize n = goal->objective->dimension;
  gsize entries = goal->objective->is_diagonal ? n : n * n;
  g_autofree double *room = g_new0 (double, 9 * n + 2 * entries);
  g_autofree guint *indices = g_new0 (guint, n);
  Search self = {
    goal,
    n,
    x,
    .gradient = room,
    .direction = room + n,
    .trial = room + 2 * n,
    .trial_gradient = room + 3 * n,
    .sides = room + 4 * n,
    .face = { room + 6 * n, room + 7 * n, room + 8 * n },
    .free = indices,
    .hessian = room + 9 * n,
    .factor = room + 9 * n + entries,
    .steps_left = MOST_NEWTON_STEPS + 4 * (int) n,
  };
  gboolean is_at_rest;

  sp_set_project (goal->set, goal->radius, n, x);
  self.value = sp_goal_evaluate (goal, x, self.gradient);
  is_at_rest = !isfinite (self.value) || descend (&self);
  if (value != NULL)
    *value = isfinite (self.value) ? self.value : INFINITY;
  return is_at_rest;
}
