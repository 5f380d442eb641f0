/* Random streams for a group of runs.
 *
 * Each run has a xoshiro256++ generator (Blackman and Vigna), keyed afresh for every block of steps
 * by (seed, run, purpose, block). What a step draws therefore depends on nothing else: not on how
 * the steps were split, nor on whether earlier ones drew at all. Saved experiments depend on this
 * layout, so it is frozen with the file format; docs/architecture.md spells it out. */
#pragma once

#include "core/sp-kernel.h"

constexpr int SP_BLOCK_STEPS = 4096;
constexpr guint64 SP_SPLIT_MIX_STRIDE = 0x9e3779b97f4a7c15;

/* One output of SplitMix64 (Steele, Lea and Flood), from the state before it. */
static inline guint64
sp_random_mix (guint64 z)
{
  z += SP_SPLIT_MIX_STRIDE;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

/* The next number in (0, 1) of a SplitMix64 sequence, for making models. GRand would do, but an
 * environment variable can change its sequence. */
static inline double
sp_random_uniform (guint64 *counter)
{
  *counter += SP_SPLIT_MIX_STRIDE;
  return ((double) (sp_random_mix (*counter) >> 12) + 0.5) * 0x1p-52;
}

typedef enum
{
  SP_PURPOSE_START,
  SP_PURPOSE_TRANSITION,
  SP_PURPOSE_NOISE,
  SP_PURPOSE_BATCH,
  SP_PURPOSE_WEIGHTS,
  SP_PURPOSE_STATE,
} SpPurpose;

typedef guint64 SpLaneBits[SP_LANES] __attribute__ ((aligned (SP_ALIGNMENT)));
typedef float SpLaneFloats[SP_LANES] __attribute__ ((aligned (SP_ALIGNMENT / 2)));

typedef struct
{
  SpLaneBits state[4];
  SpLaneFloats spare; /* The second half of the last Box–Muller pair. */
  guint64 seed;
  guint64 first_run;
  SpPurpose purpose;
  guint64 block; /* With `drawn`, where the generator stands. */
  guint64 drawn;
  guint64 spare_index; /* Which of the block's normals `spare` is, or 0 if none. */
} SpStream;

static inline SpStream
sp_stream_make (guint64 seed, guint64 first_run, SpPurpose purpose)
{
  return (SpStream) {
    .seed = seed,
    .first_run = first_run,
    .purpose = purpose,
    .block = G_MAXUINT64,
  };
}

/* Both fill `out` for the `count` steps after step `from`, which must lie in one block: with a
 * uniform word a step, or with `per_step` standard normals a step. */
SP_KERNEL_DECLARE (sp_stream_bits, SpStream *self, guint64 from, guint count, SpLaneBits *out);
SP_KERNEL_DECLARE (sp_stream_normals, SpStream *self, guint64 from, guint count, guint per_step,
                   SpLaneFloats *out);
