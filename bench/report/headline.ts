// The README's figures: a table of Saber's three operations, and a sentence each on Saber and on the box.
import { least } from 'd3-array';
import { type CaseKey, type Measurement, matches } from '../harness.ts';
import {
  BATCH,
  BOX,
  BOX_OPERATIONS,
  BUILT_IN,
  ENGINES,
  HPKE,
  LIBOQS,
  LIBSODIUM,
  ML_KEM_FOR,
  NATIVE,
  NOBLE,
  OPERATIONS,
  SODIUM_NATIVE,
} from '../names.ts';
import type { Results } from '../results.ts';
import { paragraphs } from './markdown.ts';
import { byOperation, exchangeOf, keyOf, natively, type RowKey, timeRow, total } from './rows.ts';
import { leftOutLine, noiseWarning } from './setup.ts';
import { compare, predicate, SPREAD } from './verdict.ts';

export interface Entry {
  label: string;
  key: RowKey;
}

const OUR_WAYS: Entry[] = [
  { label: 'Saber, single calls', key: keyOf() },
  { label: `Saber, in a batch of ${BATCH}`, key: keyOf({ batch: BATCH }) },
  { label: 'Saber, with a prepared key', key: keyOf({ prepared: true }) },
];
const AVX2: Entry = { label: "The Saber team's native AVX2 code", key: natively(NATIVE) };
const ML_KEMS = { Node: BUILT_IN, 'liboqs-js': LIBOQS, 'libsodium.js': LIBSODIUM, noble: NOBLE };

const mlKems = (prepared: boolean): Entry[] =>
  Object.entries(ML_KEMS).map(([name, contender]) => ({
    label: `${name}'s ML-KEM-768${prepared ? ', with a prepared key' : ''}`,
    key: keyOf({ contender, set: ML_KEM_FOR.Saber, prepared }),
  }));

export function isInHeadline(found: CaseKey): boolean {
  const entries = [...OUR_WAYS, AVX2, ...mlKems(false), ...mlKems(true)];
  return entries.some(({ key }) => matches(found, { ...key, operation: found.operation }));
}

/** The one whose whole exchange is fastest, if any was measured. */
function fastestOf(measurements: Measurement[], entries: Entry[]): Entry[] {
  const best = least(entries, ({ key }) => total(measurements, key, exchangeOf(key))?.median);
  return best ? [best] : [];
}

/** The rows of the table and of the chart. */
export function headlineEntries(measurements: Measurement[]): Entry[] {
  return [
    ...OUR_WAYS,
    AVX2,
    ...[false, true].flatMap((prepared) => fastestOf(measurements, mlKems(prepared))),
  ];
}

const AND = new Intl.ListFormat('en');

function saberStanding(measurements: Measurement[]): string {
  const ours = total(measurements, keyOf(), OPERATIONS);
  const clauses = [AVX2, ...fastestOf(measurements, mlKems(false))].flatMap(({ label, key }) => {
    const other = total(measurements, key, OPERATIONS);
    return ours && other
      ? `${predicate(compare(ours, other))} as ${key === AVX2.key ? 'the native code' : label}`
      : [];
  });
  return clauses.length > 0 ? `An exchange of three single calls ${AND.format(clauses)}.` : '';
}

export function headline({ measurements, leftOut }: Results): string {
  const rows = headlineEntries(measurements).map(({ label, key }) => timeRow(label, key));
  const table = byOperation(measurements, 'Time per operation, µs (lower is better)', rows);
  return (
    table && paragraphs(table, saberStanding(measurements), noiseWarning(measurements), leftOutLine(leftOut))
  );
}

/** Against libsodium.js, it names the engine in which the box does worst. */
export function boxStanding({ measurements }: Results): string {
  const race = (contender: string, engine: string, name: string): { gap: number; clause: string }[] => {
    const key = keyOf({ set: BOX, prepared: true, engine });
    const [ours, other] = [key, { ...key, contender }].map((each) =>
      total(measurements, each, BOX_OPERATIONS),
    );
    if (!ours || !other) return [];
    return [
      {
        gap: other.median / ours.median,
        clause: `${predicate(compare(ours, other, SPREAD.box))} as ${name} in ${engine}`,
      },
    ];
  };
  const worst = least(
    ENGINES.flatMap((engine) => race(LIBSODIUM, engine, "libsodium.js's classical `crypto_box_seal`")),
    ({ gap }) => gap,
  );
  const clauses = [
    ...race(HPKE, 'Node', 'the post-quantum `hpke`'),
    ...race(SODIUM_NATIVE, 'Node', 'the classical `sodium-native`'),
    ...(worst ? [worst] : []),
  ];
  return clauses.length > 0
    ? `On a message of 1 KiB, the box ${AND.format(clauses.map(({ clause }) => clause))}.`
    : '';
}
