// The only file that knows the target: SIMD128, scalar wasm or native.
// Everything else is written with the compiler's generic vectors. Targets are little-endian.
#ifndef SABER_VEC_H
#define SABER_VEC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__wasm_simd128__)
#include <wasm_simd128.h>
#elif defined(__SSSE3__) && !defined(SABER_SCALAR)
#include <tmmintrin.h>
#define VEC_SSSE3
#endif

// How many Keccak states share one register.
#if defined(SABER_SCALAR)
#define KECCAK_WIDTH 1
#elif defined(__AVX2__)
#define KECCAK_WIDTH 4
#else
#define KECCAK_WIDTH 2
#endif

#define INLINE static inline __attribute__((always_inline, unused))

// Keeps a function whole. Clang would copy it into its callers, which makes the module larger, and
// the first call slower: an engine compiles a function at a time, and optimizes the hot ones.
#define NOINLINE __attribute__((noinline))

#ifdef __clang__
#define UNROLL _Pragma("clang loop unroll(full)")
#else
#define UNROLL _Pragma("GCC unroll 32")
#endif

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(name)))
#else
#define EXPORT(name)
#endif

// Clang writes a wasm value just before its use, as if registers had no end. Engines mostly keep
// that order, and spill the operands that are waiting. This has the value computed where it stands.
#ifdef __wasm__
#define COMPUTE_HERE(value) __asm__ volatile("" : "+r"(value))
#else
#define COMPUTE_HERE(value) ((void)0)
#endif

#define VECTOR_OF(type) type __attribute__((vector_size(16), may_alias))
typedef VECTOR_OF(uint16_t) vec;
typedef VECTOR_OF(int16_t) vec_signed;
typedef VECTOR_OF(uint8_t) vec8;
typedef VECTOR_OF(uint32_t) vec32;
typedef VECTOR_OF(uint64_t) vec64;

enum { VEC_LANES = 8 };

INLINE void copy_bytes(void *to, const void *from, size_t length) {
  __builtin_memcpy(to, from, length);
}

INLINE void zero_bytes(void *bytes, size_t length) { __builtin_memset(bytes, 0, length); }

// Zeroes all of wasm's stack, and with it whatever the compiler spilled there. The caller must be
// an export with nothing on the stack. The native build, for tests and benchmarks, skips this.
INLINE void wipe_stack(void) {
#ifdef __wasm__
  extern uint8_t stack_low[] __asm__("__stack_low"), stack_high[] __asm__("__stack_high");
  zero_bytes(stack_low, (uintptr_t)stack_high - (uintptr_t)stack_low);
#endif
}

INLINE uint64_t load64(const void *from) {
  uint64_t word;
  copy_bytes(&word, from, sizeof word);
  return word;
}

INLINE void store64(void *to, uint64_t word) { copy_bytes(to, &word, sizeof word); }

INLINE vec vec_load(const void *from) {
  vec v;
  copy_bytes(&v, from, sizeof v);
  return v;
}

INLINE void vec_store(void *to, vec v) { copy_bytes(to, &v, sizeof v); }

INLINE vec vec_splat(unsigned value) { return (vec){0} + (uint16_t)value; }

// For a constant that a loop uses; call it before the loop. V8 rebuilds a vector constant at each
// turn, in up to four instructions, but keeps in a register what it has read from memory.
INLINE vec vec_in_register(vec constant) {
#ifdef __wasm_simd128__
  const volatile vec in_memory = constant;
  return in_memory;
#else
  return constant;
#endif
}

// COMPUTE_HERE, where a vector is one value. Scalar wasm holds it in eight.
INLINE vec vec_computed_here(vec v) {
#ifdef __wasm_simd128__
  COMPUTE_HERE(v);
#endif
  return v;
}

// Even lanes get pair[0], and odd lanes pair[1]. On x86 this is a plain load, and vec_splat is not.
INLINE vec vec_splat_pair(const uint16_t pair[2]) {
  uint32_t both;
  copy_bytes(&both, pair, sizeof both);
  return (vec)((vec32){0} + both);
}

enum { NO_BYTE = 0x80 };

// Byte i of the result is v[indices[i]], or 0 for an index from NO_BYTE up. Targets differ on the
// indices between, so nothing uses them. Indices must be public.
// V8 rebuilds the mask of a constant shuffle at every use, so irregular shuffles go through here.
INLINE vec vec_swizzle(vec v, vec indices) {
#if defined(__wasm_simd128__)
  return (vec)wasm_i8x16_swizzle((v128_t)v, (v128_t)indices);
#elif defined(VEC_SSSE3)
  return (vec)_mm_shuffle_epi8((__m128i)v, (__m128i)indices);
#else
  uint8_t from[17] = {0}, bytes[16];
  vec_store(from, v);
  vec_store(bytes, indices);
  UNROLL for (int i = 0; i < 16; i++) bytes[i] = from[bytes[i] < 16 ? bytes[i] : 16];
  return vec_load(bytes);
#endif
}

// The same by lanes: lane i of the result is v[lanes[i]], or 0 where lanes[i] is -1.
INLINE vec vec_pick_lanes(vec v, vec lanes) { return vec_swizzle(v, lanes * 0x0202 + 0x0100); }

// Interleaves a and b in runs of 1, 2 or 4 lanes. These shuffles are one instruction everywhere.
INLINE void vec_zip(vec out[2], vec a, vec b, int run) {
  if (run == 1) {
    out[0] = __builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
    out[1] = __builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
  } else if (run == 2) {
    out[0] = (vec)__builtin_shufflevector((vec32)a, (vec32)b, 0, 4, 1, 5);
    out[1] = (vec)__builtin_shufflevector((vec32)a, (vec32)b, 2, 6, 3, 7);
  } else {
    out[0] = (vec)__builtin_shufflevector((vec64)a, (vec64)b, 0, 2);
    out[1] = (vec)__builtin_shufflevector((vec64)a, (vec64)b, 1, 3);
  }
}

// Lane j of out[i * out_stride] becomes lane i of in[j * in_stride].
INLINE void vec_transpose(vec *out, size_t out_stride, const vec *in, size_t in_stride) {
  vec pairs[4][2], quads[2][4], rows[2];
  UNROLL for (size_t i = 0; i < 4; i++) {
    vec_zip(pairs[i], in[2 * i * in_stride], in[(2 * i + 1) * in_stride], 1);
  }
  UNROLL for (size_t i = 0; i < 4; i++) {
    vec_zip(&quads[i >> 1][2 * (i & 1)], pairs[i & 2][i & 1], pairs[i | 1][i & 1], 2);
  }
  UNROLL for (size_t i = 0; i < 4; i++) {
    vec_zip(rows, quads[0][i], quads[1][i], 4);
    out[2 * i * out_stride] = rows[0];
    out[(2 * i + 1) * out_stride] = rows[1];
  }
}

#endif
