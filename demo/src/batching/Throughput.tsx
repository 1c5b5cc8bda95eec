import * as Plot from '@observablehq/plot';
import { extent, nice, ticks } from 'd3-array';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { OPERATIONS, type Operation, OURS } from '../../../bench/names.ts';
import { SABER_X4 } from '../../../bench/published.ts';
import { factor } from '../../../bench/report/markdown.ts';
import { type Find, finder, ratioOf } from '../../../bench/report/rows.ts';
import { MeasureButton, useMeasuring } from '../benchmarks/measuring.tsx';
import { inWords, microseconds } from '../comparison.ts';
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

const SINGLE_CALL = pointOf(1, 1);

/** Against the package's own single call, which already uses two lanes. */
export function readThroughput(find: Find, set: string): { here: Point[]; conclusion: string } {
  const timeOf = (batch?: number): ReturnType<Find> => find({ contender: OURS, set, batch });
  const [single, four] = [timeOf(), timeOf(4)];
  const here = [2, 4, 8].flatMap((batch) => {
    const gain = ratioOf(single, timeOf(batch));
    return gain ? pointOf(batch, gain.value) : [];
  });
  if (!single || !four)
    return { here, conclusion: 'Press the button to time each size of batch, and to add its dot.' };
  const sentences = [
    `In this browser, a single call to ${single.operation} takes ${microseconds(single.median)}.`,
    `A batch of four takes ${microseconds(4 * four.median)}, which is ${microseconds(four.median)} per operation.`,
    inWords('Per operation, the batch', [[four, single, 'a single call']]),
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
      Plot.dot([SINGLE_CALL], { ...at, r: 5, fill: 'currentColor' }),
      Plot.text([SINGLE_CALL], { ...at, text: ['single call'], dy: 14, ...HALO }),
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
      conclusion={conclusion}
      room={330}
      caption={`The times are for the parameter set ${set}. Both axes are relative to a single call, which hashes in two lanes. A batch of eight runs as two groups of four. In the SaberX4 paper, a batch of four raised the throughput ${factor(paper.throughput)} times, and made the wait ${factor(paper.latency)} times as long. The paper’s baseline was the Saber team’s own SIMD code. It used an Intel i5-7200U, and the parameter set named Saber.`}
    >
      <p class="note">
        The number on a dot is the size of the batch. The square is the result from the SaberX4 paper.
      </p>
      <Choice label="Operation" options={OPERATIONS} value={operation} onChange={setOperation} />
      <Chart label="Throughput against the wait for an answer, for batches of 2, 4 and 8" options={options} />
      <MeasureButton measuring={measuring} onSight />
    </Figure>
  );
}
