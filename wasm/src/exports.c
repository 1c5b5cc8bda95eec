#include "exports.h"

#include "hooks.h"

// Apart from the stack and keccak.c's lone state, this is all the memory that the core writes.
kem_item saber_items[MAX_ITEMS];
static pke_scratch scratch;
static prepared_key prepared;

EXPORT("address") uint8_t *saber_address(unsigned item, field which) {
  static const uint16_t offsets[] = {
      [FIELD_RANDOM] = offsetof(kem_item, random),
      [FIELD_K] = offsetof(kem_item, K),
      [FIELD_SK] = offsetof(kem_item, sk),
      [FIELD_C] = offsetof(kem_item, c),
      [FIELD_A] = offsetof(kem_item, pke.A_buffer),
      // A hash on its own borrows the two longest fields.
      [FIELD_HASH_IN] = offsetof(kem_item, pke.A_buffer),
      [FIELD_HASH_OUT] = offsetof(kem_item, sk),
  };
  return (uint8_t *)&saber_items[item] + offsets[which];
}

EXPORT("keygen") void saber_keygen(unsigned set, unsigned count) {
  const params chosen = params_of(set);
  run_keygen(&chosen, saber_items, count, &scratch);
}

EXPORT("encapsulate") void saber_encapsulate(unsigned set, unsigned count, bool use_prepared) {
  const params chosen = params_of(set);
  run_encapsulate(&chosen, saber_items, count, &scratch, use_prepared ? &prepared : NULL);
}

EXPORT("decapsulate") unsigned saber_decapsulate(unsigned set, unsigned count, bool use_prepared) {
  const params chosen = params_of(set);
  return run_decapsulate(&chosen, saber_items, count, &scratch, use_prepared ? &prepared : NULL);
}

EXPORT("expandPublicKey") void saber_expand_public_key(unsigned set) {
  const params chosen = params_of(set);
  expand_public_key(&chosen, saber_items);
}

EXPORT("checkSecretKey") unsigned saber_check_secret_key(unsigned set) {
  const params chosen = params_of(set);
  return check_secret_key(&chosen, saber_items, &scratch);
}

EXPORT("prepare") void saber_prepare(unsigned set) {
  const params chosen = params_of(set);
  prepare_key(&chosen, &prepared, saber_items);
}

EXPORT("hash") void saber_hash(bool shake, size_t in_length, size_t out_length) {
  CHECK(in_length <= MAX_HASH_BYTES && out_length <= MAX_HASH_BYTES, "a hash is too long");
  const size_t whole_words = (out_length + 7) & ~(size_t)7;
  hash_queue queue;
  hash_begin(&queue, false, 1);
  hash(&queue, shake ? HASH_SHAKE256 : HASH_H, saber_address(0, FIELD_HASH_OUT), whole_words,
       given(saber_address(0, FIELD_HASH_IN), in_length), (future){0});
  hash_finish(&queue);
}

EXPORT("wipe") void saber_wipe(unsigned set, unsigned count) {
  const size_t l = params_of(set).l;
  zero_bytes(scratch.s.entries, l * sizeof *scratch.s.entries);
  zero_bytes(scratch.a.entries, l * sizeof *scratch.a.entries);
  zero_bytes(saber_items, count * sizeof *saber_items);
  keccak_wipe();
  wipe_stack();
}
