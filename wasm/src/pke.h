// Saber's public-key encryption, which is secure against passive attackers only.
//
// The matrix and the noise arrive as hash jobs, and the output leaves through `reader`, a job that
// hashes it (or NULL). Working a row at a time lets that hash start while the matrix is unfinished.
#ifndef SABER_PKE_H
#define SABER_PKE_H

#include "mul/mul.h"
#include "symmetric.h"

// The rows of A and then b, evaluated.
typedef struct {
  mul_public rows[MAX_L + 1][MAX_L];
} pke_prepared_key;

// A public key: either `prepared`, or the packed b and the job that makes A.
typedef struct {
  const pke_prepared_key *prepared;
  const uint8_t *b;
  hash_job *matrix;
} pke_public_key;

void pke_prepare(const params *set, pke_prepared_key *out, const uint8_t *matrix, const uint8_t *b);

// Each sets the secret vector that the three functions below use.
// pke_sample_secret also packs it, unless `packed` is NULL.
void pke_sample_secret(const params *set, uint8_t *packed, hash_job *noise);
// The result is zero exactly if every coefficient is in range.
vec pke_load_secret(const params *set, const uint8_t *packed);

void pke_derive_b(const params *set, uint8_t *b, hash_job *matrix, hash_job *reader);
void pke_encrypt(const params *set, uint8_t *ciphertext, const pke_public_key *key,
                 const uint8_t *message, hash_job *reader);
void pke_decrypt(const params *set, uint8_t *message, const uint8_t *ciphertext);

void pke_wipe(const params *set);

#endif
