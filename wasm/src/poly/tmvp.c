// The product as a Toeplitz matrix (the secret) times a vector (the public operand) [TMVP].
//
// Take the coefficients in groups of four. Let a_k be the polynomial in y = x^4 that has place k of
// each group, so that a = a_0 + a_1 x + a_2 x^2 + a_3 x^3. Then c = s a is
//
//   | c_0 |   | t_3 t_2 t_1 t_0 | | a_0 |
//   | c_1 | = | t_4 t_3 t_2 t_1 | | a_1 |
//   | c_2 |   | t_5 t_4 t_3 t_2 | | a_2 |
//   | c_3 |   | t_6 t_5 t_4 t_3 | | a_3 |
//
// t_3 to t_6 are s_0 to s_3, and t_0 to t_2 are y s_1 to y s_3. So for group i, t_0 to t_6 are
// coefficients 4i - 3 to 4i + 3 of s: a window that slides along s. Before s[0], it finds the end
// of s, negated.
//
// Each entry is a polynomial modulo y^64 + 1, the same kind of ring at a quarter of the length. So
// the split repeats, no product grows, and the reduction by x^256 + 1 costs nothing:
//
//   256 -> 7 x 64   Toom-Cook: 7 products for the matrix's 16. Each takes one lane of a vector.
//    64 -> 9 x 16   Karatsuba, twice: 9 products for 16. We call each a part.
//    16 -> 9 x 4    The same again. We call each a block, and multiply it by schoolbook.
//
// This form puts the costly side of each split on the secret, which is used again and again.
// Values are any 16 bits, and wrap round. Only the last step, a shift, is not exact modulo 2^16.
#include "mul.h"
#include "toom_points.h"

enum {
  BLOCK_LENGTH = 4,
  PART_LENGTH = 16,
  PART_VECS = 9 * BLOCK_LENGTH,
  OPERAND_VECS = 9 * PART_VECS
};
_Static_assert(MUL_PUBLIC_VECS >= OPERAND_VECS, "an evaluated public operand must fit");
_Static_assert(MUL_SECRET_VECS >= OPERAND_VECS, "an evaluated secret must fit");

// Toom-Cook's split. Let f(X) = a_3 + a_2 X + a_1 X^2 + a_0 X^3. Row r of the matrix says that c_r
// is the sum over k of t_k times coefficient k of X^r f(X). That has degree 6 at most, so its
// coefficients are weighted sums of its values at seven points p. Summing over k first gives
//
//   8 c_r = the sum over p of  p^r * f(p) * (the sum over k of t_k * toom_weights(k) at p).
//
// The next three functions compute the second factor, the third, and the sum over p. At 1/2, the
// first two are scaled by 8. At infinity, they are the terms of X^3.

typedef struct {
  vec first_pair, second_pair, signs;
} split_factors;

// By lane, the pairs' factors give odd(1/2), even(1), odd(1), even(2), odd(2), even(1/2), a_0 and
// a_3.
INLINE split_factors toom_factors(void) {
  return (split_factors){.first_pair = vec_in_register((vec){1, 1, 1, 4, 8, 2, 1, 0}),
                         .second_pair = vec_in_register((vec){4, 1, 1, 1, 2, 8, 0, 1}),
                         .signs = vec_in_register((vec)(vec_signed){0, 1, -1, 1, -1, 1, 1, 0})};
}

// f(p) and f(-p) are even + odd and even - odd, where a_1 and a_3 make the even part, and a_0 and
// a_2 the odd. So each lane computes one part, and then fetches the other from its partner.
INLINE vec toom_split_public(const uint16_t group[4], split_factors by) {
  const vec parts =
      vec_splat_pair(group) * by.first_pair + vec_splat_pair(group + 2) * by.second_pair;
  const vec_signed partners = {7, 2, 1, 4, 3, 0, -1, -1};
  return vec_pick_lanes(parts, (vec)partners) + parts * by.signs;
}

