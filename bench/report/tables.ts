// Results as Markdown, for the terminal and for the docs. A table with nothing measured is empty.
import { BATCH, STREAM_WRITES } from '../names.ts';
import type { Suite } from '../plan.ts';
import type { Results } from '../results.ts';
import { boxTable, largeBoxTable, streamsTable } from './box.ts';
import { boxStanding, headline } from './headline.ts';
import * as inside from './inside.ts';
import { interval, paragraphs } from './markdown.ts';
import * as papers from './papers.ts';
import * as rivals from './rivals.ts';
import { type Match, speedUpsTable, timesTable } from './rows.ts';
import { setupList } from './setup.ts';
import type { Show } from './verdict.ts';

interface Section {
  title: string;
  /** What the docs show of it. */
  render(results: Results, show: Show): string;
  /** What only the command adds. */
  detail?(results: Results): string;
}

/** The times of whole exchanges, and then each operation's speed-up. */
function exchanges(title: string, headings: [string, string, string], matches: Match[]): Section {
  return {
    title,
    render: ({ measurements }, show) => timesTable(measurements, headings, matches, show),
    detail: ({ measurements }) => speedUpsTable(measurements, matches, interval),
  };
}

const SETUP: Section = { title: 'The machine and the run', render: setupList };

const PAPERS: Record<string, Section> = {
  saberx4: { title: 'SaberX4: four operations against one', render: papers.saberX4Table },
  lanes: { title: 'Keccak: two and four lanes against one', render: papers.lanesTable },
  neon: { title: 'NEON: SIMD against scalar code', render: papers.neonTable },
  lwrpro: { title: 'LWRpro: how many levels of Karatsuba pay', render: papers.lwrproTable },
  'three-multipliers': {
    title: 'Three multipliers: TMVP against the NTT and schoolbook',
    render: papers.threeMultipliersTable,
  },
  codesign: { title: "Codesign: what Amdahl's law predicts for four lanes", render: papers.codesignTable },
};

/** By the name that a doc asks for. The headline is last, where a terminal leaves it in view. */
export const SECTIONS: Record<string, Section> = {
  setup: SETUP,
  'box-seal': {
    title: 'The box: sealing 1 KiB',
    render: (results, show) => boxTable(results, show, ['seal']),
  },
  'box-open': {
    title: 'The box: opening 1 KiB',
    render: (results, show) => boxTable(results, show, ['open']),
  },
  box: { title: 'The box: sealing and then opening 1 KiB', render: boxTable },
  'large-boxes': { title: 'The box: long messages in one piece', render: largeBoxTable },
  streams: {
    title: 'The box: streams',
    render: (results, show) => streamsTable(results, show, STREAM_WRITES.slice(0, 1)),
    detail: (results) => streamsTable(results, interval, STREAM_WRITES.slice(1)),
  },
  hybrid: exchanges(
    "Saber-X25519: an exchange, against ML-KEM-768's hybrid",
    ['Rival', 'Saber-X25519', 'The rival'],
    rivals.HYBRID_MATCHES,
  ),
  kems: exchanges(
    'Saber: an exchange, against ML-KEM-768',
    ['Rival', 'Saber', 'The rival'],
    rivals.ML_KEM_MATCHES,
  ),
  others: exchanges(
    'Other sets and other rivals, in Node',
    ['Match', 'Ours', 'The rival'],
    rivals.OTHER_MATCHES,
  ),
  native: exchanges(
    "An exchange, against the Saber team's AVX2 code",
    ['What is timed', 'Ours', 'Native code'],
    rivals.NATIVE_MATCHES,
  ),
  revectorizer: exchanges(
    `An exchange in a batch of ${BATCH}, with V8's revectorizer and without`,
    ['Engine', 'With the flag', 'Without it'],
    rivals.REVECTORIZER_MATCHES,
  ),
  'native-batches': exchanges(
    `An exchange in a batch of ${BATCH}, against our C built natively`,
    ['Engine', 'WebAssembly', 'Native code'],
    rivals.NATIVE_BATCH_MATCHES,
  ),
  sets: { title: 'Every parameter set, in Node', render: inside.setsTable },
  modes: {
    title: 'Prepared keys and batches, against single calls',
    render: inside.modesTable,
  },
  'batch-sizes': { title: 'Batches of each size, against single calls', render: inside.batchSizesTable },
  workers: { title: 'A large batch on workers, against one thread', render: inside.workersTable },
  start: { title: 'The first exchange in a new process', render: inside.startTable },
  profile: { title: "Where a call's time goes", render: inside.profileTable },
  multipliers: { title: 'The five multipliers', render: inside.multiplierTable },
  size: { title: 'Size in a bundle', render: inside.sizeTable },
  ...PAPERS,
  'box-standing': { title: "The box's standing", render: boxStanding },
  headline: {
    title: 'The headline: Saber in Node, beside native code and the fastest rivals',
    render: headline,
  },
};

export function report(results: Results, suites: Suite[]): string {
  const sections = suites.join() === 'papers' ? [SETUP, ...Object.values(PAPERS)] : Object.values(SECTIONS);
  return paragraphs(
    ...sections.map(({ title, render, detail }) => {
      const text = paragraphs(render(results, interval), detail?.(results));
      return text && `## ${title}\n\n${text}`;
    }),
  );
}
