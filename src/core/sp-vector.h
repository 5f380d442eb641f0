/* The vector vocabulary of the kernels, and the only place that knows an instruction set.
 * A group's SP_LANES lanes are SP_VECTORS machine vectors of SP_WIDTH doubles. */
#pragma once

#include <float.h>
#include <math.h>
#include <sleef.h>
#include <string.h>

#include "core/sp-kernel.h"

#define SP_FOUR_OF_THEM(i) (i), (i) + 2, (i) + 4, (i) + 6

/* SLEEF's "cinz" functions give the same bits on every instruction set. SLEEF 4 has none, and its
 * dispatchers agree only to rounding. */
#ifdef HAVE_SLEEF_CINZ
#define SP_SLEEF(name, extension) Sleef_cinz_##name##extension
#else
#define SP_SLEEF(name, extension) Sleef_##name
#endif

#ifdef __AVX512DQ__
#define SP_WIDTH 8
#define SP_X86(name) _mm512_##name
#define SP_SLEEF_DOUBLE(name) SP_SLEEF (name##d8_u10, avx512fnofma)
#define SP_SLEEF_FLOAT(name) SP_SLEEF (name##f16_u35, avx512fnofma)
#define SP_EVERY_SECOND(i)                                                                         \
  SP_FOUR_OF_THEM (i), SP_FOUR_OF_THEM ((i) + 8), SP_FOUR_OF_THEM ((i) + 16),                      \
      SP_FOUR_OF_THEM ((i) + 24)
#elifdef __AVX2__
#define SP_WIDTH 4
#define SP_X86(name) _mm256_##name
#define SP_SLEEF_DOUBLE(name) SP_SLEEF (name##d4_u10, avx)
#define SP_SLEEF_FLOAT(name) SP_SLEEF (name##f8_u35, avx)
#define SP_EVERY_SECOND(i) SP_FOUR_OF_THEM (i), SP_FOUR_OF_THEM ((i) + 8)
#elifdef __SSE2__
#define SP_WIDTH 2
#define SP_X86(name) _mm_##name
#define SP_SLEEF_DOUBLE(name) SP_SLEEF (name##d2_u10, sse2)
#define SP_SLEEF_FLOAT(name) SP_SLEEF (name##f4_u35, sse2)
#define SP_EVERY_SECOND(i) SP_FOUR_OF_THEM (i)
#elifdef __aarch64__
#define SP_WIDTH 2
#define SP_SLEEF_DOUBLE(name) SP_SLEEF (name##d2_u10, advsimdnofma)
#define SP_SLEEF_FLOAT(name) SP_SLEEF (name##f4_u35, advsimdnofma)
#define SP_EVERY_SECOND(i) SP_FOUR_OF_THEM (i)
#else
#error "Name this processor's SLEEF functions here."
#endif

#define SP_VECTORS (SP_LANES / SP_WIDTH)
#define SP_FOR_EACH_VECTOR(h) _Pragma ("GCC unroll 4") for (guint h = 0; (h) < SP_VECTORS; (h)++)
#define SP_FOR_EACH_PLACE(i) _Pragma ("GCC unroll 8") for (guint i = 0; (i) < SP_WIDTH; (i)++)
#define SP_INLINE static inline __attribute__ ((always_inline))

typedef double SpVector __attribute__ ((vector_size (8 * SP_WIDTH), may_alias));
typedef gint64 SpMask __attribute__ ((vector_size (8 * SP_WIDTH), may_alias));
typedef guint64 SpBits __attribute__ ((vector_size (8 * SP_WIDTH), may_alias));

/* Vector `h` of an SpLanes, to read or to assign. */
#define SP_AT(lanes, h) (((SpVector *) (lanes))[h])

SP_INLINE SpVector
sp_vector_splat (double x)
{
  return x - (SpVector) {};
}

/* From any address. */
SP_INLINE SpVector
sp_vector_load (const double *x)
{
  SpVector result;

  memcpy (&result, x, sizeof result);
  return result;
}

SP_INLINE SpVector
sp_vector_from_floats (const float *x)
{
#ifdef __AVX512DQ__
  return _mm512_cvtps_pd (_mm256_loadu_ps (x));
#elifdef __AVX2__
  return _mm256_cvtps_pd (_mm_loadu_ps (x));
#else
  return (SpVector) { (double) x[0], (double) x[1] };
#endif
}

SP_INLINE SpVector
sp_vector_select (SpMask mask, SpVector yes, SpVector no)
{
  return (SpVector) ((mask & (SpMask) yes) | (~mask & (SpMask) no));
}

/* 1 where the mask is set, and 0 elsewhere. */
SP_INLINE SpVector
sp_vector_indicator (SpMask mask)
{
  return (SpVector) (mask & (SpMask) sp_vector_splat (1));
}

SP_INLINE SpVector
sp_vector_abs (SpVector x)
{
  return (SpVector) ((SpMask) x & G_MAXINT64);
}

/* Both give `b` if either is NaN, as the x86 instructions do. */
SP_INLINE SpVector
sp_vector_max (SpVector a, SpVector b)
{
#ifdef SP_X86
  return SP_X86 (max_pd) (a, b);
#else
  return sp_vector_select (a > b, a, b);
#endif
}

SP_INLINE SpVector
sp_vector_min (SpVector a, SpVector b)
{
#ifdef SP_X86
  return SP_X86 (min_pd) (a, b);
#else
  return sp_vector_select (a < b, a, b);
#endif
}

SP_INLINE SpVector
sp_vector_sqrt (SpVector x)
{
#ifdef SP_X86
  return SP_X86 (sqrt_pd) (x);
#else
  return (SpVector) { sqrt (x[0]), sqrt (x[1]) };
#endif
}

SP_INLINE gboolean
sp_mask_any (SpMask mask)
{
#ifdef __AVX512DQ__
  return _mm512_movepi64_mask ((__m512i) mask) != 0;
#elifdef __AVX2__
  return _mm256_movemask_pd ((SpVector) mask) != 0;
#else
  return (mask[0] | mask[1]) != 0;
#endif
}

SP_INLINE SpVector
sp_vector_clamp (SpVector x, double least, double most)
{
  return sp_vector_min (sp_vector_max (x, sp_vector_splat (least)), sp_vector_splat (most));
}
