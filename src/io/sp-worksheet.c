#include "io/sp-worksheet.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-number.h"
#include "mdp/sp-mdp-edits.h"
#include "mdp/sp-mdp-faults.h"

typedef enum
{
  STATES,
  ACTIONS
} List;

enum
{
  NAME,
  START,
  FIRST_VALUE
};

#define TRANSITION_TITLES N_ ("From"), N_ ("Action"), N_ ("To"), N_ ("Probability"), N_ ("Reward")

const SpColumns sp_worksheet_columns[SP_N_TABLES] = {
  [SP_TABLE_TRANSITIONS] = { { TRANSITION_TITLES, N_ ("Ends Episode") }, 0, SP_CELL_PROBABILITY },
  [SP_TABLE_STATES] = { { N_ ("State"), N_ ("Start"), N_ ("First Value") }, 0, START },
  [SP_TABLE_ACTIONS] = { { N_ ("Action") }, 0, 1 },
  [SP_TABLE_POLICY] = { { N_ ("State"), N_ ("Action"), N_ ("Probability") }, 2, 2 },
};

static void
forget_names (SpWorksheet *self)
{
  g_clear_pointer (&self->indices[STATES], g_hash_table_unref);
  g_clear_pointer (&self->indices[ACTIONS], g_hash_table_unref);
}

void
sp_worksheet_clear (SpWorksheet *self)
{
  forget_names (self);
  g_clear_pointer (&self->policy, g_free);
  g_clear_pointer (&self->draft, sp_mdp_draft_unref);
}

const SpColumns *
sp_worksheet_get_columns (const SpWorksheet *self, SpTableKind table)
{
  static const SpColumns continuing = { { TRANSITION_TITLES }, 0, SP_CELL_PROBABILITY };

  return table == SP_TABLE_TRANSITIONS && !sp_mdp_draft_is_episodic (self->draft)
             ? &continuing
             : &sp_worksheet_columns[table];
}

guint
sp_worksheet_count_rows (const SpWorksheet *self, SpTableKind table)
{
  const SpMdpDraft *draft = self->draft;
  const guint counts[] = { draft->transitions->len, draft->states.count, draft->actions.count,
                           sp_mdp_draft_count_pairs (draft) };

  return counts[table];
}

static List
get_list (SpTableKind table, guint column)
{
  return table == SP_TABLE_ACTIONS || column == SP_CELL_ACTION ? ACTIONS : STATES;
}

static SpNames *
get_names (const SpWorksheet *self, List list)
{
  return list == STATES ? &self->draft->states : &self->draft->actions;
}

static guint *
get_reference (const SpWorksheet *self, guint row, guint column)
{
  SpTransition *t = sp_mdp_draft_transition (self->draft, row);

  return column == SP_CELL_FROM ? &t->state : column == SP_CELL_ACTION ? &t->action : &t->next;
}

char *
sp_worksheet_dup_name (const SpWorksheet *self, SpTableKind table, guint row, guint column)
{
  guint n_actions = self->draft->actions.count;
  guint index = row;

  if (table == SP_TABLE_TRANSITIONS)
    index = *get_reference (self, row, column);
  else if (table == SP_TABLE_POLICY)
    index = column == SP_CELL_ACTION ? row % n_actions : row / n_actions;
  return sp_names_dup (get_names (self, get_list (table, column)), index);
}

double
sp_worksheet_get_number (SpWorksheet *self, SpTableKind table, guint row, guint column)
{
  const SpMdpDraft *draft = self->draft;

  if (table == SP_TABLE_TRANSITIONS && column == SP_CELL_ENDS_EPISODE)
    return sp_mdp_draft_transition (draft, row)->ends_episode;
  if (table == SP_TABLE_TRANSITIONS)
    return column == SP_CELL_PROBABILITY ? sp_mdp_draft_transition (draft, row)->probability
                                         : sp_mdp_draft_transition (draft, row)->reward;
  if (table == SP_TABLE_STATES)
    return column == START ? sp_mdp_draft_get_start (draft, row)
                           : sp_mdp_draft_get_initial (draft, row);

  if (draft->policy != NULL)
    return draft->policy[row];
  if (self->policy == NULL)
    self->policy = sp_mdp_draft_dup_policy (draft);
  return self->policy[row];
}

