// Results as Markdown, for the terminal and for the docs. Times are microseconds an item.
import { mean } from 'd3-array';
import { MULTIPLIERS } from '../../lab/multipliers.ts';
import { SETS } from '../../ts/src/sets.ts';
import { BATCH, lanesName, OPERATIONS, type Operation, OURS } from '../cases.ts';
import { lookUp, type Measurement } from '../harness.ts';
import { BATCH_SIZES, NATIVE, PARTS, type Results } from '../results.ts';
import { FALLBACK_ROWS, inNode, natively, ROWS, type RowKey } from './contenders.ts';
import { type Cell, number, percentGain, ratio, table, timing } from './markdown.ts';

type Find = (key: RowKey) => Measurement | undefined;

/** A table with a column for each operation. */
function byOperation(
  results: Results,
  corner: string,
  rows: [string, (find: Find, operation: Operation) => Cell][],
): string {
  const cells = rows.map(([label, cell]) => [
    label,
    ...OPERATIONS.map((operation) =>
      cell((key) => lookUp(results.measurements, { ...key, operation }), operation),
    ),
  ]);
  return table([corner, ...OPERATIONS], cells);
}

const time = (label: string, key: RowKey): [string, (find: Find) => Cell] => [
  label,
  (find) => timing(find(key)),
];
const over = (label: string, top: RowKey, bottom: RowKey): [string, (find: Find) => Cell] => [
  label,
  (find) => ratio(find(top), find(bottom)),
];

const ML_KEM_PEERS = { LightSaber: 'ML-KEM-512', Saber: 'ML-KEM-768', FireSaber: 'ML-KEM-1024' };

function overFastestMlKem(find: Find, set: keyof typeof ML_KEM_PEERS): Cell {
  const peers = ['@oqs/liboqs-js', '@noble/post-quantum'].flatMap(
    (name) => find(inNode(name, ML_KEM_PEERS[set])) ?? [],
  );
  return ratio(peers.toSorted((a, b) => a.median - b.median)[0], find(inNode(OURS, set)));
}

function headline(results: Results): string {
  const native = natively(NATIVE);
  return byOperation(results, 'Saber in Node', [
    ['Microseconds a call', (find) => number(find(inNode(OURS))?.median as number)],
    over('Time over native AVX2 (`pqcrypto-saber`)', inNode(OURS), native),
    over(`The same, in a batch of ${BATCH}`, inNode(OURS, 'Saber', { batch: BATCH }), native),
    over(
      'The same, in a batch with a prepared key',
      inNode(OURS, 'Saber', { batch: BATCH, prepared: true }),
      native,
    ),
    [
      'Times as fast as ML-KEM-768 (the faster of liboqs-js and noble)',
      (find) => overFastestMlKem(find, 'Saber'),
    ],
  ]);
}

function levels(results: Results): string {
  return byOperation(
    results,
    'Ratio',
    (['LightSaber', 'FireSaber'] as const).flatMap((set) => [
      over(`${set}, time over pqcrypto-saber`, inNode(OURS, set), natively(NATIVE, set)),
      over(`${set}, times as fast as rusty-saber`, inNode('rusty-saber', set), inNode(OURS, set)),
      [
        `${set}, times as fast as the faster ${ML_KEM_PEERS[set]}`,
        (find: Find) => overFastestMlKem(find, set),
      ],
    ]),
  );
}

function sets({ measurements }: Results): string {
  const columns: [string, Operation, Partial<RowKey>][] = [
    ...OPERATIONS.map((operation): [string, Operation, object] => [operation, operation, {}]),
    ['batch', 'encapsulate', { batch: BATCH }],
    ['prepared', 'encapsulate', { prepared: true }],
    ['both', 'encapsulate', { batch: BATCH, prepared: true }],
  ];
  return table(
    ['µs', ...columns.map(([label]) => label)],
    SETS.map(({ name }) => [
      name,
      ...columns.map(([, operation, more]) =>
        timing(lookUp(measurements, { ...inNode(OURS, name, more), operation })),
      ),
    ]),
  );
}

function lanes(results: Results): string {
  const batchIn = (count: 1 | 2 | 4): RowKey => inNode(lanesName(count), 'Saber', { batch: BATCH });
  const gain =
    (baseline: RowKey) =>
    (find: Find): Cell =>
      percentGain(Number(ratio(find(baseline), find(batchIn(4)))));
  return byOperation(results, 'µs', [
    time('Single calls, 1 lane', inNode(lanesName(1))),
    ...([1, 2, 4] as const).map((count) => time(`Batch, ${lanesName(count)}`, batchIn(count))),
    ['Throughput of 4 lanes over single calls in 1', gain(inNode(lanesName(1)))],
    ['Throughput of 4 lanes over a batch in 1', gain(batchIn(1))],
  ]);
}

