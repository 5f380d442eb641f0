#include "chain/sp-classes.h"

#include <suitesparse/btf.h>

#include "core/sp-number.h"

/* Strongly connected components. Class c is order[first[c]] up to order[first[c + 1]], and every
 * transition stays in its class or goes to an earlier one. */
typedef struct
{
  guint count;
  int *order;
  int *first;
  int *class_of;
} Components;

static void
components_clear (Components *self)
{
  g_free (self->order);
  g_free (self->first);
  g_free (self->class_of);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Components, components_clear)

/* BTF reads our rows as columns and makes that matrix, Pᵀ, block upper triangular. */
static Components
find_components (const SpChain *chain)
{
  gsize n = chain->n_states;
  g_autofree int *work = g_new (int, 4 * n);
  Components self = { 0, g_new (int, n), g_new (int, n + 1), g_new0 (int, n) };

  self.count =
      btf_strongcomp ((int) n, chain->first, chain->next, NULL, self.order, self.first, work);
  for (guint c = 0; c < self.count; c++)
    for (int i = self.first[c]; i < self.first[c + 1]; i++)
      self.class_of[self.order[i]] = (int) c;
  return self;
}

/* Breadth-first search. On entry `depth` is 1 at the sources and 0 elsewhere; states that are never
 * reached keep their 0. */
static void
search (const SpChain *chain, int *depth)
{
  g_autofree guint *queue = g_new (guint, chain->n_states);
  guint length = 0;

  for (guint s = 0; s < chain->n_states; s++)
    if (depth[s] > 0)
      queue[length++] = s;

  for (guint head = 0; head < length; head++)
    for (int i = chain->first[queue[head]]; i < chain->first[queue[head] + 1]; i++)
      if (depth[chain->next[i]] == 0)
        {
          depth[chain->next[i]] = depth[queue[head]] + 1;
          queue[length++] = chain->next[i];
        }
}

/* The period divides the slack of every transition in a breadth-first tree, and is their greatest
 * common divisor. */
static guint
find_period (const SpChain *chain, guint root)
{
  g_autofree int *depth = g_new0 (int, chain->n_states);
  guint period = 0;

  depth[root] = 1;
  search (chain, depth);
  for (guint s = 0; s < chain->n_states; s++)
    for (int i = chain->first[s]; depth[s] > 0 && i < chain->first[s + 1]; i++)
      period = (guint) sp_number_compute_gcd (depth[s] + 1 - depth[chain->next[i]], period);
  return period;
}

static gboolean *
find_closed (const SpChain *chain, const Components *components)
{
  gboolean *closed = g_new0 (gboolean, components->count);

  for (guint c = 0; c < components->count; c++)
    closed[c] = TRUE;
  for (guint s = 0; s < chain->n_states; s++)
    for (int i = chain->first[s]; i < chain->first[s + 1]; i++)
      if (components->class_of[chain->next[i]] != components->class_of[s])
        closed[components->class_of[s]] = FALSE;
  return closed;
}

static void
find_fates (const SpChain *chain, const Components *components, const gboolean *closed, int home,
            SpFate *fate)
{
  g_autofree gboolean *strays = g_new0 (gboolean, components->count);

  for (guint position = 0; position < chain->n_states; position++)
    {
      int s = components->order[position];
      int c = components->class_of[s];

      strays[c] |= closed[c] && c != home;
      for (int i = chain->first[s]; i < chain->first[s + 1]; i++)
        strays[c] |= strays[components->class_of[chain->next[i]]];
    }

  for (guint s = 0; s < chain->n_states; s++)
    if (!strays[components->class_of[s]])
      fate[s] = components->class_of[s] == home ? SP_FATE_RECURRENT : SP_FATE_TRANSIENT;
}

SpClasses *
sp_classes_new (const SpChain *chain, const double *start)
{
  SpClasses *self = g_new0 (SpClasses, 1);
  g_auto (Components) components = find_components (chain);
  g_autofree gboolean *closed = find_closed (chain, &components);
  g_autofree guint *numbers = g_new0 (guint, components.count);
  g_autofree int *depth = g_new0 (int, chain->n_states);

  for (guint s = 0; s < chain->n_states; s++)
    depth[s] = start[s] > 0;
  search (chain, depth);

  self->irreducible = components.count == 1;
  self->reached = g_array_new (FALSE, FALSE, sizeof (guint));
  self->class_of = g_new0 (guint, chain->n_states);
  self->is_reachable = g_new0 (gboolean, chain->n_states);
  self->fate = g_new0 (SpFate, chain->n_states);
  for (guint s = 0; s < chain->n_states; s++)
    {
      int c = components.class_of[s];

      self->is_reachable[s] = depth[s] > 0;
      self->n_unreachable += depth[s] == 0;
      if (closed[c] && numbers[c] == 0)
        {
          numbers[c] = ++self->n_recurrent;
          if (depth[s] > 0)
            g_array_append_val (self->reached, s);
        }
      self->class_of[s] = numbers[c];
    }

  if (self->reached->len == 1)
    {
      guint root = g_array_index (self->reached, guint, 0);

      self->period = find_period (chain, root);
      find_fates (chain, &components, closed, components.class_of[root], self->fate);
    }
  return self;
}

void
sp_classes_free (SpClasses *self)
{
  g_array_unref (self->reached);
  g_free (self->is_reachable);
  g_free (self->class_of);
  g_free (self->fate);
  g_free (self);
}
