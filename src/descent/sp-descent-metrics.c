/* The metrics of a group of descents. */
#include "core/sp-rounding.h"
#include "core/sp-rows.h"
#include "descent/sp-descent.h"
#include "descent/sp-domain.h"

/* For a quadratic the trapezoid rule is exact, and the gap is no small difference of large numbers.
 */
static void
integrate_gap (const SpGoal *goal, const SpLanes *x, const SpLanes *error, const SpLanes *gradient,
               SpLanes gap)
{
  gsize n = goal->objective->dimension;
  SpLanes *best = sp_rows_alloca (2 * n);
  SpLanes *slope = best + n;

  SP_FOR_EACH_ENTRY (i, h, n)
    SP_AT (best[i], h) = SP_AT (x[i], h) - SP_AT (error[i], h);
  goal->evaluate (goal, best, NULL, slope, NULL);
  SP_FOR_EACH_ENTRY (i, h, n)
    SP_AT (slope[i], h) = (SP_AT (slope[i], h) + SP_AT (gradient[i], h)) / 2;
  sp_rows_dot (n, slope, error, gap);
}

/* ‖x − Π(x − Q)‖. */
static void
measure_residual (const SpGoal *goal, const SpLanes *x, const SpLanes *gradient, SpLanes residual)
{
  gsize n = goal->objective->dimension;
  SpLanes *move = sp_rows_alloca (n);
  SpLanes moved2;

  SP_FOR_EACH_ENTRY (i, h, n)
    SP_AT (move[i], h) = SP_AT (x[i], h) - SP_AT (gradient[i], h);
  sp_set_project_rows (goal->set, goal->radius, n, move, moved2);
  SP_FOR_EACH_ENTRY (i, h, n)
    SP_AT (move[i], h) = sp_vector_select (
        SP_AT (moved2, h) > 0, SP_AT (x[i], h) - SP_AT (move[i], h), SP_AT (gradient[i], h));
  sp_rows_dot (n, move, move, residual);
  SP_FOR_EACH_VECTOR (h)
    SP_AT (residual, h) = sp_vector_sqrt (SP_AT (residual, h));
}

static void
close_account (const SpDescentGroup *group, guint64 step, SpLanes *channels)
{
  SpLanes *averaged = channels + SP_N_CHANNELS;

  memcpy (channels[SP_DESCENT_ALIGNMENT], group->alignment, sizeof (SpLanes));
  memcpy (averaged, group->terms, sizeof group->terms);
  SP_FOR_EACH_VECTOR (h)
    {
      SpVector error2 = SP_AT (averaged[SP_AVERAGED_SQ_ERROR], h) =
          SP_AT (channels[SP_DESCENT_SQ_ERROR], h);

      SP_AT (averaged[SP_TERM_PROJECTION], h) = error2 - SP_AT (group->error_unprojected, h);
      SP_AT (averaged[SP_DESCENT_CHANGE], h) = error2 - SP_AT (group->error_before, h);
      SP_AT (averaged[SP_DESCENT_SQ_GRADIENT], h) =
          SP_AT (group->gradient_total, h) / (double) step;
    }
}

/* Where the nearest minimizer is unknown, the gap and the residual give a lower estimate. */
static SpVector
estimate_distance (const SpDescentPlan *plan, const SpLanes *channels, guint h)
{
  if (!plan->minimizers->is_scattered)
    return sp_vector_sqrt (SP_AT (channels[SP_DESCENT_SQ_ERROR], h));
  return sp_vector_max (SP_AT (channels[SP_DESCENT_RESIDUAL], h) / plan->curvature,
                        sp_vector_sqrt (SP_AT (channels[SP_DESCENT_GAP], h) / plan->curvature));
}

static void
detect_failures (const SpDescentPlan *plan, const SpLanes *x, const SpLanes *gradient,
                 const SpLanes value, SpLanes *channels)
{
  const SpGoal *goal = &plan->goal;
  gsize n = goal->objective->dimension;
  double scale = fmax (plan->plan.radius_scale, plan->minimizer_norm);
  guint undefined = sp_detect_domain_errors (goal, x, gradient, value);
  SpLanes norm2;

  sp_rows_dot (n, x, x, norm2);
  SP_FOR_EACH_VECTOR (h)
    SP_AT (channels[SP_CHANNEL_FAILURE], h) = sp_detect_rounding (
        estimate_distance (plan, channels, h), sp_vector_sqrt (SP_AT (norm2, h)), scale);
  SP_FOR_EACH_LANE (lane)
    if (undefined >> lane & 1)
      channels[SP_CHANNEL_FAILURE][lane] = SP_FAILURE_DOMAIN;
}

static void
leave_blank (SpLanes *channels, gsize count)
{
  SP_FOR_EACH_ENTRY (i, h, count)
    SP_AT (channels[i], h) = sp_vector_splat (NAN);
}

void
SP_KERNEL (sp_descent_measure) (const SpDescentPlan *plan, const SpDescentGroup *group,
                                guint64 step, SpLanes *channels)
{
  const SpGoal *goal = &plan->goal;
  const gsize n = goal->objective->dimension;
  const double minimum = plan->minimizers->is_bottomless ? NAN : plan->minimizers->minimum;
  const gboolean is_quadratic = sp_quadratic_from (goal->objective) != NULL;
  SpLanes *averaged = channels + SP_N_CHANNELS;
  SpLanes *error = averaged + SP_AVERAGED_ERROR;
  SpLanes *gradient = sp_rows_alloca (n);
  SpLanes value;

  SP_KERNEL (sp_minimizers_get_error) (plan->minimizers, group->rows, error);
  sp_rows_dot (n, error, error, channels[SP_DESCENT_SQ_ERROR]);
  goal->evaluate (goal, group->rows, NULL, gradient, value);
  measure_residual (goal, group->rows, gradient, channels[SP_DESCENT_RESIDUAL]);
  if (is_quadratic)
    integrate_gap (goal, group->rows, error, gradient, value);

  memset (channels + SP_CHANNEL_X, 0, 2 * sizeof (SpLanes));
  sp_rows_add_product (sp_block_make (plan->axes[0], 2, n), group->rows, channels + SP_CHANNEL_X);
  SP_FOR_EACH_VECTOR (h)
    {
      SpVector gap = SP_AT (value, h) - (is_quadratic ? 0 : minimum);

      /* Rounding can put an iterate a hair below the minimum. */
      SP_AT (channels[SP_DESCENT_GAP], h) = sp_vector_max (sp_vector_splat (0), gap);
      if (n == 1)
        SP_AT (channels[SP_CHANNEL_Y], h) = gap + minimum;
    }

  detect_failures (plan, group->rows, gradient, value, channels);
  close_account (group, step, channels);
  if (step == 0 || plan->minimizers->is_scattered)
    {
      leave_blank (channels + SP_DESCENT_ALIGNMENT, 1);
      leave_blank (averaged, SP_DESCENT_CHANGE + 1);
    }
  if (plan->minimizers->is_scattered)
    {
      leave_blank (channels + SP_DESCENT_SQ_ERROR, 1);
      leave_blank (averaged + SP_AVERAGED_SQ_ERROR, 1);
    }
}
