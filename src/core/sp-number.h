/* Numbers as text, the same in every locale. */
#pragma once

#include <glib.h>

/* The largest magnitude of any number in a model: products and squares of such stay finite. */
constexpr double SP_MAX_MAGNITUDE = 1e50;

typedef struct
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
} SpNumberText;

/* Reads a finite decimal number, a fraction such as 1/3, or a percentage. `decimal_mark` is '.' or
 * ','; the other one is refused, since it may group thousands. */
gboolean sp_number_parse (const char *text, char decimal_mark, double *value);

/* The first of 15, 16 and 17 digits that reads back exactly, without trailing zeros. */
SpNumberText sp_number_format (double value);

/* The double nearest to `value` written with that many significant digits. */
double sp_number_round (double value, int digits);

/* The same, but never below `value`, which is positive: a limit typed from a message is enough. */
double sp_number_round_above (double value, int digits);

/* A fraction such as 1/3, if the value is a simple one that so many digits would not give.
 * Otherwise NULL. */
char *sp_number_show_fraction (double value, int digits);

/* A whole number for people to read, in groups of three digits. A round one of ten million or
 * more is like 2×10⁹. */
char *sp_number_show_count (double value);

/* The least of 1, 2 and 5 times a power of ten that is at least `value`, which is positive. */
double sp_number_round_up (double value);

guint64 sp_number_compute_gcd (guint64 a, guint64 b);
