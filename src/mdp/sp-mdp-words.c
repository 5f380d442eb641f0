#include "mdp/sp-mdp-words.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-listing.h"
#include "core/sp-number.h"
#include "mdp/sp-td-forecast.h"
#include "mdp/sp-td.h"

static constexpr int MOST_STATES_NAMED = 3;

/* A run that keeps more of its first distance than this is too slow. */
static constexpr double SLOW = 0.2;

/* Relative to the mean magnitude of the rewards: the rounding error of a gain. */
static constexpr double GAIN_ROUNDING = 1e-14;

static void G_GNUC_PRINTF (2, 3) say (GString *text, const char *format, ...)
{
  va_list arguments;

  if (text->len > 0)
    g_string_append_c (text, ' ');
  va_start (arguments, format);
  g_string_append_vprintf (text, format, arguments);
  va_end (arguments);
}

static char *
name_transient_states (const SpMdp *mdp, const SpNames *states, guint *count)
{
  GString *names = g_string_new (NULL);

  *count = 0;
  for (guint s = 0; s < mdp->model.dimension; s++)
    if (mdp->classes->class_of[s] == 0 && ++*count <= MOST_STATES_NAMED)
      {
        g_autofree char *name = sp_names_dup (states, s);

        sp_listing_add (names, "“%s”", name);
      }
  return g_string_free (g_string_append (names, *count > MOST_STATES_NAMED ? ", …" : ""), FALSE);
}

static void
describe_reducible (const SpMdp *mdp, const SpNames *states, GString *text)
{
  const SpClasses *classes = mdp->classes;
  guint n_transient;
  g_autofree char *names = name_transient_states (mdp, states, &n_transient);

  say (text,
       ngettext ("The chain is not irreducible: it has %u recurrent class.",
                 "The chain is not irreducible: it has %u recurrent classes.",
                 classes->n_recurrent),
       classes->n_recurrent);
  if (classes->reached->len == 1)
    say (text,
         ngettext ("Runs end up in %u state, with period %u.",
                   "Runs end up among %u states, with period %u.", mdp->n_recurrent),
         mdp->n_recurrent, classes->period);
  if (n_transient > 0)
    say (text,
         ngettext ("There is %u transient state (%s).", "There are %u transient states (%s).",
                   n_transient),
         n_transient, names);
  if (classes->n_unreachable > 0)
    say (text,
         ngettext ("Runs never reach %u state.", "Runs never reach %u states.",
                   classes->n_unreachable),
         classes->n_unreachable);
}

char *
sp_mdp_words_for_structure (const SpMdp *mdp, const SpNames *states)
{
  GString *text = g_string_new (NULL);

  if (!mdp->classes->irreducible)
    describe_reducible (mdp, states, text);
  else if (mdp->classes->period == 1)
    say (
        text, "%s",
        _ ("The chain is irreducible and aperiodic: one recurrent class, and no transient state."));
  else
    say (text,
         _ ("The chain is irreducible, with period %u: one recurrent class, and no transient "
            "state."),
         mdp->classes->period);
  return g_string_free (text, FALSE);
}

char *
sp_mdp_describe_coverage (const SpModel *model, guint metric, gboolean *is_blank)
{
  const SpMdp *mdp = sp_mdp_from_model (model);
  guint n_omitted = model->dimension - mdp->n_recurrent;
  g_autofree char *name = NULL;

  if (metric > SP_MDP_OFFSET || mdp->n_recurrent == 0 || n_omitted == 0)
    return NULL;
  *is_blank = mdp->is_absorbed;
  if (!*is_blank)
    return g_strdup_printf (ngettext ("Leaves out %u non-recurrent state of %u.",
                                      "Leaves out %u non-recurrent states of %u.", n_omitted),
                            n_omitted, model->dimension);
  name = sp_names_dup (&mdp->draft->states, mdp->recurrent[0]);
  return g_strdup_printf (_ ("No error is measured: state “%s” is absorbing, and is the only "
                             "recurrent one of %u."),
                          name, model->dimension);
}

static double
get_reward_magnitude (const SpMdp *mdp)
{
  double size = 0;

  for (guint i = 0; i < mdp->n_recurrent; i++)
    size += mdp->stationary[mdp->recurrent[i]] * fabs (mdp->chain->reward[mdp->recurrent[i]]);
  return size;
}