static void toom_split_secret(vec out[TOOM_LENGTH], const poly *s) {
  vec t[7], weights[7];
  UNROLL for (size_t k = 0; k < 7; k++) weights[k] = vec_in_register(toom_weights(k));
  UNROLL for (size_t k = 0; k < 3; k++) t[4 + k] = -vec_splat(s->coefficients[N - 3 + k]);
  for (const uint16_t *group = s->coefficients; group < s->coefficients + N; group += 4) {
    vec sum = {0};
    UNROLL for (size_t k = 0; k < 7; k++) {
      // The window slides on by four: its last three entries become its first, and four are new.
      // For those, `% 4` changes nothing. It shows Clang that the index is not negative, so the
      // offset becomes part of the load and needs no addition.
      t[k] = k < 3 ? t[4 + k] : vec_splat(group[(k - 3) % 4]);
      sum += t[k] * weights[k];
    }
    *out++ = sum;
  }
}

// Eight groups at a time: after transposing, at[p] holds their products at point p. The factors are
// p^r, and the zips put c_0 to c_3 back in order. Dividing by 8 leaves 13 right bits.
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

// Karatsuba's split of a 2 x 2 Toeplitz product:
//
//   | t1 t0 | | a0 |   | p0 + p1 |     p0 = t1 (a0 + a1)
//   | t2 t1 | | a1 | = | p0 + p2 |     p1 = (t0 - t1) a1     p2 = (t2 - t1) a0
//
// The 4 x 4 matrix is such a 2 x 2 of 2 x 2 matrices. So split it, and then split each of p0 to p2.
// Product 3i + j is p_j of p_i. The nine lie `stride` vectors apart, as each is a polynomial.

// A low half goes to p2 and a high half to p1. So a_0 to a_3 are the operands of 8, 7, 5 and 4.
INLINE size_t place_of(size_t k) {
  static const uint8_t places[4] = {8, 7, 5, 4};
  return places[k];
}

// Writes the other five operands, which are sums.
INLINE void add_sums(vec *nine, size_t stride, const vec a[4]) {
  const vec even = a[0] + a[2], odd = a[1] + a[3];
  nine[0] = even + odd;
  nine[1 * stride] = odd;
  nine[2 * stride] = even;
  nine[3 * stride] = a[2] + a[3];
  nine[6 * stride] = a[0] + a[1];
}

// 4 * length coefficients become nine polynomials of `length`, one after the other.
INLINE void split_secret(vec *out, const vec *in, size_t length) {
  vec t[7];
  UNROLL for (size_t k = 0; k < 3; k++) t[4 + k] = -in[4 * length - 3 + k];
  for (const vec *const end = in + 4 * length; in < end; in += 4, out++) {
    // The window slides on by four, as it does for Toom-Cook's split of the secret.
    UNROLL for (size_t k = 0; k < 7; k++) t[k] = k < 3 ? t[4 + k] : in[(k - 3) % 4];
    UNROLL for (size_t i = 0; i < 3; i++) {
      // The three 2 x 2 matrices have the diagonals t[0..2], t[2..4] and t[4..6].
      vec half[3];
      UNROLL for (size_t k = 0; k < 3; k++) {
        if (i == 0) half[k] = t[2 + k];
        else half[k] = t[4 * (i - 1) + k] - t[2 + k];
      }
      out[(3 * i + 0) * length] = half[1];
      out[(3 * i + 1) * length] = half[0] - half[1];
      out[(3 * i + 2) * length] = half[2] - half[1];
    }
  }
}

// The way back: nine products of `length` become 4 * length coefficients.
INLINE void join(vec *out, const vec *in, size_t length) {
  for (const vec *const end = in + length; in < end; in++, out += 4) {
    vec p[3][2];
    UNROLL for (size_t i = 0; i < 3; i++) {
      p[i][0] = in[3 * i * length] + in[(3 * i + 1) * length];
      p[i][1] = in[3 * i * length] + in[(3 * i + 2) * length];
    }
    UNROLL for (size_t r = 0; r < 4; r++) out[r] = p[0][r % 2] + p[1 + r / 2][r % 2];
  }
}

