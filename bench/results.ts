// The shape of results.json, from which the demo, the docs' tables and the README's chart are made.
import type { Counts } from '../lab/lab.ts';
import type { Measurement } from './harness.ts';
import type { Operation } from './names.ts';

export const PARTS = [
  'Keccak permutations',
  'multiplication',
  'packing and sampling',
  'other core',
  'boundary',
] as const;
export type Part = (typeof PARTS)[number];

/** Each part's share of a single Saber operation in Node. */
export type Profile = Partial<Record<Operation, Record<Part, number>>>;

export interface Results {
  /** When the run began. */
  date: string;
  machine: { cpu: string; cores: number; os: string };
  versions: Record<string, string>;
  flags: Record<string, string>;
  /** What could not be measured, each with the reason. */
  leftOut: string[];
  /** `starts` is the number of rounds for the first exchange and for large boxes. */
  settings: { rounds: number; sampleMs: number; starts: number; patience: number };
  profile: Profile;
  /** Minified and gzipped, by import statement. */
  bundleBytes: Record<string, number>;
  multiplierBytes: Record<string, number>;
  /** Over the size of the largest message. */
  boxPeakMemory?: { seal: number; open: number };
  /** `karatsuba` is for one product, by depth. */
  counts?: { karatsuba: Counts[]; decapsulationPermutations: number };
  measurements: Measurement[];
}
