#include "mdp/sp-mdp-faults.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>

#include "core/sp-error.h"
#include "core/sp-linear-algebra.h"

static gboolean
is_faulty (const SpFault *fault)
{
  /* The margin lets 0.333 + 0.333 + 0.333 in, whichever way it rounds. */
  return fault->least < 0 || fabs (fault->total - 1) > SP_ROW_TOLERANCE + 1e-12;
}

static SpFault
inspect (SpFaultKind kind, guint state, const double *row, guint length)
{
  SpFault fault = { kind, state, SP_NONE, SP_NONE, sp_sum (length, row), 0 };

  for (guint i = 0; i < length; i++)
    fault.least = fmin (fault.least, row[i]);
  return fault;
}

static int
compare_faults (const void *a, const void *b)
{
  const SpFault *first = a;
  const SpFault *second = b;

  if (first->kind != second->kind)
    return first->kind < second->kind ? -1 : 1;
  if (first->state != second->state)
    return first->state < second->state ? -1 : 1;
  return first->kind == SP_FAULT_ROW ? (int) first->action - (int) second->action : 0;
}

/* `telling` has, by pair, one more than the transition that stands for the row, or 0 if there is
 * none. */
static void
find_bad_rows (const SpMdpDraft *draft, const double *totals, guint *telling, GArray *faults)
{
  for (guint i = 0; i < draft->transitions->len; i++)
    {
      const SpTransition *t = sp_mdp_draft_transition (draft, i);
      guint *slot = &telling[sp_mdp_draft_pair (draft, t->state, t->action)];

      if (*slot == 0
          || (t->probability < 0 && sp_mdp_draft_transition (draft, *slot - 1)->probability >= 0))
        *slot = i + 1;
    }

  for (gsize pair = 0; pair < sp_mdp_draft_count_pairs (draft); pair++)
    if (telling[pair] > 0)
      {
        const SpTransition *t = sp_mdp_draft_transition (draft, telling[pair] - 1);
        SpFault fault = { SP_FAULT_ROW,      t->state,     t->action,
                          telling[pair] - 1, totals[pair], MIN (t->probability, 0) };

        if (is_faulty (&fault))
          g_array_append_val (faults, fault);
      }
}

static void
find_bad_state (const SpMdpDraft *draft, guint state, const double *totals, const guint *telling,
                GArray *faults)
{
  gsize first = sp_mdp_draft_pair (draft, state, 0);
  SpFault fault = { SP_FAULT_DEAD_END, state, SP_NONE, SP_NONE };
  gboolean has_rows = FALSE;

  for (guint a = 0; a < draft->actions.count; a++)
    has_rows |= telling[first + a] > 0;

  if (has_rows && draft->policy != NULL)
    {
      fault = inspect (SP_FAULT_POLICY, state, draft->policy + first, draft->actions.count);
      for (guint a = draft->actions.count; a-- > 0;)
        if (draft->policy[first + a] > 0 && totals[first + a] == 0)
          fault.action = a;
    }
  if (!has_rows || (draft->policy != NULL && (is_faulty (&fault) || fault.action != SP_NONE)))
    g_array_append_val (faults, fault);
}

GArray *
sp_mdp_faults_find (const SpMdpDraft *draft)
{
  GArray *faults = g_array_new (FALSE, FALSE, sizeof (SpFault));
  g_autofree double *totals = sp_mdp_draft_dup_totals (draft);
  g_autofree guint *telling = g_new0 (guint, sp_mdp_draft_count_pairs (draft));

  find_bad_rows (draft, totals, telling, faults);
  for (guint s = 0; s < draft->states.count; s++)
    find_bad_state (draft, s, totals, telling, faults);
  if (draft->start != NULL)
    {
      SpFault fault = inspect (SP_FAULT_START, SP_NONE, draft->start, draft->states.count);

      if (is_faulty (&fault))
        g_array_append_val (faults, fault);
    }
  g_array_sort (faults, compare_faults);
  return faults;
}

static const SpFault *
search (const SpFault *faults, guint count, SpFaultKind kind, guint state, guint action)
{
  return count > 0 ? bsearch (&(SpFault){ kind, state, action }, faults, count, sizeof *faults,
                              compare_faults)
                   : NULL;
}

const SpFault *
sp_mdp_faults_lookup (const GArray *faults, SpFaultKind kind, guint state, guint action)
{
  return search ((const SpFault *) faults->data, faults->len, kind, state, action);
}

static GError *
explain_cause (const SpFault *fault, const char *action)
{
  if (fault->kind == SP_FAULT_DEAD_END)
    return g_error_new_literal (SP_ERROR, SP_ERROR_DEAD_END,
                                _ ("no transition leaves it; give it one, if only to itself"));
  if (fault->kind == SP_FAULT_POLICY && action != NULL)
    return g_error_new (SP_ERROR, SP_ERROR_UNNORMALIZED,
                        _ ("it takes action “%s”, which has no transition here"), action);
  if (fault->least < 0)
    return g_error_new (SP_ERROR, SP_ERROR_INVALID, _ ("the probability %g is negative"),
                        fault->least);
  return g_error_new (SP_ERROR, fault->total > 0 ? SP_ERROR_UNNORMALIZED : SP_ERROR_INVALID,
                      _ ("the probabilities sum to %.6g, not 1"), fault->total);
}

