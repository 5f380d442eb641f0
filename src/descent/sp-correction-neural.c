/* b = βN(x), with one tanh layer: equation (26) of the paper.
 *
 *   N(x) = L·reach · V (1, tanh (U (1, x / reach)))
 *
 * U starts at random and V at zero. Both follow the gradient of the squared misfit to the noisy
 * gradients, divided by the squared size of N's derivative as in normalized LMS, and are clipped.
 */
#include "descent/sp-units.h"

static constexpr int HIDDEN = 12;
static constexpr int LIMIT = 4;

/* U has a row for each hidden unit, and V for each coordinate. Each row ends with its constant. */
static gsize
count_rows (gsize n)
{
  return HIDDEN * (n + 1) + n * (HIDDEN + 1);
}

/* Every run starts from the same network. */
static void
start (const SpDescentPlan *plan, const SpLanes *x, SpLanes *memory)
{
  guint64 counter = sp_random_mix (sp_random_mix (plan->plan.seed) ^ SP_PURPOSE_WEIGHTS);

  for (gsize i = 0; i < HIDDEN * ((gsize) plan->problem->model.dimension + 1); i++)
    sp_rows_fill (1, memory + i, (double[]){ 2 * sp_random_uniform (&counter) - 1 });
}

SP_INLINE void
nudge (gsize length, SpLanes *weights, const SpLanes *inputs, const SpLanes rate,
       const SpLanes misfit)
{
  SP_FOR_EACH_ENTRY (j, h, length)
    SP_AT (weights[j], h) = sp_vector_clamp (
        SP_AT (weights[j], h) + SP_AT (rate, h) * SP_AT (misfit, h) * SP_AT (inputs[j], h), -LIMIT,
        LIMIT);
}

static void
learn (const SpStep *step, const SpLanes *inputs, const SpLanes *hidden, const SpLanes *misfits)
{
  const gsize n = step->n;
  SpLanes *outer = step->memory + HIDDEN * (n + 1);
  SpLanes blame[HIDDEN] = {};
  SpLanes leverage = {};
  SpLanes inputs2;
  SpLanes rate;

  for (gsize i = 0; i < n; i++)
    SP_FOR_EACH_ENTRY (j, h, HIDDEN)
      {
        SpVector slope = SP_AT (outer[i * (HIDDEN + 1) + j], h)
                         * (1 - SP_AT (hidden[j], h) * SP_AT (hidden[j], h));

        SP_AT (blame[j], h) += slope * SP_AT (misfits[i], h);
        SP_AT (leverage, h) += slope * slope;
      }
  sp_rows_dot (n + 1, inputs, inputs, inputs2);
  sp_rows_dot (HIDDEN + 1, hidden, hidden, rate);
  SP_FOR_EACH_VECTOR (h)
    SP_AT (rate, h) =
        step->plan->learning_rate / (SP_AT (rate, h) + SP_AT (inputs2, h) * SP_AT (leverage, h));

  for (gsize i = 0; i < n; i++)
    nudge (HIDDEN + 1, outer + i * (HIDDEN + 1), hidden, rate, misfits[i]);
  for (gsize j = 0; j < HIDDEN; j++)
    nudge (n + 1, step->memory + j * (n + 1), inputs, rate, blame[j]);
}

static void
correct (const SpStep *step)
{
  const SpDescentPlan *plan = step->plan;
  const gsize n = step->n;
  const double scale = plan->curvature * plan->reach;
  SpLanes *inputs = sp_rows_alloca (2 * n + 1);
  SpLanes *misfits = inputs + n + 1;
  SpLanes hidden[HIDDEN + 1];

  SP_FOR_EACH_ENTRY (i, h, n)
    SP_AT (inputs[i], h) = SP_AT (step->x[i], h) * (1 / plan->reach);
  sp_rows_fill (1, inputs + n, (double[]){ 1 });
  sp_rows_fill (1, hidden + HIDDEN, (double[]){ 1 });

  /* One exponential is several times quicker than a tanh that is exact near 0. */
  for (gsize j = 0; j < HIDDEN; j++)
    sp_rows_dot (n + 1, step->memory + j * (n + 1), inputs, hidden[j]);
  SP_FOR_EACH_ENTRY (j, h, HIDDEN)
    SP_AT (hidden[j], h) =
        1 - 2 / (1 + (SpVector) SP_SLEEF_DOUBLE (exp) (2 * SP_AT (hidden[j], h)));

  for (gsize i = 0; i < n; i++)
    sp_rows_dot (HIDDEN + 1, step->memory + HIDDEN * (n + 1) + i * (HIDDEN + 1), hidden,
                 misfits[i]);
  SP_FOR_EACH_ENTRY (i, h, n)
    {
      SP_AT (step->correction[i], h) = plan->beta * scale * SP_AT (misfits[i], h);
      SP_AT (misfits[i], h) = SP_AT (step->sample[i], h) * (1 / scale) - SP_AT (misfits[i], h);
    }
  learn (step, inputs, hidden, misfits);
}

static double
get_bound (const SpDescentPlan *plan, double gradient_bound)
{
  return fabs (plan->beta) * plan->curvature * plan->reach * LIMIT * (HIDDEN + 1)
         * sqrt (plan->problem->model.dimension);
}

const SpCorrection SP_KERNEL (sp_neural) = { .is_weighted = TRUE,
                                             .spelling = "<i>N</i>(<i>x</i>)",
                                             .learns = TRUE,
                                             .count_rows = count_rows,
                                             .start = start,
                                             .correct = correct,
                                             .get_bound = get_bound };
