// The package and its rivals, in a browser.
import * as ours from 'saber-wasm';
import { boxSource } from '../box-cases.ts';
import { batchCases, kemNamed, preparedCases, singleCases } from '../cases.ts';
import type { Case } from '../harness.ts';
import { hybridSource } from '../hybrid-cases.ts';
import { permutationCases } from '../lab-cases.ts';
import { LEVELS, ML_KEM_FOR, OURS } from '../names.ts';
import { nobleCases, nobleKem } from '../noble.ts';
import type { Suite } from '../plan.ts';
import { sodiumKemCases } from '../sodium-kems.ts';
import { portableStreamCases } from '../stream-cases.ts';
import { builtInCases, mlKem, x25519 } from '../webcrypto.ts';
import { type Script, scriptOf } from './script.ts';

export const script: Script = scriptOf(async ({ engine, suites, lab }) => {
  const wants = (...names: Suite[]): boolean => names.some((name) => suites.includes(name));
  const cases: Case[] = [];
  if (wants('native', 'ml-kem', 'revectorizer')) {
    for (const level of wants('sets') ? LEVELS : ['Saber']) {
      cases.push(...(await singleCases(OURS, level, kemNamed(ours, level))));
    }
  }
  if (wants('revectorizer')) cases.push(...batchCases(OURS, ours.saber));
  if (wants('ml-kem')) {
    cases.push(
      ...(await preparedCases(OURS, 'Saber', ours.saber)),
      ...(await builtInCases(ML_KEM_FOR.Saber, mlKem(ML_KEM_FOR.Saber), nobleKem('Saber'))),
      ...(await nobleCases('Saber')),
      ...(await sodiumKemCases(ML_KEM_FOR.Saber, nobleKem('Saber'))),
      // Only the demo shows X25519, beside its reader's own time.
      ...(engine === 'Chromium' ? await builtInCases('X25519', x25519) : []),
    );
  }
  if (wants('hybrid')) cases.push(...(await hybridSource()).cases);
  if (wants('streams')) cases.push(...(await portableStreamCases()));
  if (lab) cases.push(...permutationCases(await WebAssembly.compile(Uint8Array.from(lab))));
  const box = wants('messages', 'box') ? await boxSource(engine) : { cases: [] };
  return { ...box, cases: [...cases, ...box.cases] };
});
