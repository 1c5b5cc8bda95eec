import type { Lengths } from './types.ts';

export interface ParameterSet {
  /** What the core calls it: see wasm/src/params.h. */
  readonly id: number;
  readonly name: string;
  readonly lengths: Lengths;
  /** The bytes of a secret key that come before its public key. */
  readonly secretVectorLength: number;
  readonly matrixLength: number;
}

const UNIFORM = 4;
const NINETIES = 8;

function describeSet(id: number): ParameterSet {
  const level = id % UNIFORM;
  const l = level + 2;
  const [size, et] = level === 0 ? ['Light', 3] : level === 1 ? ['', 4] : ['Fire', 6];
  const secretVectorLength = 32 * l * (id & UNIFORM ? 12 : 13);
  const publicKey = 320 * l + 32;
  return {
    id,
    name: `${id & UNIFORM ? 'u' : ''}${size}Saber${id & NINETIES ? '-90s' : ''}`,
    lengths: Object.freeze({
      publicKey,
      secretKey: secretVectorLength + publicKey + 64,
      cipherText: 320 * l + 32 * et,
      sharedSecret: 32,
      seed: 96,
      msg: 32,
      msgRand: 32,
    }),
    secretVectorLength,
    matrixLength: l * secretVectorLength,
  };
}

/** In the order of their object identifiers. */
export const SETS: readonly ParameterSet[] = [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14].map(describeSet);

export function parameterSet(name: string): ParameterSet {
  return SETS.find((set) => set.name === name) as ParameterSet;
}
