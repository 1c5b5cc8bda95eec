// What the five papers published for the set Saber. None of it was measured here.
import type { Operation } from './names.ts';

export type Cycles = Record<Operation, number>;

function cyclesAnItem([keygen, encapsulate, decapsulate]: [number, number, number], items = 1): Cycles {
  return { keygen: keygen / items, encapsulate: encapsulate / items, decapsulate: decapsulate / items };
}

/** Its Table I, on an i5-7200U. The baseline is the Saber team's AVX2 code; a batch is four items. */
export const SABER_X4 = {
  baseline: cyclesAnItem([102_870, 121_113, 119_986]),
  batched: cyclesAnItem([296_582, 334_769, 354_417], 4),
};

/** On a Cortex-A53, in the update of August 2020. The reference code is timed with and without gcc's vectorizer. */
export const NEON = {
  scalar: cyclesAnItem([908_543, 1_158_383, 1_390_112]),
  autoVectorized: cyclesAnItem([440_565, 534_134, 610_619]),
  simdByGcc: cyclesAnItem([266_603, 306_626, 327_156]),
  /** Built with Clang, which is its faster build. */
  simd: cyclesAnItem([246_387, 282_507, 301_024]),
};

/** The counts are for one product, by schoolbook and at eight levels. The paper misprints 3^8 as 6521. */
export const LWRPRO = {
  cycles: cyclesAnItem([1066, 1456, 1701]),
  schoolbook: { multiplications: 65_536, kernelCalls: 256 },
  karatsuba: { multiplications: 6561, kernelCalls: 81 },
};

/** Its section 4, on an FPGA. Each multiplier has a circuit of its own, and schoolbook's is built to be small. */
export const THREE_MULTIPLIERS = {
  tmvp: cyclesAnItem([2346, 3341, 4005]),
  ntt: cyclesAnItem([3060, 4961, 5910]),
  /** Three multipliers work side by side, so the three operations together wait for 18 products. */
  schoolbook: { cyclesAProduct: 16_384, productsInTurn: 18 },
};

/** Decapsulation: the share of its time that moved to an FPGA, that share's speed-up, and the whole's. */
export const CODESIGN = { share: 0.9356, speedUp: 18.8, overall: 8.8 };

export const PUBLISHED: { source: string; cycles: Cycles }[] = [
  { source: 'The Saber team’s AVX2 code, SaberX4’s baseline (i5-7200U)', cycles: SABER_X4.baseline },
  { source: 'SaberX4, per operation in a batch of four (i5-7200U)', cycles: SABER_X4.batched },
  { source: 'Saber on NEON (Cortex-A53)', cycles: NEON.simd },
  { source: 'LWRpro (the layout of a 40 nm chip, at 400 MHz)', cycles: LWRPRO.cycles },
];
