/** In the order of `choices` in wasm/src/lab/lab.c. */
export const MULTIPLIERS = ['schoolbook', 'karatsuba', 'toom', 'tmvp', 'ntt'] as const;
export type Multiplier = (typeof MULTIPLIERS)[number];

export const SHIPPED_MULTIPLIER: Multiplier = 'tmvp';
