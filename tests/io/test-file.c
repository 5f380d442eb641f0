#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "io/sp-file.h"
#include "sp-test-support.h"

static gboolean
write_text (const char *path, const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));

  return sp_file_write (path, bytes, NULL);
}

static void
assert_holds (const char *path, const char *text)
{
  g_autoptr (GBytes) bytes = sp_file_read (path, NULL);

  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), text, strlen (text));
}

static void
test_keeps_link_and_mode (void)
{
  GStatBuf status;

  g_assert_true (write_text ("private", "old"));
  g_assert_no_errno (g_chmod ("private", 0660));
  g_assert_no_errno (symlink ("private", "link"));
  g_assert_true (write_text ("link", "new"));

  assert_holds ("private", "new");
  g_assert_no_errno (g_stat ("private", &status));
  g_assert_cmpint (status.st_mode & 0777, ==, 0660);
  g_remove ("link");
  g_remove ("private");
}

/* A limit on file size stands in for a full disk. */
static void
test_failure_leaves_old_file (void)
{
  struct rlimit usual;
  gboolean written;

  g_assert_true (write_text ("file", "old"));
  signal (SIGXFSZ, SIG_IGN);
  getrlimit (RLIMIT_FSIZE, &usual);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 4, usual.rlim_max });
  written = write_text ("file", "too long to fit") || write_text ("fresh", "too long to fit");
  setrlimit (RLIMIT_FSIZE, &usual);

  g_assert_false (written);
  assert_holds ("file", "old");
  g_assert_false (g_file_test ("fresh", G_FILE_TEST_EXISTS));
  g_remove ("file");
}

static void
test_refuses_huge_file (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_true (write_text ("huge", "x"));
  g_assert_no_errno (truncate ("huge", SP_MAX_FILE_SIZE + 1));
  g_assert_null (sp_file_read ("huge", &error));
  sp_assert_contains (error->message, "limit");
  g_remove ("huge");
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = g_dir_make_tmp ("stillpoint-XXXXXX", NULL);
  int status;

  sp_test_init (&argc, &argv);
  g_test_add_func ("/file/keeps-link-and-mode", test_keeps_link_and_mode);
  g_test_add_func ("/file/failure-leaves-old-file", test_failure_leaves_old_file);
  g_test_add_func ("/file/refuses-huge-file", test_refuses_huge_file);

  g_assert_no_errno (g_chdir (folder));
  status = g_test_run ();

  /* This fails if a temporary file was left behind. */
  g_assert_no_errno (g_rmdir (folder));
  return status;
}