/* What is only rounding beside the rewards is shown as 0. */
static double
tidy_gain (const SpMdp *mdp, double gain)
{
  return fabs (gain) > 10 * GAIN_ROUNDING * get_reward_magnitude (mdp) ? gain : 0;
}

char *
sp_mdp_words_for_gain (const SpMdp *mdp, double optimal_gain)
{
  GString *text = g_string_new (NULL);

  say (text, _ ("The exact gain is %.5g."), tidy_gain (mdp, mdp->gain));
  if (mdp->draft->actions.count == 1 || isnan (optimal_gain))
    return g_string_free (text, FALSE);
  if (optimal_gain - mdp->gain <= GAIN_ROUNDING * get_reward_magnitude (mdp))
    say (text, "%s", _ ("No policy earns more."));
  else if (sp_number_round (optimal_gain, 5) == sp_number_round (mdp->gain, 5))
    say (text, _ ("An optimal policy earns %.3g more."), optimal_gain - mdp->gain);
  else
    say (text, _ ("An optimal policy earns %.5g."), optimal_gain);
  return g_string_free (text, FALSE);
}

static void
describe_forecast (const SpTdForecast *forecast, GString *text)
{
  g_autofree char *step = sp_number_show_count (forecast->share <= SP_FORECAST_FLOOR
                                                    ? sp_number_round_above (forecast->step, 1)
                                                    : forecast->step);
  g_autofree char *needed = sp_number_show_count (
      isfinite (forecast->steps_to_tenth) ? sp_number_round (forecast->steps_to_tenth, 1)
                                          : forecast->last_step);

  if (forecast->share <= SP_FORECAST_FLOOR)
    say (text, _ ("Noise aside, the first error is all but gone after %s steps."), step);
  else
    say (text, _ ("Noise aside, about %.3g%% of the first error is left after %s steps."),
         sp_number_round (100 * forecast->share, 2), step);

  if (forecast->share <= 0.1)
    return;
  if (isfinite (forecast->steps_to_tenth))
    say (text, _ ("A tenth is left after about %s steps."), needed);
  else if (forecast->last_step > forecast->step)
    say (text, _ ("Even %s steps leave more than a tenth."), needed);
}

char *
sp_mdp_words_for_speed (const SpExperiment *experiment, gboolean *needs_tuning,
                        GCancellable *cancellable)
{
  const SpTdPlan *plan = sp_td_plan_from (experiment->plan);
  double last_step = (1 - plan->km.plan.eta)
                     * sp_power_law_at (&plan->km.plan.step_size, (double) experiment->steps);
  GString *text;
  SpTdForecast forecast;
  gboolean is_blank;

  sp_experiment_prepare (experiment);
  *needs_tuning = FALSE;
  if (plan->mdp->is_absorbed)
    return sp_mdp_describe_coverage (experiment->model, SP_MDP_DISTANCE, &is_blank);
  *needs_tuning = plan->km.plan.eta < 1 && last_step > 1;
  if (plan->km.plan.eta >= 1)
    return g_strdup (_ ("With η at 1 or above, the values never learn. Lower η."));
  if (*needs_tuning)
    return g_strdup (
        _ ("Every step overshoots, since (1 − η)α stays above 1. Take smaller steps."));

  forecast = sp_td_forecast (experiment, cancellable);
  text = g_string_new (NULL);
  if (isnan (forecast.share))
    say (text, "%s",
         _ ("The first values are a fixed point already, so there is no first error to lose."));
  else
    describe_forecast (&forecast, text);

  *needs_tuning = forecast.share > SLOW && forecast.step == (double) experiment->steps;
  if (plan->km.plan.radius < plan->target->least_radius)
    {
      say (text, _ ("But the ball holds no fixed point: raise R to %g."),
           sp_number_round_above (plan->target->least_radius, 3));
      *needs_tuning = FALSE;
    }
  else if (*needs_tuning)
    say (text, "%s",
         plan->by_visits ? _ ("Keep the steps large for longer, or take more of them.")
                         : _ ("Count each state’s own visits, so that rare ones learn too."));
  return g_string_free (text, FALSE);
}
