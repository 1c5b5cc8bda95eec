import { afterEach, describe, expect, test, vi } from 'vitest';
import { hpkeKem } from '../../dist/hpke.js';
import { fireSaber, SaberError, saber, saber90s } from '../../dist/index.js';
import { decodePublicKey, encodePublicKey } from '../../dist/keys.js';
import { toText } from '../../ts/embed.ts';
import { instantiator } from '../../ts/src/compile.ts';
import { builtBytes } from '../../wasm/built.ts';
import { errorOf, shipped } from '../support/builds.ts';
import { SET_NAMES } from '../support/expected.ts';
import { model, pack, unpack } from '../support/model.ts';
import { UNREADABLE } from '../support/unreadable.ts';
import { flipped, seeded } from '../support/vectors.ts';

const { publicKey, secretKey } = saber.keygen(seeded('errors', 96));
const coins = seeded('coins', 32);
const { cipherText, sharedSecret } = saber.encapsulate(publicKey, coins);

afterEach(() => vi.unstubAllGlobals());

function expectError(call, code, ...phrases) {
  const error = errorOf(call);
  expect(error).toBeInstanceOf(SaberError);
  expect(error).toMatchObject({ name: 'SaberError', code });
  for (const phrase of phrases) expect(error.message).toContain(phrase);
  expect(error.message).not.toMatch(/[0-9a-f]{16}|(\d+,){4}/i);
  expect(saber.decapsulate(cipherText, secretKey)).toEqual(sharedSecret);
}

const ARGUMENTS = [
  ['seed', (bad) => saber.keygen(bad)],
  ['publicKey', (bad) => saber.encapsulate(bad)],
  ['coins', (bad) => saber.encapsulate(publicKey, bad)],
  ['cipherText', (bad) => saber.decapsulate(bad, secretKey)],
  ['secretKey', (bad) => saber.decapsulate(cipherText, bad)],
  ['secretKey', (bad) => saber.getPublicKey(bad)],
  ['secretKey', (bad) => saber.prepareSecretKey(bad)],
  ['publicKey', (bad) => saber.preparePublicKey(bad)],
  ['coins', (bad) => saber.preparePublicKey(publicKey).encapsulate(bad)],
  ['cipherText', (bad) => saber.prepareSecretKey(secretKey).decapsulate(bad)],
  ['seeds[0]', (bad) => saber.keygenBatch([bad])],
  ['publicKeys[7]', (bad) => saber.encapsulateBatch([...new Array(7).fill(publicKey), bad])],
  ['coins[1]', (bad) => saber.encapsulateBatch([publicKey, publicKey], [coins, bad])],
  ['coins[1]', (bad) => saber.preparePublicKey(publicKey).encapsulateBatch([coins, bad])],
  ['cipherTexts[1]', (bad) => saber.decapsulateBatch([cipherText, bad], [secretKey, secretKey])],
  ['secretKeys[1]', (bad) => saber.decapsulateBatch([cipherText, cipherText], [secretKey, bad])],
  ['cipherTexts[0]', (bad) => saber.prepareSecretKey(secretKey).decapsulateBatch([bad])],
];

const detached = new Uint8Array(32);
structuredClone(detached, { transfer: [detached.buffer] });

test.each(ARGUMENTS)('a bad %s is named, with what it was (%#)', (name, call) => {
  for (const [bad, phrase] of [
    [Buffer.from(secretKey).toString('hex'), 'got a string; decode it'],
    [[...coins], 'got an Array'],
    [new Uint16Array(32), 'got a Uint16Array'],
    [new DataView(coins.buffer), 'got a DataView'],
    [null, 'got null'],
    [7, 'got a number'],
    [{ length: 32 }, 'got an Object'],
    [detached, 'got a detached buffer'],
    [detached.buffer, 'got a detached buffer'],
  ]) {
    expectError(() => call(bad), 'INVALID_TYPE', `${name} must be`, phrase);
  }
  for (const length of [0, 31, 5000]) {
    expectError(() => call(new Uint8Array(length)), 'INVALID_LENGTH', `${name} must be`, `but is ${length}`);
  }
});

