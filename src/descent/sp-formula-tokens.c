#include "descent/sp-formula-tokens.h"

#include <string.h>

#define DIGITS "0123456789"

/* A spelling comes before any that it starts with. */
/* clang-format off */
static const struct
{
  const char *spelling;
  SpTokenKind kind;
  double value;
} words[] = {
  { "sinh", SP_TOKEN_FUNCTION, SP_OP_SINH }, { "sin", SP_TOKEN_FUNCTION, SP_OP_SIN },
  { "cosh", SP_TOKEN_FUNCTION, SP_OP_COSH }, { "cos", SP_TOKEN_FUNCTION, SP_OP_COS },
  { "tanh", SP_TOKEN_FUNCTION, SP_OP_TANH }, { "tan", SP_TOKEN_FUNCTION, SP_OP_TAN },
  { "atan", SP_TOKEN_FUNCTION, SP_OP_ATAN }, { "arctan", SP_TOKEN_FUNCTION, SP_OP_ATAN },
  { "log", SP_TOKEN_FUNCTION, SP_OP_LOG }, { "ln", SP_TOKEN_FUNCTION, SP_OP_LOG },
  { "sqrt", SP_TOKEN_FUNCTION, SP_OP_SQRT }, { "√", SP_TOKEN_FUNCTION, SP_OP_SQRT },
  { "exp", SP_TOKEN_FUNCTION, SP_OP_EXP }, { "abs", SP_TOKEN_FUNCTION, SP_OP_ABS },
  { "pi", SP_TOKEN_CONSTANT, G_PI }, { "π", SP_TOKEN_CONSTANT, G_PI },
  { "e", SP_TOKEN_CONSTANT, G_E }, { "½", SP_TOKEN_NUMBER, 0.5 }, { "¼", SP_TOKEN_NUMBER, 0.25 },
  { "x", SP_TOKEN_LETTER, 0 }, { "y", SP_TOKEN_LETTER, 1 }, { "z", SP_TOKEN_LETTER, 2 },
  { "**", SP_TOKEN_SIGN, '^' }, { "^", SP_TOKEN_SIGN, '^' }, { "+", SP_TOKEN_SIGN, '+' },
  { "-", SP_TOKEN_SIGN, '-' }, { "−", SP_TOKEN_SIGN, '-' }, { "–", SP_TOKEN_SIGN, '-' },
  { "*", SP_TOKEN_SIGN, '*' }, { "×", SP_TOKEN_SIGN, '*' }, { "·", SP_TOKEN_SIGN, '*' },
  { "⋅", SP_TOKEN_SIGN, '*' }, { "/", SP_TOKEN_SIGN, '/' }, { "|", SP_TOKEN_SIGN, '|' },
  { "(", SP_TOKEN_SIGN, '(' }, { ")", SP_TOKEN_SIGN, ')' },
  { "{", SP_TOKEN_SIGN, '(' }, { "}", SP_TOKEN_SIGN, ')' },
};

/* clang-format on */

/* Reads a whole number in these ten digits, and returns where it ends. */
static const char *
read_digits (const char *text, const char *digits, double *value)
{
  *value = 0;
  for (const char *digit;
       *text != '\0' && (digit = g_utf8_strchr (digits, -1, g_utf8_get_char (text))) != NULL;
       text = g_utf8_next_char (text))
    *value = 10 * *value + (double) g_utf8_pointer_to_offset (digits, digit);
  return text;
}

/* strtod() alone would take 0x1 for a hexadecimal number. */
static SpToken
read_number (const char *text)
{
  g_autofree char *decimal = g_strndup (text, strspn (text, DIGITS ".eE+-"));
  char *end;
  double value = g_ascii_strtod (decimal, &end);

  return (SpToken){ SP_TOKEN_NUMBER, text, text + (end - decimal), value };
}

static SpToken
read_superscript (const char *text)
{
  const char *digits = g_str_has_prefix (text, "⁻") ? text + strlen ("⁻") : text;
  SpToken token = { SP_TOKEN_SUPERSCRIPT, text };

  token.end = read_digits (digits, "⁰¹²³⁴⁵⁶⁷⁸⁹", &token.value);
  token.value *= digits > text ? -1 : 1;
  token.kind = token.end > digits ? token.kind : SP_TOKEN_WRONG;
  return token;
}

/* x1, x_1, x₁, x_{1} or x(1). After x, a whole number alone in brackets is never a factor. */
static SpToken
read_subscript (SpToken x)
{
  const char *opening = *x.end == '_' ? x.end + 1 : x.end;
  int closing = opening[strspn (opening, " ")] == '(' ? ')' : *opening == '{' ? '}' : '\0';
  const char *digits = closing != '\0' ? opening + strspn (opening, " ") + 1 : opening;
  double number;
  const char *end;

  digits += closing != '\0' ? strspn (digits, " ") : 0;
  end = read_digits (digits, g_ascii_isdigit (*digits) ? DIGITS : "₀₁₂₃₄₅₆₇₈₉", &number);
  if (end == digits || (closing != '\0' && end[strspn (end, " ")] != closing))
    return x;
  if (closing != '\0')
    end += strspn (end, " ") + 1;
  return (SpToken){ SP_TOKEN_NUMBERED, x.start, end, number - 1 };
}

static SpToken
read_word (const char *text)
{
  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_str_has_prefix (text, words[i].spelling))
      {
        SpToken token = { words[i].kind, text, text + strlen (words[i].spelling), words[i].value };

        token.sign = (char) (token.kind == SP_TOKEN_SIGN ? (int) token.value : 0);
        return *text == 'x' ? read_subscript (token) : token;
      }
  return (SpToken){ SP_TOKEN_WRONG, text, g_utf8_next_char (text) };
}

/* Names may be run together, as in "xy" or "sinx". But a run of letters with a stranger in it is
 * wrong as a whole, and so is log10. */
static SpToken
read_letters (const char *text)
{
  const char *end = text;

  while (g_ascii_isalpha (*end))
    end++;
  for (SpToken part = { .end = text }; part.end < end;)
    {
      part = read_word (part.end);
      if (part.kind == SP_TOKEN_WRONG
          || (part.kind == SP_TOKEN_FUNCTION && g_ascii_isdigit (*part.end)
              && (part.value == SP_OP_LOG || part.end[strspn (part.end, DIGITS)] == '(')))
        return (SpToken){ SP_TOKEN_WRONG, text, end + strspn (end, DIGITS) };
    }
  return read_word (text);
}

SpToken
sp_token_read (const char *text)
{
  while (g_unichar_isspace (g_utf8_get_char (text)))
    text = g_utf8_next_char (text);

  if (*text == '\0')
    return (SpToken){ SP_TOKEN_END, text, text };
  if (g_ascii_isdigit (text[*text == '.']))
    return read_number (text);
  if (read_superscript (text).kind != SP_TOKEN_WRONG)
    return read_superscript (text);
  return g_ascii_isalpha (*text) ? read_letters (text) : read_word (text);
}
