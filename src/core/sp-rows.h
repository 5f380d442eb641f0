/* Vectors in kernels: a row for each coordinate, and a lane for each run. */
#pragma once

#include <string.h>

#include "core/sp-vector.h"

/* Rows on the stack, until the calling function returns. */
#define sp_rows_alloca(count)                                                                      \
  ((SpLanes *) __builtin_alloca_with_align ((count) * sizeof (SpLanes), (gsize) 8 * SP_ALIGNMENT))

#define SP_FOR_EACH_ENTRY(i, h, n)                                                                 \
  for (gsize i = 0; (i) < (n); (i)++)                                                              \
    SP_FOR_EACH_VECTOR (h)

/* Puts the same point in every lane. */
SP_INLINE void
sp_rows_fill (gsize n, SpLanes *rows, const double *point)
{
  SP_FOR_EACH_ENTRY (i, h, n)
    SP_AT (rows[i], h) = sp_vector_splat (point[i]);
}

SP_INLINE void
sp_rows_read_lane (gsize n, const SpLanes *rows, guint lane, double *point)
{
  for (gsize i = 0; i < n; i++)
    point[i] = rows[i][lane];
}

SP_INLINE void
sp_rows_dot (gsize n, const SpLanes *a, const SpLanes *b, SpLanes result)
{
  SpVector total[SP_VECTORS] = {};

  SP_FOR_EACH_ENTRY (i, h, n)
    total[h] += SP_AT (a[i], h) * SP_AT (b[i], h);
  SP_FOR_EACH_VECTOR (h)
    SP_AT (result, h) = total[h];
}

/* Part of a matrix, whose entry (i, j) is entries[i · down + j · across]. */
typedef struct
{
  const double *entries;
  gsize rows;
  gsize columns;
  gsize down;
  gsize across;
} SpBlock;

SP_INLINE SpBlock
sp_block_make (const double *entries, gsize rows, gsize columns)
{
  return (SpBlock) { entries, rows, columns, columns, 1 };
}

SP_INLINE SpBlock
sp_block_transpose (SpBlock block)
{
  return (SpBlock) { block.entries, block.columns, block.rows, block.across, block.down };
}

/* Several rows of the product at once, so that their sums overlap. */
#define SP_BAND SP_WIDTH

SP_INLINE void
sp_rows_add_band (SpBlock a, gsize first, gsize count, const SpLanes *x, SpLanes *out)
{
  SpVector total[SP_BAND][SP_VECTORS];

  SP_FOR_EACH_ENTRY (i, h, count)
    total[i][h] = SP_AT (out[first + i], h);
  for (gsize j = 0; j < a.columns; j++)
    SP_FOR_EACH_ENTRY (i, h, count)
      total[i][h] += a.entries[(first + i) * a.down + j * a.across] * SP_AT (x[j], h);
  SP_FOR_EACH_ENTRY (i, h, count)
    SP_AT (out[first + i], h) = total[i][h];
}

/* out += A x. Unlike BLAS, it promises that a lane's bits do not depend on its place. */
SP_INLINE void
sp_rows_add_product (SpBlock a, const SpLanes *x, SpLanes *out)
{
  gsize i = 0;

  for (; i + SP_BAND <= a.rows; i += SP_BAND)
    sp_rows_add_band (a, i, SP_BAND, x, out);
#pragma GCC unroll 3
  for (gsize count = SP_BAND / 2; count > 0; count /= 2)
    if (i + count <= a.rows)
      {
        sp_rows_add_band (a, i, count, x, out);
        i += count;
      }
}
