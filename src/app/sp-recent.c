#include "app/sp-recent.h"

#include <glib/gi18n.h>

#define NAME "stillpoint"
static constexpr int MOST_LISTED = 10;

void
sp_recent_add (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *uri = g_file_get_uri (file);

  gtk_recent_manager_add_full (gtk_recent_manager_get_default (), uri,
                               &(GtkRecentData){ .mime_type = (char *) "text/plain",
                                                 .app_name = (char *) NAME,
                                                 .app_exec = (char *) NAME " %f" });
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  return g_date_time_compare (gtk_recent_info_get_modified ((GtkRecentInfo *) b),
                              gtk_recent_info_get_modified ((GtkRecentInfo *) a));
}

static void
append_file (GMenu *menu, GtkRecentInfo *info)
{
  g_autofree char *path = g_filename_from_uri (gtk_recent_info_get_uri (info), NULL, NULL);
  g_autoptr (GString) label = g_string_new (gtk_recent_info_get_display_name (info));
  g_autoptr (GMenuItem) item = NULL;

  if (path == NULL || !g_utf8_validate (path, -1, NULL) || !gtk_recent_info_exists (info))
    return;
  g_string_replace (label, "_", "__", 0);
  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target (item, "win.open-source", "s", path);
  g_menu_append_item (menu, item);
}

void
sp_recent_fill (GMenu *menu)
{
  GList *files = g_list_sort (gtk_recent_manager_get_items (gtk_recent_manager_get_default ()),
                              compare_newest_first);

  g_menu_remove_all (menu);
  for (GList *file = files;
       file != NULL && g_menu_model_get_n_items (G_MENU_MODEL (menu)) < MOST_LISTED;
       file = file->next)
    if (gtk_recent_info_has_application (file->data, NAME))
      append_file (menu, file->data);
  if (g_menu_model_get_n_items (G_MENU_MODEL (menu)) == 0)
    g_menu_append (menu, _ ("No Recent Files"), "win.none");
  g_list_free_full (files, (GDestroyNotify) gtk_recent_info_unref);
}
