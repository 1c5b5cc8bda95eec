// Runs the same harness and cases as `npm run bench`, off the main thread.
import { expose } from 'comlink';
import { saber } from 'saber-wasm';
import { batchCases, preparedCases, singleCases } from '../../../bench/cases.ts';
import { type Case, type Measurement, measure } from '../../../bench/harness.ts';
import { depthCases, multiplierCases, permutationCases } from '../../../bench/lab-cases.ts';
import { ML_KEM_FOR, OURS } from '../../../bench/names.ts';
import { nobleCases, nobleKem, noblePreparedCases } from '../../../bench/noble.ts';
import { timerStep } from '../../../bench/stopwatch.ts';
import { builtInCases, mlKem, x25519 } from '../../../bench/webcrypto.ts';
import { loadLab } from '../load-lab.ts';

// The recorded times that these join are all for the parameter set Saber.
const SUITES = {
  rivals: async (): Promise<Case[]> => [
    ...(await builtInCases(ML_KEM_FOR.Saber, mlKem(ML_KEM_FOR.Saber), nobleKem('Saber'))),
    ...(await singleCases(OURS, 'Saber', saber)),
    ...(await preparedCases(OURS, 'Saber', saber)),
    ...(await nobleCases('Saber')),
    ...(await noblePreparedCases('Saber')),
    ...(await builtInCases('X25519', x25519)),
  ],
  multipliers: async (): Promise<Case[]> => multiplierCases(await loadLab()),
  depths: async (): Promise<Case[]> => depthCases(await loadLab()),
  registers: async (): Promise<Case[]> => [
    ...permutationCases(await loadLab()),
    ...batchCases(OURS, saber).filter(({ key }) => key.operation === 'encapsulate'),
  ],
  batches: async (): Promise<Case[]> => [
    ...(await singleCases(OURS, 'Saber', saber)),
    ...batchCases(OURS, saber, 4),
  ],
};

export type Suite = keyof typeof SUITES;

export interface Timed {
  measurements: Measurement[];
  timerStepMs: number;
}

async function run(suite: Suite, rounds: number): Promise<Timed> {
  const measurements = await measure(await SUITES[suite](), { rounds, sampleMs: 8 });
  return { measurements, timerStepMs: timerStep() };
}

export type RunSuite = typeof run;
expose(run);
