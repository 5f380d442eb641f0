#include "core/sp-random.h"

#include <string.h>

#include "core/sp-vector.h"

static constexpr int BATCH = 64;
static constexpr gsize N_FLOATS = (gsize) 2 * SP_WIDTH;

typedef float Floats __attribute__ ((vector_size (8 * SP_WIDTH), may_alias));
typedef gint32 Halves __attribute__ ((vector_size (8 * SP_WIDTH), may_alias));

SP_INLINE SpBits
rotate_left (SpBits x, int by)
{
  return (x << by) | (x >> (64 - by));
}

static void
generate (SpStream *self, guint count, SpLaneBits *out)
{
  SpBits s[4][SP_VECTORS];

  memcpy (s, self->state, sizeof s);
  for (guint i = 0; i < count; i++)
    SP_FOR_EACH_VECTOR (h)
      {
        SpBits shifted = s[1][h] << 17;

        ((SpBits *) out[i])[h] = rotate_left (s[0][h] + s[3][h], 23) + s[0][h];
        s[2][h] ^= s[0][h];
        s[3][h] ^= s[1][h];
        s[1][h] ^= s[2][h];
        s[0][h] ^= s[3][h];
        s[2][h] ^= shifted;
        s[3][h] = rotate_left (s[3][h], 45);
      }
  memcpy (self->state, s, sizeof s);
  self->drawn += count;
}

/* Puts the generator `drawn` words into `block`. In an unbroken run it is there already. */
static void
seek (SpStream *self, guint64 block, guint64 drawn)
{
  SpLaneBits skipped[BATCH];

  if (self->block != block || self->drawn > drawn)
    {
      SP_FOR_EACH_LANE (lane)
        {
          guint64 key = sp_random_mix (
              sp_random_mix (sp_random_mix (sp_random_mix (self->seed) ^ (self->first_run + lane))
                             ^ self->purpose)
              ^ block);

          for (guint word = 0; word < 4; word++)
            self->state[word][lane] = sp_random_mix (key + word * SP_SPLIT_MIX_STRIDE);
        }
      self->block = block;
      self->drawn = 0;
      self->spare_index = 0;
    }

  while (self->drawn < drawn)
    generate (self, MIN (BATCH, drawn - self->drawn), skipped);
}

void
SP_KERNEL (sp_stream_bits) (SpStream *self, guint64 from, guint count, SpLaneBits *out)
{
  seek (self, from / SP_BLOCK_STEPS, from % SP_BLOCK_STEPS);
  generate (self, count, out);
}

SP_INLINE Floats
square_root (Floats x)
{
#ifdef SP_X86
  return SP_X86 (sqrt_ps) (x);
#else
  return (Floats){ sqrtf (x[0]), sqrtf (x[1]), sqrtf (x[2]), sqrtf (x[3]) };
#endif
}

/* Box–Muller in single precision: the top 31 bits of a word give the radius, which reaches 6.66,
 * and the low 32 the angle. Each function has a loop of its own so that its calls overlap. */
static void
generate_pairs (SpStream *self, guint count, SpLaneFloats *out)
{
  const gsize length = ((gsize) count * SP_LANES + N_FLOATS - 1) / N_FLOATS;
  SpLaneBits words[BATCH + 1];
  Floats radius[(gsize) BATCH * SP_LANES / N_FLOATS];
  Floats turn[(gsize) BATCH * SP_LANES / N_FLOATS];

  /* The widest vectors take two rows at a time. */
  generate (self, count, words);
  memset (words[count], 0, sizeof *words);

  for (gsize i = 0; i < length; i++)
    {
      const Halves *halves = (const Halves *) words + 2 * i;
      Halves low = __builtin_shufflevector (halves[0], halves[1], SP_EVERY_SECOND (0));
      Halves high = __builtin_shufflevector (halves[0], halves[1], SP_EVERY_SECOND (1));

      radius[i] = (__builtin_convertvector ((high >> 1) & G_MAXINT32, Floats) + 0.5F) * 0x1p-31F;
      turn[i] = __builtin_convertvector (low, Floats) * 0x1p-31F;
    }

  for (gsize i = 0; i < length; i++)
    radius[i] = square_root (-2 * (Floats) SP_SLEEF_FLOAT (log) (radius[i]));

  for (gsize i = 0; i < length; i++)
    {
      auto direction = SP_SLEEF_FLOAT (sincospi) (turn[i]);

      Floats pair[2] = { radius[i] * (Floats) direction.y, radius[i] * (Floats) direction.x };

#pragma GCC unroll 2
      for (gsize at = i * N_FLOATS, j = 0; j < N_FLOATS; at += SP_LANES, j += SP_LANES)
        for (gsize half = 0; half < 2 && at < (gsize) count * SP_LANES; half++)
          memcpy (&out[at / SP_LANES * 2 + half][at % SP_LANES], (float *) &pair[half] + j,
                  MIN (sizeof (Floats), sizeof (SpLaneFloats)));
    }
}

/* Gives the first half of the next pair, and keeps the second. */
static void
split_pair (SpStream *self, SpLaneFloats first)
{
  SpLaneFloats pair[2];

  generate_pairs (self, 1, pair);
  memcpy (first, pair[0], sizeof pair[0]);
  memcpy (self->spare, pair[1], sizeof pair[1]);
  self->spare_index = 2 * self->drawn - 1;
}

void
SP_KERNEL (sp_stream_normals) (SpStream *self, guint64 from, guint count, guint per_step,
                               SpLaneFloats *out)
{
  guint64 block = from / SP_BLOCK_STEPS;
  guint64 index = from % SP_BLOCK_STEPS * per_step;
  guint left = count * per_step;

  if (index % 2 == 1)
    {
      if (self->block != block || self->spare_index != index)
        {
          seek (self, block, index / 2);
          split_pair (self, *out);
        }
      memcpy (out++, self->spare, sizeof self->spare);
      index++;
      left--;
    }

  seek (self, block, index / 2);
  while (left >= 2)
    {
      guint pairs = MIN (BATCH, left / 2);

      generate_pairs (self, pairs, out);
      out += (gsize) 2 * pairs;
      left -= 2 * pairs;
    }
  if (left == 1)
    split_pair (self, *out);
}
