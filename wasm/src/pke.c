#include "pke.h"

#include "pack.h"
#include "sample.h"
#include "trace.h"

// Too large for the stack, which is wiped whole after every call.
static mul_secret secret[MAX_L];
static mul_public row[MAX_L];

void pke_wipe(const params *set) {
  zero_bytes(secret, set->l * sizeof *secret);
  zero_bytes(row, set->l * sizeof *row);
}

// The constants that turn truncation into rounding.
INLINE unsigned h1(const params *set) { return 1U << (set->eq - EP - 1); }
INLINE unsigned h2(const params *set) {
  return (1U << (EP - 2)) - (1U << (EP - 1 - set->et)) + h1(set);
}

// Evaluates l packed polynomials that lie `stride` polynomials apart.
NOINLINE static const mul_public *evaluate(const params *set, mul_public *out,
                                           const uint8_t *packed, unsigned width, size_t stride) {
  for (size_t j = 0; j < set->l; j++) {
    poly a;
    unpack(&a, packed + j * stride * poly_bytes(width), width);
    TRACE(polynomial, "public", &a);
    mul.evaluate_public(&out[j], &a);
  }
  return out;
}

void pke_prepare(const params *set, pke_prepared_key *out, const uint8_t *matrix,
                 const uint8_t *b) {
  for (size_t i = 0; i < set->l; i++) {
    evaluate(set, out->rows[i], matrix + i * secret_bytes(set), set->eq, 1);
  }
  evaluate(set, out->rows[set->l], b, EP, 1);
}

NOINLINE void pke_sample_secret(const params *set, uint8_t *packed, hash_job *noise) {
  const uint8_t *const bits = hash_wait(noise, noise_bytes(set));
  for (size_t j = 0; j < set->l; j++) {
    poly s;
    sample_secret(set, &s, bits + j * poly_bytes(set->mu));
    TRACE(polynomial, "secret", &s);
    if (packed) pack(packed + j * poly_bytes(set->eq), &s, 0, set->eq);
    mul.evaluate_secret(&secret[j], &s);
  }
}

NOINLINE vec pke_load_secret(const params *set, const uint8_t *packed) {
  vec out_of_range = {0};
  for (size_t j = 0; j < set->l; j++) {
    poly s;
    out_of_range |= unpack_secret(set, &s, packed + j * poly_bytes(set->eq));
    TRACE(polynomial, "secret", &s);
    mul.evaluate_secret(&secret[j], &s);
  }
  return out_of_range;
}

// Writes polynomial i of a rounded vector: (a . s + h1) >> (eq - EP).
NOINLINE static void round_product(const params *set, uint8_t *out, size_t i, const mul_public *a,
                                   hash_job *reader) {
  poly sum;
  mul.dot(&sum, a, secret, set->l);
  TRACE(polynomial, "product", &sum);
  const vec half = vec_splat(h1(set));
  for (int k = 0; k < POLY_VECS; k++) sum.vecs[k] += half;
  pack(out + i * ROUNDED_BYTES, &sum, set->eq - EP, EP);
  if (reader) hash_feed(reader, (i + 1) * ROUNDED_BYTES);
}

// Sets `sum` to a . s + constant - (packed << (EP - width)), which both hides and uncovers a
// message.
NOINLINE static void subtract_from_product(const params *set, poly *sum, const mul_public *a,
                                           unsigned constant, const uint8_t *packed,
                                           unsigned width) {
  poly term;
  mul.dot(sum, a, secret, set->l);
  TRACE(polynomial, "product", sum);
  unpack(&term, packed, width);
  const vec offset = vec_splat(constant), scale = vec_splat(1U << (EP - width));
  for (int k = 0; k < POLY_VECS; k++) sum->vecs[k] += offset - term.vecs[k] * scale;
}

void pke_derive_b(const params *set, uint8_t *b, hash_job *matrix, hash_job *reader) {
  const size_t entry_bytes = poly_bytes(set->eq), last_row = matrix_bytes(set) - secret_bytes(set);
  for (size_t i = 0; i < set->l; i++) {
    const uint8_t *const column =
        hash_wait(matrix, last_row + (i + 1) * entry_bytes) + i * entry_bytes;
    round_product(set, b, i, evaluate(set, row, column, set->eq, set->l), reader);
  }
  if (reader) hash_feed(reader, public_key_bytes(set));
}

// Row i of A, or b for i = l.
static const mul_public *key_row(const params *set, const pke_public_key *key, size_t i) {
  if (key->prepared) return key->prepared->rows[i];
  if (i == set->l) return evaluate(set, row, key->b, EP, 1);
  const uint8_t *const matrix = hash_wait(key->matrix, (i + 1) * secret_bytes(set));
  return evaluate(set, row, matrix + i * secret_bytes(set), set->eq, 1);
}

NOINLINE void pke_encrypt(const params *set, uint8_t *ciphertext, const pke_public_key *key,
                          const uint8_t *message, hash_job *reader) {
  for (size_t i = 0; i < set->l; i++)
    round_product(set, ciphertext, i, key_row(set, key, i), reader);
  poly masked;
  subtract_from_product(set, &masked, key_row(set, key, set->l), h1(set), message, 1);
  pack(ciphertext + rounded_bytes(set), &masked, EP - set->et, set->et);
  if (reader) hash_feed(reader, ciphertext_bytes(set));
}

void pke_decrypt(const params *set, uint8_t *message, const uint8_t *ciphertext) {
  poly noisy;
  subtract_from_product(set, &noisy, evaluate(set, row, ciphertext, EP, 1), h2(set),
                        ciphertext + rounded_bytes(set), set->et);
  TRACE(polynomial, "noisy message", &noisy);
  pack(message, &noisy, EP - 1, 1);
}
