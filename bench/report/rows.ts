// What the tables are built from: rows with a cell for each operation.
import { type CaseKey, lookUp, type Measurement } from '../harness.ts';
import { OPERATIONS, type Operation, OURS } from '../names.ts';
import { type Ratio, ratio, type Sampled, summarize, summed, type Timing } from '../statistics.ts';
import { type Cell, number, table, timing } from './markdown.ts';
import type { Show } from './verdict.ts';

export type RowKey = Omit<CaseKey, 'operation'>;
export type Find = (key: RowKey) => Measurement | undefined;
export type Total = Timing & Sampled;
export type Row = [label: string, cell: (find: Find, operation: Operation) => Cell];

/** Our single calls with Saber in Node, but for what `change` says. */
export function keyOf(change: Partial<RowKey> = {}): RowKey {
  return { contender: OURS, set: 'Saber', engine: 'Node', ...change };
}

export function natively(contender: string, change: Partial<RowKey> = {}): RowKey {
  return keyOf({ contender, engine: 'native', ...change });
}

export function finder(measurements: readonly Measurement[], operation: string): Find {
  return (key) => lookUp(measurements, { ...key, operation });
}

export function ratioOf(top: Sampled | undefined, bottom: Sampled | undefined): Ratio | undefined {
  return top && bottom && ratio(top, bottom);
}

/** Several operations as one, summed within each round. Nothing, unless all were measured. */
export function total(
  measurements: readonly Measurement[],
  key: RowKey,
  operations: readonly string[],
): Total | undefined {
  const parts = operations.flatMap((operation) => finder(measurements, operation)(key) ?? []);
  if (parts.length < operations.length) return undefined;
  const { samples } = summed(parts);
  return { ...summarize(samples), samples };
}

export function timeRow(label: string, key: RowKey): Row {
  return [label, (find) => timing(find(key))];
}

export function byOperation(measurements: Measurement[], corner: string, rows: Row[]): string {
  const cells = rows.map(([label, cell]) => [
    label,
    ...OPERATIONS.map((operation) => cell(finder(measurements, operation), operation)),
  ]);
  return table([corner, ...OPERATIONS], cells);
}

/** Something of ours, and what it is compared with. */
export interface Match {
  label: string;
  ours: RowKey;
  other: RowKey;
}

/** A key that is held was made beforehand, so an exchange with it has no keygen. */
export function exchangeOf({ prepared }: RowKey): readonly string[] {
  return prepared ? OPERATIONS.slice(1) : OPERATIONS;
}

export const SPEED_UP = 'Speed-up (higher is better)';

/** Both times of a whole job, and their quotient. `headings` name the rows, our side and the other side. */
export function timesTable(
  measurements: readonly Measurement[],
  [corner, ourName, otherName]: [string, string, string],
  matches: Match[],
  show: Show,
  operations?: readonly string[],
): string {
  const rows = matches.map(({ label, ours, other }) => {
    const [own, theirs] = [ours, other].map((key) =>
      total(measurements, key, operations ?? exchangeOf(ours)),
    );
    return own && theirs ? [label, number(own.median), number(theirs.median), show(ratio(theirs, own))] : [];
  });
  return table([corner, `${ourName}, µs`, `${otherName}, µs`, SPEED_UP], rows);
}

/** The same matches, with a speed-up for each operation. */
export function speedUpsTable(measurements: Measurement[], matches: Match[], show: Show): string {
  const rows = matches.map(
    ({ label, ours, other }): Row => [label, (find) => show(ratioOf(find(other), find(ours)))],
  );
  return byOperation(measurements, SPEED_UP, rows);
}
