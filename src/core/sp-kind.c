#include "core/sp-kind.h"

#include <glib/gi18n.h>

#include "core/sp-error.h"
#include "core/sp-listing.h"

gboolean
sp_kind_find_metric (const SpKind *self, const char *name, guint *metric, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (guint i = 0; i < self->n_metrics; i++)
    {
      if (g_str_equal (self->metrics[i], name))
        {
          *metric = i;
          return TRUE;
        }
      sp_listing_add (known, "%s", self->metrics[i]);
    }
  return sp_fail (error, _ ("“%s” is not a metric of the kind %s, which has: %s"), name, self->name,
                  known->str);
}

guint
sp_kind_find_exact (const SpKind *self, guint metric)
{
  g_autofree char *name = g_strconcat (self->metrics[metric], "_exact", NULL);

  for (guint curve = 0; curve < self->n_theory; curve++)
    if (g_str_equal (self->theory[curve], name))
      return curve;
  return G_MAXUINT;
}
