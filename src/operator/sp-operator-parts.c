#include <glib/gi18n.h>

#include "core/sp-error.h"
#include "core/sp-linear-algebra.h"
#include "core/sp-memory.h"
#include "operator/sp-operator.h"

gboolean
sp_operator_check_size (double dimension, double n_maps, GError **error)
{
  if (!(dimension >= 1 && dimension <= SP_MAX_OPERATOR_DIMENSION))
    return sp_fail (error, _ ("the dimension is %.0f, but must be from 1 to %d"), dimension,
                    SP_MAX_OPERATOR_DIMENSION);
  if (!(n_maps >= 1 && n_maps <= SP_MAX_MAPS))
    return sp_fail (error, _ ("there are %.0f maps, but there must be from 1 to %d"), n_maps,
                    SP_MAX_MAPS);
  return n_maps * dimension * dimension <= SP_MAX_MAP_ENTRIES
             ? sp_memory_check (4 * sizeof (double) * n_maps * (dimension * dimension + n_maps),
                                error)
             : sp_fail (error, _ ("the maps have %.0f entries, but the limit is %d"),
                        n_maps * dimension * dimension, SP_MAX_MAP_ENTRIES);
}

SpOperatorParts
sp_operator_parts_make (guint dimension, guint n_maps)
{
  SpOperatorParts self = { dimension, n_maps, .chain = g_new0 (double, (gsize) n_maps *n_maps),
                           .start = g_new0 (double, dimension), .order = 2 };

  self.maps = g_new0 (double, n_maps *sp_operator_parts_get_map_length (&self));
  for (guint y = 0; y < n_maps; y++)
    for (gsize i = 0; i < dimension; i++)
      sp_operator_parts_get_map (&self, y)[i * dimension + i] = 1;
  for (gsize i = 0; i < (gsize) n_maps * n_maps; i++)
    self.chain[i] = 1.0 / n_maps;
  return self;
}

static void
copy_map (const SpOperatorParts *from, guint source, SpOperatorParts *to, guint target)
{
  gsize shared = MIN (from->dimension, to->dimension);

  for (gsize i = 0; i <= shared; i++)
    memcpy (sp_operator_parts_get_map (to, target)
                + (i < shared ? i : to->dimension) * to->dimension,
            sp_operator_parts_get_map (from, source)
                + (i < shared ? i : from->dimension) * from->dimension,
            shared * sizeof (double));
}

SpOperatorParts
sp_operator_parts_resize (const SpOperatorParts *self, guint dimension, guint n_maps, guint dropped)
{
  SpOperatorParts other = sp_operator_parts_make (dimension, n_maps);

  other.order = self->order;
  memcpy (other.start, self->start, MIN (dimension, self->dimension) * sizeof (double));
  for (gsize y = 0; y < n_maps && y + (y >= dropped) < self->n_maps; y++)
    {
      double *row = other.chain + y * n_maps;
      gsize source = y + (y >= dropped);

      copy_map (self, source, &other, y);
      for (gsize next = 0; next < n_maps && next + (next >= dropped) < self->n_maps; next++)
        row[next] = self->chain[source * self->n_maps + next + (next >= dropped)];
      if (sp_sum (n_maps, row) == 0)
        row[(y + 1) % n_maps] = 1;
      if (n_maps != self->n_maps)
        sp_rescale (n_maps, row);
    }
  return other;
}

void
sp_operator_parts_clear (SpOperatorParts *self)
{
  g_clear_pointer (&self->maps, g_free);
  g_clear_pointer (&self->chain, g_free);
  g_clear_pointer (&self->start, g_free);
}

void
sp_operator_parts_set_probability (SpOperatorParts *self, guint from, guint to, double probability)
{
  double *row = self->chain + (gsize) from * self->n_maps;
  double others;

  row[to] = 0;
  others = sp_sum (self->n_maps, row);
  for (guint i = 0; i < self->n_maps; i++)
    row[i] = i == to
                 ? probability
                 : (1 - probability) * (others > 0 ? row[i] / others : 1.0 / (self->n_maps - 1));
}
