#include "mdp/sp-mdp-draft.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/sp-error.h"
#include "core/sp-memory.h"

/* Measured, while a model is read and solved. */
static constexpr int PEAK_BYTES_A_TRANSITION = 300;
#include "core/sp-linear-algebra.h"

gboolean
sp_mdp_draft_check_size (double n_states, double n_actions, double n_transitions, GError **error)
{
  if (n_states > SP_MAX_STATES)
    return sp_fail (error, _ ("there are %.0f states; the limit is %d"), n_states, SP_MAX_STATES);
  if (n_states * n_actions > SP_MAX_STATE_ACTIONS)
    return sp_fail (error,
                    _ ("there are %.0f states and %.0f actions; the limit of their product is %d"),
                    n_states, n_actions, SP_MAX_STATE_ACTIONS);
  if (n_transitions > SP_MAX_TRANSITIONS)
    return sp_fail (error, _ ("there are %.0f transitions; the limit is %d"), n_transitions,
                    SP_MAX_TRANSITIONS);
  return sp_memory_check (PEAK_BYTES_A_TRANSITION * n_transitions, error);
}

SpMdpDraft *
sp_mdp_draft_new (gsize n_states, gsize n_actions, GError **error)
{
  SpMdpDraft *self;

  g_assert (n_states > 0 && n_actions > 0);
  if (!sp_mdp_draft_check_size ((double) n_states, (double) n_actions, 0, error))
    return NULL;

  self = g_atomic_rc_box_new0 (SpMdpDraft);
  self->states.count = n_states;
  self->actions.count = n_actions;
  self->transitions = g_array_new (FALSE, FALSE, sizeof (SpTransition));
  return self;
}

SpMdpDraft *
sp_mdp_draft_copy (const SpMdpDraft *self)
{
  SpMdpDraft *copy = g_atomic_rc_box_dup (sizeof *self, (SpMdpDraft *) self);

  copy->states.names = g_strdupv (self->states.names);
  copy->actions.names = g_strdupv (self->actions.names);
  copy->transitions = g_array_copy (self->transitions);
  copy->policy = g_memdup2 (self->policy, sp_mdp_draft_count_pairs (self) * sizeof (double));
  copy->start = g_memdup2 (self->start, self->states.count * sizeof (double));
  copy->initial = g_memdup2 (self->initial, self->states.count * sizeof (double));
  copy->positions = g_memdup2 (self->positions, self->states.count * sizeof (SpPosition));
  return copy;
}

SpMdpDraft *
sp_mdp_draft_ref (const SpMdpDraft *self)
{
  return g_atomic_rc_box_acquire ((SpMdpDraft *) self);
}

static void
clear (gpointer data)
{
  SpMdpDraft *self = data;

  g_strfreev (self->states.names);
  g_strfreev (self->actions.names);
  g_array_unref (self->transitions);
  g_free (self->policy);
  g_free (self->start);
  g_free (self->initial);
  g_free (self->positions);
}

