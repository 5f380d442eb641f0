#include "figures/sp-td-parts.h"

#include <glib/gi18n.h>

#include "core/sp-number.h"
#include "plot/sp-type.h"

static constexpr int LONGEST_NAME = 16;

const SpMdpDraft *
sp_td_parts_get_draft (const SpMoment *moment)
{
  const SpMdpDraft *own = sp_td_parts_get_plan (moment)->mdp->draft;
  const SpMdpDraft *latest = moment->document != NULL ? moment->document->draft : NULL;

  return latest != NULL && sp_mdp_draft_runs_like (latest, own) ? latest : own;
}

char *
sp_td_parts_quote_state (const SpMdpDraft *draft, guint state)
{
  g_autofree char *name = g_strdelimit (sp_names_dup (&draft->states, state), "\r\n", ' ');
  g_autofree char *head = g_utf8_substring (name, 0, MIN (g_utf8_strlen (name, -1), LONGEST_NAME));

  return g_markup_printf_escaped ("%s%s", head, g_str_equal (head, name) ? "" : "…");
}

guint
sp_td_parts_find_followed (const SpMoment *moment, guint record)
{
  while (sp_trace_get_followed (moment->trace, record) == NULL)
    record--;
  return record;
}

double
sp_td_parts_get_shift (const SpMoment *moment, guint record)
{
  const SpTdPlan *plan = sp_td_parts_get_plan (moment);
  guint state = plan->mdp->recurrent[0];

  if (!sp_td_parts_has_line (moment))
    return 0;
  return plan->mdp->is_absorbed
             ? sp_trace_get_followed (moment->trace, record)[state] - plan->target->values[state]
             : sp_trace_get_runs (moment->trace, record, SP_MDP_OFFSET)[0];
}

void
sp_td_parts_show_step (SpPlot *plot, const SpMoment *moment, guint record)
{
  g_autofree char *step = sp_number_show_count ((double) moment->trace->records[record].step);

  plot->status = g_strdup_printf (_ ("at step %s"), step);
}

const char *
sp_td_parts_get_limit_hint (const SpMoment *moment)
{
  const SpTdPlan *plan = sp_td_parts_get_plan (moment);

  if (plan->algorithm == SP_ALGORITHM_DISCOUNTED)
    return _ ("With a discount, there is just one fixed point.");
  if (!isnan (sp_td_get_sole_offset (plan)))
    return _ ("The gain ties every run to one point of the line.");
  if (plan->algorithm == SP_ALGORITHM_DIFFERENTIAL)
    return _ ("Noise, a ball or transient states let the limits differ.");
  return _ ("With shrinking steps, each run finds its own limit.");
}

void
sp_td_parts_warn_of_small_ball (SpPlot *plot, const SpMoment *moment)
{
  double needed = sp_td_parts_get_plan (moment)->target->least_radius;
  g_autofree char *text = NULL;

  if (!(moment->experiment->plan->radius < needed))
    return;
  text = sp_type_format_number (sp_number_round_above (needed, 3), 3);
  g_free (plot->hint);
  plot->hint = g_strdup_printf (_ ("The ball misses the fixed points: R ≥ %s is needed."), text);
  plot->hint_is_warning = TRUE;
}
