/* Resource limits of the process, so that work which would exceed them is rejected before it
 * starts.
 */
#pragma once

#include <glib.h>

/**
 * sp_memory_get_limit:
 *
 * Returns: the bytes available to models and runs: two thirds of the physical memory, or of the
 *   address space that `ulimit -v` or `-d` leaves after the libraries and the threads' buffers
 */
double sp_memory_get_limit (void);

gboolean sp_memory_check (double bytes, GError **error);

/**
 * sp_choose_thread_count:
 * @requested: a number of threads, or 0 for one per processor in the CPU affinity mask
 *
 * Returns: @requested, reduced to the number of threads that fit in the address space
 */
guint sp_choose_thread_count (guint requested);
