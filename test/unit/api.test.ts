import { runInNewContext } from 'node:vm';
import { afterEach, describe, expect, test, vi } from 'vitest';
import * as main from '../../dist/index.js';
import * as portable from '../../dist/portable.js';
import { builtModule } from '../../wasm/built.ts';
import { shipped } from '../support/builds.ts';
import { SET_NAMES } from '../support/expected.ts';
import { kemOn } from '../support/instances.ts';
import { model } from '../support/model.ts';
import { pluck, seeded, setsOf } from '../support/vectors.ts';

const { saber } = main;

afterEach(() => vi.restoreAllMocks());

describe.each(SET_NAMES)('%s', (name) => {
  const kem = shipped[name];
  const oracle = model(name);

  test('is frozen, and states its lengths', () => {
    const pair = oracle.keygen(seeded(name, 96));
    expect(Object.isFrozen(kem) && Object.isFrozen(kem.lengths)).toBe(true);
    expect(kem.lengths).toEqual({
      publicKey: pair.publicKey.length,
      secretKey: pair.secretKey.length,
      cipherText: oracle.encapsulate(pair.publicKey, seeded(name, 32)).cipherText.length,
      ...{ sharedSecret: 32, seed: 96, msg: 32, msgRand: 32 },
    });
  });
});

test('the entry points export each set under its own name, and little else', () => {
  const exportName = (name) => name[0].toLowerCase() + name.slice(1).replace('-', '');
  const expected = ['SaberError', ...SET_NAMES.map(exportName)];
  expect(Object.keys(main).sort()).toEqual(expected.sort());
  expect(Object.keys(portable).sort()).toEqual([...expected, 'backend'].sort());
  for (const entry of [main, portable]) {
    for (const [name, kem] of Object.entries(setsOf(entry))) expect(entry[exportName(name)]).toBe(kem);
  }
  expect(portable.SaberError).toBe(main.SaberError);
});

test('prepared keys of different sets take turns', () => {
  const keys = SET_NAMES.map((name) => {
    const { publicKey, secretKey } = shipped[name].keygen();
    return [shipped[name].preparePublicKey(publicKey), shipped[name].prepareSecretKey(secretKey)];
  });
  const sent = keys.map(([sender]) => sender.encapsulate());
  expect(keys.map(([, receiver], i) => receiver.decapsulate(sent[i].cipherText))).toEqual(
    pluck(sent, 'sharedSecret'),
  );
  const batches = keys.map(([sender]) => sender.encapsulateBatch(2));
  expect(keys.map(([, receiver], i) => receiver.decapsulateBatch(pluck(batches[i], 'cipherText')))).toEqual(
    batches.map((batch) => pluck(batch, 'sharedSecret')),
  );
});

test('a prepared key is loaded into the core only when another has taken its place', () => {
  const prepare = vi.fn();
  const { kem } = kemOn(builtModule('simd'), 'Saber', (exports) => ({
    ...exports,
    prepare: prepare.mockImplementation(exports.prepare),
  }));
  const [first, second] = kem.keygenBatch(2).map(({ publicKey }) => kem.preparePublicKey(publicKey));
  for (const key of [first, first, second, second, first]) key.encapsulate();
  expect(prepare).toHaveBeenCalledTimes(3);
});

test('empty batches are empty', () => {
  const { publicKey, secretKey } = saber.keygen();
  expect([
    saber.keygenBatch(0),
    saber.keygenBatch([]),
    saber.encapsulateBatch([]),
    saber.decapsulateBatch([], []),
    saber.preparePublicKey(publicKey).encapsulateBatch(0),
    saber.prepareSecretKey(secretKey).decapsulateBatch([]),
  ]).toEqual(new Array(6).fill([]));
});

