// The key encapsulation mechanism, for one to four operations at a time.
#ifndef SABER_KEM_H
#define SABER_KEM_H

#include "pack.h"
#include "pke.h"

enum { KEM_MAX_ITEMS = KECCAK_LANES };

// One operation's inputs, outputs and intermediate bytes.
typedef struct {
  _Alignas(16) uint8_t seed[3 * SEED_BYTES]; // a | c | z for keygen; the coins for encapsulation
  uint8_t shared_secret[SEED_BYTES];
  uint8_t key[MAX_SECRET_KEY_BYTES]; // s | pk | H(pk) | z; a public key alone has the same place
  uint8_t ciphertext[MAX_CIPHERTEXT_BYTES];

  uint8_t g_input[2 * SEED_BYTES];  // m | H(pk)
  uint8_t g_output[2 * SEED_BYTES]; // K | r
  uint8_t h_input[2 * SEED_BYTES];  // K or z | H(ct)
  uint8_t recomputed_hash[SEED_BYTES];
  uint8_t recomputed[MAX_CIPHERTEXT_BYTES];
  uint8_t noise[MAX_NOISE_BYTES];
  uint8_t matrix[MAX_MATRIX_BYTES];
  uint8_t slack[PACK_SLACK];
} kem_item;

// Holds nothing secret.
typedef struct {
  pke_prepared_key key;
  uint8_t hash[SEED_BYTES];
} kem_prepared_key;

// seed -> key
void kem_keygen(const params *set, kem_item *items, unsigned count);

// seed, and the public part of key unless `prepared` is given -> ciphertext, shared_secret
void kem_encapsulate(const params *set, kem_item *items, unsigned count,
                     const kem_prepared_key *prepared);

// ciphertext, key -> shared_secret. Returns a bit for each item whose key is corrupt.
// With `prepared`, all use the first item's key, which must have passed kem_check_secret_key.
unsigned kem_decapsulate(const params *set, kem_item *items, unsigned count,
                         const kem_prepared_key *prepared);

// the public part of key -> matrix, and H(pk) in its place in key
void kem_expand_public_key(const params *set, kem_item *item);

// key -> matrix. Returns 1 if the key is corrupt, or its s does not produce its public key.
unsigned kem_check_secret_key(const params *set, kem_item *item);

// Reads the matrix, pk and H(pk) that either function above leaves.
void kem_prepare(const params *set, kem_prepared_key *out, kem_item *item);

#endif
