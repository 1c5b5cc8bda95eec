// Saber-X25519, with the names that docs/formats.md gives to its values.
//
// Each call copies its inputs, starts the platform's X25519 and runs Saber before its first `await`.
// So the caller may reuse the inputs at once, and Saber runs while WebCrypto's thread does.
import type { Engine } from '../engine.ts';
import { destroyedKey, method } from '../errors.ts';
import { ascii, sha3_256, shake256 } from '../hashes.ts';
import { HYBRID } from '../inputs.ts';
import * as saber from '../operations.ts';
import type { X25519 } from '../platform/common.ts';
import { withRandomBytes } from '../random.ts';
import { parameterSet } from '../sets.ts';
import type {
  Encapsulation,
  Hybrid,
  KeyPair,
  OwnedBytes,
  PreparedHybridPublicKey,
  PreparedHybridSecretKey,
} from '../types.ts';
import { destroyable, type Secret, wiping } from '../wipe.ts';
import { copyOf, copyWithPoint, join, saberPart, x25519Part } from './parts.ts';

const LABEL = /* @__PURE__ */ ascii('Saber-X25519-UG1');

/** If Saber fails first, nothing awaits this promise. Its own failure must not end the process then. */
function inBackground<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}

export function createHybrid<Scalar, Point>(engine: Engine, x25519: X25519<Scalar, Point>): Hybrid {
  // Saber's inputs are checked here, and its secret keys are made here, so they are never corrupt.
  const set = parameterSet('Saber');

  function combine(
    k: Uint8Array,
    agreed: Uint8Array,
    cipherText: Uint8Array,
    publicKey: Uint8Array,
  ): OwnedBytes {
    return sha3_256(engine, [k, agreed, cipherText, publicKey, LABEL]);
  }

  /** Starts X(scalar, point), and X(scalar, 9) unless that is given as `ownPoint`. */
  function agree(
    secret: Secret,
    scalar: Scalar | Promise<Scalar>,
    point: Point | Promise<Point>,
    ownPoint?: Uint8Array,
  ): Promise<[agreed: Uint8Array, ownPoint: Uint8Array]> {
    return inBackground(
      Promise.all([scalar, point]).then(([own, peer]) =>
        Promise.all([x25519.multiply(own, peer).then(secret), ownPoint ?? x25519.multiplyBase(own)]),
      ),
    );
  }

  function expand(secret: Secret, secretKey: Uint8Array): { saberKeys: KeyPair; d: Promise<Scalar> } {
    const expansion = secret(shake256(engine, [secret(secretKey)], 128));
    const d = inBackground(x25519.importScalar(x25519Part(expansion)));
    const saberKeys = saber.keygen(engine, set, saberPart(expansion));
    secret(saberKeys.secretKey);
    return { saberKeys, d };
  }

  function getPublicKey(secretKey: unknown): Promise<OwnedBytes> {
    return wiping(async (secret) => {
      const { saberKeys, d } = expand(secret, copyOf('secretKey', secretKey));
      return join(saberKeys.publicKey, await x25519.multiplyBase(await d));
    });
  }

  function keygen(seed?: unknown): Promise<KeyPair> {
    return wiping(async (secret) => {
      const secretKey = secret(
        seed === undefined ? withRandomBytes(32, (drawn) => drawn.slice()) : copyOf('seed', seed),
      );
      return { publicKey: await getPublicKey(secretKey), secretKey: secretKey.slice() };
    });
  }

  /** Without coins, each half draws its own. */
  function encapsulateTo(
    publicKey: Uint8Array,
    D: Point | Promise<Point>,
    saberKey: Uint8Array | saber.Expansion,
    givenCoins: unknown,
  ): Promise<Encapsulation> {
    return wiping(async (secret) => {
      const coins = givenCoins === undefined ? undefined : secret(copyOf('coins', givenCoins));
      const e = coins ? x25519.importScalar(x25519Part(coins)) : x25519.generateScalar();
      const agreement = agree(secret, e, D);
      const withCoins = (half: Uint8Array): Encapsulation => saber.encapsulate(engine, set, saberKey, half);
      const { cipherText: saberCipher, sharedSecret: k } = coins
        ? withCoins(saberPart(coins))
        : withRandomBytes(32, withCoins);
      secret(k);
      const [agreed, E] = await agreement;
      const cipherText = join(saberCipher, E);
      return { cipherText, sharedSecret: combine(k, agreed, cipherText, publicKey) };
    });
  }

  function encapsulate(input: unknown, coins?: unknown): Promise<Encapsulation> {
    const publicKey = copyWithPoint('publicKey', input, coins === undefined ? undefined : 'coins');
    const D = inBackground(x25519.importPoint(x25519Part(publicKey)));
    return encapsulateTo(publicKey, D, saberPart(publicKey), coins);
  }

  function decapsulate(input: unknown, secretKey: unknown): Promise<OwnedBytes> {
    return wiping(async (secret) => {
      const cipherText = copyWithPoint('cipherText', input, 'secretKey');
      const { saberKeys, d } = expand(secret, copyOf('secretKey', secretKey, 'cipherText'));
      const agreement = agree(secret, d, x25519.importPoint(x25519Part(cipherText)));
      const k = secret(
        saber.decapsulate(engine, set, saberKeys.secretKey, saberPart(cipherText)) as OwnedBytes,
      );
      const [agreed, D] = await agreement;
      return combine(k, agreed, cipherText, join(saberKeys.publicKey, D));
    });
  }

  async function preparePublicKey(input: unknown): Promise<PreparedHybridPublicKey> {
    const publicKey = copyWithPoint('publicKey', input);
    const D = await x25519.importPoint(x25519Part(publicKey));
    const saberKey = saber.expandPublicKey(engine, set, saberPart(publicKey));
    return Object.freeze<PreparedHybridPublicKey>({
      encapsulate: method((coins) => encapsulateTo(publicKey, D, saberKey, coins)),
    });
  }

  function prepareSecretKey(secretKey: unknown): Promise<PreparedHybridSecretKey> {
    return wiping(async (secret) => {
      const { saberKeys, d } = expand(secret, copyOf('secretKey', secretKey));
      const scalar = await d;
      const publicKey = join(saberKeys.publicKey, await x25519.multiplyBase(scalar));
      return holdSecretKey(
        saber.checkSecretKey(engine, set, saberKeys.secretKey) as saber.CheckedKey,
        scalar,
        publicKey,
      );
    });
  }

  function holdSecretKey(
    saberKey: saber.CheckedKey,
    d: Scalar | undefined,
    publicKey: OwnedBytes,
  ): PreparedHybridSecretKey {
    const decapsulate = method((input: unknown) =>
      wiping(async (secret) => {
        if (!d) destroyedKey();
        const cipherText = copyWithPoint('cipherText', input);
        const agreement = agree(secret, d, x25519.importPoint(x25519Part(cipherText)), x25519Part(publicKey));
        const k = secret(saber.decapsulate(engine, set, saberKey, saberPart(cipherText)) as OwnedBytes);
        const [agreed] = await agreement;
        return combine(k, agreed, cipherText, publicKey);
      }),
    );
    return destroyable({ publicKey: publicKey.slice(), decapsulate }, () => {
      saberKey.secretKey.fill(0);
      d = undefined;
    });
  }

  return Object.freeze<Hybrid>({
    ...HYBRID,
    keygen: method(keygen),
    encapsulate: method(encapsulate),
    decapsulate: method(decapsulate),
    getPublicKey: method(getPublicKey),
    preparePublicKey: method(preparePublicKey),
    prepareSecretKey: method(prepareSecretKey),
  });
}
