#include "kem.h"

#include "constant_time.h"

// The parts of a secret key.
INLINE uint8_t *public_key(const params *set, kem_item *item) {
  return item->key + secret_bytes(set);
}
INLINE uint8_t *matrix_seed(const params *set, kem_item *item) {
  return public_key(set, item) + rounded_bytes(set);
}
INLINE uint8_t *public_key_hash(const params *set, kem_item *item) {
  return matrix_seed(set, item) + SEED_BYTES;
}
INLINE uint8_t *rejection_key(const params *set, kem_item *item) {
  return public_key_hash(set, item) + SEED_BYTES;
}

static hash_job *queue_matrix(const params *set, hash_queue *queue, kem_item *item) {
  return hash_xof(queue, item->matrix, matrix_bytes(set), matrix_seed(set, item));
}

static hash_job *queue_key_hash(const params *set, hash_queue *queue, uint8_t *out,
                                kem_item *item) {
  return hash_h(queue, out, public_key(set, item), public_key_bytes(set));
}

static hash_job *queue_ciphertext_hash(const params *set, hash_queue *queue, kem_item *item) {
  return hash_h(queue, item->h_input + SEED_BYTES, item->ciphertext, ciphertext_bytes(set));
}

// Follows G, whose second half is the seed r.
static hash_job *queue_noise(const params *set, hash_queue *queue, kem_item *item) {
  return hash_then(hash_xof(queue, item->noise, noise_bytes(set), item->g_output + SEED_BYTES));
}

// Matrices take longest, so they go into the queue first.
static void queue_public_keys(const params *set, hash_queue *queue, pke_public_key *keys,
                              kem_item *items, unsigned count, const kem_prepared_key *prepared) {
  for (unsigned i = 0; i < count; i++) {
    keys[i] = prepared ? (pke_public_key){.prepared = &prepared->key}
                       : (pke_public_key){.b = public_key(set, &items[i]),
                                          .matrix = queue_matrix(set, queue, &items[i])};
  }
}

static void derive_shared_secrets(hash_queue *queue, kem_item *items, unsigned count) {
  hash_finish(queue);
  for (kem_item *item = items; item < items + count; item++) {
    hash_h(queue, item->shared_secret, item->h_input, sizeof item->h_input);
  }
  hash_finish(queue);
}

void kem_keygen(const params *set, kem_item *items, unsigned count) {
  hash_queue queue;
  hash_job *matrix[KEM_MAX_ITEMS], *noise[KEM_MAX_ITEMS];
  hash_begin(&queue, set, count);
  for (unsigned i = 0; i < count; i++) {
    hash_xof(&queue, matrix_seed(set, &items[i]), SEED_BYTES, items[i].seed);
    matrix[i] = hash_then(queue_matrix(set, &queue, &items[i]));
  }
  for (unsigned i = 0; i < count; i++) {
    noise[i] = hash_xof(&queue, items[i].noise, noise_bytes(set), items[i].seed + SEED_BYTES);
  }
  for (unsigned i = 0; i < count; i++) {
    kem_item *const item = &items[i];
    pke_sample_secret(set, item->key, noise[i]);
    hash_job *const reader = queue_key_hash(set, &queue, public_key_hash(set, item), item);
    pke_derive_b(set, public_key(set, item), matrix[i], hash_feed(reader, 0));
    copy_bytes(rejection_key(set, item), item->seed + 2 * SEED_BYTES, SEED_BYTES);
  }
  hash_finish(&queue);
}

