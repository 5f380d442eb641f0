#include "io/sp-shelf.h"
#include "sp-test-support.h"

static void
test_only_abandoned_work_is_found (void)
{
  g_autofree char *state = g_dir_make_tmp (NULL, NULL);
  g_autofree char *path = NULL;
  SpShelf *shelf;

  g_setenv ("XDG_STATE_HOME", state, TRUE);
  sp_shelf_free (sp_shelf_new (NULL));
  shelf = sp_shelf_new (NULL);
  path = g_strdup (sp_shelf_get_path (shelf));
  g_assert_true (g_str_has_prefix (path, state));
  g_assert_true (g_file_set_contents (path, "{}", -1, NULL));
  g_assert_null (sp_shelf_find_abandoned ());

  sp_shelf_free (shelf);
  shelf = sp_shelf_find_abandoned ();
  g_assert_cmpstr (sp_shelf_get_path (shelf), ==, path);
  g_assert_null (sp_shelf_find_abandoned ());

  sp_shelf_discard (shelf);
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
  g_assert_null (sp_shelf_find_abandoned ());
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/shelf/only-abandoned-work-is-found", test_only_abandoned_work_is_found);
  return g_test_run ();
}
