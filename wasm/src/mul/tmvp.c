// The product as a Toeplitz matrix (the secret) times a vector (the public operand).
//
// Take a polynomial's coefficients four at a time. Output r of a group is the sum over k of
// s[r - k] * a[k]: a 4 x 4 Toeplitz matrix with the seven entries s[-3] to s[3]. The groups then
// multiply like the coefficients of a polynomial a quarter as long, in the same kind of ring, so
// the split repeats and the reduction by x^256 + 1 costs nothing:
//
//   256 -> 7 x 64   Toom-Cook's split. The seven products share a vector, one in each lane.
//    64 -> 9 x 16   two levels of Karatsuba's split
//    16 -> 9 x 4    two more
//     4 -> 3 x 2    one more, in registers, over a schoolbook base
//
// This form moves the costly half of each split from the result to the secret, which is reused.
#include "mul.h"
#include "toom_points.h"

enum { BLOCK = 4, SECRET_BLOCK = 6, BLOCKS = 81 };
_Static_assert(MUL_PUBLIC_VECS >= BLOCKS * BLOCK, "an evaluated public operand must fit");
_Static_assert(MUL_SECRET_VECS >= BLOCKS * SECRET_BLOCK, "an evaluated secret must fit");

static void toom_split_public(vec out[TOOM_LENGTH], const poly *a) {
  for (size_t i = 0; i < TOOM_LENGTH; i++) {
    vec sum = {0};
    UNROLL for (size_t k = 0; k < 4; k++) sum += toom_powers(3 - k) * a->coefficients[4 * i + k];
    out[i] = sum;
  }
}

static void toom_split_secret(vec out[TOOM_LENGTH], const poly *s) {
  vec window[7];
  UNROLL for (size_t k = 0; k < 3; k++) window[4 + k] = -vec_splat(s->coefficients[N - 3 + k]);
  for (size_t i = 0; i < TOOM_LENGTH; i++) {
    vec sum = {0};
    UNROLL for (size_t k = 0; k < 7; k++) {
      window[k] = k < 3 ? window[4 + k] : vec_splat(s->coefficients[4 * i + k - 3]);
      sum += window[k] * toom_weights(k);
    }
    out[i] = sum;
  }
}

// Output r of a group is its seven lanes weighted by toom_powers(r).
static void toom_join(poly *out, const vec in[TOOM_LENGTH]) {
  for (size_t i = 0; i < TOOM_LENGTH / VEC_LANES; i++) {
    vec at[VEC_LANES], low[2], high[2];
    vec_transpose(at, 1, in + VEC_LANES * i, 1);
    const vec even1 = at[1] + at[2], odd1 = at[1] - at[2];
    const vec even2 = at[3] + at[4], odd2 = at[3] - at[4];
    vec_zip(low, (at[0] + even1 + even2 + 8 * at[5]) >> 3, (odd1 + 2 * odd2 + 4 * at[5]) >> 3, 1);
    vec_zip(high, (even1 + 4 * even2 + 2 * at[5]) >> 3, (odd1 + 8 * odd2 + at[5] + at[6]) >> 3, 1);
    vec_zip(&out->vecs[4 * i], low[0], high[0], 2);
    vec_zip(&out->vecs[4 * i + 2], low[1], high[1], 2);
  }
}

// Karatsuba's split of a 2 x 2 Toeplitz product, which the next three functions apply twice:
//
//   | t1 t0 | | a0 |   | p0 + p1 |     p0 = t1 (a0 + a1)
//   | t2 t1 | | a1 | = | p0 + p2 |     p1 = (t0 - t1) a1     p2 = (t2 - t1) a0
//
// Each turns a polynomial of 4 * length coefficients into nine of `length`, or back.

INLINE void split_public(vec *out, const vec *in, size_t length) {
  UNROLL for (size_t i = 0; i < 4; i++) {
    const vec *const a = in + 4 * i;
    const vec halves[3][2] = {{a[0] + a[2], a[1] + a[3]}, {a[2], a[3]}, {a[0], a[1]}};
    UNROLL for (size_t p = 0; p < 3; p++) {
      out[(3 * p + 0) * length + i] = halves[p][0] + halves[p][1];
      out[(3 * p + 1) * length + i] = halves[p][1];
      out[(3 * p + 2) * length + i] = halves[p][0];
    }
  }
}

