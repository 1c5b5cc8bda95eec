// Sets up what a run against rivals needs, and no more.
import * as ours from 'saber-wasm';
import { labModule } from '../../lab/node.ts';
import { inRepo } from '../../tools/paths.ts';
import { findProgram } from '../../tools/programs.ts';
import { boxSource } from '../box-cases.ts';
import { batchCases, kemNamed, kemsIn, modeCases, preparedCases, singleCases } from '../cases.ts';
import type { Case } from '../harness.ts';
import { hybridSource } from '../hybrid-cases.ts';
import { laneCases, multiplierCases, permutationCases } from '../lab-cases.ts';
import {
  AGE,
  BATCH_SIZES,
  HPKE,
  LEVELS,
  type Level,
  LIBSODIUM,
  NOBLE,
  OURS,
  SODIUM_NATIVE,
} from '../names.ts';
import { IN_BROWSERS, type Suite, WITH_SINGLE_CALLS } from '../plan.ts';
import type { Source } from '../source.ts';
import { portableStreamCases } from '../stream-cases.ts';
import { bareCoreCases } from './bare-core.ts';
import { coldStartSource } from './cold-start.ts';
import { javaScriptCases, scalarCases } from './fallbacks.ts';
import { largeBoxSource } from './large-boxes.ts';
import { nativeSource } from './native.ts';
import type { Options } from './options.ts';
import { papersSource } from './papers.ts';
import { mlKemSource, versionsOf } from './peers.ts';
import { browserSource, type Job, revectorizedSources } from './remote.ts';
import { rustySaberSource } from './rusty-saber.ts';
import { sodiumNativeBoxCases, sodiumNativeStreamCases } from './sodium.ts';
import { workerSource } from './workers.ts';

/** Yields each source as it is ready, so that the caller can close it if a later one fails. */
export async function* rivalSources({ suites, browsers }: Options): AsyncGenerator<Source> {
  const wants = (...names: Suite[]): boolean => names.some((name) => suites.includes(name));
  const levels: Level[] = wants('sets') ? LEVELS : ['Saber'];
  const { saber } = ours;
  const own = (...cases: Case[][]): Source => ({ cases: cases.flat() });

  // Cases are sampled in this order, which puts ours between its nearest rivals.
  if (wants('native', 'papers')) {
    yield findProgram('cargo')
      ? await nativeSource(levels.map((level) => kemNamed(ours, level)))
      : { cases: [], leftOut: ["SaberX4's native row: install Rust and a C compiler"] };
  }
  if (wants('native', 'profile')) yield own(bareCoreCases(saber));
  if (wants(...WITH_SINGLE_CALLS)) {
    for (const kem of wants('sets') ? kemsIn(ours) : [saber])
      yield own(await singleCases(OURS, kem.name, kem));
  }
  if (wants('ml-kem')) {
    yield own(await preparedCases(OURS, 'Saber', saber));
    yield await mlKemSource(levels);
  }
  if (wants('native', 'revectorizer')) yield own(batchCases(OURS, saber));
  if (wants('modes')) yield own(await modeCases(saber));
  if (wants('revectorizer', 'papers')) {
    const job: Job = { script: 'alone', suites: suites.filter((suite) => suite !== 'sets') };
    yield* revectorizedSources(job, wants('revectorizer') ? browsers : []);
  }
  if (wants('rust-wasm')) yield await rustySaberSource(levels.map((level) => kemNamed(ours, level)));
  if (wants('hybrid')) yield { ...(await hybridSource()), versions: versionsOf(LIBSODIUM, NOBLE) };
  if (wants('messages', 'box')) {
    yield { ...(await boxSource('Node')), versions: versionsOf(LIBSODIUM, HPKE) };
    yield { cases: await sodiumNativeBoxCases(), versions: versionsOf(SODIUM_NATIVE) };
  }
  if (wants('box')) yield await largeBoxSource();
  if (wants('streams')) {
    const cases = [...(await portableStreamCases()), ...(await sodiumNativeStreamCases())];
    yield { cases, versions: versionsOf(LIBSODIUM, SODIUM_NATIVE, AGE) };
  }
  if (wants('workers')) {
    const batches = BATCH_SIZES.flatMap((size) => batchCases(OURS, saber, size));
    yield own(batches.filter(({ key }) => key.operation === 'encapsulate'));
    yield await workerSource();
  }
  if (wants('fallbacks')) yield own(await scalarCases(), await javaScriptCases());
  if (wants('lanes', 'papers')) yield own(await laneCases(labModule()), permutationCases(labModule()));
  if (wants('papers')) yield await papersSource();
  if (wants('multipliers')) yield own(await multiplierCases(labModule()));
  if (wants(...IN_BROWSERS))
    for (const name of browsers) yield await browserSource(name, { script: 'rivals', suites });
  if (wants('start')) yield await coldStartSource(inRepo(), browsers);
}
