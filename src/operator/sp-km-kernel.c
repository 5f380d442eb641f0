#include "core/sp-ball.h"
#include "core/sp-rounding.h"
#include "core/sp-rows.h"
#include "operator/sp-km.h"

/* Random numbers are drawn about this many rows at a time, which stays in the first-level cache. */
static constexpr int NOISE_ROWS = 256;

SP_INLINE void
apply_shared (gsize n, const double *map, const SpLanes *x, SpLanes *image)
{
  sp_rows_fill (n, image, map + n * n);
  sp_rows_add_product (sp_block_make (map, n, n), x, image);
}

/* Each lane has its own map, so here a vector holds neighbouring coordinates of one run. Past the
 * end of a column it reads numbers that are then not used. */
SP_INLINE void
apply_own (gsize n, const double *columns, const guint32 *which, const SpLanes *x, SpLanes *image)
{
  for (gsize first = 0; first < n; first += SP_WIDTH)
    {
      const double *maps[SP_LANES];
      SpVector total[SP_LANES];

      SP_FOR_EACH_LANE (lane)
        {
          maps[lane] = columns + which[lane] * n * (n + 1) + first;
          total[lane] = sp_vector_load (maps[lane] + n * n);
        }
      for (gsize j = 0; j < n; j++)
        SP_FOR_EACH_LANE (lane)
          total[lane] += sp_vector_load (maps[lane] + j * n) * x[j][lane];
#pragma GCC unroll 8
      for (gsize i = 0; i < SP_WIDTH; i++)
        if (first + i < n)
          SP_FOR_EACH_LANE (lane)
            image[first + i][lane] = total[lane][i];
    }
}

SP_INLINE void
average (const SpPlan *plan, SpOperatorGroup *group, gsize n, const SpLanes *image,
         const SpLaneFloats *noise, const SpSteps *step)
{
  const double pull = step->alpha[0] * (1 - plan->eta);
  const double shake = step->alpha[0] * step->sigma[0];
  SpLanes norm2;
  SpVector total[SP_VECTORS] = {};

  SP_FOR_EACH_ENTRY (i, h, n)
    {
      SpVector x = SP_AT (group->rows[i], h);

      x += pull * (SP_AT (image[i], h) - x);
      if (noise != NULL)
        x += shake * sp_vector_from_floats (&noise[i][(gsize) h * SP_WIDTH]);
      SP_AT (group->rows[i], h) = x;
      total[h] += x * x;
    }
  SP_FOR_EACH_VECTOR (h)
    SP_AT (norm2, h) = total[h];
  sp_ball_confine (plan->radius, n, group->rows, norm2, &group->group, step->from + 1);
}

SP_INLINE void
advance (gsize n, const SpOperatorPlan *plan, SpOperatorGroup *group, const SpSteps *steps)
{
  const SpOperator *model = plan->model;
  const guint batch = MAX (1, NOISE_ROWS / n);
  const gboolean is_drawn = plan->km.sampling != SP_SAMPLING_EXPECTED && model->parts.n_maps > 1;
  const gboolean is_markov = plan->km.sampling == SP_SAMPLING_MARKOV;
  const SpSampler sampler = model->samplers[!is_markov];
  SpLanes *image = sp_rows_alloca (n);
  SpLaneFloats *noise = plan->km.plan.deviation.scale > 0
                            ? (SpLaneFloats *) sp_rows_alloca ((batch * n + 1) / 2)
                            : NULL;
  SpLaneBits *words = (SpLaneBits *) sp_rows_alloca (batch);

  for (guint done = 0; done < steps->count; done += batch)
    {
      SpSteps part = sp_steps_part (steps, done, batch);

      if (noise != NULL)
        SP_KERNEL (sp_stream_normals) (&group->group.noise, part.from, part.count, n, noise);
      if (is_drawn)
        SP_KERNEL (sp_stream_bits) (&group->draws, part.from, part.count, words);

      for (guint k = 0; k < part.count; k++)
        {
          SpSteps step = sp_steps_part (&part, k, 1);
          double no_reward;

          if (is_drawn)
            apply_own (n, model->columns, group->map, group->rows, image);
          else
            apply_shared (n, model->mean, group->rows, image);
          average (&plan->km.plan, group, n, image, noise != NULL ? noise + k * n : NULL, &step);

          group->group.operands[SP_OPERATOR_MAP] = group->map[0];
          if (is_drawn)
            SP_FOR_EACH_LANE (lane)
              group->map[lane] = sp_sampler_draw (&sampler, is_markov ? group->map[lane] : 0,
                                                  words[k][lane], &no_reward);
        }
    }
}

