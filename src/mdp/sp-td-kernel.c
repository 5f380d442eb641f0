/* The TD loop. The walk does not depend on the values, so a batch of steps is first walked and then
 * learned from, and each of the two loops keeps its state in registers. */
#include "core/sp-ball.h"
#include "mdp/sp-td.h"

static constexpr int BATCH = 64;

/* The weights of so many states fill a first-level cache of 32 KiB. */
static constexpr int MOST_CACHED_STATES = 512;

/* A scale below this is folded into the weights, long before they could overflow. */
static constexpr double LEAST_SCALE = 1e-60;

typedef struct
{
  guint32 (*origin)[SP_LANES];    /* Where each step starts: in `state`, or else in `drawn`. */
  guint32 (*successor)[SP_LANES]; /* The weight that each bootstraps from: in `state` or `drawn`. */
  guint32 state[BATCH + 1][SP_LANES];
  guint32 drawn[BATCH][SP_LANES];
  SpLanes reward[BATCH];
  SpLanes alpha[BATCH]; /* On the visits clock only. */
  SpLaneFloats noise[BATCH];
} Batch;

/* On a large model the walk waits for memory, and can meanwhile fetch the weights for nothing.
 * It is inlined with `is_large` constant. */
SP_INLINE void
walk (const SpSampler *shared, SpTdGroup *group, guint64 from, guint count, Batch *batch,
      gboolean is_large)
{
  const SpSampler sampler = *shared;
  SpLaneBits words[BATCH];

  SP_KERNEL (sp_stream_bits) (&group->transitions, from, count, words);
  memcpy (batch->state[0], group->state, sizeof group->state);
  for (gsize i = 0; i < count; i++)
    {
      SP_FOR_EACH_LANE (lane)
        {
          batch->state[i + 1][lane] = sp_sampler_draw (&sampler, batch->state[i][lane],
                                                       words[i][lane], &batch->reward[i][lane]);
          if (is_large)
            __builtin_prefetch (&group->weights[batch->state[i][lane]]);
        }
    }
  memcpy (group->state, batch->state[count], sizeof group->state);
}

/* An outcome that ends an episode is drawn as the number of states plus its next state. */
static void
sample_episodic_transitions (const SpMdp *mdp, SpTdGroup *group, guint64 from, guint count,
                             Batch *batch)
{
  const SpSampler sampler = mdp->episodic_sampler;
  const guint32 n_states = mdp->model.dimension;
  SpLaneBits words[BATCH];

  SP_KERNEL (sp_stream_bits) (&group->transitions, from, count, words);
  memcpy (batch->state[0], group->state, sizeof group->state);
  for (gsize i = 0; i < count; i++)
    SP_FOR_EACH_LANE (lane)
      {
        guint32 outcome = sp_sampler_draw (&sampler, batch->state[i][lane], words[i][lane],
                                           &batch->reward[i][lane]);

        batch->drawn[i][lane] = MIN (outcome, n_states);
        batch->state[i + 1][lane] = outcome >= n_states ? outcome - n_states : outcome;
      }
  memcpy (group->state, batch->state[count], sizeof group->state);
}

static void
jump (const SpMdp *mdp, SpTdGroup *group, guint64 from, guint count, Batch *batch)
{
  SpLaneBits words[2][BATCH];
  double no_reward;

  SP_KERNEL (sp_stream_bits) (&group->states, from, count, words[0]);
  SP_KERNEL (sp_stream_bits) (&group->transitions, from, count, words[1]);
  for (gsize i = 0; i < count; i++)
    SP_FOR_EACH_LANE (lane)
      {
        batch->drawn[i][lane] =
            sp_sampler_draw (&mdp->stationary_sampler, 0, words[0][i][lane], &no_reward);
        batch->state[i + 1][lane] = sp_sampler_draw (&mdp->sampler, batch->drawn[i][lane],
                                                     words[1][i][lane], &batch->reward[i][lane]);
      }
}

static void
count_visits (const SpTdPlan *plan, SpTdGroup *group, guint count, Batch *batch)
{
  SpLanes *visits = group->weights + plan->chain->n_states;
  guint32 (*const origin)[SP_LANES] = batch->origin;

  for (gsize i = 0; i < count; i++)
    SP_FOR_EACH_LANE (lane)
      batch->alpha[i][lane] = ++visits[origin[i][lane]][lane];
  SP_KERNEL (sp_power_table_apply) (plan->step_sizes, count, batch->alpha);
}

