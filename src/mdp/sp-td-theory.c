#include "mdp/sp-td-theory.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-spelling.h"

/* A slider asks at dozens of values. */
static constexpr int MOST_MEASURED_STATES = 2000;

/* In the sup norm, an update weighs v(s) by η and v(s′) by 1 − η, which only add up if s′ is s. The
 * expected one weighs v(s) by 1 − (1 − η) d(s) (1 − P(s, s)). */
static double
get_lipschitz (const SpMdp *mdp, const SpSettings *settings)
{
  double eta = settings->value[SP_SETTING_ETA];
  double discount = sp_td_get_discount (settings);
  double most = 0;

  /* Its map also acts on J, and no norm is known in which that is nonexpansive. */
  if (settings->value[SP_SETTING_ALGORITHM] == SP_ALGORITHM_DIFFERENTIAL)
    return NAN;
  if (eta >= 0 || mdp->line == NULL)
    return 1;

  /* With a discount the weight of v(s′) is (1 − η)γ, so this is an upper bound. */
  if (discount < 1)
    return -eta + (1 - eta) * discount <= 1 ? 1 : NAN;
  if (settings->value[SP_SETTING_SAMPLING] != SP_SAMPLING_EXPECTED)
    return mdp->n_recurrent + sp_mdp_count_transient (mdp) > 1 ? 1 - 2 * eta : 1;
  if (mdp->n_recurrent > MOST_MEASURED_STATES)
    return NAN;

  for (guint k = 0; k < mdp->n_recurrent; k++)
    {
      guint s = mdp->recurrent[k];
      double leaving = 0;

      for (int i = mdp->chain->first[s]; i < mdp->chain->first[s + 1]; i++)
        leaving += mdp->chain->next[i] != (int) s ? mdp->chain->probability[i] : 0;
      most = fmax (most, mdp->stationary[s] * leaving);
    }
  return fmax (1, 2 * (1 - eta) * most - 1);
}

SpTheorem *
sp_td_state_theorem (const SpModel *model, const SpSettings *settings)
{
  const SpMdp *mdp = sp_mdp_from_model (model);
  gboolean is_td = settings->value[SP_SETTING_ALGORITHM] == SP_ALGORITHM_TD;
  SpKmFacts facts = {
    _ ("Theorems 4.2 and 3.1 of Blaser and Zhang"),
    "4.1",
    mdp->classes,
    mdp->line != NULL ? sp_mdp_count_transient (mdp) : 0,
    get_lipschitz (mdp, settings),
    mdp->line == NULL || sp_td_get_discount (settings) < 1 ? NAN : mdp->line->least_radius,
    is_td ? NULL : _ ("the paper’s is average-reward TD"),
  };

  return sp_km_state_theorem (&facts, settings);
}

static void
spell_error (GString *text, const SpTdPlan *self)
{
  if (self->km.sampling == SP_SAMPLING_EXPECTED)
    sp_spell_number (
        text, "<i>δ</i> = <i>d</i> ∘ (<i>r</i> − <i>J</i> + <i>Pv</i> − <i>v</i>),  <i>J</i> = ",
        self->mdp->gain, "\n");
  else if (self->algorithm == SP_ALGORITHM_DISCOUNTED)
    g_string_append_printf (
        text, "<i>δ</i> = <i>r</i> + %.10g <i>v</i>(<i>s</i>′) − <i>v</i>(<i>s</i>)\n",
        self->discount);
  else
    g_string_append (text,
                     "<i>δ</i> = <i>r</i> − <i>J</i> + <i>v</i>(<i>s</i>′) − <i>v</i>(<i>s</i>)\n");
}

char *
sp_td_spell_update (const SpPlan *plan)
{
  const SpTdPlan *self = sp_td_plan_from (plan);
  gboolean is_expected = self->km.sampling == SP_SAMPLING_EXPECTED;
  gboolean is_noisy = plan->deviation.scale > 0;
  GString *text =
      g_string_new (self->km.sampling == SP_SAMPLING_IID ? "<i>s</i> ∼ <i>d</i>\n" : "");

  spell_error (text, self);
  if (self->is_episodic)
    g_string_append_printf (
        text, "%s\n", _ ("<i>δ</i> = <i>r</i> − <i>v</i>(<i>s</i>) at the end of an episode"));
  g_string_append (text, is_expected ? "<i>v</i> ← <i>v</i> + <i>α</i> "
                                     : "<i>v</i>(<i>s</i>) ← <i>v</i>(<i>s</i>) + <i>α</i> ");
  g_string_append (text, is_noisy || plan->eta != 0 ? "(" : "");
  sp_spell_pull (text, plan->eta);
  g_string_append_printf (text, "<i>δ</i>%s",
                          is_noisy         ? " + <i>ξ</i>)"
                          : plan->eta != 0 ? ")"
                                           : "");
  if (self->algorithm == SP_ALGORITHM_DIFFERENTIAL)
    sp_spell_number (text, "\n<i>J</i> ← <i>J</i> + <i>α</i> (", self->gain_rate * (1 - plan->eta),
                     " <i>δ</i>)");
  else if (self->algorithm == SP_ALGORITHM_TD && !is_expected)
    g_string_append (text, "\n<i>J</i> ← <i>J</i> + (<i>r</i> − <i>J</i>) / <i>k</i>");
  g_string_append (text, isfinite (plan->radius) ? "\n<i>v</i> ← Π(<i>v</i>)" : "");
  sp_spell_terms (text, plan, self->by_visits ? _ ("visits to <i>s</i>") : "<i>k</i>",
                  "‖<i>v</i>‖₂ ≤");
  return g_string_free (text, FALSE);
}

/* Differential TD keeps J = gain-rate · Σ(v − first v) at every step. Noise and projections break
 * that, and transient states hold a share of the sum that depends on the run. */
double
sp_td_get_sole_offset (const SpTdPlan *plan)
{
  const SpMdp *mdp = plan->mdp;
  double total;

  if (plan->algorithm == SP_ALGORITHM_DISCOUNTED)
    return plan->km.plan.radius >= plan->target->least_radius ? 0 : NAN;
  if (plan->km.plan.is_steered || plan->gain_rate == 0 || plan->km.plan.deviation.scale > 0
      || isfinite (plan->km.plan.radius) || sp_mdp_count_transient (mdp) > 0)
    return NAN;

  total = mdp->gain / plan->gain_rate;
  for (guint i = 0; i < mdp->n_recurrent; i++)
    total += sp_mdp_draft_get_initial (mdp->draft, mdp->recurrent[i]);
  return total / mdp->n_recurrent - plan->target->mean_value;
}
