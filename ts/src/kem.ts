// The public methods. A single call is a batch of one.
import type { Engine } from './engine.ts';
import { SaberError } from './errors.ts';
import {
  type Column,
  checkBytes,
  checkOne,
  countOrList,
  expectedLength,
  list,
  nameAt,
  single,
} from './inputs.ts';
import * as operations from './operations.ts';
import { withRandom } from './random.ts';
import { type ParameterSet, parameterSet } from './sets.ts';
import type {
  Bytes,
  Encapsulation,
  Kem,
  KeyPair,
  OwnedBytes,
  PreparedPublicKey,
  PreparedSecretKey,
} from './types.ts';

function only<T>(items: T[]): T {
  return items[0] as T;
}

/** What the caller gave, or how many to draw. */
type Randomness = Column | number;

function oneRandom(argument: 'seed' | 'coins', value: unknown): Randomness {
  return value === undefined ? 1 : single(argument, value);
}

function corruptKey(set: ParameterSet, name: string): SaberError {
  return new SaberError('CORRUPT_KEY', `${name} is corrupt, or is not a ${set.name} secret key`);
}

export function createKem(engine: Engine, name: string): Kem {
  const set = parameterSet(name);

  function withRandomness<T>(
    argument: 'seed' | 'coins',
    source: Randomness,
    use: (strings: Uint8Array[]) => T,
    partner?: Column,
  ): T {
    if (typeof source === 'number') return withRandom(source, expectedLength(set, argument), use);
    return use(checkBytes(set, source, partner));
  }

  function keygen(seeds: Randomness): KeyPair[] {
    return withRandomness('seed', seeds, (strings) => operations.keygen(engine, set, strings));
  }

  function encapsulate(publicKeys: Column, coins: Randomness): Encapsulation[] {
    return withRandomness(
      'coins',
      coins,
      (strings) => operations.encapsulate(engine, set, checkBytes(set, publicKeys), strings),
      publicKeys,
    );
  }

  function decapsulate(cipherTexts: Column, secretKeys: Column): OwnedBytes[] {
    const inputs = checkBytes(set, cipherTexts, secretKeys);
    const result = operations.decapsulate(engine, set, checkBytes(set, secretKeys, cipherTexts), inputs);
    if (typeof result === 'number') throw corruptKey(set, nameAt(secretKeys, result));
    return result;
  }

  function preparePublicKey(publicKey: Bytes): PreparedPublicKey {
    const expansion = operations.expandPublicKey(engine, set, checkOne(set, 'publicKey', publicKey));
    const run = (coins: Randomness): Encapsulation[] =>
      withRandomness('coins', coins, (strings) => operations.encapsulate(engine, set, expansion, strings));
    return Object.freeze<PreparedPublicKey>({
      encapsulate: (coins) => only(run(oneRandom('coins', coins))),
      encapsulateBatch: (countOrCoins) => run(countOrList('coins', countOrCoins)),
    });
  }

  function prepareSecretKey(secretKey: Bytes): PreparedSecretKey {
    let key = operations.checkSecretKey(engine, set, checkOne(set, 'secretKey', secretKey));
    if (!key) throw corruptKey(set, 'secretKey');
    function run(cipherTexts: Column): OwnedBytes[] {
      if (!key) throw new SaberError('DESTROYED_KEY', 'This prepared secret key was destroyed');
      return operations.decapsulate(engine, set, key, checkBytes(set, cipherTexts)) as OwnedBytes[];
    }
    return Object.freeze<PreparedSecretKey>({
      publicKey: key.expansion.publicKeyAndHash.slice(0, set.lengths.publicKey),
      decapsulate: (cipherText) => only(run(single('cipherText', cipherText))),
      decapsulateBatch: (cipherTexts) => run(list('cipherText', cipherTexts)),
      destroy() {
        key?.secretKey.fill(0);
        key = undefined;
      },
    });
  }

  return Object.freeze<Kem>({
    name,
    lengths: set.lengths,
    keygen: (seed) => only(keygen(oneRandom('seed', seed))),
    encapsulate: (publicKey, coins) =>
      only(encapsulate(single('publicKey', publicKey), oneRandom('coins', coins))),
    decapsulate: (cipherText, secretKey) =>
      only(decapsulate(single('cipherText', cipherText), single('secretKey', secretKey))),
    getPublicKey(secretKey) {
      const key = prepareSecretKey(secretKey);
      key.destroy();
      return key.publicKey;
    },
    keygenBatch: (countOrSeeds) => keygen(countOrList('seed', countOrSeeds)),
    encapsulateBatch(publicKeys, coins) {
      const keys = list('publicKey', publicKeys);
      return encapsulate(keys, coins === undefined ? keys.values.length : list('coins', coins, keys));
    },
    decapsulateBatch(cipherTexts, secretKeys) {
      const inputs = list('cipherText', cipherTexts);
      return decapsulate(inputs, list('secretKey', secretKeys, inputs));
    },
    preparePublicKey,
    prepareSecretKey,
  });
}
