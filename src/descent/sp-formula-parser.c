/* By recursive descent, on this grammar. The last two let a function go without brackets, as in 3
 * sin²x.
 *
 *   sum       product { (+ | −) product }
 *   product   signed { (* | /) signed | power }
 *   signed    { + | − } power
 *   power     atom [ exponent ]
 *   exponent  superscript | ^ signed
 *   atom      number | name | ( sum ) | "|" sum "|" | function [ exponent ] argument
 *   argument  ( sum ) | signed { power that starts with a variable or a constant }
 *
 * After the first fault every token is the end, so that the rules unwind without checks. */
#include "descent/sp-formula-parser.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "core/sp-error.h"
#include "descent/sp-formula-tokens.h"

static constexpr int MOST_DEPTH = 100;

typedef struct
{
  const char *text;
  SpExpressions *expressions;
  SpParsed *parsed;
  SpToken token;
  SpTokenKind variables; /* The kind of those seen so far, or SP_TOKEN_END. */
  gboolean is_in_bars;
  guint depth;
  GError *error;
} Parser;

static guint read_sum (Parser *self);
static guint read_signed (Parser *self);
static guint read_power (Parser *self);

/* Returns an expression to go on with. */
static guint
fail (Parser *self, SpToken at, const char *cause)
{
  if (self->error == NULL)
    {
      g_autofree char *spelling = g_strndup (at.start, at.end - at.start);

      self->parsed->first = g_utf8_pointer_to_offset (self->text, at.start);
      self->parsed->end = g_utf8_pointer_to_offset (self->text, at.end);
      self->error =
          at.kind == SP_TOKEN_END
              ? g_error_new (SP_ERROR, SP_ERROR_INVALID, _ ("character %u, at the end: %s"),
                             self->parsed->first + 1, cause)
              : g_error_new (SP_ERROR, SP_ERROR_INVALID, _ ("character %u, “%s”: %s"),
                             self->parsed->first + 1, spelling, cause);
    }
  self->token = sp_token_read (self->text + strlen (self->text));
  return sp_expressions_constant (self->expressions, 1);
}

static SpToken
take (Parser *self)
{
  SpToken taken = self->token;

  self->token = sp_token_read (taken.end);
  if (self->token.kind == SP_TOKEN_WRONG)
    fail (self, self->token,
          *self->token.start == ',' ? _ ("write decimals with a point")
          : g_unichar_isalpha (g_utf8_get_char (self->token.start))
              ? _ ("this name is not known; there are x, y, z, x1, x2, …, pi, e, exp, log, sqrt, "
                   "abs, sin, cos, tan, atan, sinh, cosh and tanh")
              : _ ("this has no meaning in a formula"));
  return taken;
}

static guint
apply (Parser *self, SpToken at, SpOp op, guint a, guint b)
{
  guint result = sp_expressions_apply (self->expressions, op, a, b);

  if (isinf (sp_expressions_get_constant (self->expressions, result))
      || (op == SP_OP_DIVIDE && sp_expressions_get_constant (self->expressions, b) == 0))
    return fail (self, at, _ ("this has no finite value"));
  return result;
}

static guint
read_variable (Parser *self)
{
  SpToken token = take (self);

  if (token.value < 0 || token.value >= SP_MAX_VARIABLES)
    return fail (self, token, _ ("variables are numbered from 1 to 100"));
  if (token.kind == SP_TOKEN_LETTER && self->token.sign == '('
      && sp_token_read (self->token.end).kind == SP_TOKEN_NUMBER
      && sp_token_read (sp_token_read (self->token.end).end).sign == ')')
    return fail (self, token,
                 _ ("this could be a coordinate or a product; coordinates are x(1), x(2), …, and "
                    "a product needs *"));
  if (self->variables != SP_TOKEN_END && self->variables != token.kind)
    return fail (self, token, _ ("use either x, y and z, or x1, x2, …"));

  self->variables = token.kind;
  self->parsed->dimension = MAX (self->parsed->dimension, (guint) token.value + 1);
  return sp_expressions_variable (self->expressions, (guint) token.value);
}

/* NOLINTBEGIN(misc-no-recursion): the grammar is recursive, and MOST_DEPTH bounds it. */
static guint
read_enclosed (Parser *self)
{
  gboolean was_in_bars = self->is_in_bars;
  SpToken opening = take (self);
  guint inside;

  if (opening.sign == '|' && (self->token.sign == '+' || self->token.sign == '-')
      && strchr (self->text, '|') < opening.start)
    return fail (self, opening, _ ("this bar could open or close; write abs(…)"));

  self->is_in_bars = opening.sign == '|';
  inside = read_sum (self);
  self->is_in_bars = was_in_bars;
  if (self->token.sign != (opening.sign == '|' ? '|' : ')'))
    return fail (self, opening, _ ("this is never closed"));
  take (self);
  return opening.sign == '|' ? apply (self, opening, SP_OP_ABS, inside, inside) : inside;
}

static gboolean
is_at_exponent (const Parser *self)
{
  return self->token.kind == SP_TOKEN_SUPERSCRIPT || self->token.sign == '^';
}

static guint
read_exponent (Parser *self)
{
  SpToken token = take (self);

  return token.sign == '^' ? read_signed (self)
                           : sp_expressions_constant (self->expressions, token.value);
}

static gboolean
is_at_name (const Parser *self)
{
  return self->token.kind == SP_TOKEN_CONSTANT || self->token.kind == SP_TOKEN_LETTER
         || self->token.kind == SP_TOKEN_NUMBERED;
}

