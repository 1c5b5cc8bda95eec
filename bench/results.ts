// The shape of results.json, from which the demo, the docs' tables and the README's chart are made.
import type { Operation } from './cases.ts';
import type { Measurement, Timing } from './harness.ts';

export const PARTS = [
  'Keccak permutations',
  'multiplication',
  'packing and sampling',
  'other core',
  'boundary',
] as const;
export type Part = (typeof PARTS)[number];

export interface Results {
  date: string;
  machine: { cpu: string; cores: number; os: string };
  versions: Record<string, string>;
  flags: Record<string, string>;
  settings: { rounds: number; sampleMs: number };
  measurements: Measurement[];
  /** Each part's share of a single Saber operation in Node. */
  profile: Record<Operation, Record<Part, number>>;
  /** Milliseconds from the import's end to the first exchange's, by engine. */
  firstExchange: Record<string, Timing>;
  bytes: {
    /** Minified and gzipped, by entry point. */
    bundles: Record<string, number>;
    /** After a batch of each size. */
    wasmMemory: Record<string, number>;
    multipliers: Record<string, number>;
  };
}

export const NATIVE = 'pqcrypto-saber';
export const NATIVE_CORE = 'our core, native';
export const SCALAR = 'saber-wasm without SIMD';
export const JAVASCRIPT = 'saber-wasm without wasm';
export const BATCH_SIZES = [1, 2, 3, 4, 5, 8, 64, 1000, 10_000];
