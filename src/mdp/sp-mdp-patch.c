/* Each part of a draft is seen as bytes, an absent one as none. A patch keeps what lies between the
 * beginning and the end that both drafts share. */
#include "mdp/sp-mdp-patch.h"

#include <string.h>

static constexpr int CHUNK = 4096;

typedef enum
{
  STATE_NAMES,
  ACTION_NAMES,
  TRANSITIONS,
  POLICY,
  START,
  INITIAL,
  POSITIONS,
  N_PARTS
} Part;

typedef struct
{
  gsize head;
  gsize tail;
  GBytes *middle; /* NULL if the part is unchanged. */
} Splice;

struct SpMdpPatch
{
  guint n_states;
  guint n_actions;
  gboolean changes_counts;
  Splice splices[N_PARTS];
};

static GBytes *
join_names (const SpNames *names)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; names->names != NULL && i < names->count; i++)
    g_string_append_len (text, names->names[i], (gssize) strlen (names->names[i]) + 1);
  return g_string_free_to_bytes (text);
}

static GStrv
split_names (GBytes *bytes, guint count)
{
  const char *text = g_bytes_get_data (bytes, NULL);
  GStrv names = g_bytes_get_size (bytes) > 0 ? g_new0 (char *, count + 1) : NULL;

  for (guint i = 0; names != NULL && i < count; i++, text += strlen (text) + 1)
    names[i] = g_strdup (text);
  return names;
}

static GBytes *
view_array (gconstpointer array, gsize size)
{
  return g_bytes_new_static (array, array != NULL ? size : 0);
}

/* Valid while the draft is. */
static GBytes *
view (const SpMdpDraft *draft, Part part)
{
  gsize n = draft->states.count;

  switch (part)
    {
    case STATE_NAMES:
      return join_names (&draft->states);
    case ACTION_NAMES:
      return join_names (&draft->actions);
    case TRANSITIONS:
      return view_array (draft->transitions->data, draft->transitions->len * sizeof (SpTransition));
    case POLICY:
      return view_array (draft->policy, sp_mdp_draft_count_pairs (draft) * sizeof (double));
    case START:
      return view_array (draft->start, n * sizeof (double));
    case INITIAL:
      return view_array (draft->initial, n * sizeof (double));
    default:
      return view_array (draft->positions, n * sizeof (SpPosition));
    }
}

static Splice
find_splice (GBytes *from, GBytes *to)
{
  gsize old_size;
  gsize new_size;
  const char *old = g_bytes_get_data (from, &old_size);
  const char *new = g_bytes_get_data (to, &new_size);
  gsize shared = MIN (old_size, new_size);
  Splice splice = {};

  if (g_bytes_equal (from, to))
    return splice;

  for (gsize stride = CHUNK; stride > 0; stride /= CHUNK)
    while (splice.head + stride <= shared
           && memcmp (old + splice.head, new + splice.head, stride) == 0)
      splice.head += stride;
  for (gsize stride = CHUNK; stride > 0; stride /= CHUNK)
    while (splice.head + splice.tail + stride <= shared
           && memcmp (old + old_size - splice.tail - stride, new + new_size - splice.tail - stride,
                      stride)
                  == 0)
      splice.tail += stride;

  splice.middle =
      g_bytes_new (new_size > 0 ? new + splice.head : NULL, new_size - splice.head - splice.tail);
  return splice;
}

SpMdpPatch *
sp_mdp_patch_new (const SpMdpDraft *from, const SpMdpDraft *to)
{
  SpMdpPatch *self = g_new0 (SpMdpPatch, 1);

  self->n_states = to->states.count;
  self->n_actions = to->actions.count;
  self->changes_counts =
      from->states.count != self->n_states || from->actions.count != self->n_actions;
  for (Part part = 0; part < N_PARTS; part++)
    {
      g_autoptr (GBytes) old = view (from, part);
      g_autoptr (GBytes) new = view (to, part);

      self->splices[part] = find_splice (old, new);
    }
  return self;
}

void
sp_mdp_patch_free (SpMdpPatch *self)
{
  for (Part part = 0; part < N_PARTS; part++)
    g_bytes_unref (self->splices[part].middle);
  g_free (self);
}

gsize
sp_mdp_patch_get_size (const SpMdpPatch *self)
{
  gsize size = sizeof *self;

  for (Part part = 0; part < N_PARTS; part++)
    if (self->splices[part].middle != NULL)
      size += g_bytes_get_size (self->splices[part].middle);
  return size;
}

gboolean
sp_mdp_patch_is_empty (const SpMdpPatch *self)
{
  for (Part part = 0; part < N_PARTS; part++)
    if (self->splices[part].middle != NULL)
      return FALSE;
  return !self->changes_counts;
}

static GBytes *
apply_splice (const Splice *splice, GBytes *from)
{
  gsize size;
  const guint8 *old = g_bytes_get_data (from, &size);
  GByteArray *new;

  if (splice->middle == NULL)
    return g_bytes_ref (from);
  if (size == 0)
    return g_bytes_ref (splice->middle);
  new = g_byte_array_append (g_byte_array_new (), old, splice->head);
  g_byte_array_append (new, g_bytes_get_data (splice->middle, NULL),
                       g_bytes_get_size (splice->middle));
  return g_byte_array_free_to_bytes (
      g_byte_array_append (new, old + size - splice->tail, splice->tail));
}

static gpointer
dup_array (GBytes *bytes)
{
  return g_memdup2 (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

SpMdpDraft *
sp_mdp_patch_apply (const SpMdpPatch *self, const SpMdpDraft *from)
{
  SpMdpDraft *to = sp_mdp_draft_new (self->n_states, self->n_actions, NULL);
  GBytes *parts[N_PARTS];

  for (Part part = 0; part < N_PARTS; part++)
    {
      g_autoptr (GBytes) old = view (from, part);

      parts[part] = apply_splice (&self->splices[part], old);
    }

  to->states.names = split_names (parts[STATE_NAMES], self->n_states);
  to->actions.names = split_names (parts[ACTION_NAMES], self->n_actions);
  g_array_append_vals (to->transitions, g_bytes_get_data (parts[TRANSITIONS], NULL),
                       g_bytes_get_size (parts[TRANSITIONS]) / sizeof (SpTransition));
  to->policy = dup_array (parts[POLICY]);
  to->start = dup_array (parts[START]);
  to->initial = dup_array (parts[INITIAL]);
  to->positions = dup_array (parts[POSITIONS]);

  for (Part part = 0; part < N_PARTS; part++)
    g_bytes_unref (parts[part]);
  return to;
}
