import * as Plot from '@observablehq/plot';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { number } from '../../../bench/report/markdown.ts';
import { countKaratsuba } from '../../../lab/karatsuba-trace.ts';
import type { Counts } from '../../../lab/lab.ts';
import { SHIPPED_MULTIPLIER } from '../../../lab/multipliers.ts';
import { MeasureButton, useMeasuring } from '../benchmarks/measuring.tsx';
import { Chart, HALO } from '../ui/charts.tsx';
import { Slider } from '../ui/controls.tsx';
import { Figure } from '../ui/Figure.tsx';
import { count, range, Stats } from '../ui/values.tsx';

const DEPTHS = range(9);
/** The shipped multiplier splits down to two coefficients. */
const SHIPPED_DEPTH = 7;
const FRAME = {
  height: 230,
  marginLeft: 36,
  marginTop: 26,
  marginBottom: 36,
  x: { label: 'depth', domain: DEPTHS },
};

function CountChart({ counts, depth }: { counts: Counts[]; depth: number }): JSX.Element {
  const series = [
    {
      y: 'multiplications',
      text: 'multiplications',
      at: 1,
      colour: 'var(--accent)',
      symbol: 'circle',
      textAnchor: 'start',
      dx: 10,
      dy: -4,
    },
    {
      y: 'karatsubaAdditions',
      text: 'extra additions',
      at: 8,
      colour: 'var(--rose)',
      symbol: 'square',
      textAnchor: 'end',
      dx: 6,
      dy: -14,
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
  return <Chart label="With depth, multiplications fall and extra additions grow." options={options} />;
}

function TimeChart({
  times,
  shipped,
  depth,
}: {
  times: number[];
  shipped?: number;
  depth: number;
}): JSX.Element {
  const mark = shipped === undefined ? [] : [shipped];
  const options = {
    ...FRAME,
    y: { label: 'µs for one product', domain: [0, Math.max(1, ...times)], grid: true, ticks: 4, nice: true },
    marks: [
      Plot.barY(times, {
        x: DEPTHS,
        y: times,
        fill: 'var(--muted)',
        fillOpacity: (_: number, index: number) => (index === depth ? 1 : 0.4),
      }),
      Plot.dot(mark, {
        x: [SHIPPED_DEPTH],
        y: mark,
        symbol: 'star',
        r: 6,
        fill: 'var(--accent)',
        stroke: 'var(--panel)',
      }),
      Plot.text(
        [
          mark.length
            ? `★ shipped: ${SHIPPED_MULTIPLIER}, ${number(shipped as number)} µs`
            : 'not measured yet',
        ],
        { frameAnchor: 'top-right', dy: 6, ...HALO },
      ),
    ],
  };
  return (
    <Chart
      label={`Microseconds at each depth: ${times.map(number).join(', ') || 'not measured yet'}`}
      options={options}
    />
  );
}

export function Depth({ lab }: { lab: WebAssembly.Module }): JSX.Element {
  const [depth, setDepth] = useState(4);
  const counts = useMemo(() => DEPTHS.map((each) => countKaratsuba(lab, each)), [lab]);
  const measuring = useMeasuring('depths');
  const timeOf = (name: string): number | undefined =>
    measuring.run?.measurements.find(({ contender }) => contender === name)?.median;
  const times = DEPTHS.flatMap((each) => timeOf(`depth ${each}`) ?? []);
  const { multiplications, karatsubaAdditions, schoolbookAdditions } = counts[depth] as Counts;
  return (
    <Figure
      id="depth"
      origin="core"
      caption="The core counts each operation as it does it, and is timed with the counters off. Below the chosen depth it uses schoolbook, whose plain additions fall with the multiplications. The star is the multiplier that the package ships: it splits as far as depth 7, but more cheaply."
    >
      <Slider label="Depth" value={depth} min={0} max={8} onChange={setDepth} />
      <Stats
        items={{
          Multiplications: count(multiplications),
          'Extra additions': count(karatsubaAdditions),
          'Plain additions': count(schoolbookAdditions),
          'Time here': times.length ? `${number(times[depth] as number)} µs` : '…',
        }}
      />
      <div class="columns">
        <CountChart counts={counts} depth={depth} />
        <TimeChart times={times} shipped={timeOf(SHIPPED_MULTIPLIER)} depth={depth} />
      </div>
      <MeasureButton measuring={measuring} onSight />
    </Figure>
  );
}
