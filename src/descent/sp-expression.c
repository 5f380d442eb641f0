#include "descent/sp-expression.h"

#include <math.h>

/* Whole powers up to this are products, which are quicker and have a value for a negative base. */
static constexpr int MOST_MULTIPLIED = 64;

static guint
hash (gconstpointer key)
{
  const SpOperation *operation = key;

  return ((operation->op * 31 + operation->a) * 65599 + operation->b)
         ^ g_double_hash (&operation->value);
}

static gboolean
equal (gconstpointer first, gconstpointer second)
{
  const SpOperation *a = first;
  const SpOperation *b = second;

  return a->op == b->op && a->a == b->a && a->b == b->b && a->value == b->value;
}

SpExpressions *
sp_expressions_new (void)
{
  SpExpressions *self = g_new0 (SpExpressions, 1);

  self->operations = g_array_new (FALSE, FALSE, sizeof (SpOperation));
  self->indices = g_hash_table_new_full (hash, equal, g_free, NULL);
  return self;
}

void
sp_expressions_free (SpExpressions *self)
{
  g_array_unref (self->operations);
  g_hash_table_unref (self->indices);
  g_free (self);
}

static SpOperation
get (const SpExpressions *self, guint expression)
{
  return g_array_index (self->operations, SpOperation, expression);
}

static guint
intern (SpExpressions *self, SpOperation operation)
{
  gpointer index;

  if (g_hash_table_lookup_extended (self->indices, &operation, NULL, &index))
    return GPOINTER_TO_UINT (index);
  g_hash_table_insert (self->indices, g_memdup2 (&operation, sizeof operation),
                       GUINT_TO_POINTER (self->operations->len));
  return g_array_append_val (self->operations, operation)->len - 1;
}

guint
sp_expressions_constant (SpExpressions *self, double value)
{
  /* Whatever has no value is kept as an infinity, so that NaN can stand for what is no constant. */
  return intern (self,
                 (SpOperation){ SP_OP_CONSTANT, .value = isnan (value) ? INFINITY : value + 0.0 });
}

guint
sp_expressions_variable (SpExpressions *self, guint number)
{
  return intern (self, (SpOperation){ SP_OP_VARIABLE, number });
}

double
sp_expressions_get_constant (const SpExpressions *self, guint expression)
{
  return get (self, expression).op == SP_OP_CONSTANT ? get (self, expression).value : NAN;
}

static guint
fold (SpExpressions *self, SpOp op, guint a, guint b)
{
  const SpOperation operations[] = { get (self, a), get (self, b), { op, 0, 1 } };
  SpLanes values[3] = {};

  SP_KERNEL_PICK (sp_operations_run) (operations, 3, NULL, values);
  return sp_expressions_constant (self, values[2][0]);
}

#define CONSTANT(value) sp_expressions_constant (self, value)
#define APPLY(op, a, b) sp_expressions_apply (self, SP_OP_##op, a, b)

/* NOLINTBEGIN(misc-no-recursion): a power becomes products, which become nothing else. */
static guint
raise_by_squaring (SpExpressions *self, guint base, int exponent)
{
  guint result = CONSTANT (1);

  for (int left = ABS (exponent); left > 0; left /= 2)
    {
      result = left % 2 == 1 ? APPLY (MULTIPLY, result, base) : result;
      base = left > 1 ? APPLY (MULTIPLY, base, base) : base;
    }
  return exponent < 0 ? APPLY (DIVIDE, CONSTANT (1), result) : result;
}

guint
sp_expressions_apply (SpExpressions *self, SpOp op, guint a, guint b)
{
  double first = sp_expressions_get_constant (self, a);
  double second = sp_expressions_get_constant (self, b);
  gboolean commutes = op == SP_OP_ADD || op == SP_OP_MULTIPLY;

  if (!isnan (first) && !isnan (second))
    return fold (self, op, a, b);
  if (((op == SP_OP_ADD || op == SP_OP_SUBTRACT) && second == 0)
      || ((op == SP_OP_MULTIPLY || op == SP_OP_DIVIDE) && second == 1)
      || (op == SP_OP_MULTIPLY && first == 0))
    return a;
  if ((op == SP_OP_ADD && first == 0) || (op == SP_OP_MULTIPLY && (first == 1 || second == 0)))
    return b;
  if (op == SP_OP_POWER && second == floor (second) && fabs (second) <= MOST_MULTIPLIED)
    return raise_by_squaring (self, a, (int) second);
  if (op == SP_OP_POWER && first == G_E)
    return APPLY (EXP, b, b);

  self->has_kinks |= op == SP_OP_ABS;
  return intern (self, (SpOperation){ op, commutes ? MIN (a, b) : a, commutes ? MAX (a, b) : b });
}

