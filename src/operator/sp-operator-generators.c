#include "operator/sp-operator-generators.h"

#include <glib/gi18n.h>

#include "operator/sp-operator.h"

/* Each coordinate moves to the next, from the first unit vector, in the 1-norm. */
static gpointer
generate_shift (const double *values, GError **error)
{
  gsize n = (gsize) values[0];
  g_auto (SpOperatorParts) parts = sp_operator_parts_make (n, 1);

  for (gsize i = 0; i < n * n; i++)
    parts.maps[i] = i / n == (i + 1) % n;
  parts.start[0] = 1;
  parts.order = 1;
  return sp_operator_new (&parts, error);
}

const SpGenerator sp_operator_generators[] = {
  { "cyclic-shift",
    { { "n", N_ ("Dimension n"), TRUE, 64, 2, SP_MAX_OPERATOR_DIMENSION } },
    generate_shift },
  { NULL },
};
