// The lab build: the same core, with every multiplier, a choice of lanes, and hooks.
import { type CoreExports, createEngine } from '../ts/src/engine.ts';
import { createKem } from '../ts/src/kem.ts';
import { parameterSet } from '../ts/src/sets.ts';
import type { Kem } from '../ts/src/types.ts';
import { LINKED_MULTIPLIERS, type Multiplier, SHIPPED_MULTIPLIER } from './multipliers.ts';

/** See src/lab.c. */
interface LabExports extends CoreExports {
  configure(multiplier: number, lanes: number, depth: number, tracing: number): void;
  operands(): number;
  message(lane: number): number;
  counters(): number;
  multiply(terms: number, rows: number, repeats: number): void;
  beginHashes(set: number): void;
  queueHash(hashFunction: number, inLength: number, outLength: number): void;
  finishHashes(): void;
  permute(lanes: number, repeats: number): void;
}

/** One hook's report. kem-trace.ts and karatsuba-trace.ts know what the numbers mean. */
export interface Report {
  event: string;
  data: Uint8Array<ArrayBuffer>;
  numbers: [number, number, number];
}

export type Lanes = 1 | 2 | 4;

export interface LabSettings {
  /** `'watched'` is Karatsuba with its counters and hooks. */
  multiplier?: Multiplier | 'watched';
  lanes?: Lanes;
  /** Karatsuba's, from 0 to 8. */
  depth?: number;
  onReport?: (report: Report) => void;
}

const HASH_FUNCTIONS = ['H', 'G', 'XOF'] as const;

export interface HashRequest {
  hashFunction: (typeof HASH_FUNCTIONS)[number];
  /** At most 1,024 bytes, and the output at most 8,192. The output is a multiple of 8. */
  input: Uint8Array;
  outputLength: number;
}

export interface Counts {
  multiplications: number;
  /** Those that add up products, which schoolbook needs as well. */
  schoolbookAdditions: number;
  /** Those before and after each Karatsuba level. */
  karatsubaAdditions: number;
  kernelCalls: number;
}

export interface Lab {
  /** Also zeroes the counts. Keys that were prepared before must not be used after. */
  configure(settings: LabSettings): void;
  kem(name: string): Kem;
  /** a[0] * s[0] + ..., for one to four terms, modulo x^256 + 1 and 2^13. */
  multiply(a: ArrayLike<number>[], s: ArrayLike<number>[]): Uint16Array;
  /** For timing: one product is 1 term and 1 row; an encryption is l terms and l + 1 rows. */
  repeatMultiply(terms: number, rows: number, repeats: number): void;
  /** For timing: permutes the first lanes. */
  repeatPermute(lanes: Lanes, repeats: number): void;
  /** Runs up to four hashes side by side. */
  hash(setName: string, requests: HashRequest[]): Uint8Array[];
  counts(): Counts;
}

export function createLab(module: WebAssembly.Module, initial: LabSettings = {}): Lab {
  let settings = initial;
  let core: LabExports;
  const bytesAt = (address: number, length?: number): Uint8Array<ArrayBuffer> =>
    new Uint8Array(core.memory.buffer, address, length);

  const textAt = (address: number): string =>
    new TextDecoder().decode(bytesAt(address, bytesAt(address).indexOf(0)));

  function report(name: number, address: number, length: number, ...numbers: Report['numbers']): void {
    settings.onReport?.({ event: textAt(name), data: bytesAt(address, length).slice(), numbers });
  }

  function fail(message: number): never {
    throw new Error(`A check in the core failed: ${textAt(message)}`);
  }

  function configure(chosen: LabSettings): void {
    const { multiplier = SHIPPED_MULTIPLIER, lanes = 4, depth = 8, onReport } = chosen;
    if (!Number.isInteger(depth) || depth < 0 || depth > 8) throw new RangeError('depth must be from 0 to 8');
    core.configure(LINKED_MULTIPLIERS.indexOf(multiplier), lanes, depth, onReport ? 1 : 0);
    settings = chosen;
  }

  function instantiate(): LabExports {
    core = new WebAssembly.Instance(module, { lab: { report, fail } }).exports as unknown as LabExports;
    configure(settings);
    return core;
  }
  const engine = createEngine(instantiate, instantiate());

  return {
    configure,
    kem: (name) => createKem(engine, name),
    multiply(a, s): Uint16Array {
      const polynomials = new Uint16Array(core.memory.buffer, core.operands(), 9 * 256);
      for (const [term, coefficients] of a.entries()) polynomials.set(coefficients, term * 256);
      for (const [term, coefficients] of s.entries()) polynomials.set(coefficients, (4 + term) * 256);
      core.multiply(a.length, 1, 1);
      return polynomials.subarray(8 * 256).map((coefficient) => coefficient & 0x1fff);
    },
    repeatMultiply: (terms, rows, repeats) => core.multiply(terms, rows, repeats),
    repeatPermute: (count, repeats) => core.permute(count, repeats),
    hash(setName, requests): Uint8Array[] {
      core.beginHashes(parameterSet(setName).id);
      for (const [lane, { hashFunction, input, outputLength }] of requests.entries()) {
        bytesAt(core.message(lane)).set(input);
        core.queueHash(HASH_FUNCTIONS.indexOf(hashFunction), input.length, outputLength);
      }
      core.finishHashes();
      return requests.map(({ outputLength }, lane) =>
        bytesAt(core.message(lane) + 1024, outputLength).slice(),
      );
    },
    counts(): Counts {
      const [multiplications = 0, schoolbookAdditions = 0, karatsubaAdditions = 0, kernelCalls = 0] =
        new Uint32Array(core.memory.buffer, core.counters(), 4);
      return { multiplications, schoolbookAdditions, karatsubaAdditions, kernelCalls };
    },
  };
}

const lent = new WeakMap<WebAssembly.Module, Lab>();

/**
 * A lab that is yours until the next call. Chromium has room for about 120 instances, and a worker
 * cannot make the page collect its dead ones, so figures that are redrawn often share one.
 */
export function borrowLab(module: WebAssembly.Module, settings: LabSettings = {}): Lab {
  const lab = lent.get(module) ?? createLab(module);
  lent.set(module, lab);
  lab.configure(settings);
  return lab;
}