void kem_encapsulate(const params *set, kem_item *items, unsigned count,
                     const kem_prepared_key *prepared) {
  hash_queue queue;
  pke_public_key keys[KEM_MAX_ITEMS];
  hash_job *noise[KEM_MAX_ITEMS];
  hash_begin(&queue, set, count);
  queue_public_keys(set, &queue, keys, items, count, prepared);
  for (unsigned i = 0; i < count; i++) {
    kem_item *const item = &items[i];
    hash_h(&queue, item->g_input, item->seed, SEED_BYTES);
    if (prepared) copy_bytes(item->g_input + SEED_BYTES, prepared->hash, SEED_BYTES);
    else hash_then(queue_key_hash(set, &queue, item->g_input + SEED_BYTES, item));
    hash_then(hash_g(&queue, item->g_output, item->g_input));
    noise[i] = queue_noise(set, &queue, item);
  }
  for (unsigned i = 0; i < count; i++) {
    kem_item *const item = &items[i];
    pke_sample_secret(set, NULL, noise[i]);
    hash_job *const reader = queue_ciphertext_hash(set, &queue, item);
    pke_encrypt(set, item->ciphertext, &keys[i], item->g_input, hash_feed(reader, 0));
    copy_bytes(item->h_input, item->g_output, SEED_BYTES);
  }
  derive_shared_secrets(&queue, items, count);
}

static vec key_hash_difference(const params *set, kem_item *item) {
  return difference(item->recomputed_hash, public_key_hash(set, item), SEED_BYTES);
}

unsigned kem_decapsulate(const params *set, kem_item *items, unsigned count,
                         const kem_prepared_key *prepared) {
  hash_queue queue;
  pke_public_key keys[KEM_MAX_ITEMS];
  hash_job *noise[KEM_MAX_ITEMS];
  vec key_faults[KEM_MAX_ITEMS] = {0};
  hash_begin(&queue, set, count);
  queue_public_keys(set, &queue, keys, items, count, prepared);
  for (unsigned i = 0; i < count; i++) {
    kem_item *const item = &items[i], *const owner = prepared ? items : item;
    if (item == owner) key_faults[i] = pke_load_secret(set, item->key);
    pke_decrypt(set, item->g_input, item->ciphertext);
    copy_bytes(item->g_input + SEED_BYTES, public_key_hash(set, owner), SEED_BYTES);
    hash_g(&queue, item->g_output, item->g_input);
    noise[i] = queue_noise(set, &queue, item);
  }
  for (unsigned i = 0; i < count; i++) queue_ciphertext_hash(set, &queue, &items[i]);
  for (unsigned i = 0; i < count && !prepared; i++) {
    queue_key_hash(set, &queue, items[i].recomputed_hash, &items[i]);
  }
  for (unsigned i = 0; i < count; i++) {
    kem_item *const item = &items[i], *const owner = prepared ? items : item;
    pke_sample_secret(set, NULL, noise[i]);
    pke_encrypt(set, item->recomputed, &keys[i], item->g_input, NULL);
    const vec forgery = difference(item->recomputed, item->ciphertext, ciphertext_bytes(set));
    copy_bytes(item->h_input, item->g_output, SEED_BYTES);
    copy_if(mask_if_any(forgery), item->h_input, rejection_key(set, owner), SEED_BYTES);
  }
  derive_shared_secrets(&queue, items, count);

  unsigned corrupt = 0;
  for (unsigned i = 0; i < count && !prepared; i++) {
    corrupt |= (unsigned)mask_if_any(key_faults[i] | key_hash_difference(set, &items[i])) & 1U << i;
  }
  return corrupt;
}

void kem_expand_public_key(const params *set, kem_item *item) {
  hash_queue queue;
  hash_begin(&queue, set, 1);
  queue_matrix(set, &queue, item);
  queue_key_hash(set, &queue, public_key_hash(set, item), item);
  hash_finish(&queue);
}

unsigned kem_check_secret_key(const params *set, kem_item *item) {
  hash_queue queue;
  hash_begin(&queue, set, 1);
  hash_job *const matrix = queue_matrix(set, &queue, item);
  queue_key_hash(set, &queue, item->recomputed_hash, item);
  vec faults = pke_load_secret(set, item->key);
  pke_derive_b(set, item->recomputed, matrix, NULL);
  hash_finish(&queue);
  faults |= difference(item->recomputed, public_key(set, item), rounded_bytes(set));
  return mask_if_any(faults | key_hash_difference(set, item)) & 1;
}

void kem_prepare(const params *set, kem_prepared_key *out, kem_item *item) {
  pke_prepare(set, &out->key, item->matrix, public_key(set, item));
  copy_bytes(out->hash, public_key_hash(set, item), SEED_BYTES);
}
