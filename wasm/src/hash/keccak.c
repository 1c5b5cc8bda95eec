// The permutation for one, two and four states. keccak_round.h has its rounds, and says what the
// comments that start with "Speed:" mean.
#include "keccak.h"

// The lanes that share a register: two with SIMD128, all four with AVX2.
typedef uint64_t keccak_vec __attribute__((vector_size(8 * KECCAK_WIDTH), may_alias));

enum { ROUNDS = 24, KECCAK_PARTS = KECCAK_LANES / KECCAK_WIDTH };

// The round constants RC of [FIPS 202], section 3.2.5.
static const uint64_t IOTA[ROUNDS] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
    0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
    0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008};

// How far rho rotates word (x, y), at index x + 5y: table 2 of [FIPS 202], modulo 64.
static const int RHO[KECCAK_WORDS] = {0,  1,  62, 28, 27, 36, 44, 6,  55, 20, 3,  10, 43,
                                      25, 39, 41, 45, 15, 21, 8,  18, 2,  61, 56, 14};

// To the left. The mask keeps a rotation by 0 from shifting by 64.
#define ROTATE(word, bits) ((word) << (bits) | (word) >> (-(bits)&63))

// Both loops are unrolled, so every index and every rotation is a constant.
#define FOR_EACH(coordinate) UNROLL for (int(coordinate) = 0; (coordinate) < 5; (coordinate)++)
#define FOR_EACH_PART UNROLL for (int part = 0; part < PARTS; part++)

// WORD gives the part that the FOR_EACH_PART around it has reached.
#define WORD(state, x, y) (state)[((x) + 5 * (y)) * (ptrdiff_t)STRIDE + part]

// A lone state has six of its words stored inverted. This is "lane complementing", from the source
// that docs/references.md lists as [Keccak]. The round undoes it before chi, and redoes it after.
// Speed: the compiler cancels these NOTs against most of chi's 25, for which scalar wasm has no
// AND-NOT instruction (3% of keygen in Node 26).
INLINE bool is_stored_inverted(int x, int y) {
  // The set that the Keccak team chose, with bit x + 5y for word (x, y).
  const unsigned words = 1 << 1 | 1 << 2 | 1 << 8 | 1 << 12 | 1 << 17 | 1 << 20;
  return words >> (x % 5 + 5 * y) & 1;
}

// Theta runs on the words as they are stored. It XORs the columns on both sides into a word, and
// each inverted word in those columns inverts that word once more.
INLINE bool is_inverted_after_theta(int x, int y) {
  bool inverted = is_stored_inverted(x, y);
  FOR_EACH (row) inverted ^= is_stored_inverted(x + 4, row) ^ is_stored_inverted(x + 1, row);
  return inverted;
}

// Turns a word of a lone state into that stored form, or back.
INLINE uint64_t invert_if_stored_so(uint64_t word, int x, int y) {
  return is_stored_inverted(x, y) ? ~word : word;
}

#define REGISTER uint64_t
#define PARTS 1
#define STRIDE 1
#define INVERTS true
#define NAMED(function) function##_of_one
#include "keccak_round.h"

#define REGISTER vec64
#define PARTS 1
#define STRIDE (KECCAK_LANES / 2)
#define INVERTS false
#define NAMED(function) function##_of_two
#include "keccak_round.h"

#define REGISTER keccak_vec
#define PARTS KECCAK_PARTS
#define STRIDE KECCAK_PARTS
#define INVERTS false
#define NAMED(function) function##_of_four
#include "keccak_round.h"

// A lone state's two copies, between which its rounds alternate.
// Speed: at a fixed address, they need no registers to point to them (5% of keygen in Node 26).
static uint64_t lone[2][KECCAK_WORDS];

// Speed: a lone state uses scalar registers, which can rotate, not half a vector (17% in WebKit).
NOINLINE static void permute_one(uint64_t *lane) {
  uint64_t C[5][1] = {0};
  FOR_EACH (x) {
    FOR_EACH (y) {
      const ptrdiff_t i = x + 5 * y;
      lone[0][i] = invert_if_stored_so(lane[i * KECCAK_LANES], x, y);
      C[x][0] ^= lone[0][i]; // theta, step 1, for the first round
    }
  }
  for (int round = 0; round < ROUNDS; round += 2) {
    round_of_one(lone[1], lone[0], C, IOTA[round], NULL);
    round_of_one(lone[0], lone[1], C, IOTA[round + 1], NULL);
  }
  FOR_EACH (x) {
    FOR_EACH (y) {
      const ptrdiff_t i = x + 5 * y;
      lane[i * KECCAK_LANES] = invert_if_stored_so(lone[0][i], x, y);
    }
  }
}

void keccak_wipe(void) { zero_bytes(lone, sizeof lone); }

// The first two lanes, which are all that Saber's single calls use in wasm.
NOINLINE static void permute_two(keccak_states *states) { rounds_of_two(states); }

// In wasm, each operation here is two of 128 bits. V8's revectorizer joins the two into one of
// AVX2, but only if their loads, and their stores, follow each other with no other store between.
// Speed: so four states go through each round together, not two by two (29% if joined).
NOINLINE static void permute_four(keccak_states *states) { rounds_of_four(states); }

// Only a native build with AVX2 gets here. An AVX2 register always holds all four lanes, so to
// permute just two or three, it permutes all four and then puts back the old words of the idle
// ones.
NOINLINE static void permute_some(keccak_states *states, unsigned lanes) {
  keccak_word before[KECCAK_WORDS], idle = {0}; // `idle` is all ones in an idle lane
  for (int lane = 0; lane < KECCAK_LANES; lane++) idle[lane] = (uint64_t)(lanes >> lane & 1) - 1;
  copy_bytes(before, states->words, sizeof before);
  permute_four(states);
  for (int i = 0; i < KECCAK_WORDS; i++) states->words[i] ^= idle & (states->words[i] ^ before[i]);
}

void keccak_permute(keccak_states *states, unsigned lanes) {
  if (KECCAK_WIDTH > 1 && lanes == 0x3) permute_two(states);
  else if (KECCAK_WIDTH > 1 && lanes == 0xf) permute_four(states);
  else if (KECCAK_WIDTH == 4 && __builtin_popcount(lanes) > 1) permute_some(states, lanes);
  else
    for (; lanes != 0; lanes &= lanes - 1)
      permute_one(keccak_lane(states, (unsigned)__builtin_ctz(lanes)));
}