/* NOLINTEND(misc-no-recursion) */

/* The derivative of an operation's result by its first operand. */
static guint
differentiate_by_first (SpExpressions *self, SpOperation o, guint result)
{
  /* clang-format off */
  switch (o.op)
    {
    case SP_OP_ADD:
    case SP_OP_SUBTRACT: return CONSTANT (1);
    case SP_OP_MULTIPLY: return o.b;
    case SP_OP_DIVIDE:   return APPLY (DIVIDE, CONSTANT (1), o.b);
    case SP_OP_POWER:    return APPLY (MULTIPLY, o.b,
                                       APPLY (POWER, o.a, APPLY (SUBTRACT, o.b, CONSTANT (1))));
    case SP_OP_SIN:      return APPLY (COS, o.a, o.a);
    case SP_OP_COS:      return APPLY (SUBTRACT, CONSTANT (0), APPLY (SIN, o.a, o.a));
    case SP_OP_TAN:      return APPLY (ADD, CONSTANT (1), APPLY (MULTIPLY, result, result));
    case SP_OP_ATAN:     return APPLY (DIVIDE, CONSTANT (1),
                                       APPLY (ADD, CONSTANT (1), APPLY (MULTIPLY, o.a, o.a)));
    case SP_OP_SINH:     return APPLY (COSH, o.a, o.a);
    case SP_OP_COSH:     return APPLY (SINH, o.a, o.a);
    case SP_OP_TANH:     return APPLY (SUBTRACT, CONSTANT (1), APPLY (MULTIPLY, result, result));
    case SP_OP_EXP:      return result;
    case SP_OP_LOG:      return APPLY (DIVIDE, CONSTANT (1), o.a);
    case SP_OP_SQRT:     return APPLY (DIVIDE, CONSTANT (0.5), result);
    case SP_OP_ABS:      return APPLY (SIGN, o.a, o.a);
    default:             return CONSTANT (0);
    }
  /* clang-format on */
}

static guint
differentiate_by_second (SpExpressions *self, SpOperation o, guint result)
{
  if (o.op == SP_OP_ADD || o.op == SP_OP_SUBTRACT)
    return CONSTANT (o.op == SP_OP_ADD ? 1 : -1);
  if (o.op == SP_OP_MULTIPLY)
    return o.a;
  if (o.op == SP_OP_DIVIDE)
    return APPLY (SUBTRACT, CONSTANT (0), APPLY (DIVIDE, result, o.b));
  return APPLY (MULTIPLY, result, APPLY (LOG, o.a, o.a));
}

/* In reverse mode, so that a gradient costs a few times what the expression does. */
void
sp_expressions_differentiate (SpExpressions *self, guint expression, guint n, guint *derivatives)
{
  g_autofree guint *adjoints = g_new0 (guint, expression + 1);
  guint zero = CONSTANT (0);

  for (guint i = 0; i < n; i++)
    derivatives[i] = zero;
  for (guint i = 0; i <= expression; i++)
    adjoints[i] = i == expression ? CONSTANT (1) : zero;

  for (guint i = expression + 1; i-- > 0;)
    {
      SpOperation o = get (self, i);

      if (o.op == SP_OP_VARIABLE)
        derivatives[o.a] = adjoints[i];
      if (o.op <= SP_OP_VARIABLE || adjoints[i] == zero)
        continue;
      if (get (self, o.a).op != SP_OP_CONSTANT)
        adjoints[o.a] = APPLY (ADD, adjoints[o.a],
                               APPLY (MULTIPLY, adjoints[i], differentiate_by_first (self, o, i)));
      if (o.op < SP_OP_SIN && get (self, o.b).op != SP_OP_CONSTANT)
        adjoints[o.b] = APPLY (ADD, adjoints[o.b],
                               APPLY (MULTIPLY, adjoints[i], differentiate_by_second (self, o, i)));
    }
}
