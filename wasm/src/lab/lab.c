// What the lab build exports besides the KEM: its settings, and the core's parts one by one.
#include "lab.h"

#include "../symmetric.h"

bool lab_tracing;
unsigned lab_lanes = KECCAK_LANES;
unsigned karatsuba_depth = KARATSUBA_LEVELS;
multiplier mul;

EXPORT("configure")
void lab_configure(unsigned which, unsigned lanes, unsigned depth, bool tracing) {
  static const multiplier *const choices[] = {
      &mul_schoolbook, &mul_karatsuba, &mul_toom, &mul_tmvp, &mul_ntt, &mul_karatsuba_watched};
  mul = *choices[which];
  lab_lanes = lanes;
  karatsuba_depth = depth;
  lab_tracing = tracing;
  zero_bytes(lab_counters, sizeof lab_counters);
}

static struct { poly a[MAX_L], s[MAX_L], product; } operands;

static struct { uint8_t in[1024], out[8192]; } messages[KECCAK_LANES];

EXPORT("operands") void *lab_operands(void) { return &operands; }

EXPORT("message") void *lab_message(unsigned lane) { return &messages[lane]; }

EXPORT("counters") void *lab_counters_address(void) { return lab_counters; }

// Evaluates the secrets, then `rows` times evaluates the public operands and sums the products.
// An encryption's arithmetic is l + 1 rows of l terms.
EXPORT("multiply") void lab_multiply(size_t terms, size_t rows, unsigned repeats) {
  static mul_public a[MAX_L];
  static mul_secret s[MAX_L];
  while (repeats-- > 0) {
    for (size_t j = 0; j < terms; j++) mul.evaluate_secret(&s[j], &operands.s[j]);
    for (size_t i = 0; i < rows; i++) {
      for (size_t j = 0; j < terms; j++) mul.evaluate_public(&a[j], &operands.a[j]);
      mul.dot(&operands.product, a, s, terms);
    }
  }
}

static hash_queue queue;

EXPORT("beginHashes") void lab_begin_hashes(unsigned set) {
  const params chosen = params_of(set);
  hash_begin(&queue, &chosen, KECCAK_LANES);
}

// Queues the next of the four messages, at lengths that the KEM itself never uses.
EXPORT("queueHash")
void lab_queue_hash(hash_function function, size_t in_length, size_t out_length) {
  hash_add(&queue, function, messages[queue.queued].out, out_length, messages[queue.queued].in,
           in_length);
}

EXPORT("finishHashes") void lab_finish_hashes(void) { hash_finish(&queue); }

EXPORT("permute") void lab_permute(unsigned lanes, unsigned repeats) {
  while (repeats-- > 0) keccak_permute(&queue.states, (1U << lanes) - 1);
}
