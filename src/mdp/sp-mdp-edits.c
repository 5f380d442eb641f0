#include "mdp/sp-mdp-edits.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "core/sp-error.h"
#include "core/sp-linear-algebra.h"
#include "core/sp-number.h"
#include "mdp/sp-mdp-faults.h"
#include "mdp/sp-mdp-layout.h"

/* Digits that keep 0.9 · 0.99 from being written as 0.8910000000000001. */
static constexpr int TIDY_DIGITS = 15;

/* An array that is NULL stays so. */
static gpointer
lengthen (gpointer array, gsize count, gsize size)
{
  if (array == NULL)
    return NULL;
  array = g_realloc_n (array, count + 1, size);
  memset ((char *) array + count * size, 0, size);
  return array;
}

gboolean
sp_mdp_add_state (SpMdpDraft *draft, const char *name, GError **error)
{
  guint n = draft->states.count;

  if (!sp_mdp_draft_check_size (n + 1, draft->actions.count, 0, error))
    return FALSE;

  draft->policy = lengthen (draft->policy, n, draft->actions.count * sizeof (double));
  draft->start = lengthen (draft->start, n, sizeof (double));
  draft->initial = lengthen (draft->initial, n, sizeof (double));
  draft->positions = lengthen (draft->positions, n, sizeof (SpPosition));
  if (draft->positions != NULL)
    draft->positions[n] = sp_mdp_layout_find_room (draft->positions, n);
  sp_names_append (&draft->states, name);
  return TRUE;
}

gboolean
sp_mdp_add_action (SpMdpDraft *draft, const char *name, GError **error)
{
  gsize width = draft->actions.count;
  g_autofree double *narrow = NULL;

  if (!sp_mdp_draft_check_size (draft->states.count, (double) width + 1, 0, error))
    return FALSE;

  sp_names_append (&draft->actions, name);
  if (draft->policy == NULL)
    return TRUE;
  narrow = draft->policy;
  draft->policy = g_new0 (double, sp_mdp_draft_count_pairs (draft));
  for (guint s = 0; s < draft->states.count; s++)
    memcpy (draft->policy + sp_mdp_draft_pair (draft, s, 0), narrow + s * width,
            width * sizeof *narrow);
  return TRUE;
}

/* Closes up an array, which may be NULL. `doomed` has `period` entries, and repeats. */
static gsize
close_up (gpointer array, gsize count, gsize size, const gboolean *doomed, gsize period)
{
  gsize kept = 0;

  for (gsize i = 0; array != NULL && i < count; i++)
    if (!doomed[i % period])
      memmove ((char *) array + size * kept++, (char *) array + size * i, size);
  return kept;
}

void
sp_mdp_remove_transitions (SpMdpDraft *draft, const gboolean *doomed)
{
  GArray *all = draft->transitions;

  g_array_set_size (all, close_up (all->data, all->len, sizeof (SpTransition), doomed, all->len));
}

/* The index of each once the doomed are gone, or NULL if all are. */
static guint *
renumber (guint count, const gboolean *doomed)
{
  g_autofree guint *indices = g_new0 (guint, count);
  guint kept = 0;

  for (guint i = 0; i < count; i++)
    indices[i] = doomed[i] ? SP_NONE : kept++;
  return kept > 0 ? g_steal_pointer (&indices) : NULL;
}

/* Either numbering may be NULL. */
static void
renumber_transitions (SpMdpDraft *draft, const guint *states, const guint *actions)
{
  g_autofree gboolean *doomed = g_new0 (gboolean, draft->transitions->len + 1);

  for (guint i = 0; i < draft->transitions->len; i++)
    {
      SpTransition *t = sp_mdp_draft_transition (draft, i);

      if (states != NULL)
        {
          t->state = states[t->state];
          t->next = states[t->next];
        }
      if (actions != NULL)
        t->action = actions[t->action];
      doomed[i] = t->state == SP_NONE || t->action == SP_NONE || t->next == SP_NONE;
    }
  sp_mdp_remove_transitions (draft, doomed);
}

gboolean
sp_mdp_remove_states (SpMdpDraft *draft, const gboolean *doomed, GError **error)
{
  guint n = draft->states.count;
  g_autofree guint *indices = renumber (n, doomed);

  if (indices == NULL)
    return sp_fail (error, _ ("a model needs at least one state"));

  renumber_transitions (draft, indices, NULL);
  close_up (draft->policy, n, draft->actions.count * sizeof (double), doomed, n);
  close_up (draft->start, n, sizeof (double), doomed, n);
  close_up (draft->initial, n, sizeof (double), doomed, n);
  close_up (draft->positions, n, sizeof (SpPosition), doomed, n);
  sp_names_remove (&draft->states, doomed);
  return TRUE;
}