test('a wrong length says what it would fit', () => {
  expectError(
    () => saber.encapsulate(fireSaber.keygen().publicKey),
    'INVALID_LENGTH',
    '992',
    '1312',
    'the length of a FireSaber public key',
  );
  expectError(
    () => saber90s.encapsulate(secretKey),
    'INVALID_LENGTH',
    'the length of a Saber-90s secret key',
  );
  expectError(() => saber.decapsulate(secretKey, cipherText), 'INVALID_LENGTH', 'swapped');
  expectError(() => saber.decapsulateBatch([secretKey], [cipherText]), 'INVALID_LENGTH', 'swapped');
  expectError(() => saber.encapsulate(coins, publicKey), 'INVALID_LENGTH', 'swapped');
  expectError(() => saber.decapsulate(cipherText), 'INVALID_TYPE', 'secretKey', 'got undefined');
});

test('an error gives no hint or cause that does not apply', () => {
  const [tooShort, notBytes] = [new Uint8Array(5), 7].map((bad) =>
    errorOf(() => saber.decapsulate(bad, secretKey)),
  );
  expect(tooShort.message).toBe('cipherText must be 1088 bytes for Saber, but is 5');
  expect(notBytes.message).toBe('cipherText must be a Uint8Array or an ArrayBuffer, but got a number');
  expect(tooShort).not.toHaveProperty('cause');
});

describe.each(SET_NAMES)('a corrupt %s secret key', (name) => {
  const kem = shipped[name];
  const {
    l,
    eq,
    secretRange: [lowest, highest],
  } = model(name);
  const pair = kem.keygen(seeded(name, 96));
  const sent = kem.encapsulate(pair.publicKey).cipherText;
  const vectorLength = l * 32 * eq;

  function withCoefficient(index, value) {
    const s = unpack(pair.secretKey.subarray(0, vectorLength), eq);
    s[index >> 8][index & 255] = value;
    return Buffer.concat([pack(s, eq), pair.secretKey.subarray(vectorLength)]);
  }

  test('is refused by every call if its hash is wrong or a coefficient is out of range', () => {
    const length = pair.secretKey.length;
    for (const bad of [
      ...[vectorLength, length - 65, length - 64, length - 33].map((index) => flipped(pair.secretKey, index)),
      ...[0, 300, l * 256 - 1].flatMap((index) =>
        [lowest - 1, highest + 1, 1 << (eq - 1)].map((value) => withCoefficient(index, value)),
      ),
    ]) {
      expectError(() => kem.decapsulate(sent, bad), 'CORRUPT_KEY', 'secretKey is corrupt');
      expectError(() => kem.getPublicKey(bad), 'CORRUPT_KEY', 'secretKey is corrupt');
      expectError(() => kem.prepareSecretKey(bad), 'CORRUPT_KEY', 'secretKey is corrupt');
    }
    for (let index = 0; index < 7; index++) {
      const keys = Array.from({ length: 7 }, (_, i) =>
        i >= index ? withCoefficient(0, 100) : pair.secretKey,
      );
      expectError(
        () => kem.decapsulateBatch(new Array(7).fill(sent), keys),
        'CORRUPT_KEY',
        `secretKeys[${index}] is corrupt`,
      );
    }
  });

  test('is refused by the calls that recompute its public key, if only that is wrong', () => {
    const others = [lowest, highest]
      .map((value) => withCoefficient(5, value))
      .filter((key) => !key.equals(pair.secretKey));
    expect(others.length).toBeGreaterThan(0);
    for (const bad of others) {
      expect(kem.decapsulate(sent, bad)).toHaveLength(32);
      expectError(() => kem.getPublicKey(bad), 'CORRUPT_KEY', 'corrupt');
      expectError(() => kem.prepareSecretKey(bad), 'CORRUPT_KEY', 'corrupt');
    }
  });
});

test('lists and counts are checked', () => {
  for (const count of [-1, 1.5, 100_001, Number.NaN, Number.POSITIVE_INFINITY]) {
    expectError(() => saber.keygenBatch(count), 'INVALID_COUNT', '100,000', `is ${count}`);
    expectError(() => saber.preparePublicKey(publicKey).encapsulateBatch(count), 'INVALID_COUNT', '100,000');
  }
  expectError(() => saber.encapsulateBatch(new Array(100_001)), 'INVALID_COUNT', 'publicKeys', '100,000');
  expectError(
    () => saber.encapsulateBatch([publicKey], []),
    'UNEQUAL_LISTS',
    'publicKeys and coins',
    '1 and 0',
  );
  expectError(
    () => saber.decapsulateBatch([], [secretKey]),
    'UNEQUAL_LISTS',
    'cipherTexts and secretKeys',
    '0 and 1',
  );
  expectError(
    () => saber.encapsulateBatch(publicKey),
    'INVALID_TYPE',
    'publicKeys must be an array',
    'Uint8Array',
  );
  expectError(() => saber.keygenBatch('4'), 'INVALID_TYPE', 'a count or an array');
  // The longest list passes the count's check, and fails on its first item.
  expectError(() => saber.keygenBatch(new Array(100_000)), 'INVALID_TYPE', 'seeds[0]', 'undefined');
});

