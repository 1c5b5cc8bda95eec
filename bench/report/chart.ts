// The README's chart: a picture of the headline.
import * as Plot from '@observablehq/plot';
import { JSDOM } from 'jsdom';
import { OPERATIONS, OURS } from '../names.ts';
import type { Results } from '../results.ts';
import { headlineEntries } from './headline.ts';
import { number } from './markdown.ts';
import { finder } from './rows.ts';

const [BLUE, GREY] = ['#0b6bcb', '#8a93a1'];

export function chartSvg({ measurements, machine, versions }: Results): string {
  // A heading has a row to itself.
  const rows = OPERATIONS.flatMap((operation) => [
    { heading: operation },
    ...headlineEntries(measurements).flatMap(({ label, key }) => {
      const length = finder(measurements, operation)(key)?.median;
      return length
        ? { name: label, length, time: `${number(length)} µs`, fill: key.contender === OURS ? BLUE : GREY }
        : [];
    }),
  ]).map((row, y) => ({ ...row, y }));
  const [headings, bars] = [rows.filter((row) => 'heading' in row), rows.filter((row) => 'name' in row)];
  const caption = `Node ${versions.Node} on ${machine.cpu}. Shorter is faster.`;
  const svg = Plot.plot({
    document: new JSDOM().window.document,
    width: 720,
    height: 40 + 19 * rows.length,
    marginLeft: 300,
    marginRight: 80,
    marginTop: 10,
    marginBottom: 30,
    style: { background: 'white', color: '#1c2330', fontSize: '13px' },
    x: { axis: null, zero: true },
    y: { axis: null, type: 'band', domain: rows.map(({ y }) => y) },
    marks: [
      Plot.text(headings, { x: 0, y: 'y', text: 'heading', textAnchor: 'start', fontWeight: 700, dy: 2 }),
      Plot.text(bars, { x: 0, y: 'y', text: 'name', textAnchor: 'end', dx: -8 }),
      Plot.barX(bars, { x: 'length', y: 'y', fill: 'fill' }),
      Plot.text(bars, { x: 'length', y: 'y', text: 'time', textAnchor: 'start', dx: 6 }),
      Plot.text([caption], { frameAnchor: 'bottom-right', dx: 70, dy: 22, fontSize: 11 }),
    ],
  });
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  return `${svg.outerHTML}\n`;
}
