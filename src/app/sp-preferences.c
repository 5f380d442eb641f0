#include "app/sp-preferences.h"

#include "core/sp-program.h"

static GSettingsSchema *
find_schema (const char *folder)
{
  g_autoptr (GSettingsSchemaSource) source =
      g_settings_schema_source_new_from_directory (folder, NULL, TRUE, NULL);

  return source != NULL ? g_settings_schema_source_lookup (source, SP_APPLICATION_ID, FALSE) : NULL;
}

/* The program has a compiled schema of its own, since GLib would find the installed one only under
 * the usual prefixes, and would abort without it. */
GSettings *
sp_preferences_new (void)
{
  g_autofree char *folder = sp_program_dup_folder ("src/app", SP_DATA_DIR);
  g_autoptr (GSettingsSchema) schema = find_schema (folder);

  return schema != NULL ? g_settings_new_full (schema, NULL, NULL)
                        : g_settings_new (SP_APPLICATION_ID);
}
