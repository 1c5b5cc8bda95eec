// Times cases against each other. Runs in Node, in a page and in a worker.
//
// Benchmark libraries run one task to its end before the next, so a slow minute on a shared machine
// lands on one contender. Here every round takes a short sample of every case, and a sample is taken
// again if the gate finds that the machine was busy.
import { range, shuffler } from 'd3-array';
import { randomLcg } from 'd3-random';
import { currentGate, remember, slowerProbe } from './gate.ts';
import { type Gated, isQuietEnough, rounded, summarize, type Timing } from './statistics.ts';
import { type Sampler, type Take, timerStep } from './stopwatch.ts';

/** Says what a case is. Results are looked up by these fields. */
export interface CaseKey {
  contender: string;
  set: string;
  operation: string;
  /** Items in each call, for the batch methods. */
  batch?: number;
  /** The key is held in the contender's own form, and not given as bytes. */
  prepared?: boolean;
  /** Node, a browser, or `native`. */
  engine?: string;
}

export interface Case {
  key: CaseKey;
  /** Makes that many calls, and times them. */
  sample: Sampler;
  /** One, if this is left out. More samples make a median more certain. */
  samplesPerRound?: number;
  /** A sample is one call, however short. A second call would find the first one's data in the cache. */
  isOneCall?: boolean;
}

export type Measurement = CaseKey & Timing & Gated;

export interface Settings {
  rounds: number;
  /** How long a sample should last. Without it a sample is one call, and nothing is warmed up. */
  sampleMs?: number;
  /** How long disturbed samples may be taken again, as a multiple of the time that the rounds took. */
  patience?: number;
  onProgress?: (fraction: number) => void;
  /** Called once, if any sample has to be taken again. */
  onRetakes?: () => void;
}

/** A long run warms up for longer, since an engine takes thousands of calls to optimize JavaScript. */
function warmUpRounds(rounds: number): number {
  return Math.max(10, Math.floor(rounds / 2));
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

interface Run extends Case {
  repeats: number;
  takes: Take[];
  retaken: number;
}

async function take(run: Run): Promise<Take> {
  const taken = await run.sample(run.repeats);
  remember(taken.probes);
  return taken;
}

/** A case finds the caches and the heap as the one before left them, so each round gets a new order. */
const shuffle = shuffler(randomLcg(1));

/** Every sample of one round, as its run and its place among that run's samples. */
function turnsIn(round: number, runs: Run[]): [Run, number][] {
  return shuffle(
    runs.flatMap((run) => {
      const count = run.samplesPerRound ?? 1;
      return range(round * count, (round + 1) * count).map((index): [Run, number] => [run, index]);
    }),
  );
}

/** Takes disturbed samples again, in turns, until every case has few enough of them or the time is up. */
async function retakeDisturbed(
  runs: Run[],
  { rounds, onRetakes }: Settings,
  deadline: number,
): Promise<void> {
  for (let pass = 0; performance.now() < deadline; pass++) {
    const isQuiet = currentGate();
    const due = runs.filter(
      ({ takes }) => !isQuietEnough(takes.filter(({ probes }) => !isQuiet(probes)).length, takes.length),
    );
    if (due.length === 0) return;
    if (pass === 0) onRetakes?.();
    for (let round = 0; round < rounds; round++) {
      for (const [run, index] of turnsIn(round, due)) {
        const { probes } = run.takes[index] as Take;
        if (isQuiet(probes) || performance.now() >= deadline) continue;
        const again = await take(run);
        run.retaken++;
        if (slowerProbe(again.probes) < slowerProbe(probes)) run.takes[index] = again;
      }
    }
  }
}

export async function measure(cases: Case[], settings: Settings): Promise<Measurement[]> {
  const { rounds, sampleMs, patience = 1, onProgress } = settings;
  // Over 25 steps of the clock, one step is at most 4%.
  const targetMs = Math.max(sampleMs ?? 0, 25 * timerStep());
  const warmUp = sampleMs ? warmUpRounds(rounds) : 0;
  const runs = cases.map((testCase): Run => ({ ...testCase, repeats: 1, takes: [], retaken: 0 }));

  const start = performance.now();
  for (let round = 0; round < warmUp + rounds; round++) {
    const isWarm = round >= warmUp;
    const order = isWarm ? turnsIn(round - warmUp, runs).map(([run]) => run) : shuffle([...runs]);
    for (const [index, run] of order.entries()) {
      const taken = await take(run);
      if (isWarm) run.takes.push(taken);
      else if (taken.milliseconds < targetMs && !run.isOneCall)
        run.repeats = Math.round(run.repeats * Math.min(8, targetMs / taken.milliseconds));
      // The last step is left for the samples that are taken again.
      onProgress?.((round + index / order.length) / (warmUp + rounds));
    }
  }
  const end = performance.now();
  await retakeDisturbed(runs, settings, end + patience * (end - start));
  onProgress?.(1);

  const isQuiet = currentGate();
  return runs.map(({ key, repeats, takes, retaken }) => {
    const samples = takes.map(({ milliseconds }) =>
      rounded((1000 * milliseconds) / repeats / (key.batch ?? 1)),
    );
    const disturbed = takes.filter(({ probes }) => !isQuiet(probes)).length;
    return { ...key, ...summarize(samples), retaken, disturbed, samples };
  });
}

/** Whether `found` is exactly that case. `key` may leave `engine` out. */
export function matches(found: CaseKey, key: CaseKey): boolean {
  return (
    found.contender === key.contender &&
    found.set === key.set &&
    found.operation === key.operation &&
    found.batch === key.batch &&
    !found.prepared === !key.prepared &&
    (key.engine === undefined || found.engine === key.engine)
  );
}

export function lookUp(measurements: readonly Measurement[], key: CaseKey): Measurement | undefined {
  return measurements.find((found) => matches(found, key));
}
