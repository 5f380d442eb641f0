#include "io/sp-importer.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-listing.h"
#include "core/sp-number.h"
#include "descent/sp-descent-tuning.h"
#include "descent/sp-logistic.h"
#include "descent/sp-problem.h"
#include "io/sp-episodes.h"
#include "io/sp-text.h"
#include "mdp/sp-mdp-faults.h"
#include "mdp/sp-mdp-tuning.h"
#include "mdp/sp-mdp.h"

static constexpr int MOST_NAMED = 5;

SpImportOptions
sp_import_options_copy (const SpImportOptions *self)
{
  SpImportOptions copy = *self;

  copy.encoding = g_strdup (self->encoding);
  copy.start = g_strdup (self->start);
  copy.label = g_strdup (self->label);
  copy.dead_ends = g_strdup (self->dead_ends);
  copy.absorbing = g_strdup (self->absorbing);
  copy.missing = g_strdup (self->missing);
  return copy;
}

void
sp_import_options_clear (SpImportOptions *self)
{
  g_free (self->encoding);
  g_free (self->start);
  g_free (self->label);
  g_free (self->dead_ends);
  g_free (self->absorbing);
  g_free (self->missing);
}

gboolean
sp_importer_check_missing (const SpImportOptions *options, const char *heading, GError **error)
{
  return g_strcmp0 (options->missing, "zero") == 0
         || sp_fail_as (error, SP_ERROR_MISSING,
                        _ ("the cell under “%s” is blank, which could mean 0 or a missing value"),
                        heading);
}

static void
note_unreachable (const SpMdp *mdp, GPtrArray *notes)
{
  g_autoptr (GString) names = g_string_new (NULL);
  guint count = mdp->classes->n_unreachable;

  for (guint s = 0, named = 0; named < MIN (count, MOST_NAMED); s++)
    if (!mdp->classes->is_reachable[s])
      {
        g_autofree char *name = sp_names_dup (&mdp->draft->states, s);

        sp_listing_add (names, "“%s”", name);
        named++;
      }
  if (count > 0)
    sp_note (
        notes,
        ngettext ("%u state is never reached: %s%s.", "%u states are never reached: %s%s.", count),
        count, names->str, count > MOST_NAMED ? _ (" and others") : "");
}

static void
note_pace (double needed, GPtrArray *notes)
{
  double most = sp_setting_info (SP_SETTING_STEPS)->maximum;
  g_autofree char *steps = sp_number_show_count (fmin (needed, most));

  if (needed > most)
    sp_note (notes,
             _ ("This model learns so slowly that, at this pace, not even %s steps would leave "
                "under a quarter."),
             steps);
  else
    sp_note (notes,
             _ ("This model learns slowly: at this pace, leaving under a quarter would take about "
                "%s steps."),
             steps);
}

void
sp_importer_tune_mdp (SpDocument *document, const SpImportOptions *options, GPtrArray *notes)
{
  const SpMdp *mdp = sp_mdp_from_model (document->model);
  const double *value = document->settings.value;
  g_autofree char *steps = NULL;
  double needed;
  double left;

  note_unreachable (mdp, notes);
  if (options->model_only || !sp_mdp_check_gain (mdp, NULL) || mdp->is_absorbed)
    return;

  left = sp_mdp_tune (document->model, &document->settings, &needed);
  if (isnan (left))
    {
      sp_note (notes, _ ("The recurrent states all have the same differential value, so "
                         "average-reward TD starts at distance 0."));
      return;
    }
  steps = sp_number_show_count (value[SP_SETTING_STEPS]);
  sp_note (notes,
           _ ("Chose %s steps by visits, with α = %g and k₀ = %g; in a trial they left %.3g%% of "
              "the first distance."),
           steps, value[SP_SETTING_ALPHA], value[SP_SETTING_K0], sp_number_round (100 * left, 2));
  if (needed > value[SP_SETTING_STEPS])
    note_pace (needed, notes);
}

void
sp_importer_tune_descent (SpDocument *document, GPtrArray *notes)
{
  double needed;
  double left = sp_descent_tune (document->model, &document->settings, &needed);
  double steps = document->settings.value[SP_SETTING_STEPS];
  g_autofree char *count = sp_number_show_count (steps);

  if (sp_problem_from_model (document->model)->objective->mu < 0)
    return;
  if (isnan (left))
    {
      sp_note (notes,
               _ ("The start, zero, is a minimizer already: only noise will move the runs."));
      return;
    }

  sp_note (notes,
           _ ("Chose %s steps of size 1/L from zero, which multiply the squared error by %.2g."),
           count, left);
  if (!isnan (document->settings.value[SP_SETTING_RUNS]))
    sp_note (notes, _ ("Chose %.0f runs, since without noise they are all alike."),
             document->settings.value[SP_SETTING_RUNS]);
  if (needed > steps)
    note_pace (needed, notes);
}

static void
transpose (SpMdpDraft *draft)
{
  for (guint i = 0; i < draft->transitions->len; i++)
    {
      SpTransition *t = sp_mdp_draft_transition (draft, i);

      if (t->next != SP_EPISODE_END)
        *t = (SpTransition){ t->next, t->action, t->state, .probability = t->probability,
                             .reward = t->reward };
    }
}

static gboolean
is_right_transposed (const SpMdpDraft *draft)
{
  g_autoptr (SpMdpDraft) copy = sp_mdp_draft_copy (draft);
  guint culprit;

  transpose (copy);
  return sp_mdp_faults_check (copy, &culprit, NULL);
}

