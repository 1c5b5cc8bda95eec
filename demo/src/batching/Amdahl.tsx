// How much of a gain in hashing reaches the whole operation.
import * as Plot from '@observablehq/plot';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Measurement } from '../../../bench/harness.ts';
import { BATCH, revectorized } from '../../../bench/names.ts';
import { factor } from '../../../bench/report/markdown.ts';
import { finder, keyOf } from '../../../bench/report/rows.ts';
import type { Lanes } from '../../../lab/lab.ts';
import { RECORDED } from '../benchmarks/recorded.ts';
import { microseconds } from '../comparison.tsx';
import { Chart } from '../ui/charts.tsx';
import { Slider } from '../ui/controls.tsx';
import { Figure } from '../ui/Figure.tsx';
import { stepIn } from './steps.ts';

/** In one encapsulation with Saber. The lengths of its hashes decide this, however they are scheduled. */
const PERMUTATIONS = 48;

/** Times are in microseconds. */
interface Estimate {
  rest: number;
  rows: { label: string; hashing: number }[];
  conclusion: string;
}

export function readAmdahl(measurements: Measurement[], speedUp: number): Estimate {
  const hashingIn = (lanes: Lanes): number =>
    (PERMUTATIONS * stepIn(measurements, lanes, 'Chromium').median) / lanes;
  const [one, four] = [hashingIn(1), hashingIn(4)];
  const joined = stepIn(measurements, 4, revectorized('Chromium'));
  const batch = finder(
    measurements,
    'encapsulate',
  )(keyOf({ engine: 'Chromium', batch: BATCH })) as Measurement;
  const rest = Math.max(0, batch.median - four);
  const rowOf = (name: string, hashing: number): Estimate['rows'][number] => {
    const whole = rest + hashing;
    const gain = whole > 0 ? `, ${factor((rest + one) / whole)}× as fast` : '';
    return { label: `${name}: ${microseconds(whole)}${gain}`, hashing };
  };
  return {
    rest,
    rows: [
      { label: `One lane (baseline): ${microseconds(rest + one)}`, hashing: one },
      rowOf('Four lanes', four),
      rowOf('Four lanes, joined', (joined.median * PERMUTATIONS) / 4),
      rowOf(`Hashing sped up ${speedUp}×`, one / speedUp),
      rowOf('No hashing at all', 0),
    ],
    conclusion: `Even with no hashing at all, an encapsulation would still take ${microseconds(rest)}.`,
  };
}

export function Amdahl(): JSX.Element {
  const [speedUp, setSpeedUp] = useState(8);
  const { rest, rows, conclusion } = readAmdahl(RECORDED.measurements, speedUp);
  const labels = rows.map(({ label }) => label);
  // Hashing goes last, so that the part which does not change stays in line.
  const parts = rows.flatMap(({ label, hashing }, row) => [
    { label, time: rest, fill: 'var(--muted)', name: row ? '' : 'other work' },
    { label, time: hashing, fill: 'var(--accent)', name: row ? '' : 'hashing' },
  ]);
  const stacked = { x: 'time', y: 'label', z: 'fill' };
  const options = {
    height: 38 * rows.length,
    margin: 0,
    x: { axis: null },
    y: { axis: null, domain: labels, padding: 0 },
    marks: [
      Plot.barX(parts, { ...stacked, fill: 'fill', insetTop: 18, insetBottom: 3, insetRight: 1 }),
      Plot.text(parts, Plot.stackX({ ...stacked, text: 'name', fill: 'var(--paper)', dy: 8 })),
      Plot.text(labels, { x: 0, y: labels, textAnchor: 'start', dy: -10 }),
    ],
  } satisfies Plot.PlotOptions;
  return (
    <Figure
      id="amdahl"
      origin="estimated"
      conclusion={conclusion}
      caption={`The “Four lanes” bar is a real time, recorded in Chromium on ${RECORDED.machine.cpu} with the parameter set Saber. The time is an average over ${BATCH} encapsulations. The hashing for one encapsulation is ${PERMUTATIONS} permutations. The other work includes multiplying, packing bytes and running JavaScript. The other bars are estimates. They assume that only the permutations’ time changes, and that everything else stays the same.`}
    >
      <p class="note">The chart divides the time of one encapsulation into hashing and other work.</p>
      <Slider label="Try any speed-up for hashing" value={speedUp} min={1} max={16} onChange={setSpeedUp} />
      <Chart label={labels.join('; ')} options={options} />
    </Figure>
  );
}
