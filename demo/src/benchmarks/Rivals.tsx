// The chosen set against what else this browser can run.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import {
  BUILT_IN,
  levelOf,
  ML_KEM_FOR,
  NOBLE,
  OPERATIONS,
  type Operation,
  OURS,
} from '../../../bench/names.ts';
import { interval, number } from '../../../bench/report/markdown.ts';
import { type Find, finder, type RowKey, ratioOf } from '../../../bench/report/rows.ts';
import { type Comparison, inWords } from '../comparison.ts';
import { usePage } from '../page-state.tsx';
import { type Bar, TimeBars } from '../ui/charts.tsx';
import { Choice } from '../ui/controls.tsx';
import { Figure } from '../ui/Figure.tsx';
import { MeasureButton, useMeasuring } from './measuring.tsx';

const ROUNDS = 21;

interface Rival {
  label: string;
  key: RowKey;
}

function rivalsOf(set: string): Rival[] {
  const mlKem = ML_KEM_FOR[levelOf(set)];
  return [
    { label: `noble’s ${mlKem}`, key: { contender: NOBLE, set: mlKem } },
    { label: `the browser’s ${mlKem}`, key: { contender: BUILT_IN, set: mlKem } },
    { label: 'the browser’s X25519', key: { contender: BUILT_IN, set: 'X25519' } },
  ];
}

export function readRivals(find: Find, set: string): { bars: Bar[]; conclusion: string } {
  const ours = find({ contender: OURS, set });
  const absent = ours ? 'not available' : 'not measured yet';
  const bars = [
    { ...ours, label: set, ours: true, absent },
    ...rivalsOf(set).map(({ label, key }) => ({ ...find(key), label, ours: false, absent })),
  ];
  if (!ours) return { bars, conclusion: `Press the button to time ${set} and its rivals in this browser.` };
  const comparisons = rivalsOf(set).flatMap(({ label, key }): Comparison[] => {
    const rival = find(key);
    return rival ? [[ours, rival, label]] : [];
  });
  return { bars, conclusion: inWords(`In this browser, ${set}`, comparisons) };
}

/** A row for each contender that was timed: its name, its time, and that time divided by ours. */
export function rivalRows(find: Find, set: string, prepared: boolean): string[][] {
  const ours = find({ contender: OURS, set, prepared });
  if (!ours) return [];
  const rivals = rivalsOf(set).flatMap(({ label, key }) => {
    const rival = find({ ...key, prepared });
    return rival ? [[label, number(rival.median), String(interval(ratioOf(rival, ours)))]] : [];
  });
  return [[set, number(ours.median), ''], ...rivals];
}

function Times({ title, set, rows }: { title: string; set: string; rows: string[][] }): JSX.Element | null {
  if (rows.length === 0) return null;
  return (
    <table data-value={title}>
      <thead>
        <tr>
          <th scope="col">{title}</th>
          <th scope="col">Time in µs</th>
          <th scope="col">Time divided by {set}’s (range)</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(([label, time, multiple]) => (
          <tr key={label}>
            <th scope="row" class="note">
              {label}
            </th>
            <td>{time}</td>
            <td>{multiple}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Rivals(): JSX.Element {
  const [operation, setOperation] = useState<Operation>('encapsulate');
  const { set } = usePage();
  const measuring = useMeasuring('rivals', ROUNDS, set);
  const find = finder(measuring.run?.measurements ?? [], operation);
  const { bars, conclusion } = readRivals(find, set);
  return (
    <Figure
      id="rivals"
      conclusion={conclusion}
      room={370}
      caption={
        <>
          <p>
            The contenders take turns for {ROUNDS} rounds, and a bar is the median of those rounds. To compare
            two contenders, the page divides their times. It also computes a 95% confidence interval for that
            ratio. If that interval includes 1, the page does not name a winner.
          </p>
          <p>
            In the chart, every call must first unpack its key from bytes. A program that reuses a key can
            unpack it just once. After you measure, tables appear below with the times for both ways.
          </p>
          <Times title="Key given as bytes" set={set} rows={rivalRows(find, set, false)} />
          <Times title="Key unpacked once" set={set} rows={rivalRows(find, set, true)} />
        </>
      }
    >
      <Choice label="Operation" options={OPERATIONS} value={operation} onChange={setOperation} />
      <MeasureButton measuring={measuring} />
      <TimeBars bars={bars} />
    </Figure>
  );
}
