// The demo's reading of keys and ciphertexts that people carried by hand.
import { saber } from 'saber-wasm';
import { decodePublicKey, encodePublicKey, encodeSecretKey } from 'saber-wasm/keys';
import { describe, expect, test } from 'vitest';
import { fromArmour, toArmour } from '../../demo/src/exchange/armour.ts';
import {
  checkOf,
  readCipherText,
  readKey,
  writeCipherText,
  writeKey,
} from '../../demo/src/exchange/carried.ts';
import { SETS } from '../../demo/src/sets.ts';
import { SET_NAMES } from '../support/expected.ts';
import { MANGLINGS } from '../support/mangled.ts';

const base64 = (bytes) => Buffer.from(bytes).toString('base64');

function textsOf(kem, fill = 1) {
  const pair = kem.keygen(new Uint8Array(96).fill(fill));
  const sent = kem.encapsulate(pair.publicKey, new Uint8Array(32));
  return { ...pair, ...sent, key: writeKey(kem.name, pair.publicKey), reply: writeCipherText(sent) };
}

test('the demo lists every set', () => {
  expect(SETS.map(({ name }) => name).sort()).toEqual([...SET_NAMES].sort());
});

// The three sizes, which end in different paddings.
describe.each(SETS.slice(0, 3))('$name', (kem) => {
  const { publicKey, cipherText, sharedSecret, key, reply } = textsOf(kem);

  test('the key is still PEM to the package', () => {
    expect(decodePublicKey(key).publicKey).toEqual(publicKey);
  });

  test('mangled text reads the same, with its check', () => {
    for (const [name, mangle] of Object.entries(MANGLINGS)) {
      expect(readKey(mangle(key)), name).toEqual({ set: kem.name, publicKey, checked: true });
      expect(readCipherText([kem.name], mangle(reply)), name).toEqual({
        fitting: [kem.name],
        bytes: cipherText,
        check: checkOf(sharedSecret),
      });
    }
  });

  test('a ciphertext in bare base64 reads the same, unless words stand round it', () => {
    const bare = base64(cipherText).replace(/.{64}/g, '$&\n');
    const { 'quoted in a mail': withWords, ...others } = MANGLINGS;
    for (const [name, mangle] of Object.entries(others)) {
      expect(base64(readCipherText([kem.name], mangle(bare)).bytes), name).toBe(base64(cipherText));
    }
    expect(() => readCipherText([kem.name], withWords(bare))).toThrow('There is a “,”');
  });
});

test('no character put in, left out or changed gives another key', () => {
  const { publicKey, key } = textsOf(SETS[2]);
  const expected = base64(publicKey);
  let refused = 0;
  for (let at = 0; at < key.length; at += at < 100 || at > key.length - 100 ? 1 : 13) {
    for (const [put, skip] of [
      ['x', 0],
      ['', 1],
      ['x', 1],
      [': ', 0],
      ['>', 1],
    ]) {
      let found;
      try {
        found = readKey(key.slice(0, at) + put + key.slice(at + skip));
      } catch {
        refused++;
        continue;
      }
      expect(base64(found.publicKey)).toBe(expected);
    }
  }
  expect(refused).toBeGreaterThan(1000);
});

test('a reply that quotes the key, or itself, is read', () => {
  const { key, reply, cipherText } = textsOf(saber);
  const quote = MANGLINGS['quoted in a mail'];
  expect(readCipherText(['Saber'], reply + quote(key) + quote(reply)).bytes).toEqual(cipherText);
});

test('what cannot be read gets its reason', () => {
  const { key, reply, cipherText, publicKey, secretKey } = textsOf(saber);
  const plain = encodePublicKey(saber, publicKey, 'pem');
  for (const [text, reason] of [
    [reply, 'This is a ciphertext'],
    [base64(cipherText), 'looks like a ciphertext'],
    [encodeSecretKey(saber, secretKey, 'pem'), 'secret key, which should never be sent'],
    [key.slice(0, 600), 'end of this public key is missing'],
    [key.slice(600), 'start of this public key is missing'],
    [key + textsOf(saber, 2).key, 'more than one public key'],
    [`${key.slice(0, 300)}…${key.slice(400)}`, 'There is a “…”'],
    [plain.replace(/\n.*\n/, '\n'), 'not a whole Saber public key'],
    [
      plain.replace('PUBLIC KEY', 'CERTIFICATE').replace('PUBLIC KEY', 'CERTIFICATE'),
      'does not say PUBLIC KEY',
    ],
    [plain.replace(/(.{40})(.{24})/, '$1=\n$2'), 'mail program'],
    ['-'.repeat(1_000_001), 'far too long'],
  ]) {
    expect(() => readKey(text)).toThrow(reason);
  }
  for (const [text, reason] of [
    [key, 'This is a public key'],
    [textsOf(SETS[0]).reply, 'size of a LightSaber ciphertext, but your key is for Saber'],
    [base64(cipherText).slice(0, 400), 'holds 300 bytes, but a Saber ciphertext has 1,088'],
    [base64(cipherText).slice(0, 401), 'lost or gained'],
  ]) {
    expect(() => readCipherText(['Saber'], text)).toThrow(reason);
  }
});

test('plain words are not called damaged', () => {
  for (const words of ['hello there', 'hello', 'Hi, Bob!', 'a = b', 'THE END', 'مرحبا']) {
    expect(() => readKey(words), words).toThrow('looks like plain text');
    expect(() => readCipherText(['Saber'], words), words).toThrow('looks like plain text');
  }
});

test.each(['public key', 'ciphertext', 'message'])(
  'two blocks with nothing between them are two: %s',
  (kind) => {
    const [one, two] = [1, 2].map((fill) => toArmour(kind, { bytes: new Uint8Array(30).fill(fill) }));
    for (const first of [one, one.trim()]) {
      expect(() => fromArmour(kind, first + two)).toThrow(`more than one ${kind}`);
      expect(fromArmour(kind, first + one).bytes).toEqual(new Uint8Array(30).fill(1));
    }
  },
);
