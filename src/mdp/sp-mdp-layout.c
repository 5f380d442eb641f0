/* Stress majorization (Gansner, Koren and North, "Graph drawing by stress majorization", 2004):
 * states lie as far apart as the shortest path between them is long. It starts from classical
 * scaling, which also lays the long side of the drawing flat. */
#include "mdp/sp-mdp-layout.h"

#include <math.h>

#include "core/sp-linear-algebra.h"
#include "mdp/sp-mdp-grid.h"

static constexpr int ROUNDS = 120;
static constexpr double LEAST_GAP = 0.8;

/* With more than this share of all pairs joined, a circle is clearer. */
static constexpr double DENSE = 0.6;

static SpPosition
on_circle (guint index, guint count)
{
  double radius = count > 1 ? 0.5 / sin (G_PI / count) : 0;
  double angle = 2 * G_PI * index / count - (count == 2 ? G_PI_2 : 0);

  return (SpPosition){ radius * sin (angle), -radius * cos (angle) };
}

/* Ignoring direction. Returns the share of the pairs that are neighbours. */
static double
find_distances (const SpMdpDraft *draft, double *distances)
{
  gsize n = draft->states.count;
  double longest = 1;
  double neighbours = 0;

  for (gsize i = 0; i < n * n; i++)
    distances[i] = i % (n + 1) == 0 ? 0 : INFINITY;
  for (guint i = 0; i < draft->transitions->len; i++)
    {
      const SpTransition *t = sp_mdp_draft_transition (draft, i);

      distances[t->state * n + t->next] = distances[t->next * n + t->state] = t->state != t->next;
    }

  for (gsize k = 0; k < n; k++)
    for (gsize i = 0; i < n; i++)
      for (gsize j = 0; j < n; j++)
        distances[i * n + j] =
            MIN (distances[i * n + j], distances[i * n + k] + distances[k * n + j]);

  for (gsize i = 0; i < n * n; i++)
    {
      longest = isfinite (distances[i]) ? MAX (longest, distances[i]) : longest;
      neighbours += distances[i] == 1;
    }
  for (gsize i = 0; i < n * n; i++)
    distances[i] = MIN (distances[i], longest + 0.5);
  return neighbours / (double) MAX (1, n * (n - 1));
}

/* `positions` starts as a circle, of which a trace is kept to part states that would coincide. */
static void
scale_classically (gsize n, const double *distances, SpPosition *positions)
{
  g_autofree double *products = g_new0 (double, n *n);
  g_autofree double *means = g_new0 (double, n);
  g_autofree double *eigenvalues = g_new0 (double, n);
  double grand_mean;

  for (gsize i = 0; i < n; i++)
    means[i] = sp_dot (n, distances + i * n, distances + i * n) / (double) n;
  grand_mean = sp_sum (n, means) / (double) n;
  for (gsize i = 0; i < n * n; i++)
    products[i] = (means[i / n] + means[i % n] - grand_mean - distances[i] * distances[i]) / 2;
  if (!sp_symmetric_eigen (n, products, eigenvalues, NULL))
    return;

  for (gsize i = 0; i < n; i++)
    positions[i] = (SpPosition){
      products[(n - 1) * n + i] * sqrt (fmax (eigenvalues[n - 1], 0)) + 1e-3 * positions[i].x,
      products[(n - 2) * n + i] * sqrt (fmax (eigenvalues[n - 2], 0)) + 1e-3 * positions[i].y
    };
}

/* Moves state `i` to the weighted mean of where each of the others would have it. Crowded
 * neighbours have the loudest say. */
static void
relax (gsize n, const double *distances, gsize i, gboolean parting, SpPosition *positions)
{
  SpPosition sum = { 0, 0 };
  double total = 0;

  for (gsize j = 0; j < n; j++)
    {
      SpPosition away = { positions[i].x - positions[j].x, positions[i].y - positions[j].y };
      double length = sqrt (away.x * away.x + away.y * away.y);
      gboolean is_crowded = parting && length < LEAST_GAP;
      double wanted = is_crowded ? 1 : distances[i * n + j];
      double weight = length > 0 ? (is_crowded ? 4 : 1) / (wanted * wanted) : 0;

      if (weight == 0)
        continue;
      sum.x += weight * (positions[j].x + wanted * away.x / length);
      sum.y += weight * (positions[j].y + wanted * away.y / length);
      total += weight;
    }
  if (total > 0)
    positions[i] = (SpPosition){ sum.x / total, sum.y / total };
}

/* Spreads the drawing until no two states crowd each other, with the first on the left, and rounds
 * it for the sake of saved files. */
static void
finish (gsize n, SpPosition *positions)
{
  double gap = LEAST_GAP;
  double mirror = positions[0].x > positions[n - 1].x + 0.5 ? -1 : 1;

  for (gsize i = 0; i < n; i++)
    for (gsize j = 0; j < i; j++)
      gap = fmin (gap, hypot (positions[i].x - positions[j].x, positions[i].y - positions[j].y));
  gap = fmax (gap, LEAST_GAP / 4);
  for (gsize i = 0; i < n; i++)
    positions[i] =
        (SpPosition){ round (100 * mirror * positions[i].x * LEAST_GAP / gap) / 100 + 0.0,
                      round (100 * positions[i].y * LEAST_GAP / gap) / 100 + 0.0 };
}

SpPosition *
sp_mdp_layout_new (const SpMdpDraft *draft)
{
  gsize n = draft->states.count;
  SpPosition *positions = g_new0 (SpPosition, n);
  g_autofree SpMdpGrid *grid = sp_mdp_grid_find (draft);
  g_autofree double *distances = g_new0 (double, n *n);

  for (guint s = 0; s < n; s++)
    {
      guint row = grid != NULL ? grid->cells[s] / grid->columns : 0;

      positions[s] =
          grid != NULL ? (SpPosition){ grid->cells[s] % grid->columns, row } : on_circle (s, n);
    }
  if (grid != NULL)
    return positions;

  if (n > 3 && find_distances (draft, distances) <= DENSE)
    {
      scale_classically (n, distances, positions);
      for (guint round = 0; round < ROUNDS; round++)
        for (gsize i = 0; i < n; i++)
          relax (n, distances, i, round >= ROUNDS / 2, positions);
    }
  finish (n, positions);
  return positions;
}

SpPosition
sp_mdp_layout_find_room (const SpPosition *positions, guint count)
{
  SpPosition last = positions[count - 1];

  /* Along a spiral of hexagons. Only the latest states are avoided, which is all of them in any
   * model that is drawn. */
  for (guint attempt = 0;; attempt++)
    {
      guint ring = 1 + attempt / 6;
      SpPosition place = { last.x + round (100.0 * ring * cos (attempt * G_PI / 3)) / 100,
                           last.y + round (100.0 * ring * sin (attempt * G_PI / 3)) / 100 };
      gboolean is_free = TRUE;

      for (guint s = count - MIN (count, SP_MAX_DRAWN_STATES); is_free && s < count; s++)
        is_free = hypot (positions[s].x - place.x, positions[s].y - place.y) >= LEAST_GAP;
      if (is_free || ring > SP_MAX_DRAWN_STATES)
        return place;
    }
}
