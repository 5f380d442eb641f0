#include "io/sp-mdp-json.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "mdp/sp-mdp-generators.h"

enum
{
  STATE,
  ACTION,
  NEXT,
  PROBABILITY,
  REWARD,
  N_FIELDS
};

static gboolean
read_count (json_t *value, const char *place, gsize *count, GError **error)
{
  double number =
      json_is_array (value) ? (double) json_array_size (value) : json_number_value (value);

  if (number < 1 || number != floor (number))
    return sp_fail (error, _ ("%s must be a positive whole number, or a list of names"), place);
  *count = (gsize) fmin (number, 1e18);
  return TRUE;
}

static gboolean
read_names (json_t *value, const char *place, SpNames *names, GError **error)
{

  if (!json_is_array (value))
    return TRUE;
  if (!sp_json_read_strings (value, place, &names->names, error))
    return FALSE;

  if (sp_names_check (names, error))
    return TRUE;
  g_prefix_error (error, "%s: ", place);
  return FALSE;
}

static gboolean
check_index (double index, const char *what, guint count, GError **error)
{
  return (index >= 0 && index < count && index == floor (index))
         || sp_fail (error, _ ("the %s is %g, but must be a whole number from 0 to %u"), _ (what),
                     index, count - 1);
}

gboolean
sp_mdp_json_blame (gsize index, GError **error)
{
  g_prefix_error (error, "model.transitions[%zu]: ", index);
  return FALSE;
}

/* The numbers may be followed by a boolean. */
static gboolean
read_fields (json_t *list, double row[N_FIELDS], gboolean *ends_episode, GError **error)
{
  json_t *flag = json_array_size (list) == N_FIELDS + 1 ? json_array_get (list, N_FIELDS) : NULL;
  g_autoptr (json_t) numbers = json_is_boolean (flag) ? json_copy (list) : NULL;

  *ends_episode = json_is_true (flag);
  if (numbers != NULL)
    json_array_remove (numbers, N_FIELDS);
  else if (flag != NULL)
    return sp_fail (error,
                    _ ("entry [%d] must be true or false: whether the transition ends an episode"),
                    N_FIELDS);
  return sp_json_read_row (numbers != NULL ? numbers : list, N_FIELDS, row, error);
}

static gboolean
read_transitions (json_t *rows, SpMdpDraft *draft, GError **error)
{
  if (!sp_json_check_array (rows, "model.transitions", error))
    return FALSE;

  g_array_set_size (draft->transitions, json_array_size (rows));
  for (guint i = 0; i < draft->transitions->len; i++)
    {
      double row[N_FIELDS];
      gboolean ends_episode;

      if (!read_fields (json_array_get (rows, i), row, &ends_episode, error)
          || !check_index (row[STATE], N_ ("state"), draft->states.count, error)
          || !check_index (row[ACTION], N_ ("action"), draft->actions.count, error)
          || !check_index (row[NEXT], N_ ("next state"), draft->states.count, error))
        return sp_mdp_json_blame (i, error);

      *sp_mdp_draft_transition (draft, i) = (SpTransition){ (guint) row[STATE],
                                                            (guint) row[ACTION],
                                                            (guint) row[NEXT],
                                                            ends_episode,
                                                            .probability = row[PROBABILITY],
                                                            .reward = row[REWARD] };
    }
  return TRUE;
}

static gboolean
read_draft (json_t *object, SpMdpDraft *draft, GError **error)
{
  json_t *policy = sp_json_get (object, "policy");
  json_t *start = sp_json_get (object, "start");
  json_t *initial = sp_json_get (object, "initial");
  guint n = draft->states.count;

  return read_names (sp_json_get (object, "states"), "model.states", &draft->states, error)
         && read_names (sp_json_get (object, "actions"), "model.actions", &draft->actions, error)
         && read_transitions (sp_json_get (object, "transitions"), draft, error)
         && (policy == NULL
             || sp_json_read_matrix (policy, "model.policy", n, draft->actions.count,
                                     &draft->policy, error))
         && (start == NULL || sp_json_read_vector (start, "model.start", n, &draft->start, error))
         && (initial == NULL
             || sp_json_read_vector (initial, "model.initial", n, &draft->initial, error));
}

static gboolean
read_positions (json_t *rows, SpMdpDraft *draft, GError **error)
{
  g_autofree double *numbers = NULL;

  if (!sp_json_read_matrix (rows, "model.positions", draft->states.count, 2, &numbers, error))
    return FALSE;
  for (gsize i = 0; i < 2 * (gsize) draft->states.count; i++)
    if (fabs (numbers[i]) > SP_MAX_POSITION)
      return sp_fail (error, _ ("model.positions[%zu]: a position must be within %g of zero"),
                      i / 2, SP_MAX_POSITION);
  draft->positions = (SpPosition *) g_steal_pointer (&numbers);
  return TRUE;
}

static SpMdpDraft *
read_written (json_t *object, GError **error)
{
  static const char *const keys[] = { "states",          "actions", "transitions", "policy",
                                      "start",           "initial", "positions",   "generator",
                                      SP_LAST_VALID_KEY, NULL };
  json_t *actions = sp_json_get (object, "actions");
  json_t *positions = sp_json_get (object, "positions");
  g_autoptr (SpMdpDraft) draft = NULL;
  gsize n_states = 0;
  gsize n_actions = 1;

  if (!sp_json_check_object (object, "model", keys, error)
      || !read_count (sp_json_get (object, "states"), "model.states", &n_states, error)
      || (actions != NULL && !read_count (actions, "model.actions", &n_actions, error)))
    return NULL;

  draft = sp_mdp_draft_new (n_states, n_actions, error);
  if (draft == NULL || !read_draft (object, draft, error)
      || (positions != NULL && !read_positions (positions, draft, error)))
    return NULL;
  return g_steal_pointer (&draft);
}

SpMdpDraft *
sp_mdp_json_read (json_t *object, GError **error)
{
  return sp_json_get (object, "generator") != NULL
             ? sp_json_generate (object, sp_mdp_generators, error)
             : read_written (object, error);
}

static void
write_names (SpJsonWriter *writer, const char *key, const SpNames *names)
{
  if (names->names != NULL)
    sp_json_write_strings (writer, key, names->names);
  else
    sp_json_write_number (writer, key, names->count);
}

void
sp_mdp_json_write (const SpMdpDraft *draft, SpJsonWriter *writer)
{
  guint n = draft->states.count;

  write_names (writer, "states", &draft->states);
  write_names (writer, "actions", &draft->actions);

  sp_json_open (writer, "transitions", '[');
  for (guint i = 0; i < draft->transitions->len; i++)
    {
      const SpTransition *t = sp_mdp_draft_transition (draft, i);

      sp_json_write_vector (writer, NULL, N_FIELDS,
                            (double[]){ t->state, t->action, t->next, t->probability, t->reward });
      if (t->ends_episode)
        sp_json_append_true (writer);
    }
  sp_json_close (writer, ']');

  if (draft->policy != NULL)
    sp_json_write_matrix (writer, "policy", n, draft->actions.count, draft->policy);
  if (draft->start != NULL)
    sp_json_write_vector (writer, "start", n, draft->start);
  if (draft->initial != NULL)
    sp_json_write_vector (writer, "initial", n, draft->initial);
  if (draft->positions != NULL)
    sp_json_write_matrix (writer, "positions", n, 2, (const double *) draft->positions);
}
