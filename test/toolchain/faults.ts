// Faults to plant in a copy of the C source: a file, a piece of it, and what replaces that.
export const FAULTS = {
  secretBranch: [
    'constant_time.h',
    '  for (size_t i = 0; i < length; i += 8) {',
    '  for (size_t i = 0; mask && i < length; i += 8) {',
  ],
  secretAddress: [
    'sample.c',
    '  if (set->uniform) {',
    '  out->coefficients[noise[0]] ^= (uint16_t)(set->l >> 8);\n  if (set->uniform) {',
  ],
  secretDivision: [
    'sample.c',
    'set->mu / 2;\n  const vec high_half',
    'set->mu / (noise[0] | 2U);\n  const vec high_half',
  ],
  unwipedStack: ['exports.c', '  wipe_stack();', ''],
  unwipedSecret: [
    'pke.c',
    'zero_bytes(secret, set->l * sizeof *secret);',
    'zero_bytes(secret, sizeof *secret);',
  ],
  deepStack: ['mul/tmvp.c', 'vec blocks[PART]', 'vec blocks[PART + 180]'],
  overrun: ['pke.c', 'static mul_public row[MAX_L];', 'static mul_public row[MAX_L - 1];'],
  signedOverflow: [
    'sample.c',
    '  if (set->uniform) {',
    '  out->coefficients[0] += (uint16_t)(noise[0] * 0x7f000000);\n  if (set->uniform) {',
  ],
  wrongProduct: ['mul/tmvp.c', 't[2] = -s3 - s0;', 't[2] = s3 - s0;'],
};
