#include "io/sp-format.h"

#include <glib/gi18n.h>

#include "core/sp-error.h"
#include "core/sp-listing.h"

static const SpFormat *const formats[] = {
  &sp_mdp_format,
  &sp_descent_format,
  &sp_operator_format,
};

const SpFormat *
sp_format_find (const char *kind, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      if (g_str_equal (formats[i]->kind->name, kind))
        return formats[i];
      sp_listing_add (known, "%s", formats[i]->kind->name);
    }

  g_set_error (error, SP_ERROR, SP_ERROR_INVALID, _ ("kind is “%s”, but must be one of: %s"), kind,
               known->str);
  return NULL;
}