gboolean
sp_worksheet_is_at_fault (const SpWorksheet *self, SpTableKind table, guint row,
                          const GArray *faults)
{
  const SpMdpDraft *draft = self->draft;

  if (table == SP_TABLE_TRANSITIONS)
    return sp_mdp_faults_lookup (faults, SP_FAULT_ROW, sp_mdp_draft_transition (draft, row)->state,
                                 sp_mdp_draft_transition (draft, row)->action)
           != NULL;
  if (table == SP_TABLE_POLICY)
    return sp_mdp_faults_lookup (faults, SP_FAULT_POLICY, row / draft->actions.count, SP_NONE)
           != NULL;
  return table == SP_TABLE_STATES
         && (sp_mdp_faults_lookup (faults, SP_FAULT_DEAD_END, row, SP_NONE) != NULL
             || (sp_mdp_draft_get_start (draft, row) != 0
                 && sp_mdp_faults_lookup (faults, SP_FAULT_START, SP_NONE, SP_NONE) != NULL));
}

/* By hash, since a paste may look up a million. */
static gboolean
find_name (SpWorksheet *self, List list, const char *name, guint *index)
{
  const SpNames *names = get_names (self, list);
  gpointer found;

  if (names->names == NULL)
    return sp_names_find (names, name, index);
  if (self->indices[list] == NULL)
    {
      self->indices[list] = g_hash_table_new (g_str_hash, g_str_equal);
      for (guint i = 0; i < names->count; i++)
        g_hash_table_insert (self->indices[list], names->names[i], GUINT_TO_POINTER (i));
    }
  if (!g_hash_table_lookup_extended (self->indices[list], name, NULL, &found))
    return FALSE;
  *index = GPOINTER_TO_UINT (found);
  return TRUE;
}

static void
remember_name (SpWorksheet *self, List list, guint index)
{
  if (self->indices[list] != NULL)
    g_hash_table_insert (self->indices[list], get_names (self, list)->names[index],
                         GUINT_TO_POINTER (index));
}

static gboolean
check_free (SpWorksheet *self, List list, const char *name, guint owner, GError **error)
{
  guint index;

  if (*name == '\0')
    return sp_fail (error, _ ("a name cannot be empty"));
  if (!find_name (self, list, name, &index) || index == owner)
    return TRUE;
  return sp_fail (error,
                  list == STATES ? _ ("another state is named “%s” already")
                                 : _ ("another action is named “%s” already"),
                  name);
}

static gboolean
add_name (SpWorksheet *self, List list, const char *name, guint *index, GError **error)
{
  *index = get_names (self, list)->count;
  if (!check_free (self, list, name, SP_NONE, error)
      || !(list == STATES ? sp_mdp_add_state : sp_mdp_add_action) (self->draft, name, error))
    return FALSE;
  remember_name (self, list, *index);
  return TRUE;
}

static gboolean
set_name (SpWorksheet *self, SpTableKind table, guint row, guint column, const char *name,
          GError **error)
{
  List list = get_list (table, column);
  g_autofree char *present = sp_worksheet_dup_name (self, table, row, column);
  guint index;

  if (g_str_equal (name, present))
    return TRUE;
  if (table == SP_TABLE_POLICY)
    return sp_fail (error, _ ("this row of the policy is for “%s”, not “%s”"), present, name);

  if (table == SP_TABLE_TRANSITIONS)
    {
      if (!find_name (self, list, name, &index) && !add_name (self, list, name, &index, error))
        return FALSE;
      *get_reference (self, row, column) = index;
      return TRUE;
    }

  if (!check_free (self, list, name, row, error))
    return FALSE;
  if (self->indices[list] != NULL)
    g_hash_table_remove (self->indices[list], present);
  sp_names_set (get_names (self, list), row, name);
  remember_name (self, list, row);
  return TRUE;
}

