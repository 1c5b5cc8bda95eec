import * as Plot from '@observablehq/plot';
import { extent, nice, ticks } from 'd3-array';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { OPERATIONS, type Operation, OURS } from '../../../bench/names.ts';
import { SABER_X4 } from '../../../bench/published.ts';
import { factor } from '../../../bench/report/markdown.ts';
import { type Find, finder, ratioOf } from '../../../bench/report/rows.ts';
import { MeasureButton, useMeasuring } from '../benchmarks/measuring.tsx';
import { inWords, microseconds, scaled } from '../comparison.ts';
import { usePage } from '../page-state.tsx';
import { Chart, HALO } from '../ui/charts.tsx';
import { Choice } from '../ui/controls.tsx';
import { Figure } from '../ui/Figure.tsx';

/** Relative to one call at a time, on the same machine. */
interface Point {
  batch: number;
  throughput: number;
  latency: number;
}

function pointOf(batch: number, throughput: number): Point {
  return { batch, throughput, latency: batch / throughput };
}

/** Against the package's own single call, which already uses two lanes. */
export function readThroughput(find: Find, set: string): { here: Point[]; conclusion: string } {
  const timeOf = (batch?: number): ReturnType<Find> => find({ contender: OURS, set, batch });
  const [single, four] = [timeOf(), timeOf(4)];
  const here = [1, 2, 4, 8].flatMap((batch) => {
    const gain = ratioOf(single, timeOf(batch));
    return gain ? pointOf(batch, gain.value) : [];
  });
  if (!single || !four)
    return { here, conclusion: 'Press the button to time each size of batch, and to add its dot.' };
  const [singles, batch] = [scaled(single, 4), scaled(four, 4)];
  const sentences = [
    `In this browser, ${set} takes ${microseconds(singles.median)} for four single calls, and ${microseconds(batch.median)} for a batch of four.`,
    inWords('So the batch', [[batch, singles, 'the single calls']]),
    `Without a batch, your first answer arrives after ${microseconds(single.median)}.`,
    `With a batch, it arrives after ${microseconds(batch.median)}, so you wait ${factor(batch.median / single.median)} times as long.`,
  ];
  return { here, conclusion: sentences.join(' ') };
}

/** Round values that reach beyond the single call and every point, so that each lies between two. */
export function ticksAround(points: Point[]): number[] {
  const [least, most] = extent([1, ...points.map(({ throughput }) => throughput)]) as [number, number];
  return ticks(...nice(0.85 * least, 1.1 * most, 5), 5);
}

export function Throughput(): JSX.Element {
  const [operation, setOperation] = useState<Operation>('encapsulate');
  const { set } = usePage();
  const measuring = useMeasuring('batches', 15, set);
  const { here, conclusion } = readThroughput(finder(measuring.run?.measurements ?? [], operation), set);
  const paper = pointOf(4, SABER_X4.baseline[operation] / SABER_X4.batched[operation]);

  const yTicks = ticksAround([paper, ...here]);
  const at = { x: 'latency', y: 'throughput' };
  const options = {
    height: 240,
    marginTop: 28,
    marginBottom: 38,
    x: {
      label: 'wait for an answer (shorter is better)',
      labelArrow: 'none',
      zero: true,
      insetRight: 24,
      ticks: 4,
      tickFormat: (tick: number) => `${tick}×`,
    },
    y: {
      label: 'throughput (higher is better)',
      labelArrow: 'none',
      grid: true,
      ticks: yTicks,
      domain: extent(yTicks),
      insetTop: 14,
      tickFormat: (tick: number) => `${tick}×`,
    },
    marks: [
      Plot.ruleY([1], { strokeDasharray: '5 3' }),
      Plot.text(['single calls'], { y: 1, frameAnchor: 'right', dy: 22, ...HALO }),
      // Large enough to show round a measured dot in the same place.
      Plot.dot([paper], { ...at, r: 15, symbol: 'square', stroke: 'var(--gold)', strokeWidth: 2 }),
      Plot.line(here, { ...at, stroke: 'var(--accent)' }),
      Plot.dot(here, { ...at, r: 10, fill: 'var(--accent)' }),
      Plot.text(here, { ...at, text: 'batch', fill: 'var(--paper)', fontWeight: 700 }),
      Plot.text([paper], { ...at, text: ['SaberX4'], dy: -26, ...HALO }),
    ],
  } satisfies Plot.PlotOptions;
  return (
    <Figure
      id="throughput"
      conclusion={`${conclusion} The SaberX4 paper reports ${factor(paper.throughput)} times the throughput, for ${factor(paper.latency)} times the wait.`}
      room={540}
      caption="A single call to this package already hashes in two lanes. So the gains here are smaller than in the previous chart, which started from one lane. The square comes from the SaberX4 paper. That paper compares its batch of four with the Saber team’s AVX2 code, for the parameter set Saber on an Intel i5-7200U."
    >
      <p class="note">
        Each dot is a batch, and its number is the batch’s size. A higher dot has more throughput. A dot
        further to the right has a longer wait. On both axes, 1× is what you get from single calls, without a
        batch.
      </p>
      <Choice label="Operation" options={OPERATIONS} value={operation} onChange={setOperation} />
      <Chart
        label="Throughput against the wait for an answer, for batches of 1, 2, 4 and 8"
        options={options}
      />
      <MeasureButton measuring={measuring} onSight />
    </Figure>
  );
}
