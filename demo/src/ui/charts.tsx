import * as Plot from '@observablehq/plot';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Timing } from '../../../bench/statistics.ts';
import { microseconds } from '../comparison.tsx';

interface ChartProps {
  /** What a screen reader says in its place. */
  label: string;
  options: Plot.PlotOptions & { height: number };
}

/** Drawn at the width that it has, so that its text keeps its size. */
export function Chart({ label, options }: ChartProps): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    observer.observe(box.current as Element);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    if (width > 0) box.current?.replaceChildren(Plot.plot({ width, ariaDescription: label, ...options }));
    box.current?.firstElementChild?.setAttribute('aria-hidden', 'true');
  }, [width, label, options]);

  return (
    <div ref={box} class="chart" role="img" aria-label={label} style={{ minHeight: `${options.height}px` }} />
  );
}

/** Keeps a chart's text clear of the lines behind it. */
export const HALO = { stroke: 'var(--panel)', strokeWidth: 4, fill: 'currentColor' };

/** One bar, and the text at its end. */
export interface Length {
  value: number;
  text: string;
}

/** The recorded run's bar, and the reader's own, which joins it in gold. */
export interface Row<T = Length> {
  label: string;
  ours: boolean;
  recorded: T | undefined;
  own?: T | undefined;
}

interface BarsProps {
  rows: Row[];
  axis: string;
  /** Gets a dashed line. */
  baseline?: number;
}

/** A row's height, and that of its bars together, in pixels. The label has the rest. */
const [ROW, BARS] = [46, 26];

export function Bars({ rows, axis, baseline }: BarsProps): JSX.Element {
  const bars = rows.flatMap(({ ours, recorded, own }, row) => {
    const lengths = [
      ...(recorded ? [{ ...recorded, fill: ours ? 'var(--accent)' : 'var(--muted)' }] : []),
      ...(own ? [{ ...own, fill: 'var(--gold)' }] : []),
    ];
    const height = BARS / lengths.length;
    return lengths.map((length, index) => {
      const y1 = (row + 1) * ROW - BARS + index * height;
      return { ...length, y1, y2: y1 + height - 1, middle: y1 + height / 2 };
    });
  });
  const options = {
    height: ROW * rows.length + 40,
    marginLeft: 10,
    // Room for the text at the end of the longest bar.
    marginRight: 12 + 6.5 * Math.max(...bars.map(({ value, text }) => (value ? text.length : 0))),
    marginTop: 0,
    marginBottom: 40,
    x: { label: axis, labelAnchor: 'left', labelArrow: 'none', zero: true, ticks: 4 },
    y: { axis: null, domain: [ROW * rows.length, 0] },
    marks: [
      Plot.rect(bars, { x1: 0, x2: 'value', y1: 'y1', y2: 'y2', fill: 'fill', rx: 2 }),
      Plot.ruleX(baseline ? bars : [], {
        x: baseline,
        y1: 'y1',
        y2: 'y2',
        strokeDasharray: '3 2',
        stroke: 'var(--paper)',
      }),
      Plot.text(bars, { x: 'value', y: 'middle', text: 'text', textAnchor: 'start', dx: 4 }),
      Plot.text(rows, { x: 0, y: (_, row) => row * ROW + 11, text: 'label', textAnchor: 'start' }),
    ],
  } satisfies Plot.PlotOptions;
  const spoken = rows.map(
    ({ label, recorded, own }) => `${label}: ${recorded?.text ?? ''}${own ? `, yours ${own.text}` : ''}`,
  );
  return <Chart label={spoken.join('; ')} options={options} />;
}

/** A string says why a time is missing. */
export function TimeBars({ rows }: { rows: Row<Timing | string>[] }): JSX.Element {
  const lengthOf = (time?: Timing | string): Length | undefined =>
    typeof time === 'string'
      ? { value: 0, text: time }
      : time && { value: time.median, text: microseconds(time.median) };
  const lengths = rows.map((row) => ({ ...row, recorded: lengthOf(row.recorded), own: lengthOf(row.own) }));
  return <Bars rows={lengths} axis="median time in µs (shorter is faster)" />;
}
