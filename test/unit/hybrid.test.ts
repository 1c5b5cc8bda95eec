import nodeCrypto from 'node:crypto';
import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { saberX25519 as onWebCrypto } from '../../dist/hybrid.js';
import { saberX25519 as onNodeCrypto } from '../../dist/hybrid-node.js';
import { SaberError, saber } from '../../dist/index.js';
import { errorOf } from '../support/builds.ts';
import { x25519 } from '../support/hybrid-model.ts';
import { LOW_ORDER_POINTS, VECTOR, X25519_CASES } from '../support/hybrid-vectors.ts';
import { flipped, seeded, sha256Hex } from '../support/vectors.ts';

const hex = (bytes) => Buffer.from(bytes).toString('hex');
const { secretKey, coins } = VECTOR;
const { publicKey } = await onNodeCrypto.keygen(secretKey);
const { cipherText, sharedSecret } = await onNodeCrypto.encapsulate(publicKey, coins);

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

/** The call must reject, not throw. */
async function expectRejection(pending, code, message) {
  const error = await pending.catch((reason) => reason);
  expect(error).toBeInstanceOf(SaberError);
  expect(error).toMatchObject({ code, message: expect.stringContaining(message) });
}

const PLATFORMS = Object.entries({ 'node:crypto': onNodeCrypto, WebCrypto: onWebCrypto });

// This comes first, because a call that fails in a later test leaves its multiplication running.
test('encapsulating and decapsulating each ask WebCrypto for one multiplication of a point', async () => {
  const key = await onWebCrypto.prepareSecretKey(secretKey);
  const deriveBits = vi.spyOn(crypto.subtle, 'deriveBits');
  await key.decapsulate((await onWebCrypto.encapsulate(publicKey)).cipherText);
  expect(deriveBits).toHaveBeenCalledTimes(2);
});

