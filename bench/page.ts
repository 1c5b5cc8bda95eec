// The browser's side of `npm run bench -- --browsers`. Node asks it for one sample at a time.
import { ml_kem768 } from '@noble/post-quantum/ml-kem.js';
import { fireSaber, lightSaber, saber } from 'saber-wasm';
import { everyMode, OURS, permutationCases, singleCases } from './cases.ts';
import type { Case, CaseKey } from './harness.ts';
import { webCryptoCases } from './webcrypto.ts';

let cases: Case[] = [];

export function firstExchangeMs(): number {
  const start = performance.now();
  const { publicKey, secretKey } = saber.keygen();
  saber.decapsulate(saber.encapsulate(publicKey).cipherText, secretKey);
  return performance.now() - start;
}

export async function setUp(): Promise<CaseKey[]> {
  const lab = await WebAssembly.compileStreaming(fetch('lab.wasm'));
  cases = [
    ...(await everyMode(saber)),
    ...(await singleCases(OURS, lightSaber.name, lightSaber)),
    ...(await singleCases(OURS, fireSaber.name, fireSaber)),
    ...(await singleCases('@noble/post-quantum', 'ML-KEM-768', ml_kem768)),
    ...(await webCryptoCases()),
    ...permutationCases(lab),
  ];
  return cases.map(({ key }) => key);
}

export function sample(index: number, repeats: number): number | Promise<number> {
  return (cases[index] as Case).sample(repeats);
}
