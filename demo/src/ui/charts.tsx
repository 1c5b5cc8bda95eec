import * as Plot from '@observablehq/plot';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { number } from '../../../bench/report/markdown.ts';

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

  return <div ref={box} class="chart" role="img" aria-label={label} style={{ minHeight: options.height }} />;
}

/** Keeps a chart's text clear of the lines behind it. */
export const HALO = { stroke: 'var(--panel)', strokeWidth: 4, fill: 'currentColor' };

export interface Bar {
  label: string;
  median: number;
  q1: number;
  q3: number;
  ours: boolean;
}

export function barsHeight(bars: number): number {
  return 40 * bars + 45;
}

/** Times, each under its name, with a line between its quartiles. */
export function TimeBars({ bars, max }: { bars: Bar[]; max?: number }): JSX.Element {
  const options = {
    height: barsHeight(bars.length),
    marginLeft: 4,
    marginRight: 12,
    marginTop: 5,
    marginBottom: 40,
    x: {
      label: 'µs; shorter is faster',
      labelArrow: 'none',
      domain: [0, max ?? Math.max(...bars.map((bar) => bar.q3))],
      ticks: 5,
      nice: true,
    },
    y: { axis: null, domain: bars.map((bar) => bar.label), padding: 0 },
    marks: [
      Plot.barX(bars, {
        x: 'median',
        y: 'label',
        fill: (bar: Bar) => (bar.ours ? 'var(--accent)' : 'var(--muted)'),
        insetTop: 21,
        insetBottom: 5,
        rx: 2,
      }),
      Plot.ruleY(bars, { x1: 'q1', x2: 'q3', y: 'label', dy: 8, strokeWidth: 2 }),
      Plot.text(bars, {
        x: 0,
        y: 'label',
        text: (bar: Bar) => `${bar.label}: ${number(bar.median)} µs`,
        textAnchor: 'start',
        dy: -8,
      }),
    ],
  } satisfies Plot.PlotOptions;
  return (
    <Chart label={bars.map((bar) => `${bar.label}: ${number(bar.median)} µs`).join('; ')} options={options} />
  );
}
