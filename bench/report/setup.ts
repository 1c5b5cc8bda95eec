// What a run ran on, and how quiet that was.
import { sum } from 'd3-array';
import type { Measurement } from '../harness.ts';
import { FIRST_EXCHANGE, isLargeBox } from '../names.ts';
import type { Results } from '../results.ts';
import { whyNoisy } from '../statistics.ts';
import type { Cell } from './markdown.ts';

/** A cold start varies on the quietest machine, as does a large box, so they tell nothing of the load. */
function warm(measurements: Measurement[]): Measurement[] {
  return measurements.filter(({ operation, set }) => operation !== FIRST_EXCHANGE && !isLargeBox(set));
}

export function noiseWarning(measurements: Measurement[]): Cell {
  const why = whyNoisy(warm(measurements));
  return why && `**This run was noisy: ${why}.**`;
}

export function noiseLine(measurements: Measurement[]): Cell {
  if (warm(measurements).length === 0) return undefined;
  const count = (of: (each: Measurement) => number): string =>
    sum(warm(measurements), of).toLocaleString('en');
  const line =
    `Noise: the run has ${count((each) => each.samples.length)} samples. ` +
    `It made ${count((each) => each.retaken)} retakes because the machine was busy. One sample can be retaken several times. ` +
    `In the end, ${count((each) => each.disturbed)} samples were still disturbed.`;
  return [line, noiseWarning(measurements)].filter(Boolean).join(' ');
}

export function leftOutLine(leftOut: string[]): Cell {
  return leftOut.length > 0 ? `Left out ${leftOut.join('. Left out ')}.` : undefined;
}

function list(entries: Record<string, string>, quote = ''): string {
  return Object.entries(entries)
    .map(([name, value]) => `\n  - ${name}: ${quote}${value}${quote}`)
    .join('');
}

export function setupList(results: Results): string {
  const { date, machine, versions, flags, leftOut, settings, measurements } = results;
  const starts =
    warm(measurements).length < measurements.length
      ? ` The slowest jobs had only ${settings.starts} rounds: starting a new process, and sealing a long message.`
      : '';
  return [
    `Machine: ${machine.cpu}, ${machine.cores} cores, ${machine.os}, on ${date.slice(0, 10)}.`,
    `Samples: the run had ${settings.rounds} rounds, and a sample lasted about ${settings.sampleMs} ms.${starts}`,
    noiseLine(measurements),
    `Versions:${list(versions)}`,
    `Compiler flags and other settings:${list(flags, '`')}`,
    leftOutLine(leftOut),
  ]
    .flatMap((line) => (line ? `- ${line}` : []))
    .join('\n');
}
