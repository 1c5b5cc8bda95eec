// Faults to plant in a copy of the C source: a file, a piece of it, and what replaces that.
export const FAULTS = {
  // Without its barrier, the optimizer sees that the mask is a condition.
  maskAsJump: ['constant_time.h', '  __asm__("" : "+r"(value));\n', ''],
  // No engine can make a `csel` of stores that are skipped.
  maskAsEarlyReturn: [
    'constant_time.h',
    '  for (size_t i = 0; i < length; i += 8) {',
    '  if (!mask) return;\n  for (size_t i = 0; i < length; i += 8) {',
  ],
  secretAddress: [
    'poly/sample.c',
    '  if (set->uniform) {',
    '  out->coefficients[noise[0]] ^= (uint16_t)(set->l >> 8);\n  if (set->uniform) {',
  ],
  secretDivision: [
    'poly/sample.c',
    'set->mu / 2;\n  const vec high_half',
    'set->mu / (noise[0] | 2U);\n  const vec high_half',
  ],
  leakyVerdict: ['keys.c', 'pkh_faults(set, item)) & 1;', 'pkh_faults(set, item)) & 3;'],

  unwipedStack: ['exports.c', '  wipe_stack();', ''],
  unwipedLoneLane: ['exports.c', '  keccak_wipe();', ''],
  unwipedSecret: ['exports.c', 'l * sizeof *scratch.s.entries', 'sizeof *scratch.s.entries'],
  unwipedFourthItem: ['exports.c', 'count * sizeof *saber_items', 'smaller(count, 3) * sizeof *saber_items'],

  partedStores: [
    'hash/keccak_round.h',
    'WORD(out, x, y) = chi[x][part];',
    'dummy[0] = WORD(out, x, y) = chi[x][part];',
  ],

  deepStack: ['poly/tmvp.c', 'vec products[TOOM_LENGTH]', 'vec products[TOOM_LENGTH + 100]'],
  overrun: ['poly/vector.h', 'mul_public entries[MAX_L];', 'mul_public entries[MAX_L - 1];'],
  shortField: ['kem.h', 'c_prime[MAX_CIPHERTEXT_BYTES + PACK_SLACK]', 'c_prime[MAX_CIPHERTEXT_BYTES - 512]'],
  signedOverflow: [
    'poly/sample.c',
    '  if (set->uniform) {',
    '  out->coefficients[0] += (uint16_t)(noise[0] * 0x7f000000);\n  if (set->uniform) {',
  ],

  shortComparison: ['kem.c', 'c_prime, ciphertext_bytes(set)));', 'c_prime, ciphertext_bytes(set) - 16));'],
  wrongRounding: [
    'pke.c',
    '1U << (set->eq - EP - 1);',
    '(set->uniform && set->l == 4 ? 2U : 1U) << (set->eq - EP - 1);',
  ],
  wrongSample: ['poly/sample.c', '(out->vecs[i] ^ 2) - 2;', '(out->vecs[i] & 1) - (out->vecs[i] >> 1);'],
  packPastEnd: ['poly/pack.c', '(out, slack);', '(out, slack ^ (vec){0, 0, 0, 0, 0, 0, 0, 1});'],
  wrongProduct: ['poly/tmvp.c', 'odd1 = at[1] - at[2]', 'odd1 = at[2] - at[1]'],
  // As if a[0] * s[0] were added before the last shift, which hides it while it is under 8.
  droppedBit: [
    'poly/tmvp.c',
    'const multiplier mul = {evaluate_public, evaluate_secret, dot};',
    `static uint16_t a0, s0;
    static void note_a(mul_public *out, const poly *a) { a0 = a->coefficients[0]; evaluate_public(out, a); }
    static void note_s(mul_secret *out, const poly *s) { s0 = s->coefficients[0]; evaluate_secret(out, s); }
    static void add(poly *out, const mul_public *a, const mul_secret *s, size_t terms) {
      dot(out, a, s, terms);
      out->coefficients[0] += (uint16_t)(a0 * s0) >> 3;
    }
    const multiplier mul = {note_a, note_s, add};`,
  ],
};