/* Folds a lane's scale into its weights, and takes its norm afresh. */
static void
refresh (SpTdGroup *group, guint n_states, guint lane)
{
  double norm2 = 0;

  for (guint s = 0; s < n_states; s++)
    {
      group->weights[s][lane] *= group->scale[lane];
      norm2 += group->weights[s][lane] * group->weights[s][lane];
    }
  group->scale[lane] = 1;
  group->norm2[lane] = norm2;
}

SP_INLINE SpVector
gather (const SpTdGroup *group, const guint32 *states, guint h)
{
  SpVector result = {};

  SP_FOR_EACH_PLACE (i)
    result[i] = group->weights[states[h * SP_WIDTH + i]][h * SP_WIDTH + i];
  return result;
}

SP_INLINE void
scatter (SpTdGroup *group, const guint32 *states, guint h, SpVector weights)
{
  SP_FOR_EACH_PLACE (i)
    group->weights[states[h * SP_WIDTH + i]][h * SP_WIDTH + i] = weights[i];
}

/* For a step that took a lane of vector `h` out of the ball. */
SP_INLINE void
project (const SpTdPlan *plan, SpTdGroup *group, guint h, SpVector norm2)
{
  double radius = plan->km.plan.radius;

  SP_AT (group->norm2, h) = sp_vector_min (norm2, sp_vector_splat (radius * radius));
  SP_AT (group->scale, h) *= sp_ball_factor (radius, norm2);
  if (G_UNLIKELY (sp_mask_any (SP_AT (group->scale, h) < LEAST_SCALE)))
    for (guint lane = h * SP_WIDTH; lane < (h + 1) * SP_WIDTH; lane++)
      if (group->scale[lane] < LEAST_SCALE)
        refresh (group, plan->mdp->model.dimension, lane);
}

/* Inlined with `confined` and `contrast` constant, so that plain TD pays nothing for the ball or
 * for the other algorithms. */
SP_INLINE void
learn (const SpTdPlan *plan, SpTdGroup *group, const SpSteps *steps, const Batch *batch,
       gboolean confined, gboolean contrast)
{
  const double discount = contrast ? plan->discount : 1;
  const double gain_rate = plan->gain_rate;
  const double pull = 1 - plan->km.plan.eta;
  const double radius = plan->km.plan.radius;
  const gboolean noisy = plan->km.plan.deviation.scale > 0;
  const gboolean by_visits = plan->by_visits;
  guint32 (*const origin)[SP_LANES] = batch->origin;
  const guint32 (*const successor)[SP_LANES] = contrast ? batch->successor : batch->state + 1;
  SpVector gain[SP_VECTORS] = {};
  SpVector shrink[SP_VECTORS] = {};

  SP_FOR_EACH_VECTOR (h)
    {
      gain[h] = SP_AT (group->gain, h);
      shrink[h] = 1 / SP_AT (group->scale, h);
    }

  for (gsize i = 0; i < steps->count; i++)
    SP_FOR_EACH_VECTOR (h)
      {
        SpVector scale = confined ? SP_AT (group->scale, h) : sp_vector_splat (1);
        SpVector weight = gather (group, origin[i], h);
        SpVector surplus = SP_AT (batch->reward[i], h) - gain[h];
        SpVector push =
            pull * (surplus + scale * (discount * gather (group, successor[i], h) - weight));
        SpVector alpha = by_visits ? SP_AT (batch->alpha[i], h) : sp_vector_splat (steps->alpha[i]);
        SpVector before = scale * weight;
        SpVector after;
        SpVector square;

        gain[h] += contrast ? gain_rate * alpha * push : surplus * steps->reciprocal[i];
        if (noisy)
          push += steps->sigma[i] * sp_vector_from_floats (&batch->noise[i][(gsize) h * SP_WIDTH]);
        push *= alpha;
        after = before + push;
        scatter (group, origin[i], h, weight + push * (confined ? shrink[h] : sp_vector_splat (1)));

        square = after * after;
        if (confined)
          square = SP_AT (group->norm2, h) += push * (before + after);
        if (G_LIKELY (!sp_ball_is_left (radius, square)))
          continue;

        sp_ball_record (radius, square, &group->group, h, steps->from + i + 1);
        if (confined)
          {
            project (plan, group, h, square);
            shrink[h] = 1 / SP_AT (group->scale, h);
          }
      }

  SP_FOR_EACH_VECTOR (h)
    SP_AT (group->gain, h) = gain[h];
}