describe.each(PLATFORMS)('on %s', async (_, hybrid) => {
  const { keygen, encapsulate, decapsulate, getPublicKey, preparePublicKey, prepareSecretKey } = hybrid;
  const [sender, receiver] = [await preparePublicKey(publicKey), await prepareSecretKey(secretKey)];
  const sent = { cipherText, sharedSecret };

  /** Each argument of each call: its name, a good value, the call, and what that gives. */
  const ARGUMENTS = [
    ['seed', secretKey, keygen, { publicKey, secretKey }],
    ['publicKey', publicKey, (bytes) => encapsulate(bytes, coins), sent],
    ['coins', coins, (bytes) => encapsulate(publicKey, bytes), sent],
    ['cipherText', cipherText, (bytes) => decapsulate(bytes, secretKey), sharedSecret],
    ['secretKey', secretKey, (bytes) => decapsulate(cipherText, bytes), sharedSecret],
    ['secretKey', secretKey, getPublicKey, publicKey],
    ['publicKey', publicKey, (bytes) => preparePublicKey(bytes).then((key) => key.encapsulate(coins)), sent],
    [
      'secretKey',
      secretKey,
      (bytes) => prepareSecretKey(bytes).then((key) => key.decapsulate(cipherText)),
      sharedSecret,
    ],
    ['coins', coins, sender.encapsulate, sent],
    ['cipherText', cipherText, receiver.decapsulate, sharedSecret],
  ];

  test('the test vector', async () => {
    const pair = await keygen(secretKey);
    const result = await encapsulate(pair.publicKey, coins);
    expect({
      secretKey: pair.secretKey,
      coins,
      publicKeyDigest: sha256Hex(pair.publicKey),
      cipherTextDigest: sha256Hex(result.cipherText),
      sharedSecret: hex(result.sharedSecret),
      afterFlip: hex(await decapsulate(flipped(result.cipherText, 0), secretKey)),
    }).toEqual(VECTOR);
  });

  test("RFC 7748's vectors, and scalars and points at the edges", async () => {
    for (const each of X25519_CASES) {
      const result = await encapsulate(Uint8Array.from(each.publicKey), Uint8Array.from(each.coins));
      expect([...result.sharedSecret]).toEqual(each.sharedSecret);
    }
  });

  test('is frozen, states its lengths, and gives plain bytes with buffers of their own', async () => {
    expect([hybrid, hybrid.lengths, sender, receiver].every(Object.isFrozen)).toBe(true);
    const outputs = { ...(await keygen()), ...(await encapsulate(publicKey)) };
    for (const [name, bytes] of Object.entries(outputs)) {
      expect([bytes.constructor, bytes.buffer.byteLength]).toEqual([Uint8Array, hybrid.lengths[name]]);
    }
    expect(hybrid).toMatchObject({ name: 'Saber-X25519', lengths: { seed: 32, msg: 64, msgRand: 64 } });
  });

  test('many calls may be in flight, and each draws new randomness for both halves', async () => {
    async function exchange(_, index) {
      const pair = await keygen();
      const results = await Promise.all([encapsulate(pair.publicKey), sender.encapsulate()]);
      const opened = await Promise.all([
        decapsulate(results[0].cipherText, pair.secretKey),
        receiver.decapsulate(results[1].cipherText),
      ]);
      expect(opened, index).toEqual(results.map((result) => result.sharedSecret));
      return [
        pair.secretKey,
        ...results.flatMap((result) => [result.cipherText.slice(0, 32), result.cipherText.slice(-32)]),
      ];
    }
    const drawn = (await Promise.all(Array.from({ length: 20 }, exchange))).flat();
    expect(new Set(drawn.map(hex)).size).toBe(100);
  });

  test.each(ARGUMENTS)(
    '%s (%#) is bytes of any kind, left unchanged, and read at once',
    async (_, good, call, expected) => {
      const kinds = [
        good.slice().buffer,
        Buffer.from([1, ...good, 1]).subarray(1, -1),
        runInNewContext(`Uint8Array.of(${good})`),
      ];
      for (const bytes of kinds) {
        const view = ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);
        const pending = call(bytes);
        expect(hex(view)).toBe(hex(good));
        view.fill(0);
        expect(await pending).toEqual(expected);
      }
    },
  );

  test.each(ARGUMENTS)(
    'a bad %s (%#) is named, and the next call works',
    async (name, good, call, expected) => {
      const detached = good.slice();
      structuredClone(detached, { transfer: [detached.buffer] });
      for (const bad of [null, hex(good), [...good], new Uint16Array(good), detached]) {
        await expectRejection(call(bad), 'INVALID_TYPE', `${name} must be a Uint8Array`);
      }
      for (const length of [0, good.length - 1, good.length + 1]) {
        await expectRejection(
          call(new Uint8Array(length)),
          'INVALID_LENGTH',
          `${name} must be ${good.length} bytes for Saber-X25519`,
        );
      }
      expect(await call(good)).toEqual(expected);
    },
  );

  test('bare Saber bytes and swapped arguments are named as such', async () => {
    const bare = saber.keygen();
    await expectRejection(encapsulate(bare.publicKey), 'INVALID_LENGTH', 'a Saber public key');
    await expectRejection(decapsulate(cipherText, bare.secretKey), 'INVALID_LENGTH', 'a Saber secret key');
    await expectRejection(
      decapsulate(new Uint8Array(1088), secretKey),
      'INVALID_LENGTH',
      'a Saber ciphertext',
    );
    await expectRejection(decapsulate(secretKey, cipherText), 'INVALID_LENGTH', 'swapped');
    await expectRejection(encapsulate(coins, publicKey), 'INVALID_LENGTH', 'swapped');
  });

  test.each(ARGUMENTS.filter(([, good]) => good.length > 64))(
    'a %s (%#) with a point of low order is refused',
    async (name, good, call, expected) => {
      for (const point of LOW_ORDER_POINTS) {
        await expectRejection(call(Uint8Array.of(...good.slice(0, -32), ...point)), 'LOW_ORDER_POINT', name);
      }
      expect(await call(good)).toEqual(expected);
    },
  );

  test('any other change gives an unrelated secret, even to the bit that X25519 ignores', async () => {
    const changed = [flipped(cipherText, 1087), flipped(cipherText, 1088), flipped(cipherText, 1119, 128)];
    const secrets = await Promise.all([cipherText, ...changed].map(receiver.decapsulate));
    expect(new Set(secrets.map(hex)).size).toBe(4);
  });

  test('a prepared key ignores changes to its publicKey, and destroy() spares only calls in flight', async () => {
    const key = await prepareSecretKey(secretKey);
    expect(key.publicKey).toEqual(publicKey);
    key.publicKey.fill(0);
    const inFlight = key.decapsulate(cipherText);
    key.destroy();
    key.destroy();
    await expectRejection(key.decapsulate(cipherText), 'DESTROYED_KEY', 'destroyed');
    expect(await inFlight).toEqual(sharedSecret);
  });

  test('a random source that fails is reported', async () => {
    vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes);
    for (const call of [keygen, () => encapsulate(publicKey), sender.encapsulate]) {
      await expectRejection(call(), 'NO_RANDOMNESS', 'only zeros');
    }
  });
});

test('the points that are refused are ones that X25519 itself refuses', () => {
  expect(new Set(LOW_ORDER_POINTS.map(hex)).size).toBe(14);
  for (const point of LOW_ORDER_POINTS)
    expect(() => x25519(seeded('scalar', 32), point)).toThrow(/derivation/i);
});

test("a set names the hybrid's bytes as such", () => {
  expect(errorOf(() => saber.encapsulate(publicKey)).message).toContain('a Saber-X25519 public key');
  expect(errorOf(() => saber.getPublicKey(secretKey)).message).toContain('a Saber-X25519 secret key');
  expect(errorOf(() => saber.decapsulate(cipherText, saber.keygen().secretKey)).message).toContain(
    'a Saber-X25519 ciphertext',
  );
});