function scaling({ measurements, bytes }: Results): string {
  const batches = BATCH_SIZES.map((batch) => [
    batch.toLocaleString('en'),
    timing(lookUp(measurements, { ...inNode(OURS, 'Saber', { batch }), operation: 'encapsulate' })),
    bytes.wasmMemory[batch] ? `${bytes.wasmMemory[batch] / 1024} KiB` : undefined,
  ]);
  const workers = measurements
    .filter(({ contender }) => contender.includes('worker'))
    .map((found) => [`${found.batch?.toLocaleString('en')} on ${found.contender}`, timing(found), undefined]);
  return table(['Batch', 'µs an encapsulation', 'wasm memory'], [...batches, ...workers]);
}

function browsers(results: Results): string {
  return byOperation(
    results,
    'µs',
    Object.keys(results.firstExchange)
      .filter((engine) => engine !== 'Node')
      .flatMap((engine) => [
        time(`**${engine}**: Saber`, { ...inNode(OURS), engine }),
        over('Its time over that in Node', { ...inNode(OURS), engine }, inNode(OURS)),
        time(`Saber, batch of ${BATCH}`, { ...inNode(OURS), engine, batch: BATCH }),
        time('ML-KEM-768, noble', { contender: '@noble/post-quantum', set: 'ML-KEM-768', engine }),
        ...['ML-KEM-768', 'X25519'].map((set) =>
          time(`${set}, WebCrypto`, { contender: 'WebCrypto', set, engine }),
        ),
      ]),
  );
}

function engines({ measurements, firstExchange }: Results): string {
  const permutation = (engine: string, count: 1 | 2 | 4): Cell =>
    timing(
      lookUp(measurements, { contender: lanesName(count), set: 'Keccak', operation: 'permutation', engine }),
    );
  return table(
    ['Engine', 'First exchange, ms', 'Keccak, 1 lane, µs', '2 lanes', '4 lanes'],
    Object.entries(firstExchange).map(([engine, first]) => [
      engine,
      timing(first),
      ...([1, 2, 4] as const).map((count) => permutation(engine, count)),
    ]),
  );
}

function profile(results: Results): string {
  const share = (operation: Operation, part: (typeof PARTS)[number]): number =>
    results.profile[operation][part];
  return byOperation(results, 'Share of a call', [
    ...PARTS.map((part): [string, (find: Find, operation: Operation) => Cell] => [
      part,
      (_, operation) => `${Math.round(100 * share(operation, part))}%`,
    ]),
    [
      'The limit: the permutations alone, µs',
      (find, operation) =>
        number((find(inNode(OURS))?.median as number) * share(operation, 'Keccak permutations')),
    ],
  ]);
}

export function multiplierTable(measurements: Measurement[], codeBytes: Record<string, number>): string {
  return table(
    ['Multiplier', 'One product, µs', "An encryption's arithmetic, µs", 'Encapsulation, µs', 'Code, bytes'],
    MULTIPLIERS.map((contender) => [
      contender,
      ...['product', 'arithmetic', 'encapsulate'].map((operation) =>
        timing(lookUp(measurements, { contender, set: 'Saber', operation })),
      ),
      codeBytes[contender]?.toLocaleString('en'),
    ]),
  );
}

function setup({ date, machine, versions, flags, settings, measurements }: Results): string {
  const kept = (mean(measurements, (found) => found.kept) as number) / settings.rounds;
  const list = (entries: Record<string, string>, quote = ''): string =>
    Object.entries(entries)
      .map(([name, value]) => `${name} ${quote}${value}${quote}`)
      .join('; ');
  return [
    `- Machine: ${machine.cpu}, ${machine.cores} cores, ${machine.os}, on ${date}.`,
    `- Samples: ${settings.rounds} of at least ${settings.sampleMs} ms for each case; ${Math.round(100 * kept)}% of all were kept.`,
    `- Versions: ${list(versions)}.`,
    `- Flags: ${list(flags, '`')}.`,
  ].join('\n');
}

export const TABLES: Record<string, (results: Results) => string> = {
  setup,
  contenders: (results) =>
    byOperation(
      results,
      'µs',
      [...ROWS, ...FALLBACK_ROWS].map(({ label, key }) => time(label, key)),
    ),
  sets,
  levels,
  lanes,
  scaling,
  browsers,
  engines,
  profile,
  multipliers: ({ measurements, bytes }) => multiplierTable(measurements, bytes.multipliers),
  size: ({ bytes }) =>
    table(
      ['`import { saber } from`', 'Bytes, minified and gzipped'],
      Object.entries(bytes.bundles).map(([entry, size]) => [`\`${entry}\``, number(size)]),
    ),
  headline,
};