test('a destroyed key refuses to decapsulate', () => {
  const { decapsulate, decapsulateBatch, destroy } = saber.prepareSecretKey(secretKey);
  destroy();
  destroy();
  expectError(() => decapsulate(cipherText), 'DESTROYED_KEY', 'destroyed');
  expectError(() => decapsulateBatch([]), 'DESTROYED_KEY', 'destroyed');
});

test('a missing or idle random source is named, with a remedy', () => {
  for (const source of [undefined, {}]) {
    vi.stubGlobal('crypto', source);
    expectError(() => saber.keygen(), 'NO_RANDOMNESS', 'crypto.getRandomValues is missing', 'polyfill');
  }
  vi.stubGlobal('crypto', { getRandomValues: () => seeded('elsewhere', 96) });
  expectError(() => saber.keygenBatch(2), 'NO_RANDOMNESS', 'only zeros');
  expect(saber.encapsulate(publicKey, coins).sharedSecret).toEqual(sharedSecret);
});

/** A stand-in for `WebAssembly`, whose compiler throws. */
function throwing(error, valid = true) {
  function Module() {
    throw error;
  }
  return { Module, validate: () => valid };
}

const OLD_CHROME =
  'WebAssembly.Compile is disallowed on the main thread, if the buffer size is larger than 4KB.';

test.each([
  ['NO_WEBASSEMBLY', 'no WebAssembly', undefined],
  ['NO_SIMD', 'no WebAssembly SIMD', throwing(new WebAssembly.CompileError('invalid memory opcode'), false)],
  [
    'COMPILE_BLOCKED',
    "'wasm-unsafe-eval'",
    throwing(new WebAssembly.CompileError('script-src allocator.test')),
  ],
  [
    'COMPILE_BLOCKED',
    "condition 'workerd'",
    throwing(new WebAssembly.CompileError('disallowed by embedder')),
  ],
  ['COMPILE_BLOCKED', 'Use a worker', throwing(new RangeError(OLD_CHROME))],
  ['INTERRUPTED', 'no memory', throwing(new RangeError('Out of memory'))],
  ['INTERRUPTED', 'no memory', throwing(new RangeError('Array buffer allocation failed'))],
  ['INTERRUPTED', 'no memory', throwing('out of memory')],
])(
  'a failed start is %s, says "%s", names the portable entry if that helps, and is not remembered',
  (code, cause, engine) => {
    const instantiate = instantiator(toText(builtBytes('simd')));
    vi.stubGlobal('WebAssembly', engine);
    const error = errorOf(instantiate);
    expect(error.code).toBe(code);
    expect(error.message).toContain(cause);
    expect(error.message.includes('saber-wasm/portable')).toBe(code !== 'INTERRUPTED');
    vi.unstubAllGlobals();
    expect(instantiate().keygen).toBeTypeOf('function');
  },
);

test('options and sets that cannot be read are of the wrong type, whatever they throw', () => {
  const { publicKey } = saber.keygen();
  const pem = encodePublicKey(saber, publicKey, 'pem');
  const wrongType = expect.objectContaining({ name: 'SaberError', code: 'INVALID_TYPE' });
  for (const unreadable of UNREADABLE) {
    expect(() => decodePublicKey(pem, unreadable)).toThrow(wrongType);
    expect(() => decodePublicKey(pem, { sets: [unreadable] })).toThrow(wrongType);
    expect(() => encodePublicKey(unreadable, publicKey, 'pem')).toThrow(wrongType);
    expect(() => hpkeKem(saber, unreadable)).toThrow(wrongType);
    expect(() => hpkeKem(unreadable, { id: 1 })).toThrow(wrongType);
  }
});