static gboolean
set_number (SpWorksheet *self, SpTableKind table, guint row, guint column, double value,
            GError **error)
{
  SpMdpDraft *draft = self->draft;

  if (column == SP_CELL_ENDS_EPISODE && value != 0 && value != 1)
    return sp_fail (error, _ ("“Ends Episode” must be 1 or 0"));

  if (column == SP_CELL_ENDS_EPISODE)
    sp_mdp_draft_transition (draft, row)->ends_episode = value == 1;
  else if (table == SP_TABLE_TRANSITIONS && column == SP_CELL_REWARD)
    sp_mdp_draft_transition (draft, row)->reward = value;
  else if (table == SP_TABLE_STATES && column == FIRST_VALUE)
    sp_mdp_set_initial (draft, row, value);
  else if (value < 0)
    return sp_fail (error, _ ("a probability cannot be negative"));
  else if (table == SP_TABLE_TRANSITIONS)
    sp_mdp_draft_transition (draft, row)->probability = value;
  else if (table == SP_TABLE_STATES)
    sp_mdp_set_start (draft, row, value);
  else
    {
      if (draft->policy == NULL)
        draft->policy = sp_mdp_draft_dup_policy (draft);
      draft->policy[row] = value;
    }
  return TRUE;
}

gboolean
sp_worksheet_set_text (SpWorksheet *self, SpTableKind table, guint row, guint column,
                       const char *text, char decimal_mark, GError **error)
{
  g_autofree char *plain = g_strstrip (
      g_str_is_ascii (text) ? g_strdup (text) : g_utf8_normalize (text, -1, G_NORMALIZE_NFC));
  double value = 0;

  if (column < sp_worksheet_columns[table].first_number)
    return set_name (self, table, row, column, plain, error);
  if (*plain != '\0'
      && (!sp_number_parse (plain, decimal_mark, &value) || fabs (value) > SP_MAX_MAGNITUDE))
    return sp_fail (error, _ ("“%s” is not a number such as 0%c25 or 1/3, of size at most %g"),
                    plain, decimal_mark, SP_MAX_MAGNITUDE);
  return set_number (self, table, row, column, value, error);
}

gboolean
sp_worksheet_add_row (SpWorksheet *self, SpTableKind table, guint *row, const char *name,
                      GError **error)
{
  GArray *transitions = self->draft->transitions;
  SpTransition added = { .probability = transitions->len == 0 };

  if (table == SP_TABLE_POLICY)
    return sp_fail (error, _ ("the policy has just one row for each state and action"));
  if (table != SP_TABLE_TRANSITIONS)
    {
      g_autofree char *suggested = name == NULL
                                       ? sp_names_suggest (get_names (self, get_list (table, NAME)),
                                                           table == SP_TABLE_STATES ? 'A' : 'a')
                                       : NULL;

      return add_name (self, get_list (table, NAME), name != NULL ? name : suggested, row, error);
    }

  if (!sp_mdp_draft_check_size (1, 1, transitions->len + 1, error))
    return FALSE;
  *row = MIN (*row, transitions->len);
  if (*row > 0)
    {
      added.state = added.next = sp_mdp_draft_transition (self->draft, *row - 1)->state;
      added.action = sp_mdp_draft_transition (self->draft, *row - 1)->action;
    }
  g_array_insert_val (transitions, *row, added);
  return TRUE;
}

gboolean
sp_worksheet_remove_rows (SpWorksheet *self, SpTableKind table, const gboolean *doomed,
                          GError **error)
{
  forget_names (self);
  if (table == SP_TABLE_POLICY)
    return sp_fail (error, _ ("the policy has just one row for each state and action"));
  if (table != SP_TABLE_TRANSITIONS)
    return (table == SP_TABLE_STATES ? sp_mdp_remove_states
                                     : sp_mdp_remove_actions) (self->draft, doomed, error);
  sp_mdp_remove_transitions (self->draft, doomed);
  return TRUE;
}

gboolean
sp_worksheet_find_name (SpWorksheet *self, SpTableKind table, const char *name, guint *row)
{
  return find_name (self, get_list (table, NAME), name, row);
}
