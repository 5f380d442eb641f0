#include "core/sp-program.h"

#include <cblas.h>
#include <glib.h>
#include <libintl.h>
#include <locale.h>
#include <sched.h>
#include <signal.h>

#include "core/sp-memory.h"

static cpu_set_t original_affinity;

/* OpenBLAS's constructor starts a thread, with a buffer of 128 MiB, for each processor in the CPU
 * affinity mask. Stillpoint uses none of them, so the mask has one processor until main() starts.
 * Setting OPENBLAS_NUM_THREADS here would not work: libc initializes its environment later. */
static void
restrict_affinity (int argc, char **argv, char **environment)
{
  cpu_set_t single;

  if (sched_getaffinity (0, sizeof original_affinity, &original_affinity) != 0)
    return;
  CPU_ZERO (&single);
  CPU_SET (sched_getcpu (), &single);
  sched_setaffinity (0, sizeof single, &single);
}

/* The dynamic linker calls these before any library's constructor. */
[[gnu::used, gnu::section (".preinit_array")]]
static void (*const preinit_hook) (int, char **, char **) = restrict_affinity;

char *
sp_program_dup_folder (const char *built, const char *installed)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *prefix = g_canonicalize_filename ("../..", program);
  g_autofree char *mark = g_build_filename (prefix, "../meson-info", NULL);

  if (g_file_test (mark, G_FILE_TEST_IS_DIR))
    return g_build_filename (prefix, "..", built, NULL);
  return g_build_filename (prefix, installed, NULL);
}

void
sp_program_init (void)
{
  g_autofree char *translations = sp_program_dup_folder ("po", SP_LOCALE_DIR);

  sched_setaffinity (0, sizeof original_affinity, &original_affinity);

  /* The engine owns the cores, and a threaded BLAS would round differently with their number. */
  openblas_set_num_threads (1);

  /* The limit is measured on the first call, which must precede any large allocation. */
  sp_memory_get_limit ();

  /* A write to a closed pipe or past `ulimit -f` must return an error, and not end the process. */
  (void) signal (SIGPIPE, SIG_IGN);
  (void) signal (SIGXFSZ, SIG_IGN);

  /* Numbers in files and figures are the same everywhere. Only entries use the user's decimal mark.
   */
  setlocale (LC_ALL, "");
  setlocale (LC_NUMERIC, "C");
  bindtextdomain (GETTEXT_PACKAGE, translations);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
