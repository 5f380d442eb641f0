/* The one loop of every descent, with one run to a lane. */
#include "core/sp-ball.h"
#include "core/sp-rows.h"
#include "descent/sp-descent.h"
#include "descent/sp-domain.h"

/* Normals are drawn about this many rows at a time, which stays in the first-level cache. */
static constexpr int NOISE_ROWS = 256;

SP_INLINE SpVector
get_normals (const SpLaneFloats *noise, gsize i, guint h)
{
  return sp_vector_from_floats (&noise[i][(gsize) h * SP_WIDTH]);
}

static void
correct (const SpStep *step, SpLaneFloats *noise, double sigma)
{
  const SpDescentPlan *plan = step->plan;

  if (plan->correction->needs_error || plan->guard == SP_GUARD_ALIGNED)
    SP_KERNEL (sp_minimizers_get_error) (plan->minimizers, step->x, step->error);
  if (plan->correction->learns)
    SP_FOR_EACH_ENTRY (i, h, step->n)
      {
        SP_AT (step->sample[i], h) = SP_AT (step->gradient[i], h);
        if (noise != NULL)
          SP_AT (step->sample[i], h) += sigma * get_normals (noise, i, h);
      }

  plan->correction->correct (step);
  if (plan->guard != SP_GUARD_OFF)
    SP_KERNEL (sp_descent_guard) (step);
  if (step->noise_gain != NULL && noise != NULL)
    for (gsize i = 0; i < step->n; i++)
      SP_FOR_EACH_LANE (lane)
        noise[i][lane] *= (float) (1 + step->noise_gain[i][lane]);
}

/* Takes α (Q + correction + noise) from `rows`, and gives the square of what is left. */
SP_INLINE void
move (const SpStep *step, const SpLaneFloats *noise, double sigma, gboolean is_corrected,
      SpLanes *rows, SpLanes gradient_total, SpLanes norm2)
{
  const double alpha = step->alpha;
  const double pull = alpha * (1 - sp_descent_plan_get_opposition (step->plan));
  const double shake = alpha * sigma;
  const SpLanes *gradient = step->gradient;
  const SpLanes *correction = step->correction;
  const gsize n = step->n;
  SpVector slope2[SP_VECTORS] = {};
  SpVector total[SP_VECTORS] = {};

  SP_FOR_EACH_ENTRY (i, h, n)
    {
      SpVector slope = SP_AT (gradient[i], h);
      SpVector moved = SP_AT (rows[i], h) - pull * slope;

      if (is_corrected)
        moved -= alpha * SP_AT (correction[i], h);
      if (noise != NULL)
        moved -= shake * get_normals (noise, i, h);
      SP_AT (rows[i], h) = moved;
      total[h] += moved * moved;
      slope2[h] += slope * slope;
    }
  SP_FOR_EACH_VECTOR (h)
    {
      SP_AT (norm2, h) = total[h];
      SP_AT (gradient_total, h) += slope2[h];
    }
}

/* Mirror descent moves the logarithms, so a coordinate that underflows can still come back. */
static void
exponentiate (double radius, gsize n, SpLanes *logarithms, SpLanes *x)
{
  SpVector top[SP_VECTORS];
  SpVector total[SP_VECTORS] = {};

  memcpy (top, logarithms[0], sizeof top);
  SP_FOR_EACH_ENTRY (i, h, n)
    top[h] = sp_vector_max (SP_AT (logarithms[i], h), top[h]);
  SP_FOR_EACH_ENTRY (i, h, n)
    total[h] += SP_AT (x[i], h) = SP_SLEEF_DOUBLE (exp) (SP_AT (logarithms[i], h) -= top[h]);
  SP_FOR_EACH_VECTOR (h)
    total[h] = radius / total[h];
  SP_FOR_EACH_ENTRY (i, h, n)
    SP_AT (x[i], h) *= total[h];
}

