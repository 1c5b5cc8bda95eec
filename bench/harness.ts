// Times cases against each other. Runs in Node, in a page and in a worker.
//
// Benchmark libraries run one task to its end before the next, so a slow minute on a shared machine
// lands on one contender. Here every round samples every case once.
import { quantile } from 'd3-array';

/** Says what a case is. Results are looked up by these fields. */
export interface CaseKey {
  contender: string;
  set: string;
  operation: string;
  /** Items in each call, for the batch methods. */
  batch?: number;
  prepared?: boolean;
  /** Node, a browser, or `native`. */
  engine?: string;
}

export interface Case {
  key: CaseKey;
  /** Makes that many calls, and returns the milliseconds that they took. */
  sample(repeats: number): number | Promise<number>;
}

/** Microseconds an item. The quartiles show the spread. */
export interface Timing {
  median: number;
  q1: number;
  q3: number;
}

/** `kept` is how many samples were undisturbed. */
export type Measurement = CaseKey & Timing & { kept: number };

export interface Settings {
  rounds: number;
  /** The least that a sample lasts. */
  sampleMs: number;
  onProgress?: (fraction: number) => void;
}

/** An `onProgress` that calls `report` only at each further `step` per cent. */
export function inSteps(step: number, report: (percent: number) => void): (fraction: number) => void {
  let last = -1;
  return (fraction) => {
    const percent = step * Math.floor((100 * fraction) / step);
    if (percent !== last) report(percent);
    last = percent;
  };
}

/** A case's `sample`, for a function in this thread. */
export function timed(call: () => unknown): Case['sample'] {
  return (repeats) => {
    const start = performance.now();
    for (let i = 0; i < repeats; i++) call();
    // Where it can be forced, each contender pays to collect its own garbage.
    (globalThis as { gc?(options: object): void }).gc?.({ type: 'minor' });
    return performance.now() - start;
  };
}

export function timedAsync(call: () => Promise<unknown>): Case['sample'] {
  return async (repeats) => {
    const start = performance.now();
    for (let i = 0; i < repeats; i++) await call();
    return performance.now() - start;
  };
}

/** The smallest difference that the clock shows, in milliseconds. Browsers make it as coarse as 1. */
export function timerStep(): number {
  let smallest = Number.POSITIVE_INFINITY;
  for (let tick = 0, last = performance.now(); tick < 5; ) {
    const now = performance.now();
    if (now === last) continue;
    smallest = Math.min(smallest, now - last);
    last = now;
    tick++;
  }
  return smallest;
}

export function summarize(values: number[]): Timing {
  const at = (p: number): number => Number((quantile(values, p) as number).toPrecision(4));
  return { median: at(0.5), q1: at(0.25), q3: at(0.75) };
}

/** Another load on the machine only ever adds time, and by far more than a case varies on its own. */
function undisturbed(times: number[]): number[] {
  const [fastest = 0, second = fastest] = times.toSorted((a, b) => a - b);
  return times.filter((time) => time <= 1.15 * second);
}

/** Warms a case up, and finds how many calls fill a sample. */
async function calibrate({ sample }: Case, sampleMs: number): Promise<number> {
  let repeats = 1;
  for (let full = 0; full < 3; ) {
    const elapsed = await sample(repeats);
    if (elapsed >= sampleMs) full++;
    else repeats = Math.ceil(repeats * Math.min(8, (1.2 * sampleMs) / elapsed));
  }
  return repeats;
}

export async function measure(
  cases: Case[],
  { rounds, onProgress, ...settings }: Settings,
): Promise<Measurement[]> {
  // Over 25 steps of the clock, one step is at most 4%.
  const sampleMs = Math.max(settings.sampleMs, 25 * timerStep());
  const warmUpRounds = 4;
  const report = (roundsDone: number): void => onProgress?.(roundsDone / (rounds + warmUpRounds));

  const runs: { testCase: Case; repeats: number; times: number[] }[] = [];
  for (const testCase of cases) {
    runs.push({ testCase, repeats: await calibrate(testCase, sampleMs), times: [] });
    report((warmUpRounds * runs.length) / cases.length);
  }
  for (let round = 0; round < rounds; round++) {
    // Each round goes the other way, so that no case always follows the same one.
    for (const [index, { testCase, repeats, times }] of (round % 2 ? runs.toReversed() : runs).entries()) {
      times.push((1000 * (await testCase.sample(repeats))) / repeats / (testCase.key.batch ?? 1));
      report(warmUpRounds + round + (index + 1) / runs.length);
    }
  }
  return runs.map(({ testCase, times }) => {
    const kept = undisturbed(times);
    return { ...testCase.key, ...summarize(kept), kept: kept.length };
  });
}

/** The measurement with exactly that key. `engine` may be left out. */
export function lookUp(measurements: readonly Measurement[], key: CaseKey): Measurement | undefined {
  return measurements.find(
    (found) =>
      found.contender === key.contender &&
      found.set === key.set &&
      found.operation === key.operation &&
      found.batch === key.batch &&
      !found.prepared === !key.prepared &&
      (key.engine === undefined || found.engine === key.engine),
  );
}
