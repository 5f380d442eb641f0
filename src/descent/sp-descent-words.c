#include "descent/sp-descent-words.h"

#include <glib/gi18n.h>
#include <math.h>

static char *
describe_minimizers (const SpMinimizers *minimizers)
{
  double minimum =
      !minimizers->is_proven && fabs (minimizers->minimum) < 1e-20 ? 0 : minimizers->minimum;

  if (minimizers->is_bottomless)
    return g_strdup (_ ("It falls for ever at a pole, so it has no minimum."));
  if (minimizers->is_scattered)
    return g_strdup_printf (_ ("The least value found from many starts is %.6g, on a continuum."),
                            minimum);

  if (!minimizers->is_proven)
    return g_strdup_printf (
        ngettext ("The least value found from many starts is %.6g, at %u point.",
                  "The least value found from many starts is %.6g, at %u points.",
                  minimizers->count),
        minimum, minimizers->count);
  return g_strdup_printf (sp_minimizers_are_several (minimizers)
                              ? _ ("Its minimum is %.6g, at more than one point.")
                              : _ ("Its minimum is %.6g."),
                          minimum);
}

char *
sp_descent_describe_rounded_eigenvalues (const SpObjective *objective)
{
  const SpQuadratic *quadratic = sp_quadratic_from (objective);
  guint count = quadratic != NULL ? quadratic->n_rounded_eigenvalues : 0;

  if (count == 0)
    return NULL;
  return g_strdup_printf (
      ngettext ("The matrix is singular to double precision: %u eigenvalue counts as 0.",
                "The matrix is singular to double precision: %u eigenvalues count as 0.", count),
      count);
}

char *
sp_descent_words (const SpDescentPlan *plan, gboolean is_prepared)
{
  g_autofree char *objective = plan->goal.objective->type->describe (&plan->goal, plan->curvature);
  g_autofree char *minimizers = is_prepared ? describe_minimizers (plan->minimizers) : NULL;
  g_autofree char *rounded = sp_descent_describe_rounded_eigenvalues (plan->problem->objective);

  return rounded != NULL ? g_strjoin (" ", objective, rounded, minimizers, NULL)
                         : g_strjoin (" ", objective, minimizers, NULL);
}
