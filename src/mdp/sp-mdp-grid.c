#include "mdp/sp-mdp-grid.h"

#include <string.h>

#define DIGITS "0123456789"
static constexpr int FEWEST_STATES = 9;

/* The share of the cells that must have a state, and of the moves that must go to a neighbour. */
static constexpr double LEAST_FILL = 0.25;
static constexpr double LEAST_LOCAL = 0.85;

static SpMdpGrid *
grid_new (guint n_states, guint rows, guint columns)
{
  SpMdpGrid *self = g_malloc0 (sizeof *self + n_states * sizeof (guint));

  self->rows = rows;
  self->columns = columns;
  return self;
}

static gboolean
read_pair (const char *name, guint pair[2])
{
  for (guint axis = 0; axis < 2; axis++)
    {
      const char *number = name + strcspn (name, DIGITS);
      gsize length = strspn (number, DIGITS);

      if (length == 0 || length > 6 || (number > name && (number[-1] == '.' || number[-1] == '-')))
        return FALSE;
      pair[axis] = g_ascii_strtoull (number, NULL, 10);
      name = number + length;
    }
  return strpbrk (name, DIGITS) == NULL;
}

static SpMdpGrid *
find_by_names (const SpNames *states)
{
  guint least[2] = { G_MAXUINT, G_MAXUINT };
  guint most[2] = { 0, 0 };
  guint pair[2];
  g_autofree SpMdpGrid *self = NULL;
  g_autofree guint8 *taken = NULL;

  for (guint s = 0; s < states->count; s++)
    {
      if (!read_pair (states->names[s], pair))
        return NULL;
      for (guint axis = 0; axis < 2; axis++)
        {
          least[axis] = MIN (least[axis], pair[axis]);
          most[axis] = MAX (most[axis], pair[axis]);
        }
    }

  self = grid_new (states->count, most[0] - least[0] + 1, most[1] - least[1] + 1);
  if (MIN (self->rows, self->columns) < 2
      || states->count < LEAST_FILL * self->rows * self->columns)
    return NULL;

  taken = g_malloc0 ((gsize) self->rows * self->columns);
  for (guint s = 0; s < states->count; s++)
    {
      read_pair (states->names[s], pair);
      self->cells[s] = (pair[0] - least[0]) * self->columns + pair[1] - least[1];
      if (taken[self->cells[s]]++ > 0)
        return NULL;
    }
  return g_steal_pointer (&self);
}

/* Staying put and restarting say nothing of the shape. */
static gboolean
is_move (const SpMdpDraft *draft, const SpTransition *t)
{
  return t->next != t->state && sp_mdp_draft_get_start (draft, t->next) == 0;
}

static guint
get_gap (guint a, guint b)
{
  return a > b ? a - b : b - a;
}

static SpMdpGrid *
find_by_moves (const SpMdpDraft *draft)
{
  guint n = draft->states.count;
  g_autofree guint *strides = g_new0 (guint, n);
  guint columns = 2;
  guint moves = 0;
  guint sideways = 0;
  SpMdpGrid *self;

  for (guint i = 0; i < draft->transitions->len; i++)
    {
      const SpTransition *t = sp_mdp_draft_transition (draft, i);

      moves += is_move (draft, t);
      strides[get_gap (t->state, t->next)] += is_move (draft, t);
    }
  for (guint stride = 3; stride < n; stride++)
    columns = strides[stride] > strides[columns] ? stride : columns;

  for (guint i = 0; i < draft->transitions->len; i++)
    {
      const SpTransition *t = sp_mdp_draft_transition (draft, i);

      sideways += is_move (draft, t) && get_gap (t->state, t->next) == 1
                  && t->state / columns == t->next / columns;
    }
  if (columns < 3 || n % columns != 0 || sideways == 0
      || sideways + strides[columns] < LEAST_LOCAL * moves || strides[columns] < n / 4)
    return NULL;

  self = grid_new (n, n / columns, columns);
  for (guint s = 0; s < n; s++)
    self->cells[s] = s;
  return self;
}

SpMdpGrid *
sp_mdp_grid_find (const SpMdpDraft *draft)
{
  SpMdpGrid *self;

  if (draft->states.count < FEWEST_STATES)
    return NULL;
  self = draft->states.names != NULL ? find_by_names (&draft->states) : NULL;
  return self != NULL ? self : find_by_moves (draft);
}
