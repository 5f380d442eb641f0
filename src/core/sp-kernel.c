#include "core/sp-kernel.h"

#include <stdatomic.h>

static int
find_width (void)
{
#ifdef __x86_64__
  if (!__builtin_cpu_supports ("avx2") || g_getenv ("STILLPOINT_BASELINE") != NULL)
    return 2;
  return __builtin_cpu_supports ("avx512dq") && __builtin_cpu_supports ("avx512vl")
                 && g_getenv ("STILLPOINT_NO_AVX512") == NULL
             ? 8
             : 4;
#else
  return 2;
#endif
}

int
sp_kernel_get_width (void)
{
  static atomic_int width;

  if (G_UNLIKELY (width == 0))
    width = find_width ();
  return width;
}
