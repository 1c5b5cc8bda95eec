#include "rounds.h"

#define EACH_ITEM for (unsigned i = 0; i < count; i++)
#define PUT(field, from) EACH_ITEM copy_bytes(saber_items[i].field, from, sizeof(from))
#define GET(to, field) EACH_ITEM copy_bytes(to, saber_items[i].field, sizeof(to))

__attribute__((visibility("default"))) void run_rounds(unsigned set, unsigned count,
                                                       const round_input *in, round_output *out) {
  PUT(seed, in[i].seed);
  saber_keygen(set, count);
  GET(out[i].secret_key, key);

  PUT(seed, in[i].coins);
  saber_encapsulate(set, count, false);
  GET(out[i].ciphertext, ciphertext);
  GET(out[i].sent, shared_secret);
  saber_decapsulate(set, count, false);
  GET(out[i].received, shared_secret);

  PUT(ciphertext, in[i].any_ciphertext);
  saber_decapsulate(set, count, false);
  GET(out[i].rejected, shared_secret);

  const unsigned first_key_corrupt = saber_check_secret_key(set);
  saber_expand_public_key(set);
  saber_prepare(set);
  saber_encapsulate(set, count, true);
  GET(out[i].sent_prepared, shared_secret);
  saber_decapsulate(set, count, true);
  GET(out[i].received_prepared, shared_secret);

  PUT(key, in[i].any_key);
  saber_encapsulate(set, count, false);
  GET(out[i].sent_to_any_key, shared_secret);
  PUT(ciphertext, in[i].any_ciphertext);
  const unsigned corrupt = saber_decapsulate(set, count, false);
  GET(out[i].received_with_any_key, shared_secret);

  EACH_ITEM {
    out[i].any_key_corrupt = corrupt >> i & 1;
    out[i].first_key_corrupt = (uint8_t)first_key_corrupt;
  }
  saber_wipe(set, count);
}