static gboolean
is_at_division_by_number (const Parser *self)
{
  return self->token.sign == '/' && sp_token_read (self->token.end).kind == SP_TOKEN_NUMBER;
}

static guint
read_function (Parser *self)
{
  SpToken name = take (self);
  guint exponent =
      is_at_exponent (self) ? read_exponent (self) : sp_expressions_constant (self->expressions, 1);
  gboolean is_bare = self->token.sign != '(';
  guint argument = is_bare ? read_signed (self) : read_enclosed (self);

  while (is_bare && name.value != SP_OP_SQRT && is_at_name (self))
    argument = apply (self, name, SP_OP_MULTIPLY, argument, read_power (self));
  if (is_bare && (is_at_name (self) || self->token.sign == '(' || is_at_division_by_number (self)))
    return fail (self, self->token,
                 _ ("this could be inside the function or outside; add brackets"));
  if (!(sp_expressions_get_constant (self->expressions, exponent) > 0))
    return fail (self, name, _ ("this exponent could mean an inverse; put it after brackets"));
  return apply (self, name, SP_OP_POWER, apply (self, name, (SpOp) name.value, argument, argument),
                exponent);
}

static guint
read_atom (Parser *self)
{
  SpToken token = self->token;

  if (token.kind == SP_TOKEN_LETTER || token.kind == SP_TOKEN_NUMBERED)
    return read_variable (self);
  if (token.kind == SP_TOKEN_FUNCTION)
    return read_function (self);
  if (token.sign == '(' || token.sign == '|')
    return read_enclosed (self);
  if (token.kind != SP_TOKEN_NUMBER && token.kind != SP_TOKEN_CONSTANT)
    return fail (self, token, _ ("a number, a name or a bracket must come here"));
  if (isinf (token.value))
    return fail (self, token, _ ("this has no finite value"));
  return sp_expressions_constant (self->expressions, take (self).value);
}

static guint
read_power (Parser *self)
{
  guint result;
  SpToken next;

  if (self->depth == MOST_DEPTH)
    return fail (self, self->token, _ ("the formula is nested too deeply"));

  self->depth++;
  result = read_atom (self);
  next = self->token;
  if (is_at_exponent (self))
    {
      gboolean is_bare = next.sign == '^' && sp_token_read (next.end).sign != '(';
      gboolean is_of_number = !isnan (sp_expressions_get_constant (self->expressions, result));
      guint exponent = read_exponent (self);
      double value = sp_expressions_get_constant (self->expressions, exponent);

      /* As in e^-2x and x^1/2; but x^2y and x^2/2 mean what they say. */
      if (is_bare
          && ((is_of_number && is_at_name (self))
              || (fabs (value) == 1 && is_at_division_by_number (self))))
        fail (self, self->token, _ ("this could be part of the exponent or not; add brackets"));
      result = apply (self, next, SP_OP_POWER, result, exponent);
    }
  self->depth--;
  return result;
}

static guint
read_signed (Parser *self)
{
  SpToken first = self->token;
  double sign = 1;

  while (self->token.sign == '+' || self->token.sign == '-')
    sign *= take (self).sign == '-' ? -1 : 1;
  return apply (self, first, SP_OP_MULTIPLY, read_power (self),
                sp_expressions_constant (self->expressions, sign));
}

static gboolean
is_at_factor (const Parser *self)
{
  return is_at_name (self) || self->token.kind == SP_TOKEN_FUNCTION || self->token.sign == '('
         || (self->token.sign == '|' && !self->is_in_bars);
}

static guint
read_product (Parser *self)
{
  guint result = read_signed (self);

  while (self->token.sign == '*' || self->token.sign == '/' || is_at_factor (self))
    {
      SpToken sign = is_at_factor (self) ? self->token : take (self);

      result = apply (self, sign, sign.sign == '/' ? SP_OP_DIVIDE : SP_OP_MULTIPLY, result,
                      read_signed (self));
      if (sign.sign == '/' && is_at_factor (self))
        return fail (
            self, self->token,
            _ ("this could be above or below the line; write * before it, or add brackets"));
    }
  if (self->token.kind == SP_TOKEN_NUMBER || is_at_exponent (self))
    return fail (self, self->token, _ ("an operator is missing before this"));
  return result;
}

static guint
read_sum (Parser *self)
{
  guint result = read_product (self);

  while (self->token.sign == '+' || self->token.sign == '-')
    {
      SpToken sign = take (self);

      result = apply (self, sign, sign.sign == '+' ? SP_OP_ADD : SP_OP_SUBTRACT, result,
                      read_product (self));
    }
  return result;
}

/* NOLINTEND(misc-no-recursion) */

gboolean
sp_formula_parse (const char *text, SpExpressions *expressions, SpParsed *parsed, GError **error)
{
  g_autoptr (GRegex) heading = g_regex_new ("^\\s*f\\s*(\\([^=()]*\\))?\\s*=", 0, 0, NULL);
  Parser self = { text, expressions, parsed };

  *parsed = (SpParsed){};
  if (g_utf8_strlen (text, -1) > SP_MAX_FORMULA_LENGTH)
    return sp_fail (error, _ ("a formula may have up to %d characters"), SP_MAX_FORMULA_LENGTH);

  self.token.end = g_regex_match (heading, text, 0, NULL) ? text + strcspn (text, "=") + 1 : text;
  take (&self);
  parsed->expression = read_sum (&self);
  if (self.token.kind != SP_TOKEN_END)
    fail (&self, self.token, _ ("this was never opened"));
  if (parsed->dimension == 0)
    fail (&self, self.token, _ ("the formula has no variable"));

  if (self.error != NULL)
    g_propagate_error (error, self.error);
  return self.error == NULL;
}
