// The README's chart.
import * as Plot from '@observablehq/plot';
import { JSDOM } from 'jsdom';
import { lookUp } from '../harness.ts';
import type { Results } from '../results.ts';
import { ROWS } from './contenders.ts';
import { number } from './markdown.ts';

const COLOURS = { 'saber-wasm': '#0b6bcb', 'native code': '#5b6472', 'other packages': '#b7791f' };

export function chartSvg({ measurements, machine }: Results): string {
  const bars = ROWS.flatMap((row) => {
    const found = lookUp(measurements, { ...row.key, operation: 'encapsulate' });
    return found ? [{ ...row, time: found.median }] : [];
  });
  const svg = Plot.plot({
    document: new JSDOM().window.document,
    width: 720,
    height: 60 + 26 * bars.length,
    marginLeft: 220,
    marginRight: 50,
    marginBottom: 45,
    style: { background: 'white', color: '#1c2330', fontSize: '13px' },
    x: {
      label: `µs for one encapsulation on ${machine.cpu}; shorter is faster`,
      labelAnchor: 'center',
      labelArrow: 'none',
      grid: true,
    },
    y: { label: null, tickSize: 0 },
    marks: [
      Plot.barX(bars, {
        x: 'time',
        y: 'label',
        fill: (bar) => COLOURS[bar.family as keyof typeof COLOURS],
        sort: { y: 'x' },
      }),
      Plot.text(bars, { x: 'time', y: 'label', text: (bar) => number(bar.time), textAnchor: 'start', dx: 5 }),
    ],
  });
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  return `${svg.outerHTML}\n`;
}
