// Comparing and choosing without a branch.
#ifndef SABER_CONSTANT_TIME_H
#define SABER_CONSTANT_TIME_H

#include "vec.h"

// Hides a value from the optimizer, which would turn a mask that it understands into a branch.
INLINE uint64_t opaque(uint64_t value) {
  __asm__("" : "+r"(value));
  return value;
}

// All ones if any bit of v is set, else zero.
INLINE uint64_t mask_if_any(vec v) {
  const uint64_t bits = ((vec64)v)[0] | ((vec64)v)[1];
  return opaque(-(opaque(bits | -bits) >> 63));
}

// Zero exactly if the bytes are equal. The length is a multiple of 16.
INLINE vec difference(const uint8_t *a, const uint8_t *b, size_t length) {
  vec bits = {0};
  for (size_t i = 0; i < length; i += sizeof bits) bits |= vec_load(a + i) ^ vec_load(b + i);
  return bits;
}

// Copies if the mask is all ones and not if it is zero. The length is a multiple of 8.
INLINE void copy_if(uint64_t mask, uint8_t *to, const uint8_t *from, size_t length) {
  for (size_t i = 0; i < length; i += 8) {
    store64(to + i, load64(to + i) ^ (mask & (load64(to + i) ^ load64(from + i))));
  }
}

#endif
