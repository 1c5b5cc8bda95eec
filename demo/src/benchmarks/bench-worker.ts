// Runs the same harness and cases as `npm run bench`, off the main thread.
import { expose } from 'comlink';
import { batchCases, preparedCases, singleCases } from '../../../bench/cases.ts';
import { type Case, inSteps, type Measurement, measure } from '../../../bench/harness.ts';
import { depthCases, multiplierCases, permutationCases } from '../../../bench/lab-cases.ts';
import { levelOf, ML_KEM_FOR, OURS } from '../../../bench/names.ts';
import { nobleCases, nobleKem, noblePreparedCases } from '../../../bench/noble.ts';
import { timerStep } from '../../../bench/stopwatch.ts';
import { builtInCases, mlKem, x25519 } from '../../../bench/webcrypto.ts';
import { loadLab } from '../load-lab.ts';
import { setNamed } from '../sets.ts';

const SUITES = {
  async rivals(set: string): Promise<Case[]> {
    const level = levelOf(set);
    return [
      ...(await builtInCases(ML_KEM_FOR[level], mlKem(ML_KEM_FOR[level]), nobleKem(level))),
      ...(await singleCases(OURS, set, setNamed(set))),
      ...(await preparedCases(OURS, set, setNamed(set))),
      ...(await nobleCases(level)),
      ...(await noblePreparedCases(level)),
      ...(await builtInCases('X25519', x25519)),
    ];
  },
  multipliers: async (): Promise<Case[]> => multiplierCases(await loadLab()),
  depths: async (): Promise<Case[]> => depthCases(await loadLab()),
  permutations: async (): Promise<Case[]> => permutationCases(await loadLab()),
  batches: async (set: string): Promise<Case[]> => [
    ...(await singleCases(OURS, set, setNamed(set))),
    ...[2, 4, 8].flatMap((batch) => batchCases(OURS, setNamed(set), batch)),
  ],
};

export type Suite = keyof typeof SUITES;

export interface Timed {
  measurements: Measurement[];
  timerStepMs: number;
}

async function run(
  suite: Suite,
  set: string,
  rounds: number,
  onProgress: (fraction: number) => void,
): Promise<Timed> {
  // Each report makes the page redraw, which would disturb the timing if it happened all the time.
  const inTenths = inSteps(10, (percent) => onProgress(percent / 100));
  // Rivals run next to each other.
  const cases = (await SUITES[suite](set)).toSorted((a, b) => a.key.operation.localeCompare(b.key.operation));
  const measurements = await measure(cases, { rounds, sampleMs: 8, onProgress: inTenths });
  return { measurements, timerStepMs: timerStep() };
}

export type RunSuite = typeof run;
expose(run);