describe('randomness', () => {
  function recordDraws() {
    const draws = [];
    const real = crypto.getRandomValues.bind(crypto);
    vi.spyOn(crypto, 'getRandomValues').mockImplementation((array) => draws.push(real(array).slice()));
    return () => Buffer.concat(draws.splice(0));
  }
  const split = (all, length) =>
    Array.from({ length: all.length / length }, (_, i) => all.subarray(i * length, (i + 1) * length));
  const hexOf = (items, key) => items.map((item) => Buffer.from(item[key]).toString('hex'));

  test.each([1, 2, 2100])('a batch of %i uses just the bytes that it draws, beyond 65,536 too', (count) => {
    const drawn = recordDraws();
    const pairs = saber.keygenBatch(count);
    expect(hexOf(pairs, 'secretKey')).toEqual(hexOf(saber.keygenBatch(split(drawn(), 96)), 'secretKey'));
    const keys = pluck(pairs, 'publicKey');
    expect(hexOf(saber.encapsulateBatch(keys), 'sharedSecret')).toEqual(
      hexOf(saber.encapsulateBatch(keys, split(drawn(), 32)), 'sharedSecret'),
    );
    const prepared = saber.preparePublicKey(keys[0]);
    expect(hexOf(prepared.encapsulateBatch(count), 'sharedSecret')).toEqual(
      hexOf(prepared.encapsulateBatch(split(drawn(), 32)), 'sharedSecret'),
    );
  });

  test('each single call draws its own, and only if it needs to', () => {
    const drawn = recordDraws();
    for (let round = 0; round < 2; round++) {
      const pair = saber.keygen();
      expect(saber.keygen(drawn())).toEqual(pair);
      expect(saber.encapsulate(pair.publicKey)).toEqual(saber.encapsulate(pair.publicKey, drawn()));
    }
    expect(drawn().length).toBe(0);
  });
});

describe('bytes', () => {
  const { keygen, encapsulate, decapsulate, prepareSecretKey, preparePublicKey } = saber;
  const [seed, coins] = [seeded('seed', 96), seeded('coins', 32)];
  const pair = keygen(seed);
  const sent = encapsulate(pair.publicKey, coins);

  test.each(
    Object.entries({
      'a Buffer': (input) => Buffer.from(input),
      'a view with an offset': (input) => Uint8Array.of(9, 9, 9, ...input, 9).subarray(3, -1),
      'an ArrayBuffer': (input) => input.slice().buffer,
      'an array from another realm': (input) => runInNewContext('Uint8Array').from(input),
      'a buffer from another realm': (input) => runInNewContext('Uint8Array').from(input).buffer,
      'a view of shared memory': (input) =>
        Object.assign(new Uint8Array(new SharedArrayBuffer(input.length)), input),
    }),
  )('may be %s, and are left unchanged', (_, convert) => {
    const originals = [seed, pair.publicKey, coins, sent.cipherText, pair.secretKey];
    const inputs = originals.map(convert);
    expect(keygen(inputs[0])).toEqual(pair);
    expect(encapsulate(inputs[1], inputs[2])).toEqual(sent);
    expect(decapsulate(inputs[3], inputs[4])).toEqual(sent.sharedSecret);
    prepareSecretKey(inputs[4]).destroy();
    expect(inputs.map((input) => new Uint8Array(input))).toEqual(originals);
  });

  test('are not read after the call', () => {
    const [publicKey, secretKey] = [Buffer.from(pair.publicKey), Buffer.from(pair.secretKey)];
    const [sender, receiver] = [preparePublicKey(publicKey), prepareSecretKey(secretKey)];
    for (const input of [publicKey, secretKey, receiver.publicKey]) input.fill(0);
    expect(sender.encapsulate(coins)).toEqual(sent);
    expect(receiver.decapsulate(sent.cipherText)).toEqual(sent.sharedSecret);
  });

  test('come out as plain arrays that own their buffers', () => {
    const outputs = [
      pair,
      sent,
      ...saber.keygenBatch(2),
      ...preparePublicKey(pair.publicKey).encapsulateBatch(2),
    ].flatMap(Object.values);
    outputs.push(
      decapsulate(sent.cipherText, pair.secretKey),
      saber.getPublicKey(Buffer.from(pair.secretKey)),
    );
    for (const output of outputs) {
      expect(Object.getPrototypeOf(output)).toBe(Uint8Array.prototype);
      expect(output.buffer.byteLength).toBe(output.length);
    }
    expect(new Set(pluck(outputs, 'buffer')).size).toBe(outputs.length);
  });
});
