// Keccak-f[1600] of [FIPS 202] on four independent states, called lanes after the vector lanes
// that hold them. What the standard calls a lane is a word here.
#ifndef SABER_KECCAK_H
#define SABER_KECCAK_H

#include "../vec.h"

enum { KECCAK_LANES = 4, KECCAK_WORDS = 25 };

// The same word of all four lanes, side by side: one AVX2 register, or two of SIMD128.
typedef uint64_t keccak_word __attribute__((vector_size(8 * KECCAK_LANES), may_alias));

typedef struct {
  keccak_word words[KECCAK_WORDS];
  keccak_word dummy[5];                  // written for speed alone: see keccak_round.h
  keccak_word other_words[KECCAK_WORDS]; // rounds alternate between the two copies
} keccak_states;

// Word i of a lane is at index i * KECCAK_LANES.
INLINE uint64_t *keccak_lane(keccak_states *states, unsigned lane) {
  return (uint64_t *)states->words + lane;
}

// Permutes the lanes whose bits are set, and leaves the others as they are.
void keccak_permute(keccak_states *states, unsigned lanes);

// Zeroes the copy that keccak_permute keeps of a lane that it permuted alone.
void keccak_wipe(void);

#endif
