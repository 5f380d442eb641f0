/* A kernel is a source file that Meson compiles once for each instruction set. Its functions are
 * declared with SP_KERNEL_DECLARE, defined under SP_KERNEL (name), and called through
 * SP_KERNEL_PICK (name). All builds give the same bits. */
#pragma once

#include <glib.h>

/* Runs advance in groups of this many, one to a lane. */
constexpr int SP_LANES = 8;
#define SP_ALIGNMENT 64 /* GCC's attributes do not take a constexpr. */

/* One number for each run of a group. */
typedef double SpLanes[SP_LANES] __attribute__ ((aligned (SP_ALIGNMENT)));

#define SP_FOR_EACH_LANE(lane)                                                                     \
  _Pragma ("GCC unroll 8") for (guint lane = 0; (lane) < SP_LANES; (lane)++)

#define SP_KERNEL_DECLARE(name, ...)                                                               \
  void name##_baseline (__VA_ARGS__);                                                              \
  void name##_avx2 (__VA_ARGS__);                                                                  \
  void name##_avx512 (__VA_ARGS__)

/* For an array that a kernel file defines. */
#define SP_KERNEL_DECLARE_TABLE(type, name)                                                        \
  extern type name##_baseline[];                                                                   \
  extern type name##_avx2[];                                                                       \
  extern type name##_avx512[]

#define SP_KERNEL(name) G_PASTE (name##_, SP_INSTRUCTION_SET)

#ifdef __x86_64__
#define SP_KERNEL_PICK(name)                                                                       \
  (sp_kernel_get_width () == 8   ? name##_avx512                                                   \
   : sp_kernel_get_width () == 4 ? name##_avx2                                                     \
                                 : name##_baseline)
#else
#define SP_KERNEL_PICK(name) name##_baseline
#endif

/* The doubles in the widest vector that the processor has and the environment allows:
 * STILLPOINT_BASELINE rules out AVX2 and AVX-512, and STILLPOINT_NO_AVX512 the second. */
int sp_kernel_get_width (void);
