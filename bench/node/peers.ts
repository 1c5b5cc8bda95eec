// Other KEMs that a Node program could use.
import * as nodeCrypto from 'node:crypto';
import { ml_kem512, ml_kem768, ml_kem1024 } from '@noble/post-quantum/ml-kem.js';
import { createMLKEM512, createMLKEM768, createMLKEM1024 } from '@oqs/liboqs-js';
import { type Contender, type Sent, singleCases } from '../cases.ts';
import type { Case } from '../harness.ts';

type Key = nodeCrypto.KeyObject;

function generate(type: string): { publicKey: Key; secretKey: Key } {
  const { publicKey, privateKey } = nodeCrypto.generateKeyPairSync(type as 'x25519');
  return { publicKey, secretKey: privateKey };
}

const x25519: Contender<Key> = {
  keygen: () => generate('x25519'),
  encapsulate(publicKey): Sent<Key> {
    const ephemeral = generate('x25519');
    return {
      cipherText: ephemeral.publicKey,
      sharedSecret: nodeCrypto.diffieHellman({ publicKey, privateKey: ephemeral.secretKey }),
    };
  },
  decapsulate: (publicKey, privateKey) => nodeCrypto.diffieHellman({ publicKey, privateKey }),
};

/** Node 24.7 and later. */
interface CryptoWithKem {
  encapsulate(key: unknown): { ciphertext: Uint8Array; sharedKey: Uint8Array };
  decapsulate(key: unknown, ciphertext: unknown): Uint8Array;
}

function builtInMlKem({ encapsulate, decapsulate }: CryptoWithKem): Contender<unknown> {
  return {
    keygen: () => generate('ml-kem-768'),
    encapsulate(publicKey): Sent {
      const { ciphertext, sharedKey } = encapsulate(publicKey);
      return { cipherText: ciphertext, sharedSecret: sharedKey };
    },
    decapsulate: (cipherText, secretKey) => decapsulate(secretKey, cipherText),
  };
}

export const HAS_BUILT_IN_ML_KEM: boolean = 'encapsulate' in nodeCrypto;

export async function peerCases(): Promise<Case[]> {
  const cases = await singleCases('node:crypto', 'X25519', x25519);
  if (HAS_BUILT_IN_ML_KEM) {
    cases.push(
      ...(await singleCases(
        'node:crypto',
        'ML-KEM-768',
        builtInMlKem(nodeCrypto as unknown as CryptoWithKem),
      )),
    );
  }
  for (const [set, noble, create] of [
    ['ML-KEM-512', ml_kem512, createMLKEM512],
    ['ML-KEM-768', ml_kem768, createMLKEM768],
    ['ML-KEM-1024', ml_kem1024, createMLKEM1024],
  ] as const) {
    const oqs = await create();
    const liboqs: Contender = {
      keygen: () => oqs.generateKeyPair(),
      encapsulate(publicKey): Sent {
        const { ciphertext, sharedSecret } = oqs.encapsulate(publicKey);
        return { cipherText: ciphertext, sharedSecret };
      },
      decapsulate: (cipherText, secretKey) => oqs.decapsulate(cipherText, secretKey),
    };
    cases.push(
      ...(await singleCases('@oqs/liboqs-js', set, liboqs, noble)),
      ...(await singleCases('@noble/post-quantum', set, noble)),
    );
  }
  return cases;
}
