/* Formulas as a list of operations, each on earlier ones. Equal operations are shared, and
 * constants are folded. An expression is the index of its last operation. */
#pragma once

#include "core/sp-kernel.h"

typedef enum
{
  SP_OP_CONSTANT,
  SP_OP_VARIABLE, /* Number `a`, from 0. */

  SP_OP_ADD,
  SP_OP_SUBTRACT,
  SP_OP_MULTIPLY,
  SP_OP_DIVIDE,
  SP_OP_POWER,

  SP_OP_SIN, /* This and the rest have one operand. */
  SP_OP_COS,
  SP_OP_TAN,
  SP_OP_ATAN,
  SP_OP_SINH,
  SP_OP_COSH,
  SP_OP_TANH,
  SP_OP_EXP,
  SP_OP_LOG,
  SP_OP_SQRT,
  SP_OP_ABS,
  SP_OP_SIGN,
} SpOp;

typedef struct
{
  SpOp op;
  guint a;
  guint b; /* The same as `a`, where there is one operand. */
  double value;
} SpOperation;

typedef struct
{
  GArray *operations;
  GHashTable *indices;
  gboolean has_kinks; /* The derivatives miss something at single points. */
} SpExpressions;

SpExpressions *sp_expressions_new (void);
void sp_expressions_free (SpExpressions *self);

guint sp_expressions_constant (SpExpressions *self, double value);
guint sp_expressions_variable (SpExpressions *self, guint number);
guint sp_expressions_apply (SpExpressions *self, SpOp op, guint a, guint b);

/* NaN unless the expression is a constant. */
double sp_expressions_get_constant (const SpExpressions *self, guint expression);

/* Its exact derivative by each of n variables. */
void sp_expressions_differentiate (SpExpressions *self, guint expression, guint n,
                                   guint *derivatives);

/* Gives each of the first `count` operations its value in every lane. */
SP_KERNEL_DECLARE (sp_operations_run, const SpOperation *operations, guint count, const SpLanes *x,
                   SpLanes *values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpExpressions, sp_expressions_free)
