// Decides whether the machine was quiet during a sample. It sees the probes around a sample, and never the
// sample's own time or whose it is. So a contender's own slow calls stay in, and no contender is favoured.
// A probe is a fixed piece of arithmetic. It can miss a program that interrupts the longer sample between two
// probes, so `whyNoisy` in statistics.ts looks at the samples' own times once the run is over.
import { quantile } from 'd3-array';
import type { Probes } from './stopwatch.ts';

/**
 * A probe is quiet if it is at most this much slower than the quiet probes of its process. A busy host makes
 * a probe take nearly twice as long, while a quiet one varies by up to a fifth.
 */
const TOLERANCE = 0.3;

/** A process's quiet time is this quantile of all its probes. The very fastest may be a fluke of the clock. */
const QUIET_QUANTILE = 0.01;

const probesByProcess = new Map<string, number[]>();

export function remember(probes: Probes | undefined): void {
  if (!probes) return;
  const seen = probesByProcess.get(probes.process) ?? [];
  seen.push(probes.before, probes.after);
  probesByProcess.set(probes.process, seen);
}

export function slowerProbe(probes: Probes | undefined): number {
  return probes ? Math.max(probes.before, probes.after) : 0;
}

/** Judges by all the probes so far. A sample that passed may fail later, when a quieter moment has been seen. */
export function currentGate(): (probes: Probes | undefined) => boolean {
  const limits = new Map(
    [...probesByProcess].map(([name, seen]) => [
      name,
      (1 + TOLERANCE) * (quantile(seen, QUIET_QUANTILE) as number),
    ]),
  );
  return (probes) => !probes || slowerProbe(probes) <= (limits.get(probes.process) as number);
}
