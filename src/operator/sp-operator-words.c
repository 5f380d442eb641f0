#include "operator/sp-operator-words.h"

#include <glib/gi18n.h>

static char *
describe_fixed_points (const SpOperator *self)
{
  guint freedom = self->model.dimension - self->rank;

  if (!self->has_fixed_points)
    return g_strdup_printf (
        _ ("The expected map has no fixed point: it moves every point by at least %.4g."),
        self->least_residual);
  if (freedom < 2)
    return g_strdup (freedom == 0 ? _ ("The expected map has one fixed point.")
                                  : _ ("The expected map has a line of fixed points."));
  return g_strdup_printf (_ ("The expected map’s fixed points fill %u dimensions."), freedom);
}

char *
sp_operator_words (const SpOperator *self)
{
  g_autofree char *fixed_points = describe_fixed_points (self);

  return g_strdup_printf (
      ngettext ("%u map Ax + c in dimension %u, with Lipschitz constant %.6g. %s",
                "%u maps Ax + c in dimension %u, with Lipschitz constant %.6g. %s",
                self->parts.n_maps),
      self->parts.n_maps, self->model.dimension, self->lipschitz, fixed_points);
}
