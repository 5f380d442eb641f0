#include "mdp/sp-mdp-generators.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>

#include "core/sp-error.h"
#include "core/sp-number.h"
#include "core/sp-random.h"

static constexpr int GARNET_ACTIONS = 2;

static void
add (SpMdpDraft *draft, SpTransition transition)
{
  if (transition.probability > 0)
    g_array_append_val (draft->transitions, transition);
}

/* A walk round a circle that pays 1 for leaving state 0. It stays put a fifth of the time, so that
 * it has no period. */
static gpointer
generate_ring (const double *values, GError **error)
{
  guint n = (guint) values[0];
  SpMdpDraft *draft = sp_mdp_draft_new (n, 1, error);

  for (guint s = 0; s < n; s++)
    {
      add (draft, (SpTransition){ s, 0, (s + 1) % n, .probability = 0.5, .reward = s == 0 });
      add (draft, (SpTransition){ s, 0, (s + n - 1) % n, .probability = 0.3, .reward = s == 0 });
      add (draft, (SpTransition){ s, 0, s, .probability = 0.2, .reward = s == 0 });
    }
  return draft;
}

static guint
move_on_grid (guint side, guint state, guint direction)
{
  static const int steps[4][2] = { { -1, 0 }, { 0, 1 }, { 1, 0 }, { 0, -1 } };
  guint row = state / side + steps[direction][0];
  guint column = state % side + steps[direction][1];

  return row < side && column < side ? row * side + column : state;
}

/* A move slips to either side with half of `slip` each. The corner opposite the start pays 1, and
 * leads back there. */
static gpointer
generate_grid (const double *values, GError **error)
{
  guint side = (guint) values[0];
  double slip = values[1];
  guint goal = side * side - 1;
  SpMdpDraft *draft;

  if (!sp_mdp_draft_check_size (goal + 1, 4, (slip > 0 ? 12.0 : 4.0) * goal + 4, error))
    return NULL;
  draft = sp_mdp_draft_new (goal + 1, 4, error);
  draft->actions.names = g_strsplit ("up right down left", " ", -1);

  for (guint s = 0; s < goal; s++)
    for (guint a = 0; a < 4; a++)
      {
        add (draft, (SpTransition){ s, a, move_on_grid (side, s, a), .probability = 1 - slip,
                                    .reward = 0 });
        add (draft, (SpTransition){ s, a, move_on_grid (side, s, (a + 1) % 4),
                                    .probability = slip / 2, .reward = 0 });
        add (draft, (SpTransition){ s, a, move_on_grid (side, s, (a + 3) % 4),
                                    .probability = slip / 2, .reward = 0 });
      }
  for (guint a = 0; a < 4; a++)
    add (draft, (SpTransition){ goal, a, 0, .probability = 1, .reward = 1 });
  return draft;
}

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* Each state and action leads to `branching` different states drawn at random, with probabilities
 * from random cuts of the unit interval, and pays one reward drawn from (−1, 1). */
static gpointer
generate_garnet (const double *values, GError **error)
{
  guint n = (guint) values[0];
  guint branching = (guint) values[1];
  guint64 counter = sp_random_mix ((guint64) values[2]);
  g_autofree guint *deck = NULL;
  g_autofree double *cuts = NULL;
  SpMdpDraft *draft;

  if (branching > n)
    {
      g_set_error (error, SP_ERROR, SP_ERROR_INVALID,
                   _ ("branching is %u, but must be at most the size, %u"), branching, n);
      return NULL;
    }
  if (!sp_mdp_draft_check_size (n, GARNET_ACTIONS, (double) n * GARNET_ACTIONS * branching, error))
    return NULL;

  draft = sp_mdp_draft_new (n, GARNET_ACTIONS, error);
  deck = g_new0 (guint, n);
  cuts = g_new0 (double, branching + 1);
  for (guint s = 0; s < n; s++)
    deck[s] = s;
  cuts[branching] = 1;

  for (guint pair = 0; pair < n * GARNET_ACTIONS; pair++)
    {
      double reward = 2 * sp_random_uniform (&counter) - 1;

      for (guint i = 1; i < branching; i++)
        cuts[i] = sp_random_uniform (&counter);
      qsort (cuts, branching, sizeof *cuts, compare_doubles);

      for (guint i = 0; i < branching; i++)
        {
          guint pick = i + (guint) (sp_random_uniform (&counter) * (n - i));
          guint next = deck[pick];

          deck[pick] = deck[i];
          deck[i] = next;
          add (draft, (SpTransition){ pair / GARNET_ACTIONS, pair % GARNET_ACTIONS, next,
                                      .probability = cuts[i + 1] - cuts[i], .reward = reward });
        }
    }
  return draft;
}

/* clang-format off */
const SpGenerator sp_mdp_generators[] = {
  { "ring",
    { { "size", N_("States"), TRUE, 12, 3, SP_MAX_STATES } },
    generate_ring },
  { "grid",
    { { "size", N_("Side"), TRUE, 7, 2, 1000 },
      { "slip", N_("Slip"), FALSE, 0, 0, 1 } },
    generate_grid },
  { "garnet",
    { { "size", N_("States"), TRUE, 20, 1, SP_MAX_STATES },
      { "branching", N_("Branching"), TRUE, 3, 1, SP_MAX_STATES },
      { "seed", N_("Seed"), TRUE, 1, 0, 1e9 } },
    generate_garnet },
  { NULL },
};

/* clang-format on */
