// Each paper's result beside ours, as ratios and counts. A paper's row stands only beside a measured one.
import { sum } from 'd3-array';
import type { Counts } from '../../lab/lab.ts';
import type { Measurement } from '../harness.ts';
import {
  BATCH,
  DEPTHS,
  depthName,
  ENGINES,
  lanesName,
  NATIVE_CORE,
  OPERATIONS,
  type Operation,
  revectorized,
  SCALAR,
} from '../names.ts';
import { CODESIGN, type Cycles, LWRPRO, NEON, SABER_X4, THREE_MULTIPLIERS } from '../published.ts';
import type { Results } from '../results.ts';
import { ratio, type Sampled } from '../statistics.ts';
import { type Cell, factor, percent, table, timing } from './markdown.ts';
import { finder, keyOf, natively, type RowKey, ratioOf, total } from './rows.ts';
import type { Show } from './verdict.ts';

const NODES = ['Node', revectorized('Node')];

function beside(header: string[], published: Cell[][], ours: Cell[][]): string {
  return table(header, ours) && table(header, [...published, ...ours]);
}

function across(label: string, cell: (operation: Operation) => Cell): Cell[] {
  return [label, ...OPERATIONS.map(cell)];
}

function cyclesRow(label: string, top: Cycles, bottom: Cycles): Cell[] {
  return across(label, (operation) => factor(top[operation] / bottom[operation]));
}

export function saberX4Table({ measurements }: Results, show: Show): string {
  const row = (label: string, one: RowKey, four: RowKey = one): Cell[] =>
    across(label, (operation) => {
      const find = finder(measurements, operation);
      return show(ratioOf(find(one), find({ ...four, batch: 4 })));
    });
  const inLanes = (lanes: number, engine: string): RowKey => keyOf({ contender: lanesName(lanes), engine });
  return beside(
    ['Speed-up of a batch of four (higher is better)', ...OPERATIONS],
    [cyclesRow('The paper', SABER_X4.baseline, SABER_X4.batched)],
    [
      row('Our C, built natively', natively(NATIVE_CORE)),
      ...NODES.map((engine) => row(engine, keyOf({ engine }))),
      ...NODES.map((engine) =>
        row(`${engine}, against calls in one lane`, inLanes(1, engine), inLanes(4, engine)),
      ),
    ],
  );
}

export function lanesTable({ measurements }: Results, show: Show): string {
  const [permutation, encapsulation] = [
    finder(measurements, 'permutation'),
    finder(measurements, 'encapsulate'),
  ];
  const rows = ENGINES.flatMap((engine) => [engine, revectorized(engine)]).map((engine) => {
    const inLanes = (lanes: number): RowKey => keyOf({ contender: lanesName(lanes), engine });
    const step = (lanes: number): Sampled | undefined => {
      const found = permutation({ ...inLanes(lanes), set: 'Keccak' });
      return found && { samples: found.samples.map((time) => time / lanes) };
    };
    const batch = (lanes: number): Sampled | undefined => encapsulation({ ...inLanes(lanes), batch: BATCH });
    return [
      engine,
      ...[step, batch].flatMap((time) => [2, 4].map((lanes) => show(ratioOf(time(1), time(lanes))))),
    ];
  });
  return table(
    [
      'Speed-up over one lane (higher is better)',
      'Keccak, 2 lanes',
      'Keccak, 4 lanes',
      'Encapsulation, 2 lanes',
      'Encapsulation, 4 lanes',
    ],
    rows,
  );
}

export function neonTable({ measurements }: Results, show: Show): string {
  const ours = across('Node', (operation) => {
    const find = finder(measurements, operation);
    return show(ratioOf(find(keyOf({ contender: SCALAR })), find(keyOf())));
  });
  return beside(
    ['Speed-up from SIMD (higher is better)', ...OPERATIONS],
    [
      cyclesRow('The paper, built with Clang', NEON.scalar, NEON.simd),
      cyclesRow('The paper, built with GCC', NEON.scalar, NEON.simdByGcc),
      cyclesRow('The paper, against reference code with automatic SIMD', NEON.autoVectorized, NEON.simd),
    ],
    [ours],
  );
}

