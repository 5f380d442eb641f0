#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-spelling.h"
#include "descent/sp-descent-theorem.h"

static void
spell_correction (GString *text, const SpDescentPlan *self)
{
  g_string_append (text, "\n<i>b</i> = ");
  if (self->correction->opposes)
    sp_spell_number (text, "", 0 - self->plan.eta, " ");
  if (self->correction->is_weighted)
    sp_spell_number (text, self->correction->opposes ? "<i>Q</i> + " : "", self->beta, " ");
  g_string_append (text, self->correction->spelling);

  if (self->guard == SP_GUARD_NORM)
    sp_spell_number (text, "\n‖<i>b</i>‖ ≤ ", fabs (self->plan.eta), " ‖<i>Q</i>‖");
  else if (self->guard == SP_GUARD_ALIGNED)
    sp_spell_number (text, "\n⟨<i>b</i>, <i>e</i>⟩ ≥ ", 0 - self->plan.eta,
                     " ⟨<i>Q</i>, <i>e</i>⟩");
}

char *
sp_descent_spell_update (const SpPlan *plan)
{
  const SpDescentPlan *self = sp_descent_plan_from (plan);
  gboolean is_corrected = self->correction->correct != NULL || plan->eta != 0;
  gboolean is_sum = is_corrected || plan->deviation.scale > 0;
  g_autofree char *move =
      g_strconcat (is_sum ? "<i>α</i> (<i>Q</i>" : "<i>α Q</i>", is_corrected ? " + <i>b</i>" : "",
                   plan->deviation.scale == 0       ? ""
                   : self->correction->scales_noise ? " + <i>Dξ</i>"
                                                    : " + <i>ξ</i>",
                   is_sum ? ")" : "", NULL);
  GString *text = g_string_new (NULL);

  g_string_printf (text,
                   self->is_entropic         ? "<i>x</i> ← Π(<i>x</i> ∘ exp(−%s))"
                   : isfinite (plan->radius) ? "<i>x</i> ← Π(<i>x</i> − %s)"
                                             : "<i>x</i> ← <i>x</i> − %s",
                   move);
  g_string_append (text, "\n<i>Q</i> = ∇<i>f</i>(<i>x</i>)");
  if (self->goal.batch > 0)
    g_string_append_printf (text, ngettext (", from %u row", ", from %u rows", self->goal.batch),
                            self->goal.batch);
  if (is_corrected)
    spell_correction (text, self);
  sp_spell_terms (text, plan, "<i>k</i>", self->goal.set->spelling);
  return g_string_free (text, FALSE);
}
