// One level of Karatsuba's method, on eight independent products: a vec is one coefficient of each.
//
//   (L + H y)(L' + H' y) = LL' + ((L + H)(L' + H') - LL' - HH') y + HH' y^2
//
// A node's three children are stored side by side, as low, high and sum.
#ifndef SABER_KARATSUBA_LEVEL_H
#define SABER_KARATSUBA_LEVEL_H

#include "../trace.h"
#include "mul.h"

// Arithmetic that the lab build can count. `accumulate` is the addition that schoolbook needs too.
INLINE vec times(vec a, vec b) { return WATCH(count, MULTIPLICATIONS), a * b; }
INLINE vec accumulate(vec a, vec b) { return WATCH(count, SCHOOLBOOK_ADDITIONS), a + b; }
INLINE vec plus(vec a, vec b) { return WATCH(count, KARATSUBA_ADDITIONS), a + b; }
INLINE vec minus(vec a, vec b) { return WATCH(count, KARATSUBA_ADDITIONS), a - b; }

// Splits `nodes` operands of 2n coefficients into children of n.
INLINE void pre_add(vec *out, const vec *in, size_t nodes, size_t n) {
  for (size_t node = 0; node < nodes; node++, in += 2 * n, out += 3 * n) {
    UNROLL for (size_t i = 0; i < n; i++) {
      const vec low = in[i], high = in[n + i];
      out[i] = low;
      out[n + i] = high;
      out[2 * n + i] = plus(low, high);
    }
  }
}

// Joins children's products of 2n - 1 coefficients into `nodes` products of 4n - 1.
INLINE void post_add(vec *out, const vec *in, size_t nodes, size_t n) {
  const size_t length = 2 * n - 1;
  for (size_t node = 0; node < nodes; node++, in += 3 * length, out += 2 * length + 1) {
    const vec *const low = in, *const high = in + length, *const sum = in + 2 * length;
    UNROLL for (size_t i = 0; i + 1 < n; i++) {
      const vec bottom = low[i], top = high[n + i], shared = minus(low[n + i], high[i]);
      out[i] = bottom;
      out[n + i] = plus(minus(sum[i], bottom), shared);
      out[2 * n + i] = minus(minus(sum[n + i], top), shared);
      out[3 * n + i] = top;
    }
    out[n - 1] = low[n - 1];
    out[2 * n - 1] = minus(minus(sum[n - 1], low[n - 1]), high[n - 1]);
    out[3 * n - 1] = high[n - 1];
  }
}

// Multiplies `nodes` pairs of n coefficients by schoolbook, and sums each over the terms.
INLINE void multiply_leaves(vec *out, const vec *a, const vec *s, size_t terms, size_t nodes,
                            size_t n) {
  for (size_t node = 0; node < nodes; node++, a += n, s += n, out += 2 * n - 1) {
    vec sums[31];
    UNROLL for (size_t i = 0; i < n; i++) {
      UNROLL for (size_t k = 0; k < n; k++) {
        const vec product = times(a[i], s[k]);
        sums[i + k] = i == 0 || k == n - 1 ? product : accumulate(sums[i + k], product);
      }
    }
    for (size_t term = 1; term < terms; term++) {
      UNROLL for (size_t i = 0; i < n; i++) {
        UNROLL for (size_t k = 0; k < n; k++) {
          const vec product = times(a[term * MUL_PUBLIC_VECS + i], s[term * MUL_SECRET_VECS + k]);
          sums[i + k] = accumulate(sums[i + k], product);
        }
      }
    }
    UNROLL for (size_t i = 0; i < 2 * n - 1; i++) out[i] = sums[i];
  }
}

#endif