SP_INLINE void
confine (const SpDescentPlan *plan, SpDescentGroup *group, gsize n, const SpLanes norm2,
         guint64 step)
{
  const double radius = plan->goal.radius;
  const double slack = SP_BALL_SLACK * radius;
  gboolean has_moved = FALSE;
  SpLanes moved2 = {};

  if (plan->is_entropic)
    exponentiate (radius, n, group->rows + n, group->rows);
  else if (isfinite (radius))
    has_moved = plan->goal.set->project (radius, n, group->rows, norm2, moved2);

  SP_FOR_EACH_VECTOR (h)
    if (has_moved || G_UNLIKELY (sp_ball_is_left (INFINITY, SP_AT (norm2, h))))
      sp_group_record (&group->group, h, step, SP_AT (moved2, h) > slack * slack, SP_AT (norm2, h));
}

/* The gradient alone would not stop them: that of log x is finite for x < 0. */
static void
stop_undefined_runs (const SpStep *step, SpDescentGroup *group, const SpLanes value, guint64 k)
{
  guint lanes = sp_detect_domain_errors (&step->plan->goal, step->x, step->gradient, value);

  for (guint lane = 0; lanes != 0 && lane < SP_LANES; lane++)
    if (lanes >> lane & 1)
      {
        step->gradient[0][lane] = NAN;
        if (isfinite (group->group.diverged_at[lane]))
          continue;
        group->group.diverged_at[lane] = (double) k;
        group->group.left_domain[lane] = TRUE;
      }
}

/* `noise` has n rows a step, or is NULL, like `words` with one. The last step of all is noted. */
static void
descend (SpStep *step, SpDescentGroup *group, const SpSteps *steps, SpLaneFloats *noise,
         const SpLaneBits *words, guint64 last)
{
  const SpDescentPlan *plan = step->plan;
  const gsize n = step->n;
  const gboolean has_domain = plan->goal.objective->type->is_undefined_at != NULL;
  SpLanes *moving = group->rows + (plan->is_entropic ? n : 0);

  for (gsize k = 0; k < steps->count; k++)
    {
      SpLaneFloats *normals = noise != NULL ? noise + k * n : NULL;
      SpLanes value;
      SpLanes norm2;

      step->alpha = steps->alpha[k];
      plan->goal.evaluate (&plan->goal, step->x, words != NULL ? words[k] : NULL, step->gradient,
                           has_domain ? value : NULL);
      if (has_domain)
        stop_undefined_runs (step, group, value, steps->from + k);
      if (step->correction != NULL)
        correct (step, normals, steps->sigma[k]);
      if (G_UNLIKELY (steps->from + k + 1 == last))
        SP_KERNEL (sp_descent_note) (step, normals, steps->sigma[k], group);

      if (step->correction != NULL)
        move (step, normals, steps->sigma[k], TRUE, moving, group->gradient_total, norm2);
      else
        move (step, normals, steps->sigma[k], FALSE, moving, group->gradient_total, norm2);
      confine (plan, group, n, norm2, steps->from + k + 1);
    }
}

void
SP_KERNEL (sp_descent_advance) (const SpDescentPlan *plan, SpDescentGroup *group,
                                const SpSteps *steps)
{
  const gsize n = plan->problem->model.dimension;
  const guint batch = MAX (1, NOISE_ROWS / n);
  SpLanes *rows = sp_rows_alloca (5 * n);
  SpLaneFloats *noise =
      plan->plan.deviation.scale > 0 ? (SpLaneFloats *) sp_rows_alloca ((batch * n + 1) / 2) : NULL;
  SpLaneBits *words = plan->goal.batch > 0 ? (SpLaneBits *) sp_rows_alloca (batch) : NULL;
  SpStep step = {
    plan,
    n,
    .x = group->rows,
    .gradient = rows,
    .error = rows + n,
    .sample = rows + 2 * n,
    .memory = group->rows + sp_descent_plan_find_memory (plan),
    .correction = plan->correction->correct != NULL ? rows + 3 * n : NULL,
    .noise_gain = plan->correction->scales_noise ? rows + 4 * n : NULL,
  };

  for (guint done = 0; done < steps->count; done += batch)
    {
      SpSteps part = sp_steps_part (steps, done, batch);

      if (noise != NULL)
        SP_KERNEL (sp_stream_normals) (&group->group.noise, part.from, part.count, n, noise);
      if (words != NULL)
        SP_KERNEL (sp_stream_bits) (&group->batches, part.from, part.count, words);
      descend (&step, group, &part, noise, words, steps->from + steps->count);
    }
}