// Each value is stored once, where it will be multiplied. Coefficient i of a part is a_(i % 4) of
// that part's group i / 4, so it belongs in block place_of(i % 4), at index i / 4.
NOINLINE static void evaluate_public(mul_public *out, const poly *a) {
  const split_factors factors = toom_factors();
  vec group[4];
  for (size_t i = 0; i < PART_LENGTH; i++) {
    const uint16_t *const sixteen = a->coefficients + 16 * i;
    vec *const nine = out->vecs + place_of(i % 4) * BLOCK_LENGTH + i / 4;
    UNROLL for (size_t k = 0; k < 4; k++) {
      nine[place_of(k) * PART_VECS] = group[k] = toom_split_public(sixteen + 4 * k, factors);
    }
    add_sums(nine, PART_VECS, group);
  }
  for (size_t p = 0; p < 9; p++) {
    vec *const part = out->vecs + p * PART_VECS;
    UNROLL for (size_t i = 0; i < BLOCK_LENGTH; i++) {
      UNROLL for (size_t k = 0; k < 4; k++) group[k] = part[place_of(k) * BLOCK_LENGTH + i];
      add_sums(part + i, BLOCK_LENGTH, group);
    }
  }
}

NOINLINE static void evaluate_secret(mul_secret *out, const poly *s) {
  vec whole[TOOM_LENGTH], parts[9 * PART_LENGTH];
  toom_split_secret(whole, s);
  split_secret(parts, whole, PART_LENGTH);
  for (size_t p = 0; p < 9; p++) {
    split_secret(out->vecs + p * PART_VECS, parts + p * PART_LENGTH, BLOCK_LENGTH);
  }
}

// Schoolbook modulo x^4 + 1, summed over the terms. V8 loads a whole straight run of code before it
// computes any of it, and then spills. The tests of `terms` keep each run within the registers.
INLINE void multiply_block(vec out[BLOCK_LENGTH], const mul_public *publics,
                           const mul_secret *secrets, size_t at, size_t terms) {
  vec sums[BLOCK_LENGTH] = {0};
  UNROLL for (size_t j = 0; j < MAX_L; j++) {
    if (j > 0 && j >= terms) break;
    const vec *const a = &publics[j].vecs[at], *const s = &secrets[j].vecs[at];
    UNROLL for (size_t k = 0; k < BLOCK_LENGTH; k++) {
      UNROLL for (size_t r = 0; r < BLOCK_LENGTH; r++) {
        const vec product = s[(r - k) % BLOCK_LENGTH] * a[k];
        sums[r] += r >= k ? product : -product;
      }
      // Speed: adding up here frees the products' registers (2% of a call in Node 26 and Chromium).
      UNROLL for (size_t r = 0; r < BLOCK_LENGTH; r++) sums[r] = vec_computed_here(sums[r]);
    }
  }
  UNROLL for (size_t r = 0; r < BLOCK_LENGTH; r++) out[r] = sums[r];
}

// Toom-Cook's seven products, each summed over the terms.
INLINE void multiply_lanes(vec out[TOOM_LENGTH], const mul_public *a, const mul_secret *s,
                           size_t terms) {
  vec blocks[PART_VECS], parts[9 * PART_LENGTH];
  for (size_t p = 0; p < 9; p++) {
    for (size_t at = 0; at < PART_VECS; at += BLOCK_LENGTH) {
      multiply_block(blocks + at, a, s, p * PART_VECS + at, terms);
    }
    join(parts + p * PART_LENGTH, blocks, BLOCK_LENGTH);
  }
  join(out, parts, PART_LENGTH);
}

NOINLINE static void dot(poly *out, const mul_public *a, const mul_secret *s, size_t terms) {
  vec products[TOOM_LENGTH];
  multiply_lanes(products, a, s, terms);
  toom_join(out, products);
}

const multiplier mul = {evaluate_public, evaluate_secret, dot};
