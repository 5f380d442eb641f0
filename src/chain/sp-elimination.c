#include "chain/sp-elimination.h"

#include <math.h>

#define NCOMPLEX
#include <suitesparse/cs.h>

#include "chain/sp-front.h"

/* How many of a matrix product's multiplications take as long as one in a sparse sweep. */
static constexpr int DENSE_ADVANTAGE = 6;

static constexpr double MOST_LINKS = 1e8;
static constexpr guint OUTSIDE = G_MAXUINT;

/* Shares of time can differ by more than doubles span. These keep them in range, by letting the
 * negligible ones vanish. */
static constexpr double LEAST_PIVOT = 1e-200;
static constexpr double LARGEST_SHARE = 1e100;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cs_dl, cs_dl_spfree)

/* States go by their rank in the order of removal. When j is removed, it has a link with each
 * neighbour that is left: those from first[j] up to first[j + 1]. */
struct SpElimination
{
  const SpChain *chain;
  gboolean is_closed;
  guint size;
  guint *states; /* By rank. */
  guint *ranks;  /* By state; OUTSIDE outside. */

  cs_dl *pattern; /* Of the neighbours, as an upper triangle. */
  cs_dls *symbolic;
  gsize *first;

  guint *neighbour;
  double *outward; /* The chance of going there, given that the chain leaves j. */
  double *inward;  /* The chance of coming from there to j. */
  double *leaving; /* By rank: the pivot. */
};

static void *
or_abort (void *allocation)
{
  if (allocation == NULL)
    g_error ("Out of memory");
  return allocation;
}

static void
set_order (SpElimination *self, guint *states)
{
  const SpChain *chain = self->chain;
  g_autoptr (cs_dl) triplets =
      or_abort (cs_dl_spalloc (self->size, self->size, chain->first[chain->n_states], FALSE, TRUE));

  g_free (self->states);
  self->states = states;
  for (guint k = 0; k < self->size; k++)
    self->ranks[states[k]] = k;

  for (guint k = 0; k < self->size; k++)
    for (int i = chain->first[states[k]]; i < chain->first[states[k] + 1]; i++)
      {
        guint j = self->ranks[chain->next[i]];

        if (j != OUTSIDE && j != k)
          cs_dl_entry (triplets, MIN (j, k), MAX (j, k), 1);
      }

  cs_dl_spfree (self->pattern);
  self->pattern = or_abort (cs_dl_compress (triplets));
}

static void
reduce_fill (SpElimination *self)
{
  cs_long_t *order = or_abort (cs_dl_amd (1, self->pattern));
  guint *states = g_new0 (guint, self->size);

  for (guint k = 0; k < self->size; k++)
    states[k] = self->states[order[k]];
  cs_dl_free (order);
  set_order (self, states);
}

/* The links are where a Cholesky factor of the pattern has entries below its diagonal. */
static void
count_links (SpElimination *self)
{
  cs_dl_sfree (self->symbolic);
  self->symbolic = or_abort (cs_dl_schol (0, self->pattern));
  for (guint j = 0; j <= self->size; j++)
    self->first[j] = self->symbolic->cp[j] - j;
}

static void
clear_factors (SpElimination *self)
{
  g_clear_pointer (&self->neighbour, g_free);
  g_clear_pointer (&self->outward, g_free);
  g_clear_pointer (&self->inward, g_free);
  g_clear_pointer (&self->leaving, g_free);
}

SpElimination *
sp_elimination_new (const SpChain *chain, const SpFate *fates, SpFate fate)
{
  SpElimination *self = g_new0 (SpElimination, 1);
  guint *states = g_new0 (guint, chain->n_states);

  self->chain = chain;
  self->is_closed = fate == SP_FATE_RECURRENT;
  self->ranks = g_new0 (guint, chain->n_states);
  for (guint s = 0; s < chain->n_states; s++)
    {
      self->ranks[s] = OUTSIDE;
      if (fates[s] == fate)
        states[self->size++] = s;
    }

  set_order (self, states);
  reduce_fill (self);
  self->first = g_new0 (gsize, self->size + 1);
  count_links (self);
  return self;
}

void
sp_elimination_put_last (SpElimination *self, guint state)
{
  guint *states = g_new0 (guint, self->size);

  for (guint k = 0; k + 1 < self->size; k++)
    states[k] = self->states[k + (k >= self->ranks[state])];
  states[self->size - 1] = state;
  clear_factors (self);
  set_order (self, states);
  count_links (self);
}

void
sp_elimination_free (SpElimination *self)
{
  g_free (self->states);
  g_free (self->ranks);
  cs_dl_spfree (self->pattern);
  cs_dl_sfree (self->symbolic);
  g_free (self->first);
  clear_factors (self);
  g_free (self);
}

double
sp_elimination_get_cost (const SpElimination *self)
{
  double cost = 0;

  for (guint j = 0; j < self->size; j++)
    cost += pow ((double) (self->first[j + 1] - self->first[j]), 2);
  return (double) self->first[self->size] <= MOST_LINKS ? cost / DENSE_ADVANTAGE : INFINITY;
}

guint
sp_elimination_get_last (const SpElimination *self)
{
  return self->states[self->size - 1];
}

static guint
count_neighbours (const SpElimination *self, guint j)
{
  return self->first[j + 1] - self->first[j];
}

static gsize
find_link (const SpElimination *self, guint j, guint neighbour)
{
  gsize link = self->first[j];

  for (gsize length = count_neighbours (self, j); length > 1; length -= length / 2)
    link += self->neighbour[link + length / 2] <= neighbour ? length / 2 : 0;
  return link;
}

