/* What the figures of TD share. Private to this folder. */
#pragma once

#include "figures/sp-figure.h"
#include "mdp/sp-td-theory.h"

static inline const SpTdPlan *
sp_td_parts_get_plan (const SpMoment *moment)
{
  return sp_td_plan_from (moment->experiment->plan);
}

static inline gboolean
sp_td_parts_has_line (const SpMoment *moment)
{
  return sp_fixed_points_are_a_line (sp_td_parts_get_plan (moment)->target);
}

/* For names and positions: the document's draft, unless that has moved on to another model. */
const SpMdpDraft *sp_td_parts_get_draft (const SpMoment *moment);

/* Markup for a state's name, cut short if it is long. */
char *sp_td_parts_quote_state (const SpMdpDraft *draft, guint state);

/* The latest record up to `record` that has the first run's values. */
guint sp_td_parts_find_followed (const SpMoment *moment, guint record);

/* What to take from the first run's values at a record, to compare them with the exact ones. */
double sp_td_parts_get_shift (const SpMoment *moment, guint record);

/* Says which step that record is, as the plot's status. */
void sp_td_parts_show_step (SpPlot *plot, const SpMoment *moment, guint record);

/* What to expect of the runs' limits. */
const char *sp_td_parts_get_limit_hint (const SpMoment *moment);
void sp_td_parts_warn_of_small_ball (SpPlot *plot, const SpMoment *moment);
