// Saber's twelve parameter sets, as run-time values.
#ifndef SABER_PARAMS_H
#define SABER_PARAMS_H

#include "vec.h"

enum {
  N = 256, // coefficients of a polynomial, modulo x^N + 1
  POLY_VECS = N / VEC_LANES,
  EP = 10, // p = 2^EP
  MAX_L = 4,
  MAX_EQ = 13,
  SEED_BYTES = 32, // seeds, messages, digests of H and shared secrets
  BYTES_PER_BIT = N / 8,
  ROUNDED_BYTES = EP * BYTES_PER_BIT,
  MAX_MATRIX_BYTES = MAX_L * MAX_L * MAX_EQ * BYTES_PER_BIT,
  MAX_NOISE_BYTES = 768,
  MAX_SECRET_KEY_BYTES = 3040,
  MAX_CIPHERTEXT_BYTES = 1472,
};

typedef union {
  vec vecs[POLY_VECS];
  uint16_t coefficients[N];
} poly;

typedef struct {
  size_t l;     // polynomials in a vector
  unsigned mu;  // random bits behind each secret coefficient
  unsigned eq;  // q = 2^eq
  unsigned et;  // T = 2^et
  bool uniform; // uSaber: secrets are uniform, not binomial
  bool nineties;
} params;

// A set's id is its level (0 to 2) plus these flags.
enum { SET_LEVEL = 3, SET_UNIFORM = 4, SET_NINETIES = 8 };

INLINE params params_of(unsigned id) {
  static const uint8_t et[] = {3, 4, 6};
  const unsigned level = id & SET_LEVEL;
  const bool uniform = id & SET_UNIFORM;
  return (params){.l = level + 2,
                  .mu = uniform ? 2 : 10 - 2 * level,
                  .eq = uniform ? 12 : 13,
                  .et = et[level],
                  .uniform = uniform,
                  .nineties = id & SET_NINETIES};
}

INLINE size_t poly_bytes(unsigned width) { return (size_t)width * BYTES_PER_BIT; }
INLINE size_t secret_bytes(const params *set) { return set->l * poly_bytes(set->eq); }
INLINE size_t matrix_bytes(const params *set) { return set->l * secret_bytes(set); }
INLINE size_t noise_bytes(const params *set) { return set->l * poly_bytes(set->mu); }
INLINE size_t rounded_bytes(const params *set) { return set->l * ROUNDED_BYTES; }
INLINE size_t public_key_bytes(const params *set) { return rounded_bytes(set) + SEED_BYTES; }
INLINE size_t ciphertext_bytes(const params *set) {
  return rounded_bytes(set) + poly_bytes(set->et);
}

#endif
