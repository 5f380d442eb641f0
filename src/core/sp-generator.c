#include "core/sp-generator.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-listing.h"
#include "core/sp-number.h"

const SpGenerator *
sp_generator_find (const SpGenerator *list, const char *name, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (gsize i = 0; list[i].name != NULL; i++)
    {
      if (g_str_equal (list[i].name, name))
        return &list[i];
      sp_listing_add (known, "%s", list[i].name);
    }
  g_set_error (error, SP_ERROR, SP_ERROR_INVALID, _ ("generator is “%s”, but must be one of: %s"),
               name, known->str);
  return NULL;
}

gboolean
sp_parameter_check (const SpParameter *self, double value, GError **error)
{
  if (value >= self->minimum && value <= self->maximum
      && (!self->is_whole || value == floor (value)))
    return TRUE;
  return sp_fail (error,
                  self->is_whole ? _ ("%s must be a whole number from %s to %s")
                                 : _ ("%s must be a number from %s to %s"),
                  self->key, sp_number_format (self->minimum).text,
                  sp_number_format (self->maximum).text);
}
