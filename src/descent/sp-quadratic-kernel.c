#include "core/sp-rows.h"
#include "descent/sp-quadratic.h"

void
SP_KERNEL (sp_quadratic_evaluate_dense) (const SpGoal *goal, const SpLanes *x, const guint64 *words,
                                         SpLanes *gradient, double *value)
{
  const SpQuadratic *self = (const SpQuadratic *) goal->objective;
  const gsize n = self->objective.dimension;
  const double *vector = self->vector;

  SP_FOR_EACH_ENTRY (i, h, n)
    SP_AT (gradient[i], h) = sp_vector_splat (-vector[i]);
  sp_rows_add_product (sp_block_make (self->matrix, n, n), x, gradient);
}

void
SP_KERNEL (sp_quadratic_evaluate_diagonal) (const SpGoal *goal, const SpLanes *x,
                                            const guint64 *words, SpLanes *gradient, double *value)
{
  const SpQuadratic self = *(const SpQuadratic *) goal->objective;

  SP_FOR_EACH_ENTRY (i, h, self.objective.dimension)
    SP_AT (gradient[i], h) = self.eigenvalues[i] * SP_AT (x[i], h) - self.vector[i];
}
