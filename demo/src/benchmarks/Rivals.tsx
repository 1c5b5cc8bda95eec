// Saber against what else this browser can run.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { BUILT_IN, ML_KEM_FOR, NOBLE, OPERATIONS, type Operation, OURS } from '../../../bench/names.ts';
import { factor, number } from '../../../bench/report/markdown.ts';
import { type Find, finder } from '../../../bench/report/rows.ts';
import { type Comparison, Comparisons, ranked } from '../comparison.tsx';
import { TimeBars } from '../ui/charts.tsx';
import { Choice } from '../ui/controls.tsx';
import { Figure } from '../ui/Figure.tsx';
import { MeasureButton, useMeasuring } from './measuring.tsx';
import { RECORDED } from './recorded.ts';

const ROUNDS = 21;
const SABER = { label: 'Saber', key: { contender: OURS, set: 'Saber' } };
const RIVALS = [
  { label: `noble’s ${ML_KEM_FOR.Saber}`, key: { contender: NOBLE, set: ML_KEM_FOR.Saber } },
  { label: `the browser’s ${ML_KEM_FOR.Saber}`, key: { contender: BUILT_IN, set: ML_KEM_FOR.Saber } },
  { label: 'the browser’s X25519', key: { contender: BUILT_IN, set: 'X25519' } },
];

export function readRivals(find: Find): Comparison[] {
  const ours = find(SABER.key);
  return ranked(
    RIVALS.flatMap(({ label, key }) => {
      const rival = find(key);
      return ours && rival ? [[ours, rival, label]] : [];
    }),
  );
}

/** A row for each contender that was timed with its key unpacked: its name, its time, and that time divided by ours. */
export function preparedRows(find: Find): string[][] {
  const ours = find({ ...SABER.key, prepared: true });
  return [SABER, ...RIVALS].flatMap(({ label, key }) => {
    const found = find({ ...key, prepared: true });
    return ours && found ? [[label, number(found.median), factor(found.median / ours.median)]] : [];
  });
}

function Times({ rows }: { rows: string[][] }): JSX.Element {
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">Key unpacked once</th>
          <th scope="col">Time in µs</th>
          <th scope="col">Time divided by Saber’s</th>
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
  const measuring = useMeasuring('rivals', ROUNDS);
  const recorded: Find = (key) => finder(RECORDED.measurements, operation)({ ...key, engine: 'Chromium' });
  const own = measuring.own && finder(measuring.own, operation);
  const comparisons = readRivals(own ?? recorded);
  // A browser keeps its own cryptography from a page that came over plain HTTP.
  const absent = isSecureContext ? 'not in this browser' : 'needs HTTPS';
  const rows = [SABER, ...RIVALS].map(({ label, key }) => ({
    label,
    ours: key === SABER.key,
    recorded: recorded(key),
    own: own && (own(key) ?? absent),
  }));
  return (
    <Figure
      id="rivals"
      conclusion={
        <Comparisons
          subject={`In ${own ? 'this browser' : 'the recorded Chromium'}, Saber`}
          of={comparisons}
        />
      }
      room={190}
      caption={
        <>
          <p>
            The contenders take turns for {ROUNDS} rounds, and a bar is the median of those rounds. The race
            always uses the parameter set Saber.
          </p>
          <p>
            In the chart, every call must first unpack its key from bytes. A program that reuses a key can
            unpack it just once. After you measure, a table appears below with those times.
          </p>
          {own && <Times rows={preparedRows(own)} />}
        </>
      }
    >
      <Choice label="Operation" options={OPERATIONS} value={operation} onChange={setOperation} />
      <TimeBars rows={rows} />
      <MeasureButton measuring={measuring} findings={comparisons} />
    </Figure>
  );
}