static void
list_neighbours (SpElimination *self)
{
  g_autofree cs_long_t *found = g_new0 (cs_long_t, 2 * (gsize) self->size);
  g_autofree gsize *next = g_memdup2 (self->first, self->size * sizeof (gsize));

  for (guint k = 0; k < self->size; k++)
    for (gsize i =
             cs_dl_ereach (self->pattern, k, self->symbolic->parent, found, found + self->size);
         i < self->size; i++)
      self->neighbour[next[found[i]]++] = k;
}

/* Puts the chain's own chances on the links, and those of leaving the set in place of the pivots.
 */
static void
load_chain (SpElimination *self)
{
  const SpChain *chain = self->chain;

  for (guint k = 0; k < self->size; k++)
    for (int i = chain->first[self->states[k]]; i < chain->first[self->states[k] + 1]; i++)
      {
        guint j = self->ranks[chain->next[i]];

        if (j == OUTSIDE)
          self->leaving[k] += chain->probability[i];
        else if (j > k)
          self->outward[find_link (self, k, j)] += chain->probability[i];
        else if (j < k)
          self->inward[find_link (self, j, k)] += chain->probability[i];
      }
}

/* States that follow one another with the same neighbours are removed together. */
static guint
count_alike (const SpElimination *self, guint first)
{
  guint j = first;

  while (self->symbolic->parent[j] == j + 1
         && count_neighbours (self, j) == count_neighbours (self, j + 1) + 1)
    j++;
  return j + 1 - first;
}

/* `waiting` has, for each state, the fronts whose first remaining state it is. */
static SpFront *
assemble (const SpElimination *self, guint first, guint count, SpFront **waiting, guint *places)
{
  SpFront *front =
      sp_front_new (count_neighbours (self, first) + 1, self->neighbour + self->first[first]);

  places[first] = 0;
  for (guint i = 1; i < front->size; i++)
    places[front->neighbours[i - 1]] = i;

  for (guint p = 0; p < count; p++)
    {
      gsize link = self->first[first + p];

      for (guint i = p + 1; i < front->size; i++, link++)
        {
          sp_front_row (front, p)[i] += self->outward[link];
          sp_front_row (front, i)[p] += self->inward[link];
        }
      sp_front_row (front, p)[front->size] += self->leaving[first + p];

      while (waiting[first + p] != NULL)
        {
          g_autofree SpFront *child = waiting[first + p];

          waiting[first + p] = child->sibling;
          sp_front_absorb (front, child, places);
        }
    }
  return front;
}

static void
store (SpElimination *self, guint first, const SpFront *front)
{
  for (guint p = 0; p < front->removed; p++)
    {
      gsize link = self->first[first + p];

      for (guint i = p + 1; i < front->size; i++, link++)
        {
          self->outward[link] = sp_front_row (front, p)[i];
          self->inward[link] = sp_front_row (front, i)[p];
        }
      self->leaving[first + p] = fmax (self->leaving[first + p], LEAST_PIVOT);
    }
}

/* The multifrontal method (Duff and Reid), which does the work on dense blocks. */
void
sp_elimination_factor (SpElimination *self)
{
  g_autofree SpFront **waiting = g_new0 (SpFront *, self->size + 1);
  g_autofree guint *places = g_new0 (guint, self->size);

  self->neighbour = g_new0 (guint, self->first[self->size] + 1);
  self->outward = g_new0 (double, self->first[self->size] + 1);
  self->inward = g_new0 (double, self->first[self->size] + 1);
  self->leaving = g_new0 (double, self->size);
  list_neighbours (self);
  load_chain (self);

  for (guint first = 0, count; first < self->size; first += count)
    {
      SpFront *front;

      count = count_alike (self, first);
      front = assemble (self, first, count, waiting, places);
      sp_front_remove (front, count, self->leaving + first);
      store (self, first, front);

      if (count == front->size)
        g_free (front);
      else
        {
          front->sibling = waiting[front->neighbours[count - 1]];
          waiting[front->neighbours[count - 1]] = front;
        }
    }
}

void
sp_elimination_find_stationary (const SpElimination *self, double *stationary)
{
  g_autofree double *share = g_new0 (double, self->size);
  double total = share[self->size - 1] = 1;

  for (guint j = self->size - 1; j-- > 0;)
    {
      for (gsize link = self->first[j]; link < self->first[j + 1]; link++)
        share[j] += share[self->neighbour[link]] * self->inward[link];
      share[j] /= self->leaving[j];
      total += share[j];

      if (total > LARGEST_SHARE || j == 0)
        {
          for (guint k = j; k < self->size; k++)
            share[k] /= total;
          total = 1;
        }
    }

  for (guint k = 0; k < self->size; k++)
    stationary[self->states[k]] = share[k];
}

void
sp_elimination_solve (const SpElimination *self, double *vector)
{
  const guint *states = self->states;

  for (guint j = 0; j < self->size; j++)
    {
      vector[states[j]] /= self->leaving[j];
      for (gsize link = self->first[j]; link < self->first[j + 1]; link++)
        vector[states[self->neighbour[link]]] += self->inward[link] * vector[states[j]];
    }

  if (self->is_closed)
    vector[sp_elimination_get_last (self)] = 0;
  for (guint j = self->size; j-- > 0;)
    for (gsize link = self->first[j]; link < self->first[j + 1]; link++)
      vector[states[j]] += self->outward[link] * vector[states[self->neighbour[link]]];
}
