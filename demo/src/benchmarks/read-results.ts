// Reads the file that `npm run bench` writes, or says in a reader's words why it cannot.
import type { Measurement } from '../../../bench/harness.ts';
import { NATIVE } from '../../../bench/names.ts';
import type { Results } from '../../../bench/results.ts';
import { summarize } from '../../../bench/statistics.ts';

const MAX_BYTES = 20_000_000;

export type OwnResults = Pick<Results, 'machine' | 'measurements'>;

function parse(text: string): Partial<Results> {
  try {
    return Object(JSON.parse(text));
  } catch {
    throw new Error('This file is not JSON, or it is cut short.');
  }
}

function isMeasurement(found?: Measurement): boolean {
  const isTime = (time: number): boolean => Number.isFinite(time) && time > 0;
  const hasSamples = Array.isArray(found?.samples) && found.samples.length > 0 && found.samples.every(isTime);
  return hasSamples && Number.isInteger(found?.disturbed);
}

export async function readResults(file: File): Promise<OwnResults> {
  if (file.size > MAX_BYTES) throw new Error('This file is far too large to be a benchmark’s results.');
  const { machine, measurements } = parse(await file.text());
  if (
    typeof machine?.cpu !== 'string' ||
    !Array.isArray(measurements) ||
    !measurements.every(isMeasurement)
  ) {
    throw new Error('This is not a file that this version of the benchmark wrote.');
  }
  if (!measurements.some(({ contender }) => contender === NATIVE)) {
    throw new Error(
      'This run has no native times. Install Rust and a C compiler, and run the benchmark again.',
    );
  }
  // The bars and the factors must come from the same samples, whatever else the file says.
  return { machine, measurements: measurements.map((found) => ({ ...found, ...summarize(found.samples) })) };
}
