// libsodium.js's own ML-KEM-768 and X-Wing, which is ML-KEM-768 with X25519. They run in any engine.
import sodium from 'libsodium-wrappers';
import { type Contender, type Pair, type Sent, singleCases } from './cases.ts';
import type { Case } from './harness.ts';
import { LIBSODIUM, ML_KEM_FOR, ML_KEM_HYBRID } from './names.ts';

const ALGORITHMS = { [ML_KEM_FOR.Saber]: 'mlkem768', [ML_KEM_HYBRID]: 'xwing' } as const;

/** `partner` is another implementation of the same KEM. */
export async function sodiumKemCases(set: keyof typeof ALGORITHMS, partner: Contender): Promise<Case[]> {
  await sodium.ready;
  const name = `crypto_kem_${ALGORITHMS[set]}` as const;
  const [keypair, enc, dec] = [sodium[`${name}_keypair`], sodium[`${name}_enc`], sodium[`${name}_dec`]];
  const kem: Contender = {
    keygen(): Pair {
      const { publicKey, privateKey } = keypair();
      return { publicKey, secretKey: privateKey };
    },
    encapsulate(publicKey): Sent {
      const { ciphertext, sharedSecret } = enc(publicKey);
      return { cipherText: ciphertext, sharedSecret };
    },
    decapsulate: (cipherText, secretKey) => dec(cipherText, secretKey),
  };
  return singleCases(LIBSODIUM, set, kem, partner);
}
