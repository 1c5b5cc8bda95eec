// The tables that set the package against itself: its sets, its modes and its parts.
import { MULTIPLIERS } from '../../lab/multipliers.ts';
import { SETS } from '../../ts/src/sets.ts';
import { lookUp } from '../harness.ts';
import {
  BATCH,
  BATCH_SIZES,
  ENGINES,
  FIRST_EXCHANGE,
  HYBRID,
  JAVASCRIPT,
  LARGE_BATCH,
  SCALAR,
  workersName,
} from '../names.ts';
import { PARTS, type Results } from '../results.ts';
import { number, percent, table, timing } from './markdown.ts';
import {
  byOperation,
  finder,
  keyOf,
  type Match,
  type Row,
  type RowKey,
  speedUpsTable,
  timeRow,
  timesTable,
} from './rows.ts';
import type { Show } from './verdict.ts';

export function setsTable({ measurements }: Results): string {
  return byOperation(measurements, 'Time, µs (lower is better)', [
    ...SETS.map(({ name }) => timeRow(name, keyOf({ set: name }))),
    timeRow(HYBRID, keyOf({ set: HYBRID })),
    timeRow('Saber without SIMD', keyOf({ contender: SCALAR })),
    timeRow('Saber without WebAssembly', keyOf({ contender: JAVASCRIPT })),
  ]);
}

const againstSingleCalls = (label: string, change: Partial<RowKey>): Match => ({
  label,
  ours: keyOf(change),
  other: keyOf(),
});

const MODES = [
  againstSingleCalls('A prepared key', { prepared: true }),
  againstSingleCalls(`A batch of ${BATCH}, each with its own key`, { batch: BATCH }),
  againstSingleCalls(`A batch of ${BATCH} with a prepared key`, { batch: BATCH, prepared: true }),
];

export function modesTable({ measurements }: Results, show: Show): string {
  return speedUpsTable(measurements, MODES, show);
}

export function batchSizesTable({ measurements }: Results, show: Show): string {
  const matches = BATCH_SIZES.map((batch) => againstSingleCalls(batch.toLocaleString('en'), { batch }));
  return timesTable(
    measurements,
    ['Encapsulations in the batch', 'An item of the batch', 'A plain call'],
    matches,
    show,
    ['encapsulate'],
  );
}

export function workersTable({ measurements }: Results, show: Show): string {
  const other = keyOf({ batch: LARGE_BATCH });
  const matches = [1, 2]
    .map(workersName)
    .map((label) => ({ label, ours: { ...other, contender: label }, other }));
  const corner = 'Size of the pool';
  return timesTable(measurements, [corner, 'With workers', 'Without workers'], matches, show, [
    'encapsulate',
  ]);
}

export function startTable({ measurements }: Results): string {
  const rows = ENGINES.map((engine) => {
    const found = finder(measurements, FIRST_EXCHANGE)(keyOf({ engine }));
    return [engine, found && number(found.median / 1000)];
  });
  return table(['Engine', 'First exchange, ms (lower is better)'], rows);
}

export function profileTable({ measurements, profile }: Results): string {
  const rows = PARTS.map(
    (part): Row => [part, (_, operation) => profile[operation] && percent(profile[operation][part])],
  );
  return byOperation(measurements, 'Share of a call', rows);
}

export function multiplierTable(results: Results): string {
  const rows = MULTIPLIERS.map((contender) => {
    const times = ['product', 'arithmetic', 'encapsulate'].map((operation) =>
      timing(lookUp(results.measurements, { contender, set: 'Saber', operation })),
    );
    const bytes = results.multiplierBytes[contender]?.toLocaleString('en');
    return [contender, ...times, times.some(Boolean) ? bytes : undefined];
  });
  return table(
    [
      'Multiplier (lower is better)',
      'One product, µs',
      "An encryption's arithmetic, µs",
      'Encapsulation, µs',
      'Code, bytes',
    ],
    rows,
  );
}

export function sizeTable({ bundleBytes }: Results): string {
  return table(
    ['Bundled for a browser', 'Minified and gzipped, bytes'],
    Object.entries(bundleBytes).map(([statement, size]) => [`\`${statement}\``, number(size)]),
  );
}
