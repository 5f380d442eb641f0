/* Makes an MDP of a Cassandra file. Observations only weight the rewards. */

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "io/sp-cassandra-parser.h"
#include "io/sp-importer.h"
#include "io/sp-text.h"
#include "mdp/sp-mdp-faults.h"

/* In cells looked up. A few wildcards can stand for more than there is time for. */
static constexpr double MOST_WORK = 6e7;

typedef struct
{
  const SpCassandra *file;
  const SpImportOptions *options;
  SpMdpDraft *draft;
  GArray *lines;
  GArray *row;
  GArray *sights; /* A row of observations. */
} Builder;

static gboolean
check_work (const Builder *self, GError **error)
{
  const SpCassandra *file = self->file;

  return sp_mdp_draft_check_size (1, 1, self->draft->transitions->len, error)
         && ((double) (sp_rules_get_work (file->transitions)
                       + sp_rules_get_work (file->observations) + sp_rules_get_work (file->rewards))
                 <= MOST_WORK
             || sp_fail (error, _ ("the entries stand for more cells than the limit of %g"),
                         MOST_WORK));
}

/* Fills `sights`, and gives their total. */
static gboolean
observe (const Builder *self, guint action, guint state, double *total, GError **error)
{
  guint line = sp_rules_get_row (self->file->observations, (SpPlace){ { action, state, SP_ANY } },
                                 self->sights);
  g_autofree char *action_name = NULL;
  g_autofree char *state_name = NULL;

  *total = 0;
  for (guint i = 0; i < self->sights->len; i++)
    *total += g_array_index (self->sights, SpCell, i).value;
  if (fabs (*total - 1) <= SP_ROW_TOLERANCE || (self->options->normalize && *total > 0))
    return check_work (self, error);

  action_name = sp_names_dup (&self->draft->actions, action);
  state_name = sp_names_dup (&self->draft->states, state);
  g_set_error (
      error, SP_ERROR, *total > 0 ? SP_ERROR_UNNORMALIZED : SP_ERROR_INVALID,
      _ ("action “%s” into state “%s”: the observations’ probabilities sum to %.6g, not 1"),
      action_name, state_name, *total);
  return line > 0 && sp_text_blame_line (line, error);
}

static gboolean
find_reward (const Builder *self, SpTransition *t, GError **error)
{
  const SpCassandra *file = self->file;
  double total;

  t->reward = 0;
  if (file->spaces[SP_SPACE_OBSERVATIONS].count == 0)
    t->reward = sp_rules_get (file->rewards, (SpPlace){ { t->action, t->state, SP_ANY, t->next } });
  else if (!sp_rules_heed_columns (file->rewards))
    t->reward = sp_rules_get (file->rewards, (SpPlace){ { t->action, t->state, t->next, 0 } });
  else if (!observe (self, t->action, t->next, &total, error))
    return FALSE;
  else
    for (guint i = 0; i < self->sights->len; i++)
      {
        const SpCell *sight = &g_array_index (self->sights, SpCell, i);

        t->reward += sight->value / total
                     * sp_rules_get (file->rewards,
                                     (SpPlace){ { t->action, t->state, t->next, sight->column } });
      }
  t->reward = (file->has_costs ? -t->reward : t->reward) + 0.0;
  return TRUE;
}

static gboolean
add_row (const Builder *self, guint state, guint action, GError **error)
{
  guint line =
      sp_rules_get_row (self->file->transitions, (SpPlace){ { action, state, SP_ANY } }, self->row);
  double total;

  for (guint i = 0; i < self->row->len; i++)
    {
      const SpCell *cell = &g_array_index (self->row, SpCell, i);
      SpTransition t = { state, action, cell->column, .probability = cell->value };

      if (!find_reward (self, &t, error))
        return FALSE;
      g_array_append_val (self->draft->transitions, t);
      g_array_append_val (self->lines, line);
    }
  return check_work (self, error)
         && (self->file->spaces[SP_SPACE_OBSERVATIONS].count == 0
             || observe (self, action, state, &total, error));
}

/* Every action must be available everywhere. But a state with no row at all is a dead end, which
 * can be mended. */
static gboolean
add_state (const Builder *self, guint state, GError **error)
{
  guint before = self->lines->len;
  guint empty = SP_NONE;
  g_autofree char *state_name = NULL;
  g_autofree char *action_name = NULL;

  for (guint action = 0; action < self->draft->actions.count; action++)
    {
      if (!add_row (self, state, action, error))
        return FALSE;
      empty = self->row->len == 0 ? MIN (empty, action) : empty;
    }
  if (empty == SP_NONE || self->lines->len == before)
    return TRUE;

  state_name = sp_names_dup (&self->draft->states, state);
  action_name = sp_names_dup (&self->draft->actions, empty);
  return sp_fail (error, _ ("state “%s” has transitions, but none under action “%s”"), state_name,
                  action_name)
         || sp_text_blame_line (g_array_index (self->lines, guint, before), error);
}

static void
explain (const SpCassandra *file, SpDocument *document, GPtrArray *notes)
{
  if (file->spaces[SP_SPACE_OBSERVATIONS].count > 0)
    sp_note (notes, _ ("The state is seen; observations only weight the rewards."));
  if (file->has_costs)
    sp_note (notes, _ ("Costs count as negative rewards."));
  if (!(file->discount >= 0 && file->discount <= sp_setting_info (SP_SETTING_GAMMA)->maximum))
    return;
  document->settings.value[SP_SETTING_GAMMA] = file->discount;
  sp_note (notes, _ ("The discount, %g, is only for discounted TD."), file->discount);
}

static gboolean
read_file (const char *text, const SpImportOptions *options, SpDocument *document, GPtrArray *notes,
           GError **error)
{
  g_auto (SpCassandra) file = {};
  g_autoptr (SpMdpDraft) draft = sp_cassandra_parse (&file, text, error)
                                     ? sp_mdp_draft_new (file.spaces[SP_SPACE_STATES].count,
                                                         file.spaces[SP_SPACE_ACTIONS].count, error)
                                     : NULL;
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) row = g_array_new (FALSE, FALSE, sizeof (SpCell));
  g_autoptr (GArray) sights = g_array_new (FALSE, FALSE, sizeof (SpCell));

  if (draft == NULL)
    return FALSE;
  draft->states.names = g_steal_pointer (&file.spaces[SP_SPACE_STATES].names);
  draft->actions.names = g_steal_pointer (&file.spaces[SP_SPACE_ACTIONS].names);
  draft->start =
      file.start != NULL ? g_memdup2 (file.start->data, file.start->len * sizeof (double)) : NULL;
  for (guint state = 0; state < draft->states.count; state++)
    if (!add_state (&(Builder){ &file, options, draft, lines, row, sights }, state, error))
      return FALSE;

  explain (&file, document, notes);
  return sp_importer_finish_mdp (draft, lines, FALSE, options, document, notes, error);
}

const SpImporter sp_cassandra_importer = { sp_cassandra_recognizes, read_file };