GError *
sp_mdp_fault_explain (const SpFault *fault, const SpMdpDraft *draft)
{
  g_autofree char *state =
      fault->state != SP_NONE ? sp_names_dup (&draft->states, fault->state) : NULL;
  g_autofree char *action =
      fault->action != SP_NONE ? sp_names_dup (&draft->actions, fault->action) : NULL;
  GError *error = explain_cause (fault, action);

  if (fault->kind == SP_FAULT_START)
    g_prefix_error (&error, _ ("start: "));
  else if (fault->kind == SP_FAULT_POLICY)
    g_prefix_error (&error, _ ("state “%s”: policy: "), state);
  else if (fault->kind == SP_FAULT_ROW && draft->actions.count > 1)
    g_prefix_error (&error, _ ("state “%s”, action “%s”: "), state, action);
  else
    g_prefix_error (&error, _ ("state “%s”: "), state);
  return error;
}

gboolean
sp_mdp_faults_check (const SpMdpDraft *draft, guint *culprit, GError **error)
{
  g_autoptr (GArray) faults = NULL;

  *culprit = SP_NONE;
  if (!sp_mdp_draft_check_size (draft->states.count, draft->actions.count, draft->transitions->len,
                                error))
    return FALSE;

  faults = sp_mdp_faults_find (draft);
  if (faults->len == 0)
    return TRUE;
  *culprit = g_array_index (faults, SpFault, 0).transition;
  g_propagate_error (error, sp_mdp_fault_explain (&g_array_index (faults, SpFault, 0), draft));
  return FALSE;
}

static void
mend_rows (SpMdpDraft *draft, const SpFault *faults, guint count)
{
  g_autofree double *totals = g_new0 (double, count + 1);
  g_autofree guint *lengths = g_new0 (guint, count + 1);

  for (int scaling = FALSE; scaling <= TRUE; scaling++)
    for (guint i = 0; i < draft->transitions->len; i++)
      {
        SpTransition *t = sp_mdp_draft_transition (draft, i);
        const SpFault *fault = search (faults, count, SP_FAULT_ROW, t->state, t->action);
        gsize k = fault != NULL ? (gsize) (fault - faults) : count;

        if (!scaling)
          {
            totals[k] += MAX (t->probability, 0);
            lengths[k]++;
          }
        else if (fault != NULL)
          t->probability = totals[k] > 0 ? MAX (t->probability, 0) / totals[k] : 1.0 / lengths[k];
      }
}

/* Entries with a total of zero get nothing. `totals` may be NULL. */
static void
mend_distribution (double *row, const double *totals, guint length)
{
  gboolean is_empty;

  for (guint i = 0; i < length; i++)
    row[i] = totals == NULL || totals[i] > 0 ? MAX (row[i], 0) : 0;
  is_empty = sp_sum (length, row) == 0;
  for (guint i = 0; is_empty && i < length; i++)
    row[i] = totals != NULL ? totals[i] > 0 : i == 0;
  sp_rescale (length, row);
}

void
sp_mdp_faults_mend (SpMdpDraft *draft, const SpFault *faults, guint count)
{
  guint home = sp_mdp_draft_find_home (draft);
  g_autofree double *totals = NULL;

  mend_rows (draft, faults, count);
  for (guint i = 0; i < count; i++)
    if (faults[i].kind == SP_FAULT_DEAD_END)
      g_array_append_vals (
          draft->transitions,
          &(SpTransition){ faults[i].state, 0, home, .probability = 1, .reward = 0 }, 1);

  totals = sp_mdp_draft_dup_totals (draft);
  for (guint i = 0; i < count; i++)
    if (faults[i].kind == SP_FAULT_START)
      mend_distribution (draft->start, NULL, draft->states.count);
    else if (faults[i].kind != SP_FAULT_ROW && draft->policy != NULL)
      {
        gsize first = sp_mdp_draft_pair (draft, faults[i].state, 0);

        mend_distribution (draft->policy + first, totals + first, draft->actions.count);
      }
}

void
sp_mdp_draft_normalize (SpMdpDraft *draft)
{
  g_autofree double *totals = sp_mdp_draft_dup_totals (draft);

  for (guint i = 0; i < draft->transitions->len; i++)
    {
      SpTransition *t = sp_mdp_draft_transition (draft, i);
      double total = totals[sp_mdp_draft_pair (draft, t->state, t->action)];

      if (total > 0)
        t->probability /= total;
    }

  if (draft->policy != NULL)
    {
      for (gsize pair = 0; pair < sp_mdp_draft_count_pairs (draft); pair++)
        draft->policy[pair] *= totals[pair] > 0;
      for (guint s = 0; s < draft->states.count; s++)
        sp_rescale (draft->actions.count, draft->policy + sp_mdp_draft_pair (draft, s, 0));
    }
  if (draft->start != NULL)
    sp_rescale (draft->states.count, draft->start);
}
