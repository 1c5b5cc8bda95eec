#include "pack.h"

#include "../hooks.h"

// A vector's eight coefficients fill exactly `width` bytes.

static const vec8 BYTE_INDEX = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

INLINE void pack_as(uint8_t *out, const poly *in, unsigned shift, unsigned width) {
  // Each half of a vector is squeezed into 4 * width bits. Two swizzles then join the halves,
  // which share a byte if the width is odd.
  const uint8_t seam = (uint8_t)(width / 2);
  const vec low_half = (vec)(BYTE_INDEX | (vec8)(BYTE_INDEX >= 8));
  const vec high_half = (vec)((BYTE_INDEX + (uint8_t)(8 - seam)) | (vec8)(BYTE_INDEX < seam));
  const vec mask = vec_splat((1U << width) - 1);
  const vec after = vec_load(out + poly_bytes(width));

  for (size_t i = 0; i < POLY_VECS; i++) {
    const vec32 ones = (vec32)((in->vecs[i] >> shift) & mask);
    const vec64 twos = (vec64)((ones & 0xffff) | ones >> 16 << width);
    const vec64 fours = (twos & 0xffffffff) | twos >> 32 << (2 * width);
    vec_store(out + i * width, vec_swizzle((vec)fours, low_half) |
                                   vec_swizzle((vec)(fours << (4 * width % 8)), high_half));
  }
  vec_store(out + poly_bytes(width), after);
}

// Shifts by a variable are slow in SIMD128, so the widths that are used most get their own copies.
NOINLINE void pack(uint8_t *out, const poly *in, unsigned shift, unsigned width) {
  if (width == EP) pack_as(out, in, shift, EP);
  else if (width == MAX_EQ) pack_as(out, in, shift, MAX_EQ);
  else pack_as(out, in, shift, width);
}

// Coefficient i starts at bit i * width, which is `offset` bits into some byte. SIMD128 cannot
// shift each lane by its own count, so multiplying by 2^(8 - offset) lines the coefficients up.
INLINE void unpack_as(poly *out, const uint8_t *in, unsigned width) {
  const vec start = (vec){0, 1, 2, 3, 4, 5, 6, 7} * (uint16_t)width, byte = start >> 3;
  const vec scale = vec_pick_lanes((vec){256, 128, 64, 32, 16, 8, 4, 2}, start & 7);
  // Swizzles that give a lane its first byte alone, its first and second, or its second and third.
  const vec first = byte | 0x8000, first_two = byte * 0x0101 + 0x0100,
            next_two = first_two + 0x0101;
  const vec to_top = width < 8 ? scale << (8 - width) : scale >> (width - 8);

  for (vec *four = out->vecs; four < out->vecs + POLY_VECS; four += 4) {
    UNROLL for (size_t i = 0; i < 4; i++, in += width) {
      const vec bytes = vec_load(in);
      if (width == MAX_EQ) {
        const vec low = vec_swizzle(bytes, first) * scale >> 8;
        four[i] = (low + vec_swizzle(bytes, next_two) * scale) & ((1U << MAX_EQ) - 1);
      } else {
        // It lies within two bytes. Moving it to the top of the lane and back clears the rest.
        four[i] = vec_swizzle(bytes, first_two) * to_top >> (16 - width);
      }
    }
  }
}

NOINLINE void unpack(poly *out, const uint8_t *in, unsigned width) {
  CHECK(width <= MAX_EQ && width != 11, "no set has this width");
  if (width == MAX_EQ) unpack_as(out, in, MAX_EQ);
  else unpack_as(out, in, width);
}
