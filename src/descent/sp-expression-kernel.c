#include "core/sp-rows.h"
#include "descent/sp-expression.h"

#define EACH(result)                                                                               \
  SP_FOR_EACH_VECTOR (h)                                                                           \
    {                                                                                              \
      [[maybe_unused]] SpVector a = SP_AT (first, h);                                              \
      [[maybe_unused]] SpVector b = SP_AT (second, h);                                             \
      SP_AT (out, h) = (result);                                                                   \
    }                                                                                              \
  return

/* SLEEF's sinh and cosh may overflow beyond |x| = 709, although they are finite up to 710.47. There
 * both are exp(|x|)/2 in magnitude, to rounding. */
SP_INLINE SpVector
extend_hyperbolic (SpVector x, SpVector result)
{
  SpMask is_large = sp_vector_abs (x) > 709;
  SpVector root;

  if (G_LIKELY (!sp_mask_any (is_large)))
    return result;
  root = SP_SLEEF_DOUBLE (exp) (sp_vector_abs (x) / 2);
  return sp_vector_select (is_large, sp_vector_select (result < 0, -root, root) / 2 * root, result);
}

SP_INLINE void
operate (SpOp op, const SpLanes first, const SpLanes second, SpLanes out)
{
  /* clang-format off */
  switch (op)
    {
    case SP_OP_ADD:      EACH (a + b);
    case SP_OP_SUBTRACT: EACH (a - b);
    case SP_OP_MULTIPLY: EACH (a * b);
    case SP_OP_DIVIDE:   EACH (a / b);
    case SP_OP_POWER:    EACH (SP_SLEEF_DOUBLE (pow) (a, b));
    case SP_OP_SIN:      EACH (SP_SLEEF_DOUBLE (sin) (a));
    case SP_OP_COS:      EACH (SP_SLEEF_DOUBLE (cos) (a));
    case SP_OP_TAN:      EACH (SP_SLEEF_DOUBLE (tan) (a));
    case SP_OP_ATAN:     EACH (SP_SLEEF_DOUBLE (atan) (a));
    case SP_OP_SINH:     EACH (extend_hyperbolic (a, SP_SLEEF_DOUBLE (sinh) (a)));
    case SP_OP_COSH:     EACH (extend_hyperbolic (a, SP_SLEEF_DOUBLE (cosh) (a)));
    case SP_OP_TANH:     EACH (SP_SLEEF_DOUBLE (tanh) (a));
    case SP_OP_EXP:      EACH (SP_SLEEF_DOUBLE (exp) (a));
    case SP_OP_LOG:      EACH (SP_SLEEF_DOUBLE (log) (a));
    case SP_OP_SQRT:     EACH (sp_vector_sqrt (a));
    case SP_OP_ABS:      EACH (sp_vector_abs (a));
    case SP_OP_SIGN:     EACH (sp_vector_indicator (a > 0) - sp_vector_indicator (a < 0));
    default:             g_assert_not_reached ();
    }
  /* clang-format on */
}

void
SP_KERNEL (sp_operations_run) (const SpOperation *operations, guint count, const SpLanes *x,
                               SpLanes *values)
{
  for (gsize i = 0; i < count; i++)
    {
      const SpOperation *operation = &operations[i];

      if (operation->op == SP_OP_CONSTANT)
        sp_rows_fill (1, values + i, &operation->value);
      else if (operation->op == SP_OP_VARIABLE)
        SP_FOR_EACH_VECTOR (h)
          SP_AT (values[i], h) = SP_AT (x[operation->a], h);
      else
        operate (operation->op, values[operation->a], values[operation->b], values[i]);
    }
}