INLINE void split_secret(vec *out, size_t stride, const vec *in, size_t length) {
  vec t[7];
  UNROLL for (size_t k = 0; k < 3; k++) t[4 + k] = -in[4 * length - 3 + k];
  for (size_t i = 0; i < length; i++) {
    UNROLL for (size_t k = 0; k < 7; k++) t[k] = k < 3 ? t[4 + k] : in[4 * i + k - 3];
    UNROLL for (size_t p = 0; p < 3; p++) {
      vec half[3];
      UNROLL for (size_t k = 0; k < 3; k++) {
        half[k] = p == 0 ? t[2 + k] : t[(p == 1 ? 0 : 4) + k] - t[2 + k];
      }
      out[(3 * p + 0) * stride + i] = half[1];
      out[(3 * p + 1) * stride + i] = half[0] - half[1];
      out[(3 * p + 2) * stride + i] = half[2] - half[1];
    }
  }
}

INLINE void join(vec *out, const vec *in, size_t length) {
  for (size_t i = 0; i < length; i++) {
    vec halves[3][2];
    UNROLL for (size_t p = 0; p < 3; p++) {
      halves[p][0] = in[3 * p * length + i] + in[(3 * p + 1) * length + i];
      halves[p][1] = in[3 * p * length + i] + in[(3 * p + 2) * length + i];
    }
    UNROLL for (size_t r = 0; r < 4; r++) out[4 * i + r] = halves[0][r & 1] + halves[1 + r / 2][r & 1];
  }
}

NOINLINE static void evaluate_public(mul_public *out, const poly *a) {
  vec whole[TOOM_LENGTH], parts[9 * 16];
  toom_split_public(whole, a);
  for (size_t i = 0; i < 4; i++) split_public(parts + 4 * i, whole + 16 * i, 16);
  for (size_t p = 0; p < 9; p++) split_public(out->vecs + 9 * BLOCK * p, parts + 16 * p, BLOCK);
}

NOINLINE static void evaluate_secret(mul_secret *out, const poly *s) {
  vec whole[TOOM_LENGTH], parts[9 * 16];
  toom_split_secret(whole, s);
  split_secret(parts, 16, whole, 16);
  for (size_t p = 0; p < 9; p++) {
    split_secret(out->vecs + 9 * SECRET_BLOCK * p, SECRET_BLOCK, parts + 16 * p, BLOCK);
  }
  // The last split, into even and odd coefficients: t1, t0 - t1 and t2 - t1, two vectors each.
  for (vec *t = out->vecs; t < out->vecs + BLOCKS * SECRET_BLOCK; t += SECRET_BLOCK) {
    const vec s0 = t[0], s1 = t[1], s2 = t[2], s3 = t[3];
    t[1] = s2;
    t[2] = -s3 - s0;
    t[3] = s1 - s2;
    t[4] = s1 - s0;
    t[5] = s3 - s2;
  }
}

// The schoolbook base: sum += t * a modulo x^2 + 1.
INLINE void multiply_add(vec sum[2], const vec t[2], vec a0, vec a1) {
  sum[0] += t[0] * a0 - t[1] * a1;
  sum[1] += t[0] * a1 + t[1] * a0;
}

INLINE void multiply_term(vec p[3][2], const vec *a, const vec *t) {
  multiply_add(p[0], t, a[0] + a[1], a[2] + a[3]);
  multiply_add(p[1], t + 2, a[1], a[3]);
  multiply_add(p[2], t + 4, a[0], a[2]);
}

INLINE void multiply_blocks(vec *out, const vec *a, const vec *t, size_t terms) {
  for (size_t block = 0; block < 9; block++, out += BLOCK, a += BLOCK, t += SECRET_BLOCK) {
    vec p[3][2] = {0};
    UNROLL for (size_t j = 0; j < terms; j++) {
      multiply_term(p, a + j * MUL_PUBLIC_VECS, t + j * MUL_SECRET_VECS);
    }
    UNROLL for (size_t r = 0; r < BLOCK; r++) out[r] = p[0][r / 2] + p[1 + (r & 1)][r / 2];
  }
}

NOINLINE static void dot(poly *out, const mul_public *a, const mul_secret *s, size_t terms) {
  vec blocks[9 * BLOCK], parts[9 * 16], whole[TOOM_LENGTH];
  for (size_t p = 0; p < 9; p++) {
    const vec *const a_blocks = a->vecs + 9 * BLOCK * p, *const s_blocks = s->vecs + 9 * SECRET_BLOCK * p;
    if (terms == 1) multiply_blocks(blocks, a_blocks, s_blocks, 1);
    else if (terms == 2) multiply_blocks(blocks, a_blocks, s_blocks, 2);
    else if (terms == 3) multiply_blocks(blocks, a_blocks, s_blocks, 3);
    else multiply_blocks(blocks, a_blocks, s_blocks, 4);
    join(parts + 16 * p, blocks, BLOCK);
  }
  join(whole, parts, 16);
  toom_join(out, whole);
}

const multiplier mul_tmvp = {evaluate_public, evaluate_secret, dot};
