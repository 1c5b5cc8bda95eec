// One run: sets its sources up, times their cases, and says what it ran on.
import { cpus, machine, type } from 'node:os';
import manifest from '../../lab/built/manifest.json' with { type: 'json' };
import { SIMD_FLAGS } from '../../wasm/recipes.ts';
import { type Case, type CaseKey, type Measurement, matches, measure, type Settings } from '../harness.ts';
import { FIRST_EXCHANGE, isLargeBox, isStream, isWorkerPool, OURS } from '../names.ts';
import { isInHeadline } from '../report/headline.ts';
import type { Results } from '../results.ts';
import type { Source } from '../source.ts';
import { onOneCore } from './cores.ts';
import { bundleSizes } from './footprint.ts';
import type { Options } from './options.ts';
import { profile } from './profile.ts';
import { progressPrinter } from './progress.ts';

/** A short sample fits into a shared host's quiet moments more often than a long one. */
const SAMPLE_MS = 5;

/** The headline's figures are the ones that get quoted, so they get more samples in each round. */
function samplesPerRound(key: CaseKey, { against }: Options): number {
  // A race against a commit pairs the two sides' samples one to one, so neither side may have more.
  return !against && isInHeadline(key) ? 3 : 1;
}

/** Each once, though several suites need it. */
function casesIn(sources: Source[], options: Options): Case[] {
  const { operations } = options;
  const cases = sources
    .flatMap((source) => source.cases)
    .map(({ key, sample }) => ({ key: { engine: 'Node', ...key }, sample }))
    .map((each) => ({
      ...each,
      samplesPerRound: samplesPerRound(each.key, options),
      isOneCall: isStream(each.key.set),
    }))
    .filter(({ key }) => !operations.length || [...operations, FIRST_EXCHANGE].includes(key.operation));
  return cases.filter(({ key }, index) => cases.findIndex((other) => matches(other.key, key)) === index);
}

async function time(what: string, cases: Case[], settings: Settings): Promise<Measurement[]> {
  if (cases.length === 0) return [];
  return measure(cases, {
    ...settings,
    onProgress: progressPrinter(`Timing ${cases.length} ${what}`),
    onRetakes: () => console.error('\nThe machine was busy during some samples. Taking those again.'),
  });
}

export async function runBenchmark(opening: AsyncIterable<Source>, options: Options): Promise<Results> {
  const { suites, rounds, starts, patience } = options;
  const date = new Date().toISOString();
  const sources: Source[] = [];
  let measurements: Measurement[];
  try {
    for await (const source of opening) sources.push(source);
    const cases = casesIn(sources, options);
    const cold = cases.filter(({ key }) => key.operation === FIRST_EXCHANGE);
    const large = cases.filter(({ key }) => isLargeBox(key.set));
    const pools = cases.filter(({ key }) => isWorkerPool(key.contender));
    const warm = cases.filter((each) => ![...cold, ...large, ...pools].includes(each));
    measurements = [
      ...(await onOneCore(() => time('cases', warm, { rounds, sampleMs: SAMPLE_MS, patience }))),
      ...(await time('worker pools', pools, { rounds, sampleMs: SAMPLE_MS, patience })),
      ...(await time('large boxes', large, { rounds: starts, patience })),
      ...(await time('cold starts', cold, { rounds: starts })),
    ];
  } finally {
    await Promise.all(sources.map((source) => source.close?.()));
  }

  const ourFlags = SIMD_FLAGS.filter((flag) => !/^-[WI]/.test(flag));
  return {
    date,
    machine: { cpu: cpus()[0]?.model ?? 'unknown', cores: cpus().length, os: `${type()} ${machine()}` },
    versions: Object.assign({ Node: process.versions.node }, ...sources.map((source) => source.versions)),
    flags: Object.assign({ [OURS]: ourFlags.join(' ') }, ...sources.map((source) => source.flags)),
    leftOut: [...new Set(sources.flatMap((source) => source.leftOut ?? []))],
    settings: { rounds, sampleMs: SAMPLE_MS, starts, patience },
    profile: suites.includes('profile') ? await profile(measurements) : {},
    bundleBytes: suites.includes('size') ? bundleSizes() : {},
    multiplierBytes: manifest.multiplierBytes,
    boxPeakMemory: sources.find((source) => source.boxPeakMemory)?.boxPeakMemory,
    counts: sources.find((source) => source.counts)?.counts,
    measurements,
  };
}
