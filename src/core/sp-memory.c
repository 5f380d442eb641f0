#include "core/sp-memory.h"

#include <glib/gi18n.h>
#include <malloc.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/sp-error.h"

static constexpr double MEBIBYTE = 1 << 20;

/* OpenBLAS maps a buffer of 128 MiB for each thread that calls it, and retries for ever if that
 * fails. The rest is for stacks. */
static constexpr double BYTES_PER_THREAD = 152 * MEBIBYTE;

/* For allocations that no estimate includes, such as a trace or a rendered page. */
static constexpr double UNCHECKED_BYTES = 64 * MEBIBYTE;

/* Constant once measure_limits() has run. */
static struct
{
  double address_space;
  double reserved;
  double available;
  guint max_threads;
} limits;

static guint
count_processors (void)
{
  cpu_set_t mask;

  /* g_get_num_processors() ignores the mask before GLib 2.78. */
  return sched_getaffinity (0, sizeof mask, &mask) == 0 ? (guint) CPU_COUNT (&mask)
                                                        : g_get_num_processors ();
}

static double
get_resource_limit (int resource)
{
  struct rlimit limit = { RLIM_INFINITY };

  getrlimit (resource, &limit);
  return limit.rlim_cur != RLIM_INFINITY ? (double) limit.rlim_cur : INFINITY;
}

static double
get_mapped_bytes (void)
{
  g_autofree char *pages = NULL;

  return g_file_get_contents ("/proc/self/statm", &pages, NULL, NULL)
             ? g_ascii_strtod (pages, NULL) * (double) sysconf (_SC_PAGESIZE)
             : 0;
}

static void
measure_limits (void)
{
  double physical = (double) sysconf (_SC_PHYS_PAGES) * (double) sysconf (_SC_PAGESIZE);

  limits.address_space = fmin (get_resource_limit (RLIMIT_AS), get_resource_limit (RLIMIT_DATA));
  limits.max_threads = G_MAXUINT;
  if (isfinite (limits.address_space))
    {
      double threads;

      /* Each further arena would map 64 MiB. */
      mallopt (M_ARENA_MAX, 1);
      limits.reserved = get_mapped_bytes () + UNCHECKED_BYTES;
      threads = (limits.address_space - limits.reserved) / 4 / BYTES_PER_THREAD;
      limits.max_threads = (guint) fmax (1, fmin (threads, count_processors ()));
      limits.reserved += limits.max_threads * BYTES_PER_THREAD;
    }
  limits.available = fmin (physical, limits.address_space - limits.reserved) * 2 / 3;
}

static void
ensure_limits (void)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;

  pthread_once (&once, measure_limits);
}

double
sp_memory_get_limit (void)
{
  ensure_limits ();
  return fmax (0, limits.available);
}

gboolean
sp_memory_check (double bytes, GError **error)
{
  if (sp_memory_get_limit () == 0)
    return sp_fail (error,
                    _ ("the memory limit (ulimit) is %.0f MB, but more than %.0f MB are required"),
                    limits.address_space / 1e6, ceil (limits.reserved / 1e6));
  return bytes <= limits.available
         || sp_fail (error, _ ("this needs at least %.3g GB of memory, but the limit is %.3g GB"),
                     bytes / 1e9, limits.available / 1e9);
}

guint
sp_choose_thread_count (guint requested)
{
  ensure_limits ();
  return MIN (requested > 0 ? requested : count_processors (), limits.max_threads);
}
