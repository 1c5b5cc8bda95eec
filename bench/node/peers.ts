// Other KEMs that a Node program could use.
import * as nodeCrypto from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createMLKEM512, createMLKEM768, createMLKEM1024 } from '@oqs/liboqs-js';
import { inRepo } from '../../tools/paths.ts';
import { type Contender, type Holder, type Pair, preparedCases, type Sent, singleCases } from '../cases.ts';
import type { Case } from '../harness.ts';
import { BUILT_IN, type Level, LIBOQS, LIBSODIUM, ML_KEM_FOR, NOBLE } from '../names.ts';
import { nobleCases, nobleKem, noblePreparedCases } from '../noble.ts';
import { sodiumKemCases } from '../sodium-kems.ts';
import type { Source } from '../source.ts';

const LIBOQS_KEMS = { LightSaber: createMLKEM512, Saber: createMLKEM768, FireSaber: createMLKEM1024 };

async function liboqsCases(level: Level): Promise<Case[]> {
  const oqs = await LIBOQS_KEMS[level]();
  const liboqs: Contender = {
    keygen: () => oqs.generateKeyPair(),
    encapsulate(publicKey): Sent {
      const { ciphertext, sharedSecret } = oqs.encapsulate(publicKey);
      return { cipherText: ciphertext, sharedSecret };
    },
    decapsulate: (cipherText, secretKey) => oqs.decapsulate(cipherText, secretKey),
  };
  return singleCases(LIBOQS, ML_KEM_FOR[level], liboqs, nobleKem(level));
}

type Key = nodeCrypto.KeyObject;

function generate(type: string): Pair<Key> {
  const { publicKey, privateKey } = nodeCrypto.generateKeyPairSync(type as 'x25519');
  return { publicKey, secretKey: privateKey };
}

const x25519: Holder<Key> = {
  keygen: () => generate('x25519'),
  preparePublicKey: (publicKey) => ({
    encapsulate(): Sent<Key> {
      const fresh = generate('x25519');
      return {
        cipherText: fresh.publicKey,
        sharedSecret: nodeCrypto.diffieHellman({ publicKey, privateKey: fresh.secretKey }),
      };
    },
  }),
  prepareSecretKey: (privateKey) => ({
    decapsulate: (publicKey) => nodeCrypto.diffieHellman({ publicKey, privateKey }),
  }),
};

/** The parts of Node 24.7 and later that Node 20's types lack. */
const withKem = nodeCrypto as unknown as {
  generateKeyPairSync(type: string, encodings: object): { publicKey: Uint8Array; privateKey: Uint8Array };
  encapsulate(key: object): { ciphertext: Uint8Array; sharedKey: Uint8Array };
  decapsulate(key: object, ciphertext: object): Uint8Array;
};

function encapsulateTo(key: object): Sent {
  const { ciphertext, sharedKey } = withKem.encapsulate(key);
  return { cipherText: ciphertext, sharedSecret: sharedKey };
}

const heldMlKem: Holder<object> = {
  keygen: () => generate('ml-kem-768'),
  preparePublicKey: (publicKey) => ({ encapsulate: () => encapsulateTo(publicKey) }),
  prepareSecretKey: (secretKey) => ({
    decapsulate: (cipherText) => withKem.decapsulate(secretKey, cipherText),
  }),
};

/** As bytes, its secret key is a seed. */
function nodeMlKemCases(level: Level): Promise<Case[]> {
  const asymmetricKeyType = ML_KEM_FOR[level].toLowerCase();
  const [publicKeyEncoding, privateKeyEncoding] = [{ format: 'raw-public' }, { format: 'raw-seed' }];
  const fromBytes: Contender = {
    keygen(): Pair {
      const pair = withKem.generateKeyPairSync(asymmetricKeyType, { publicKeyEncoding, privateKeyEncoding });
      return { publicKey: pair.publicKey, secretKey: pair.privateKey };
    },
    encapsulate: (key) => encapsulateTo({ key, format: 'raw-public', asymmetricKeyType }),
    decapsulate: (cipherText, key) =>
      withKem.decapsulate({ key, format: 'raw-seed', asymmetricKeyType }, cipherText),
  };
  return singleCases(BUILT_IN, ML_KEM_FOR[level], fromBytes, nobleKem(level));
}

/** Raw keys came later than ML-KEM itself. */
function hasMlKem(): boolean {
  try {
    generate('ml-kem-768').publicKey.export({ format: 'raw-public' as 'jwk' });
    return true;
  } catch {
    return false;
  }
}

export function versionsOf(...names: string[]): Record<string, string> {
  const read = (name: string): string => readFileSync(inRepo('node_modules', name, 'package.json'), 'utf8');
  return Object.fromEntries(names.map((name) => [name, JSON.parse(read(name)).version]));
}

export async function mlKemSource(levels: Level[]): Promise<Source> {
  const builtIn = hasMlKem();
  const cases = builtIn ? await preparedCases(BUILT_IN, ML_KEM_FOR.Saber, heldMlKem) : [];
  for (const level of levels) {
    if (builtIn) cases.push(...(await nodeMlKemCases(level)));
    cases.push(...(await liboqsCases(level)), ...(await nobleCases(level)));
  }
  cases.push(...(await sodiumKemCases(ML_KEM_FOR.Saber, nobleKem('Saber'))));
  cases.push(...(await noblePreparedCases('Saber')), ...(await preparedCases(BUILT_IN, 'X25519', x25519)));
  const leftOut = builtIn ? [] : ["Node's own ML-KEM: use Node 24.16 or later"];
  return { cases, versions: versionsOf(LIBOQS, LIBSODIUM, NOBLE), leftOut };
}