/* Rounding gathers in the running norm. It is cleared at block boundaries, which every split of the
 * steps shares, and the more rarely the more states it costs. */
static gboolean
norm_is_due (guint64 step, guint n_states)
{
  return step % (SP_BLOCK_STEPS * (guint64) (1 + n_states / 256)) == 0;
}

static void
learn_batch (const SpTdPlan *plan, SpTdGroup *group, const SpSteps *steps, const Batch *batch)
{
  if (plan->algorithm == SP_ALGORITHM_TD && group->confined)
    learn (plan, group, steps, batch, TRUE, FALSE);
  else if (plan->algorithm == SP_ALGORITHM_TD)
    learn (plan, group, steps, batch, FALSE, FALSE);
  else if (group->confined)
    learn (plan, group, steps, batch, TRUE, TRUE);
  else
    learn (plan, group, steps, batch, FALSE, TRUE);
}

/* For a batch of one step. */
static void
learn_and_note (const SpTdPlan *plan, SpTdGroup *group, const SpSteps *step, const Batch *batch)
{
  double *operands = group->group.operands;
  guint state = batch->origin[0][0];
  guint next = batch->state[1][0];

  operands[SP_TD_STATE] = state;
  operands[SP_TD_NEXT_STATE] = next;
  operands[SP_TD_REWARD] = batch->reward[0][0];
  operands[SP_TD_GAIN] = group->gain[0];
  operands[SP_TD_VALUE] = group->scale[0] * group->weights[state][0];
  operands[SP_TD_NEXT_VALUE] = group->scale[0] * group->weights[batch->successor[0][0]][0];
  operands[SP_TD_ENDS_EPISODE] = batch->successor[0][0] != next;
  operands[SP_TD_ALPHA] = plan->by_visits ? batch->alpha[0][0] : step->alpha[0];
  operands[SP_TD_NOISE] =
      plan->km.plan.deviation.scale > 0 ? step->sigma[0] * batch->noise[0][0] : 0;
  learn_batch (plan, group, step, batch);
  operands[SP_TD_RESULT] = group->scale[0] * group->weights[state][0];
}

void
SP_KERNEL (sp_td_advance) (const SpTdPlan *plan, SpTdGroup *group, const SpSteps *steps)
{
  guint n_states = plan->mdp->model.dimension;
  gboolean confined = isfinite (plan->km.plan.radius);
  guint unnoted = steps->count - (group->transitions.first_run == 0);
  Batch batch;

  if (confined != group->confined || (confined && norm_is_due (steps->from, n_states)))
    SP_FOR_EACH_LANE (lane)
      refresh (group, n_states, lane);
  group->confined = confined;
  batch.origin = plan->km.sampling == SP_SAMPLING_IID ? batch.drawn : batch.state;
  batch.successor = plan->is_episodic ? batch.drawn : batch.state + 1;

  for (guint done = 0; done < steps->count;)
    {
      SpSteps part = sp_steps_part (steps, done, CLAMP (unnoted - done, 1, BATCH));

      if (plan->km.sampling == SP_SAMPLING_IID)
        jump (plan->mdp, group, part.from, part.count, &batch);
      else if (plan->is_episodic)
        sample_episodic_transitions (plan->mdp, group, part.from, part.count, &batch);
      else if (n_states > MOST_CACHED_STATES)
        walk (&plan->mdp->sampler, group, part.from, part.count, &batch, TRUE);
      else
        walk (&plan->mdp->sampler, group, part.from, part.count, &batch, FALSE);
      if (plan->by_visits)
        count_visits (plan, group, part.count, &batch);
      if (plan->km.plan.deviation.scale > 0)
        SP_KERNEL (sp_stream_normals) (&group->group.noise, part.from, part.count, 1, batch.noise);

      if (done < unnoted)
        learn_batch (plan, group, &part, &batch);
      else
        learn_and_note (plan, group, &part, &batch);
      done += part.count;
    }
}