gboolean
sp_mdp_remove_actions (SpMdpDraft *draft, const gboolean *doomed, GError **error)
{
  g_autofree guint *indices = renumber (draft->actions.count, doomed);

  if (indices == NULL)
    return sp_fail (error, _ ("a model needs at least one action"));

  renumber_transitions (draft, NULL, indices);
  close_up (draft->policy, sp_mdp_draft_count_pairs (draft), sizeof (double), doomed,
            draft->actions.count);
  sp_names_remove (&draft->actions, doomed);
  return TRUE;
}

guint
sp_mdp_connect (SpMdpDraft *draft, guint state, guint action, guint next)
{
  SpTransition added = { state, action, next };
  guint index = draft->transitions->len;
  guint count = 0;
  double least = INFINITY;
  double total = 0;
  gboolean is_even;

  for (guint i = 0; i < draft->transitions->len; i++)
    {
      const SpTransition *t = sp_mdp_draft_transition (draft, i);

      if (t->state == state && t->action == action)
        {
          index = i + 1;
          count++;
          least = fmin (least, t->probability);
          total += t->probability;
        }
    }

  is_even = count == 0 || (fabs (total - 1) <= SP_ROW_TOLERANCE && count * least >= total - 1e-12);
  added.probability = is_even                        ? 1.0 / (count + 1)
                      : total < 1 - SP_ROW_TOLERANCE ? sp_number_round (1 - total, 12)
                                                     : 0;
  g_array_insert_val (draft->transitions, index, added);

  for (guint i = 0; is_even && i < index; i++)
    {
      SpTransition *t = sp_mdp_draft_transition (draft, i);

      if (t->state == state && t->action == action)
        t->probability = added.probability;
    }
  sp_mdp_fill_policy (draft);
  return index;
}

static double *
dup_uniform_policy (const SpMdpDraft *draft)
{
  SpMdpDraft bare = *draft;

  bare.policy = NULL;
  return sp_mdp_draft_dup_policy (&bare);
}

void
sp_mdp_fill_policy (SpMdpDraft *draft)
{
  g_autofree double *uniform = draft->policy != NULL ? dup_uniform_policy (draft) : NULL;

  for (gsize first = 0; uniform != NULL && first < sp_mdp_draft_count_pairs (draft);
       first += draft->actions.count)
    if (sp_norm (draft->actions.count, draft->policy + first) == 0)
      memcpy (draft->policy + first, uniform + first, draft->actions.count * sizeof *uniform);
}

void
sp_mdp_set_greedy_policy (SpMdpDraft *draft, const guint *actions, double epsilon)
{
  double *policy = dup_uniform_policy (draft);

  for (gsize pair = 0; pair < sp_mdp_draft_count_pairs (draft); pair++)
    policy[pair] *= epsilon;
  for (guint s = 0; s < draft->states.count; s++)
    policy[sp_mdp_draft_pair (draft, s, actions[s])] += 1 - epsilon;
  g_free (draft->policy);
  draft->policy = policy;
}

void
sp_mdp_set_start (SpMdpDraft *draft, guint state, double probability)
{
  if (probability == sp_mdp_draft_get_start (draft, state))
    return;
  if (draft->start == NULL)
    {
      draft->start = g_new0 (double, draft->states.count);
      draft->start[0] = 1;
    }
  draft->start[state] = probability;
}

void
sp_mdp_set_initial (SpMdpDraft *draft, guint state, double value)
{
  if (value == sp_mdp_draft_get_initial (draft, state))
    return;
  if (draft->initial == NULL)
    draft->initial = g_new0 (double, draft->states.count);
  draft->initial[state] = value;
}

void
sp_mdp_add_restarts (SpMdpDraft *draft, const SpClasses *classes, double probability)
{
  guint home = sp_mdp_draft_find_home (draft);
  g_autofree double *totals = sp_mdp_draft_dup_totals (draft);
  g_autofree double *rewards = g_new0 (double, sp_mdp_draft_count_pairs (draft));

  for (guint i = 0; i < draft->transitions->len; i++)
    {
      SpTransition *t = sp_mdp_draft_transition (draft, i);
      gsize pair = sp_mdp_draft_pair (draft, t->state, t->action);

      if (classes->class_of[t->state] == 0)
        continue;
      rewards[pair] += t->probability / totals[pair] * t->reward;
      t->probability =
          sp_number_round (t->probability / totals[pair] * (1 - probability), TIDY_DIGITS);
    }

  for (guint s = 0; s < draft->states.count; s++)
    for (guint a = 0; classes->class_of[s] != 0 && a < draft->actions.count; a++)
      {
        gsize pair = sp_mdp_draft_pair (draft, s, a);

        if (totals[pair] > 0)
          g_array_append_vals (
              draft->transitions,
              &(SpTransition){ s, a, home, .probability = probability,
                               .reward = sp_number_round (rewards[pair], TIDY_DIGITS) },
              1);
      }
}
