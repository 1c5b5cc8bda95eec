// The lab build's side of the hooks in trace.h.
#ifndef SABER_LAB_H
#define SABER_LAB_H

#include "../mul/karatsuba.h"
#include "../sponge.h"

extern bool lab_tracing;
extern unsigned lab_lanes;

// Tells JavaScript about one event. The TypeScript in lab/ says what each event's numbers and data
// are.
__attribute__((import_module("lab"), import_name("report"))) void
lab_report(const char *event, const void *data, size_t length, size_t a, size_t b, size_t c);

// The KEM.
void lab_polynomial(const char *name, const poly *value);
void lab_keccak_step(sponge *const lanes[KECCAK_LANES], unsigned busy);
void lab_hash_done(const sponge *hash);

// Karatsuba.
typedef enum {
  MULTIPLICATIONS,
  SCHOOLBOOK_ADDITIONS,
  KARATSUBA_ADDITIONS,
  KERNEL_CALLS,
  COUNTERS
} counter;
extern uint32_t lab_counters[COUNTERS];
extern const multiplier mul_karatsuba_watched;

void lab_count(counter which);
// The lanes now hold the calls from `first` on, of `calls` in all. (0, VEC_LANES) ends that.
void lab_kernel_calls(size_t first, size_t calls);
void lab_scheduled_operand(int side, unsigned tier, karatsuba_step step, const vec *operand);
void lab_scheduled_product(unsigned tier, karatsuba_step step, const vec *product);
void lab_kernel_operands(int side, unsigned level, const vec *operands);
void lab_kernel_products(unsigned level, const vec *products);
void lab_update(unsigned tier, size_t half, size_t position, bool subtract, const vec *sum);

#endif
