/* Splits a formula into numbers, names and signs, as people write them. */
#pragma once

#include "descent/sp-expression.h"

constexpr int SP_MAX_VARIABLES = 100;

typedef enum
{
  SP_TOKEN_END,
  SP_TOKEN_WRONG,
  SP_TOKEN_NUMBER,
  SP_TOKEN_SUPERSCRIPT,
  SP_TOKEN_CONSTANT,
  SP_TOKEN_LETTER,   /* x, y or z. */
  SP_TOKEN_NUMBERED, /* x1, x2, … */
  SP_TOKEN_FUNCTION,
  SP_TOKEN_SIGN,
} SpTokenKind;

typedef struct
{
  SpTokenKind kind;
  const char *start;
  const char *end;
  double value; /* A number; a variable's, from 0; or a function's SpOp. */
  char sign;    /* One of + - * / ^ ( ) |, or 0. */
} SpToken;

/* The first one at or after `text`, which is valid UTF-8. */
SpToken sp_token_read (const char *text);
