// Shared by the specs of the figures that show times. None of those depends on how fast anything is.
import { readFileSync } from 'node:fs';
import { lookUp } from '../../../bench/harness.ts';
import { compare } from '../../../bench/report/verdict.ts';
import { summarize } from '../../../bench/statistics.ts';
import { inRepo } from '../../../tools/paths.ts';

export const recorded = JSON.parse(readFileSync(inRepo('bench/results.json')));
export const SLOW = { timeout: 200_000 };

export const inRecord = (key) =>
  lookUp(recorded.measurements, { contender: 'saber-wasm', set: 'Saber', operation: 'encapsulate', ...key });
export const chartOf = (figure) => figure.find('.chart').attribute('aria-label');
export const numbersIn = (text) => text.match(/\d+(\.\d+)?/g).map(Number);

/** A measurement whose 21 samples all took `time`, but for `slowed` of them. */
export function made(key, time, slowed = 0) {
  const samples = Array.from({ length: 21 }, (_, round) => (round < slowed ? 2 * time : time));
  return { set: 'Saber', operation: 'encapsulate', ...key, ...summarize(samples), disturbed: 0, samples };
}

/** The source of a worker that answers Comlink with this. */
export const answering = (value) =>
  `onmessage = ({ data: { id } }) => postMessage({ id, type: 'RAW', value: ${JSON.stringify(value)} });`;

export const workerWith = (measurements) => ({ 'bench-worker.js': answering({ measurements }) });

export const loadInto = (figure, text) =>
  figure.find('input[type=file]').evaluate((input, text) => {
    const files = new DataTransfer();
    files.items.add(new File([text], 'results.json'));
    input.files = files.files;
    input.dispatchEvent(new Event('change', { bubbles: true }));
  }, text);

export async function downloaded(demo) {
  // Of the three drivers only one is told about downloads, so the file is read in the page.
  await demo.evaluate(() => {
    URL.createObjectURL = (blob) => {
      globalThis.saved = blob.text();
      return '#';
    };
    HTMLAnchorElement.prototype.click = () => {};
  });
  await demo.button('Download every measurement').click();
  return JSON.parse(await demo.evaluate(() => globalThis.saved));
}

/** What a figure's conclusion says, as data. */
export async function findingsOf(figure) {
  await figure.find('.conclusion').text();
  return figure.find('.conclusion data').all((all) => all.map(({ value }) => value));
}

export function verdictOf(subject, other) {
  const { verdict, value } = compare(subject, other);
  return `${verdict} ${value.toFixed(2)}`;
}

/** Presses a figure's button, and gives what it measured. */
export async function measure(demo, figure) {
  await figure.button('Measure').click();
  await figure.find('.origin.live').has(/./, SLOW);
  return (await downloaded(demo)).measuredHere.runs.findLast(({ suite }) => suite !== 'exchange')
    .measurements;
}