/* The plane has a copy of its own, in which the loops over coordinates vanish. */
void
SP_KERNEL (sp_km_advance) (const SpOperatorPlan *plan, SpOperatorGroup *group, const SpSteps *steps)
{
  if (plan->model->model.dimension == 2)
    advance (2, plan, group, steps);
  else
    advance (plan->model->model.dimension, plan, group, steps);
}

static void
measure_rows (gsize n, const SpLanes *rows, double order, SpLanes size)
{
  sp_rows_dot (n, rows, rows, size);
  SP_FOR_EACH_VECTOR (h)
    SP_AT (size, h) = sp_vector_sqrt (SP_AT (size, h));
  if (order == 2)
    return;

  memset (size, 0, sizeof (SpLanes));
  SP_FOR_EACH_ENTRY (i, h, n)
    if (order == 1)
      SP_AT (size, h) += sp_vector_abs (SP_AT (rows[i], h));
    else
      SP_AT (size, h) = sp_vector_max (SP_AT (size, h), sp_vector_abs (SP_AT (rows[i], h)));
}

void
SP_KERNEL (sp_km_measure) (const SpOperatorPlan *plan, const SpOperatorGroup *group,
                           SpLanes *channels)
{
  const SpOperator *model = plan->model;
  const gsize n = model->model.dimension;
  SpLanes *move = sp_rows_alloca (2 * n);
  SpLanes *across = memset (move + n, 0, n * sizeof (SpLanes));
  SpLanes magnitude;

  apply_shared (n, model->mean, group->rows, move);
  SP_FOR_EACH_ENTRY (i, h, n)
    SP_AT (move[i], h) -= SP_AT (group->rows[i], h);
  measure_rows (n, move, model->parts.order, channels[SP_OPERATOR_RESIDUAL]);

  /* On a line, the height is the expected move. */
  memset (channels + SP_CHANNEL_X, 0, 2 * sizeof (SpLanes));
  sp_rows_add_product (sp_block_make (model->axes, 2, n), group->rows, channels + SP_CHANNEL_X);
  if (n == 1)
    memcpy (channels[SP_CHANNEL_Y], move[0], sizeof (SpLanes));

  SP_FOR_EACH_ENTRY (i, h, n)
    SP_AT (move[i], h) = SP_AT (group->rows[i], h) - model->anchor[i];
  sp_rows_add_product (sp_block_make (model->directions, model->rank, n), move, across);
  measure_rows (n, across, 2, channels[SP_OPERATOR_DISTANCE]);
  if (!model->has_fixed_points)
    sp_rows_fill (1, channels + SP_OPERATOR_DISTANCE, (double[]){ NAN });

  /* If every point is fixed, both metrics are exactly 0. */
  if (model->rank == 0 && model->has_fixed_points)
    return;
  measure_rows (n, group->rows, 2, magnitude);
  SP_FOR_EACH_VECTOR (h)
    SP_AT (channels[SP_CHANNEL_FAILURE], h) = sp_detect_rounding (
        SP_AT (channels[model->has_fixed_points ? SP_OPERATOR_DISTANCE : SP_OPERATOR_RESIDUAL], h),
        SP_AT (magnitude, h), plan->km.plan.radius_scale);
}