void
sp_mdp_draft_unref (SpMdpDraft *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

guint
sp_mdp_draft_find_home (const SpMdpDraft *self)
{
  guint home = 0;

  for (guint s = 1; self->start != NULL && s < self->states.count; s++)
    home = self->start[s] > self->start[home] ? s : home;
  return home;
}

gboolean
sp_mdp_draft_is_episodic (const SpMdpDraft *self)
{
  for (guint i = 0; i < self->transitions->len; i++)
    if (sp_mdp_draft_transition (self, i)->ends_episode)
      return TRUE;
  return FALSE;
}

double *
sp_mdp_draft_dup_totals (const SpMdpDraft *self)
{
  double *totals = g_new0 (double, sp_mdp_draft_count_pairs (self));

  for (guint i = 0; i < self->transitions->len; i++)
    {
      const SpTransition *t = sp_mdp_draft_transition (self, i);

      totals[sp_mdp_draft_pair (self, t->state, t->action)] += t->probability;
    }
  return totals;
}

double *
sp_mdp_draft_dup_policy (const SpMdpDraft *self)
{
  double *policy;

  if (self->policy != NULL)
    return g_memdup2 (self->policy, sp_mdp_draft_count_pairs (self) * sizeof (double));

  policy = sp_mdp_draft_dup_totals (self);
  for (gsize pair = 0; pair < sp_mdp_draft_count_pairs (self); pair++)
    policy[pair] = policy[pair] > 0;
  for (guint s = 0; s < self->states.count; s++)
    sp_rescale (self->actions.count, policy + sp_mdp_draft_pair (self, s, 0));
  return policy;
}

static gboolean
are_equal (const double *a, const double *b, gsize length)
{
  return a == NULL || b == NULL ? a == b : memcmp (a, b, length * sizeof *a) == 0;
}

gboolean
sp_mdp_draft_runs_like (const SpMdpDraft *self, const SpMdpDraft *other)
{
  if (self == other)
    return TRUE;
  if (self->states.count != other->states.count || self->actions.count != other->actions.count
      || self->transitions->len != other->transitions->len)
    return FALSE;

  for (guint i = 0; i < self->transitions->len; i++)
    {
      const SpTransition *a = sp_mdp_draft_transition (self, i);
      const SpTransition *b = sp_mdp_draft_transition (other, i);

      if (a->state != b->state || a->action != b->action || a->next != b->next
          || a->ends_episode != b->ends_episode || a->probability != b->probability
          || a->reward != b->reward)
        return FALSE;
    }
  return are_equal (self->policy, other->policy, sp_mdp_draft_count_pairs (self))
         && are_equal (self->start, other->start, self->states.count)
         && are_equal (self->initial, other->initial, self->states.count);
}

/* By state under `policy`, or by pair if that is NULL. A counting sort, which keeps the written
 * order within a row. `end_offset` is added to the next state of an episode's end. */
static SpOutcomes
gather (const SpMdpDraft *self, const double *policy, guint end_offset)
{
  guint n_rows = policy != NULL ? self->states.count : sp_mdp_draft_count_pairs (self);
  g_autofree double *totals = sp_mdp_draft_dup_totals (self);
  SpOutcomes result = { n_rows, g_new0 (guint, n_rows + 2),
                        g_new (SpOutcome, self->transitions->len) };

  for (int filling = FALSE; filling <= TRUE; filling++)
    {
      for (guint i = 0; i < self->transitions->len; i++)
        {
          const SpTransition *t = sp_mdp_draft_transition (self, i);
          gsize pair = sp_mdp_draft_pair (self, t->state, t->action);
          gsize row = policy != NULL ? t->state : pair;
          double chance = (policy != NULL ? policy[pair] : 1) * t->probability / totals[pair];

          if (!filling)
            result.first[row + 2] += chance > 0;
          else if (chance > 0)
            result.outcomes[result.first[row + 1]++] =
                (SpOutcome){ t->next + (t->ends_episode ? end_offset : 0), chance, t->reward };
        }
      for (guint row = 0; !filling && row < n_rows; row++)
        result.first[row + 2] += result.first[row + 1];
    }
  return result;
}

static SpOutcomes
gather_under_policy (const SpMdpDraft *self, guint end_offset)
{
  g_autofree double *policy = sp_mdp_draft_dup_policy (self);

  for (guint s = 0; s < self->states.count; s++)
    sp_rescale (self->actions.count, policy + sp_mdp_draft_pair (self, s, 0));
  return gather (self, policy, end_offset);
}

SpOutcomes
sp_mdp_draft_get_outcomes (const SpMdpDraft *self)
{
  return gather_under_policy (self, 0);
}

SpOutcomes
sp_mdp_draft_get_episodic_outcomes (const SpMdpDraft *self)
{
  return gather_under_policy (self, self->states.count);
}

SpOutcomes
sp_mdp_draft_get_choices (const SpMdpDraft *self)
{
  return gather (self, NULL, 0);
}
