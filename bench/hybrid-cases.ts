// Saber-X25519, and the ML-KEM-768 hybrids that this engine can run.
import { ml_kem768_x25519 as noble } from '@noble/post-quantum/hybrid.js';
import { ml_kem768_x25519 as nobleWebCrypto } from '@noble/post-quantum/webcrypto.js';
import { saberX25519 } from 'saber-wasm/hybrid';
import { preparedCases, singleCases } from './cases.ts';
import { HYBRID, ML_KEM_HYBRID, NOBLE, NOBLE_WEBCRYPTO, OURS } from './names.ts';
import { sodiumKemCases } from './sodium-kems.ts';
import type { Source } from './source.ts';
import { builtInCases, mlKem } from './webcrypto.ts';

export async function hybridSource(): Promise<Source> {
  const builtIn = await builtInCases(ML_KEM_HYBRID, mlKem('MLKEM768-X25519'), noble);
  const cases = [
    ...(await singleCases(OURS, HYBRID, saberX25519)),
    ...(await preparedCases(OURS, HYBRID, saberX25519)),
    ...builtIn,
    ...(await sodiumKemCases(ML_KEM_HYBRID, noble)),
    ...(await singleCases(NOBLE, ML_KEM_HYBRID, noble)),
  ];
  if (builtIn.length === 0) {
    return {
      cases,
      leftOut: ["WebCrypto's MLKEM768-X25519, and noble's hybrid on it: use Node 26.10 or later"],
    };
  }
  return { cases: [...cases, ...(await singleCases(NOBLE_WEBCRYPTO, ML_KEM_HYBRID, nobleWebCrypto, noble))] };
}
