#include "io/sp-episodes.h"

#include <glib/gi18n.h>

#include "core/sp-error.h"
#include "io/sp-importer.h"

static gboolean
find_start_states (const SpNames *states, const char *start, GArray *found, GError **error)
{
  g_auto (GStrv) names = g_strsplit_set (start, ",\n", -1);
  g_autoptr (GHashTable) numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint state;

  for (guint s = 0; s < states->count; s++)
    g_hash_table_insert (numbers, sp_names_dup (states, s), GUINT_TO_POINTER (s + 1));

  /* A name such as (0, 1) has commas of its own. */
  if (sp_names_find (states, start, &state))
    g_array_append_val (found, state);
  else if (g_str_equal (start, "uniform"))
    for (state = 0; state < states->count; state++)
      g_array_append_val (found, state);
  else
    for (gsize i = 0; names[i] != NULL; i++)
      {
        state = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, g_strstrip (names[i]))) - 1;
        if (state == SP_NONE)
          return sp_fail (error, _ ("the start “%s” is not one of the states"), names[i]);
        g_array_append_val (found, state);
      }
  return found->len > 0 || sp_fail (error, _ ("the start names no state"));
}

static void
redirect (SpMdpDraft *draft, const GArray *starts)
{
  g_autoptr (GArray) episodic = g_steal_pointer (&draft->transitions);

  draft->transitions = g_array_sized_new (FALSE, FALSE, sizeof (SpTransition), episodic->len);
  for (guint i = 0; i < episodic->len; i++)
    {
      SpTransition t = g_array_index (episodic, SpTransition, i);

      if (t.next != SP_EPISODE_END)
        {
          g_array_append_val (draft->transitions, t);
          continue;
        }

      for (guint k = 0; k < starts->len; k++)
        {
          guint next = g_array_index (starts, guint, k);

          g_array_append_vals (
              draft->transitions,
              &(SpTransition){ t.state, t.action, next, .ends_episode = TRUE,
                               .probability = t.probability * sp_mdp_draft_get_start (draft, next),
                               .reward = t.reward },
              1);
        }
    }
}

static gboolean
set_start (SpMdpDraft *draft, const char *start, GError **error)
{
  g_autoptr (GArray) states = g_array_new (FALSE, TRUE, sizeof (guint));

  if (!find_start_states (&draft->states, start, states, error))
    {
      if (error != NULL)
        (*error)->code = SP_ERROR_NO_START;
      return FALSE;
    }
  g_free (draft->start);
  draft->start = g_new0 (double, draft->states.count);
  for (guint k = 0; k < states->len; k++)
    draft->start[g_array_index (states, guint, k)] += 1.0 / states->len;
  return TRUE;
}

gboolean
sp_episodes_restart (SpMdpDraft *draft, const SpImportOptions *options, GPtrArray *notes,
                     GError **error)
{
  g_autoptr (GArray) starts = g_array_new (FALSE, TRUE, sizeof (guint));
  gsize n_ends = 0;

  if (options->start != NULL && !set_start (draft, options->start, error))
    return FALSE;
  for (guint s = 0; s < draft->states.count; s++)
    if (sp_mdp_draft_get_start (draft, s) > 0)
      g_array_append_val (starts, s);
  for (guint i = 0; i < draft->transitions->len; i++)
    n_ends += sp_mdp_draft_transition (draft, i)->next == SP_EPISODE_END;

  if (n_ends == 0)
    return TRUE;
  if (draft->start == NULL)
    return sp_fail_as (
        error, SP_ERROR_NO_START,
        _ ("its episodes end, but it does not say where they start, and the gain depends on that"));
  if (draft->transitions->len + n_ends * (starts->len - 1) > SP_MAX_TRANSITIONS)
    return sp_fail (error,
                    _ ("restarting in %u states would take more than the limit of %d transitions"),
                    starts->len, SP_MAX_TRANSITIONS);

  redirect (draft, starts);
  sp_note (notes,
           ngettext ("Each episode restarts in %u state.",
                     "Each episode restarts in one of %u states.", starts->len),
           starts->len);
  return TRUE;
}

void
sp_episodes_end_at_absorbing (SpMdpDraft *draft, GPtrArray *notes)
{
  g_autofree gboolean *has_exit = g_new0 (gboolean, draft->states.count);
  guint count = 0;

  for (guint i = 0; i < draft->transitions->len; i++)
    {
      const SpTransition *t = sp_mdp_draft_transition (draft, i);

      has_exit[t->state] |= t->next != t->state && t->probability > 0;
    }
  for (guint i = 0; i < draft->transitions->len; i++)
    if (!has_exit[sp_mdp_draft_transition (draft, i)->state])
      sp_mdp_draft_transition (draft, i)->next = SP_EPISODE_END;
  for (guint s = 0; s < draft->states.count; s++)
    count += !has_exit[s];
  sp_note (notes, _ ("Absorbing states, after which an episode ends: %u."), count);
}
