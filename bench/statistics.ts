// What samples say, and how far to trust it. No sample is ever dropped for its own value.
import { mean, quantile, sum, zip } from 'd3-array';

/** Microseconds an item. The quartiles show the spread. */
export interface Timing {
  median: number;
  q1: number;
  q3: number;
}

/** One case's microseconds an item, in the order of the rounds. */
export interface Sampled {
  samples: number[];
}

export interface Gated extends Sampled {
  /** How many samples were taken again, and how many still failed the gate at the end. */
  retaken: number;
  disturbed: number;
}

/** One time divided by another, and a confidence interval for that. */
export interface Ratio {
  value: number;
  low: number;
  high: number;
  /** The interval reaches further than `WIDE` from the value, or the rounds were too few to give one. */
  noisy: boolean;
}

export const WIDE = 0.05;
/** A sample counts as slow when it is this much slower than its case's fastest twentieth. */
export const SLOW = 0.15;

export function rounded(value: number): number {
  return Number(value.toPrecision(4));
}

export function summarize(samples: number[]): Timing {
  const at = (p: number): number => rounded(quantile(samples, p) as number);
  return { median: at(0.5), q1: at(0.25), q3: at(0.75) };
}

/** Cases of one run, as if each round had timed them together. */
export function summed(cases: readonly Sampled[]): Sampled {
  return { samples: zip(...cases.map(({ samples }) => samples)).map((round) => sum(round)) };
}

/**
 * The interval runs from this rank to the same rank from the other end; 0 means that there is none.
 * Each round falls below the true median as a coin falls heads, whatever the shape of the noise.
 */
export function intervalRank(rounds: number): number {
  return Math.floor((rounds + 1 - 1.96 * Math.sqrt(rounds)) / 2);
}

/** The median, and the two ends of its 95% interval. */
function medianWithInterval(samples: number[]): [median: number, low: number, high: number] {
  const sorted = samples.toSorted((a, b) => a - b);
  const rank = Math.max(1, intervalRank(sorted.length));
  return [quantile(sorted, 0.5), sorted[rank - 1], sorted.at(-rank)] as [number, number, number];
}

function judged(rounds: number, value: number, low: number, high: number): Ratio {
  const isWide = Math.max(value - low, high - value) > WIDE * value;
  return { value, low, high, noisy: intervalRank(rounds) < 1 || isWide };
}

/**
 * One median divided by the other, so that it agrees with the times and the bars that are shown. The interval
 * runs from the least to the most that the two medians' own intervals allow. Both must come from one run.
 */
export function ratio(top: Sampled, bottom: Sampled): Ratio {
  const [median, low, high] = medianWithInterval(top.samples);
  const [otherMedian, otherLow, otherHigh] = medianWithInterval(bottom.samples);
  return judged(top.samples.length, median / otherMedian, low / otherHigh, high / otherLow);
}

/** The median of each round's own ratio. It tells two builds of one program apart best, but matches no bars. */
export function pairedRatio(top: Sampled, bottom: Sampled): Ratio {
  const ratios = top.samples.map((time, round) => time / (bottom.samples[round] as number));
  return judged(ratios.length, ...medianWithInterval(ratios));
}

/** The share of samples that were slow. It shows a load that the gate missed. */
function slowShare(cases: readonly Sampled[]): number {
  const shares = cases.map(({ samples }) => {
    const limit = (1 + SLOW) * (quantile(samples, 0.05) as number);
    return mean(samples, (time) => Number(time > limit));
  });
  return mean(shares) ?? 0;
}

/** A median barely moves if a tenth of its samples were disturbed, so the gate waits no longer than for that. */
export function isQuietEnough(disturbed: number, rounds: number): boolean {
  return disturbed <= rounds / 10;
}

/** Why a run is not to be trusted, if it is not. Past half, even a median is a disturbed sample. */
export function whyNoisy(cases: readonly Gated[]): string | undefined {
  if (cases.some(({ samples }) => intervalRank(samples.length) < 1)) return 'it had too few rounds';
  if (cases.some(({ disturbed, samples }) => !isQuietEnough(disturbed, samples.length)))
    return 'the machine often ran slower than usual';
  return slowShare(cases) > 0.5 ? 'the machine’s speed kept changing' : undefined;
}
