// Where the shipped package spends its time, by V8's sampling profiler.
import { Session } from 'node:inspector/promises';
import { saber } from 'saber-wasm';
import manifest from '../../wasm/built/manifest.json' with { type: 'json' };
import { OURS, singleCases } from '../cases.ts';
import { PARTS, type Part, type Results } from '../results.ts';

const CORE_PARTS: [RegExp, Part][] = [
  [/^permute/, 'Keccak permutations'],
  [/^(dot|evaluate_)/, 'multiplication'],
  [/pack|^pke_|product$|^evaluate$/, 'packing and sampling'],
  [/wipe/, 'boundary'],
];

/** Whatever is not wasm is the boundary: checks, randomness, copies and garbage collection. */
function partOf(functionName: string): Part {
  const index = /^(?:wasm-function\[|\$func)(\d+)/.exec(functionName)?.[1];
  if (index === undefined) return 'boundary';
  const name = manifest.simdFunctions[Number(index)] as string;
  return CORE_PARTS.find(([pattern]) => pattern.test(name))?.[1] ?? 'other core';
}

export async function profile(): Promise<Results['profile']> {
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.setSamplingInterval', { interval: 250 });
  const shares: Record<string, Record<string, number>> = {};
  for (const { key, sample } of await singleCases(OURS, 'Saber', saber)) {
    await session.post('Profiler.start');
    await sample(100_000);
    const { nodes } = (await session.post('Profiler.stop')).profile;
    const hits = (part?: Part): number =>
      nodes.reduce((sum, node) => sum + (!part || partOf(node.callFrame.functionName) === part ? (node.hitCount ?? 0) : 0), 0);
    shares[key.operation] = Object.fromEntries(PARTS.map((part) => [part, Number((hits(part) / hits()).toFixed(3))]));
  }
  session.disconnect();
  return shares as Results['profile'];
}
