import { sum, transpose } from 'd3-array';
import type { Measurement } from '../../../bench/harness.ts';
import { lanesName } from '../../../bench/names.ts';
import { finder } from '../../../bench/report/rows.ts';
import type { Lanes } from '../../../lab/lab.ts';
import type { Timed } from '../comparison.tsx';

/** The time of one permutation in that many lanes at once. A run in this page names no engine. */
export function stepIn(measurements: Measurement[], lanes: Lanes, engine?: string): Measurement {
  const find = finder(measurements, 'permutation');
  return find({ contender: lanesName(lanes), set: 'Keccak', engine }) as Measurement;
}

/** The time of these steps, one after another. */
export function inTurn(steps: Timed[]): Timed {
  // Added in order of size, so that the median of the sums is the sum of the medians.
  const sorted = steps.map(({ samples }) => samples.toSorted((a, b) => a - b));
  return {
    median: sum(steps, ({ median }) => median),
    samples: transpose<number>(sorted).map((times) => sum(times)),
  };
}
