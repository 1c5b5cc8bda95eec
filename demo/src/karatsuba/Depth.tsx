import * as Plot from '@observablehq/plot';
import { minIndex } from 'd3-array';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Measurement } from '../../../bench/harness.ts';
import { DEPTHS, depthName } from '../../../bench/names.ts';
import { number } from '../../../bench/report/markdown.ts';
import { countKaratsuba } from '../../../lab/karatsuba-trace.ts';
import type { Counts } from '../../../lab/lab.ts';
import { MeasureButton, useMeasuring } from '../benchmarks/measuring.tsx';
import { RECORDED } from '../benchmarks/recorded.ts';
import { type Comparison, Comparisons, microseconds, ranked } from '../comparison.tsx';
import { Chart, HALO } from '../ui/charts.tsx';
import { Slider } from '../ui/controls.tsx';
import { Figure } from '../ui/Figure.tsx';
import { count, Stats } from '../ui/values.tsx';

const FRAME = {
  height: 230,
  marginLeft: 36,
  marginTop: 26,
  marginBottom: 36,
  x: { label: 'levels', domain: DEPTHS },
};

function totalOf({ multiplications, karatsubaAdditions, schoolbookAdditions }: Counts): number {
  return multiplications + karatsubaAdditions + schoolbookAdditions;
}

function CountChart({ counts, depth }: { counts: Counts[]; depth: number }): JSX.Element {
  const series = [
    {
      y: totalOf,
      text: 'all operations',
      at: 1,
      colour: 'var(--muted)',
      symbol: 'triangle',
      textAnchor: 'start',
      dx: 10,
      dy: -4,
    },
    {
      y: 'multiplications',
      text: 'multiplications',
      at: 0,
      colour: 'var(--accent)',
      symbol: 'circle',
      textAnchor: 'start',
      dx: -12,
      dy: 48,
    },
    {
      y: 'karatsubaAdditions',
      text: 'extra additions',
      at: 8,
      colour: 'var(--rose)',
      symbol: 'square',
      textAnchor: 'end',
      dx: 6,
      dy: -26,
    },
  ] as const;
  const marks = series.flatMap(({ y, text, at, colour, symbol, ...placing }) => [
    Plot.lineY(counts, { x: DEPTHS, y, stroke: colour }),
    Plot.dot(counts, { x: DEPTHS, y, fill: colour, symbol, r: 3.5 }),
    Plot.text([counts[at]], { x: [at], y, text: [text], ...placing, ...HALO, fill: colour }),
  ]);
  const options = {
    ...FRAME,
    y: { label: 'operations', tickFormat: '~s', zero: true, grid: true, ticks: 4 },
    marks: [Plot.ruleX([depth], { strokeWidth: 22, strokeOpacity: 0.1 }), ...marks],
  };
  return (
    <Chart
      label="With more levels there are fewer multiplications and more extra additions, so the total falls and then rises."
      options={options}
    />
  );
}

function TimeChart({ runs, depth }: { runs: Measurement[][]; depth: number }): JSX.Element {
  const [recorded = [], own = []] = runs.map((run) => run.map(({ median }) => median));
  const options = {
    ...FRAME,
    y: { label: 'µs for one product', grid: true, ticks: 4, nice: true },
    marks: [
      Plot.barY(recorded, {
        x: DEPTHS,
        y: recorded,
        fill: 'var(--muted)',
        fillOpacity: (_: number, index: number) => (index === depth ? 1 : 0.4),
      }),
      Plot.dot(own, { x: DEPTHS, y: own, r: 5, fill: 'var(--gold)', stroke: 'var(--panel)' }),
    ],
  };
  const label = [recorded, own]
    .map((times) => times.map(number).join(', '))
    .filter(Boolean)
    .join('. In this browser: ');
  return <Chart label={`Microseconds for 0 to 8 levels: ${label}`} options={options} />;
}

/** `timings` is by depth. The chip's eight levels are set against the best of the others. */
export function readDepths(timings: Measurement[]): { fastest: number; comparisons: Comparison[] } {
  const best = minIndex(timings.slice(0, 8), ({ median }) => median);
  return {
    fastest: minIndex(timings, ({ median }) => median),
    comparisons: ranked([[timings[8] as Measurement, timings[best] as Measurement, `using ${best}`]]),
  };
}

export function Depth({ lab }: { lab: WebAssembly.Module }): JSX.Element {
  const [depth, setDepth] = useState(4);
  const counts = useMemo(() => DEPTHS.map((each) => countKaratsuba(lab, each)), [lab]);
  const measuring = useMeasuring('depths');
  const runs = [RECORDED.measurements, ...(measuring.own ? [measuring.own] : [])].map((run) =>
    DEPTHS.flatMap((each) => run.find(({ contender }) => contender === depthName(each)) ?? []),
  );
  const timings = runs.at(-1) as Measurement[];
  const { fastest, comparisons } = readDepths(timings);
  const { multiplications, karatsubaAdditions, schoolbookAdditions } = counts[depth] as Counts;
  return (
    <Figure
      id="depth"
      origin="core"
      conclusion={
        <>
          The shortest time in {measuring.own ? 'this browser' : 'the recorded run'} was with {fastest}{' '}
          {fastest === 1 ? 'level' : 'levels'}.{' '}
          <Comparisons subject="Using the chip’s 8 levels" of={comparisons} />
        </>
      }
      room={125}
      caption="This is the chip’s algorithm, written in C with SIMD. It applies as many levels as you choose, and multiplies the remaining pieces by the schoolbook method. “Extra additions” counts the adding and subtracting that Karatsuba’s trick needs. We run the code once to count its operations, and separately to time it. Compare these times only with each other, and not with the later charts."
    >
      <Slider label="Levels of Karatsuba" value={depth} min={0} max={8} onChange={setDepth} />
      <Stats
        items={{
          Multiplications: count(multiplications),
          'Extra additions': count(karatsubaAdditions),
          'Ordinary additions': count(schoolbookAdditions),
          'Measured time': microseconds((timings[depth] as Measurement).median),
        }}
      />
      <p>
        The first chart counts operations. The overall count is smallest at {minIndex(counts, totalOf)}{' '}
        levels. The second chart shows real times, which also depend on reading and writing memory.
      </p>
      <div class="columns">
        <CountChart counts={counts} depth={depth} />
        <TimeChart runs={runs} depth={depth} />
      </div>
      <MeasureButton measuring={measuring} findings={comparisons} />
    </Figure>
  );
}