test('docs/formats.md gives the test vector', () => {
  const page = readFileSync(new URL('../../docs/formats.md', import.meta.url), 'utf8').split('## The box')[0];
  expect(page.match(/\b[0-9a-f]{64}\b/g)).toEqual(Object.values(VECTOR).slice(2));
});

test('WebCrypto holds each scalar as a key that cannot be exported', async () => {
  const deriveBits = vi.spyOn(crypto.subtle, 'deriveBits');
  await onWebCrypto.decapsulate((await onWebCrypto.encapsulate(publicKey)).cipherText, secretKey);
  expect(new Set(deriveBits.mock.calls.map(([, key]) => key.extractable))).toEqual(new Set([false]));
});

test('a generated key is never exported, which can hang Node during a collection', async () => {
  const sample = nodeCrypto.generateKeyPairSync('x25519');
  const spies = Object.values(sample).map((key) => vi.spyOn(Object.getPrototypeOf(key), 'export'));
  const exports = () => spies.flatMap((spy) => spy.mock.calls).length;
  await onNodeCrypto.encapsulate(publicKey);
  expect(exports()).toBe(0);
  // An imported key has no generator to collect, and shows that the spies see an export.
  await onNodeCrypto.encapsulate(publicKey, coins);
  expect(exports()).toBe(1);
});

test('an exhausted stack in node:crypto is not taken for a lack of X25519', async () => {
  const recurse = () => recurse();
  vi.spyOn(nodeCrypto, 'diffieHellman').mockImplementation(recurse);
  await expectRejection(onNodeCrypto.decapsulate(cipherText, secretKey), 'INTERRUPTED', 'call stack');
});

test("only an unknown format turns Node's quick import off", async () => {
  const { nodeX25519 } = await import('../../ts/src/platform/node.ts');
  const { createPrivateKey } = nodeCrypto;
  const errors = [new RangeError('planted'), { code: 'ERR_INVALID_ARG_VALUE' }];
  const spy = vi.spyOn(nodeCrypto, 'createPrivateKey').mockImplementation((input) => {
    if (input.format === 'der') return createPrivateKey(input);
    throw errors.shift();
  });
  for (let call = 0; call < 3; call++) await nodeX25519.importScalar(secretKey);
  const formats = spy.mock.calls.map(([{ format }]) => format);
  expect(formats).toEqual(['raw-private', 'der', 'raw-private', 'der', 'der']);
});

describe('a WebCrypto that falls short', () => {
  const CALLS = [
    () => onWebCrypto.keygen(),
    () => onWebCrypto.encapsulate(publicKey),
    () => onWebCrypto.decapsulate(cipherText, secretKey),
    () => onWebCrypto.getPublicKey(secretKey),
    () => onWebCrypto.preparePublicKey(publicKey),
    () => onWebCrypto.prepareSecretKey(secretKey),
  ];
  const failing = (name) => {
    const fail = () => Promise.reject(new DOMException('Refused', name));
    return { importKey: fail, generateKey: fail };
  };

  test.each([
    ['outside a secure context', undefined, 'NO_X25519', 'HTTPS'],
    ['without X25519', failing('NotSupportedError'), 'NO_X25519', 'Update the browser'],
    ['refusing a valid key', failing('DataError'), 'NO_X25519', 'FIPS'],
    ['failing for another reason', failing('OperationError'), 'INTERRUPTED', 'Refused'],
  ])('%s is reported by every call', async (_, subtle, code, message) => {
    vi.stubGlobal('crypto', { getRandomValues: crypto.getRandomValues.bind(crypto), subtle });
    for (const call of CALLS) await expectRejection(call(), code, message);
    vi.unstubAllGlobals();
    expect(await onWebCrypto.decapsulate(cipherText, secretKey)).toEqual(sharedSecret);
  });

  test('importing keys but deriving nothing, as in Bun 1.2.15, is reported', async () => {
    vi.spyOn(crypto.subtle, 'deriveBits').mockImplementation(failing('NotSupportedError').importKey);
    for (const call of CALLS.slice(1, 3)) await expectRejection(call(), 'NO_X25519', 'Update the browser');
  });

  test("a generateKey that fails, as WebKitGTK's sometimes does, is made up for", async () => {
    vi.spyOn(crypto.subtle, 'generateKey').mockImplementation(failing('OperationError').generateKey);
    const points = [];
    for (const sent of [await onWebCrypto.encapsulate(publicKey), await onWebCrypto.encapsulate(publicKey)]) {
      expect(await onNodeCrypto.decapsulate(sent.cipherText, secretKey)).toEqual(sent.sharedSecret);
      points.push(sent.cipherText.slice(-32));
    }
    // A scalar that was read after its wipe would agree too, but would give the same point each time.
    expect(points[0]).not.toEqual(points[1]);
  });
});
