#include "io/sp-examples.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

#include "core/sp-error.h"
#include "core/sp-number.h"
#include "data/sp-examples-resource.h"
#include "io/sp-document-json.h"
#include "io/sp-json-reader.h"

#define FOLDER SP_RESOURCE_PATH "/examples/"

static int
compare_names (const void *a, const void *b)
{
  const char *first = *(char *const *) a;
  const char *second = *(char *const *) b;
  int priority = g_str_equal (second, SP_FIRST_EXAMPLE) - g_str_equal (first, SP_FIRST_EXAMPLE);

  return priority != 0 ? priority : strcmp (first, second);
}

GStrv
sp_examples_list (void)
{
  GStrv names = g_resource_enumerate_children (sp_examples_get_resource (), FOLDER,
                                               G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  for (gsize i = 0; names[i] != NULL; i++)
    names[i][strlen (names[i]) - strlen (SP_FILE_SUFFIX)] = '\0';
  qsort (names, g_strv_length (names), sizeof *names, compare_names);
  return names;
}

static GBytes *
look_up (const char *name, GError **error)
{
  g_autofree char *path = g_strconcat (FOLDER, name, SP_FILE_SUFFIX, NULL);
  GBytes *bytes = g_resource_lookup_data (sp_examples_get_resource (), path,
                                          G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  if (bytes == NULL)
    {
      g_auto (GStrv) names = sp_examples_list ();
      g_autofree char *list = g_strjoinv (", ", names);

      g_set_error (error, SP_ERROR, SP_ERROR_INVALID, _ ("there is no such example; there are: %s"),
                   list);
    }
  return bytes;
}

static gboolean
set_parameter (json_t *model, const char *assignment, GError **error)
{
  g_auto (GStrv) sides = g_strsplit (assignment, "=", 2);
  double value;

  if (sp_json_get (model, "generator") == NULL)
    return sp_fail (error, _ ("this example takes no parameters"));
  if (g_strv_length (sides) != 2 || !sp_number_parse (sides[1], '.', &value)
      || json_object_set_new (model, g_strstrip (sides[0]), json_real (value)) != 0)
    return sp_fail (error, _ ("“%s” must have the form KEY=NUMBER"), assignment);
  return TRUE;
}

GBytes *
sp_examples_read (const char *request, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (request, ",", -1);
  g_autoptr (GBytes) bytes = look_up (parts[0] != NULL ? parts[0] : "", error);
  g_autoptr (json_t) root = NULL;
  char *text;

  if (bytes == NULL || parts[1] == NULL)
    return g_steal_pointer (&bytes);

  root = json_loadb (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), 0, NULL);
  for (gsize i = 1; parts[i] != NULL; i++)
    if (!set_parameter (sp_json_get (root, "model"), parts[i], error))
      return NULL;
  text = json_dumps (root, 0);
  return g_bytes_new_take (text, strlen (text));
}