/* They go at the end, so that the other transitions keep their lines. */
static gboolean
add_ways_out (SpMdpDraft *draft, const char *choice, GPtrArray *notes, GError **error)
{
  g_autoptr (GArray) faults = sp_mdp_faults_find (draft);
  gboolean stays = g_str_equal (choice, "stay");
  guint count = 0;

  if (!stays && !g_str_equal (choice, "restart"))
    return sp_fail (error, _ ("the mend for dead ends must be “stay” or “restart”"));
  for (guint i = 0; i < faults->len; i++)
    {
      const SpFault *fault = &g_array_index (faults, SpFault, i);

      if (fault->kind != SP_FAULT_DEAD_END)
        continue;
      g_array_append_vals (draft->transitions,
                           &(SpTransition){ fault->state, 0, stays ? fault->state : SP_EPISODE_END,
                                            .probability = 1, .reward = 0 },
                           1);
      count++;
    }
  if (count > 0)
    sp_note (notes,
             stays ? ngettext ("%u state with no way out stays where it is, and pays 0.",
                               "%u states with no way out stay where they are, and pay 0.", count)
                   : ngettext ("%u state with no way out leads to the start, and pays 0.",
                               "%u states with no way out lead to the start, and pay 0.", count),
             count);
  return TRUE;
}

/* A dead end is blamed on the first transition into it. */
static gboolean
check_draft (const SpMdpDraft *draft, const GArray *lines, GError **error)
{
  g_autoptr (GArray) faults = sp_mdp_faults_find (draft);
  const SpFault *fault = faults->len > 0 ? &g_array_index (faults, SpFault, 0) : NULL;
  guint culprit;

  if (fault == NULL)
    return TRUE;
  g_propagate_error (error, sp_mdp_fault_explain (fault, draft));
  if (error != NULL && fault->kind == SP_FAULT_ROW && is_right_transposed (draft))
    {
      g_autofree char *cause = (*error)->message;

      (*error)->code = SP_ERROR_TRANSPOSED;
      (*error)->message = g_strdup_printf (
          _ ("%s; but those into each state do, so rows and columns may be exchanged"), cause);
    }

  culprit = fault->transition;
  for (guint i = lines->len; fault->kind == SP_FAULT_DEAD_END && i-- > 0;)
    culprit = sp_mdp_draft_transition (draft, i)->next == fault->state ? i : culprit;
  return culprit < lines->len && sp_text_blame_line (g_array_index (lines, guint, culprit), error);
}

/* Whether every run ends in a state that it never leaves. */
static gboolean
ends_in_absorbing_states (const SpMdp *mdp)
{
  const GArray *reached = mdp->classes->reached;
  const SpChain *chain = mdp->chain;

  for (guint i = 0; i < reached->len; i++)
    {
      guint s = g_array_index (reached, guint, i);

      if (chain->first[s + 1] - chain->first[s] > 1 || chain->next[chain->first[s]] != (int) s)
        return FALSE;
    }
  return chain->n_states > 1;
}

static gboolean
offer_restarts (const SpMdp *mdp, const SpImportOptions *options, GPtrArray *notes, GError **error)
{
  if (options->absorbing != NULL || !ends_in_absorbing_states (mdp))
    return TRUE;
  if (options->asks_absorbing)
    return sp_fail_as (error, SP_ERROR_ABSORBING,
                       _ ("every run ends in an absorbing state, so the values of the other states "
                          "are not learned or measured unless episodes restart"));
  sp_note (notes, _ ("Every run ends in an absorbing state. To restart there, give --absorbing "
                     "restart with --start."));
  return TRUE;
}

gboolean
sp_importer_finish_mdp (SpMdpDraft *draft, const GArray *lines, gboolean has_counts,
                        const SpImportOptions *options, SpDocument *document, GPtrArray *notes,
                        GError **error)
{
  if (!sp_mdp_draft_check_size (draft->states.count, draft->actions.count, draft->transitions->len,
                                error))
    return FALSE;
  sp_note (notes, _ ("States: %u, actions: %u, transitions: %u."), draft->states.count,
           draft->actions.count, draft->transitions->len);
  if (draft->actions.count > 1)
    sp_note (notes, _ ("The policy takes each available action equally often."));

  if (options->transpose)
    transpose (draft);
  if (options->normalize || has_counts)
    sp_mdp_draft_normalize (draft);

  /* It is checked while each transition is still the one that the file gave. */
  if ((options->dead_ends != NULL && !add_ways_out (draft, options->dead_ends, notes, error))
      || !check_draft (draft, lines, error))
    return FALSE;
  if (g_strcmp0 (options->absorbing, "restart") == 0)
    sp_episodes_end_at_absorbing (draft, notes);
  if (!sp_episodes_restart (draft, options, notes, error)
      || !sp_document_take_model (document, sp_mdp_new (draft, NULL, error))
      || !offer_restarts (sp_mdp_from_model (document->model), options, notes, error))
    return FALSE;
  sp_importer_tune_mdp (document, options, notes);
  return TRUE;
}

gboolean
sp_importer_finish_data (guint n_rows, guint n, const double *features, const double *labels,
                         const SpImportOptions *options, SpDocument *document, GPtrArray *notes,
                         GError **error)
{
  g_autoptr (SpObjective) objective = sp_logistic_new (n_rows, n, features, labels, error);

  if (objective == NULL)
    return FALSE;
  sp_document_take_model (document, sp_problem_new (objective, NULL, NULL));
  sp_note (notes,
           _ ("Logistic regression on %u rows of %u features, as they are and with no intercept."),
           n_rows, n);
  if (!options->model_only)
    sp_importer_tune_descent (document, notes);
  return TRUE;
}