export function lwrproTable({ measurements, counts }: Results): string {
  const atDepth = (depth: number): Measurement | undefined =>
    finder(measurements, 'product')(keyOf({ contender: depthName(depth) }));
  const row = (label: string, at: (depth: number) => number | undefined): Cell[] => [
    label,
    ...DEPTHS.map((depth) => at(depth)?.toLocaleString('en')),
  ];
  const counted = (label: string, count: (all: Counts) => number): Cell[] =>
    row(label, (depth) => counts && count(counts.karatsuba[depth] as Counts));
  const published: Record<number, typeof LWRPRO.karatsuba> = { 0: LWRPRO.schoolbook, 8: LWRPRO.karatsuba };
  return beside(
    ['Levels of Karatsuba', ...DEPTHS.map(String)],
    [
      row('The paper: multiplications', (depth) => published[depth]?.multiplications),
      row('The paper: kernel calls', (depth) => published[depth]?.kernelCalls),
    ],
    [
      counted('Multiplications', (all) => all.multiplications),
      counted('Kernel calls', (all) => all.kernelCalls),
      counted('Additions', (all) => all.schoolbookAdditions + all.karatsubaAdditions),
      ['Time, µs', ...DEPTHS.map((depth) => timing(atDepth(depth)))],
    ],
  );
}

export function threeMultipliersTable({ measurements }: Results, show: Show): string {
  const { tmvp, ntt, schoolbook } = THREE_MULTIPLIERS;
  const overTmvp = (cycles: number): string => factor(cycles / sum(Object.values(tmvp)));
  const row = (label: string, contender: string): Cell[] => [
    label,
    ...[...OPERATIONS.map((operation) => [operation]), OPERATIONS].map((operations) => {
      const timeWith = (name: string): Sampled | undefined =>
        total(measurements, keyOf({ contender: name }), operations);
      return show(ratioOf(timeWith(contender), timeWith('tmvp')));
    }),
  ];
  return beside(
    ["Time divided by TMVP's (lower is better)", ...OPERATIONS, 'all three'],
    [
      [...cyclesRow('The paper: NTT', ntt, tmvp), overTmvp(sum(Object.values(ntt)))],
      [
        ...across('The paper: schoolbook', () => undefined),
        `at least ${overTmvp(schoolbook.cyclesAProduct * schoolbook.productsInTurn)}`,
      ],
    ],
    [row('Node: NTT', 'ntt'), row('Node: schoolbook', 'schoolbook')],
  );
}

function amdahlCells(share: number, speedUp: number, timed: Cell): Cell[] {
  const overall = (gain: number): string => factor(1 / (1 - share + share / gain));
  return [percent(share), factor(speedUp), overall(Number.POSITIVE_INFINITY), overall(speedUp), timed];
}

export function codesignTable({ measurements, counts }: Results, show: Show): string {
  const rows = NODES.map((engine) => {
    const [step1, step4, batch1, batch4] = [
      ...[1, 4].map((lanes) =>
        finder(measurements, 'permutation')({ contender: lanesName(lanes), set: 'Keccak', engine }),
      ),
      ...[1, 4].map((lanes) =>
        finder(measurements, 'decapsulate')(keyOf({ contender: lanesName(lanes), batch: BATCH, engine })),
      ),
    ];
    if (!counts || !step1 || !step4 || !batch1 || !batch4) return [engine];
    const share = counts.decapsulationPermutations * ratio(step1, batch1).value;
    return [engine, ...amdahlCells(share, 4 * ratio(step1, step4).value, show(ratio(batch1, batch4)))];
  });
  return beside(
    [
      'Decapsulation',
      "The part's share of the time",
      'Speed-up of the part',
      'Limit on the total speed-up',
      'Predicted total speed-up',
      'Measured total speed-up',
    ],
    [['The paper', ...amdahlCells(CODESIGN.share, CODESIGN.speedUp, String(CODESIGN.overall))]],
    rows,
  );
}
