// The docs' programs from their own text, and the examples that they link to, against the packed tarball.
import { createHash } from 'node:crypto';
import { createReadStream, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { pathToFileURL } from 'node:url';
import { ml_kem768_x25519 } from '@noble/post-quantum/hybrid.js';
import { ml_kem768 } from '@noble/post-quantum/ml-kem.js';
import { generateIdentity, identityToRecipient } from 'age-encryption';
import { AEAD_AES_256_GCM, CipherSuite, KDF_HKDF_SHA256 } from 'hpke';
import { describe, expect, onTestFinished, test } from 'vitest';
import { generateKeys, importPublicKey } from '../../dist/box-node.js';
import { hpkeKem } from '../../dist/hpke.js';
import { saberX25519 } from '../../dist/hybrid-node.js';
import { saber } from '../../dist/index.js';
import { run } from '../../tools/programs.ts';
import { shipped } from '../support/builds.ts';
import { folderWithExamples, RECIPES } from '../support/docs.ts';
import { flipped, seeded } from '../support/vectors.ts';
// Never regenerate these: they stand for what users have stored. Commit b14828b made the first. Commit 9b43631
// made the second, by its own recipes: `locked` holds `secretKey`, and `age` is encrypted to it and to another.
import storedHpke from './stored-hpke.json' with { type: 'json' };
import stored from './stored-hybrid.json' with { type: 'json' };

const STORED_TEXT = 'Stored long ago';

const bytes = (base64) => new Uint8Array(Buffer.from(base64, 'base64'));
const load = (name, files?) => import(pathToFileURL(join(folderWithExamples(files), name)).href);

/** Runs a recipe with a reader's own value in place of the page's. */
function loadWith(name, onPage, own) {
  expect(RECIPES[name]).toContain(onPage);
  return load(name, { [name]: RECIPES[name].replace(onPage, own) });
}

const utf8 = (text) => new TextEncoder().encode(text);
const runRecipe = (name, args = [], env = {}) =>
  run(process.execPath, [name, ...args], {
    cwd: folderWithExamples(),
    env: { ...env, NO_COLOR: '1' },
  }).trim();

const PRINTING = {
  'reply.mjs': 'You said ping',
  'hybrid.mjs': 'true',
  'pem.mjs': 'Saber 992',
  'errors.mjs': 'CANNOT_OPEN',
};

test('no recipe goes untested', () => {
  const inPages = ['upload', 'ask', 'json-page', 'json-node', 'page-key']; // see test/browser/box-recipes.spec.ts
  const forStreams = ['backup', 'answer', 'bucket']; // see stream-recipes.test.ts
  const below = ['several', 'server-key', 'fingerprint', 'rotate', 'lock', 'derive', 'derive-saber', 'suite'];
  const tested = [
    ...Object.keys(PRINTING),
    ...[...inPages, ...forStreams, ...below].map((name) => `${name}.mjs`),
  ];
  expect(Object.keys(RECIPES).sort()).toEqual(tested.sort());
});

test.each(Object.entries(PRINTING))('%s prints what it says', (name, output) => {
  expect([RECIPES[name].includes(`// ${output}\n`), runRecipe(name)]).toEqual([true, output]);
});

test("a server and its key's holder print the same fingerprint", async () => {
  const { publicKey, secretKey } = await generateKeys();
  const { fingerprint } = await importPublicKey(publicKey);
  expect(runRecipe('fingerprint.mjs', [publicKey])).toBe(fingerprint);
  expect(runRecipe('server-key.mjs', [], { SECRET_KEY: secretKey })).toContain(fingerprint);
});

test('a server with two keys opens what is sealed to either, and names a third as unknown', async () => {
  const pairs = await Promise.all([1, 2, 3].map(() => generateKeys()));
  const { open } = await loadWith(
    'rotate.mjs',
    'process.env.SECRET_KEYS',
    `'${pairs[0].secretKey}, ${pairs[1].secretKey}'`,
  );
  async function send({ publicKey }) {
    const key = await importPublicKey(publicKey);
    return open(key.fingerprint, await key.seal('Hello'));
  }
  for (const pair of pairs.slice(0, 2)) expect(await send(pair)).toEqual(utf8('Hello'));
  await expect(send(pairs[2])).rejects.toThrow('does not have');
});

describe('an age file', () => {
  const through = async (step, input, keys) =>
    Buffer.from(await new Response(await step(new Blob([input]).stream(), keys)).arrayBuffer());

  test('opens for each recipient, and not for others, nor when changed or cut short', async () => {
    const { encrypt, decrypt } = await load('age.mjs');
    const [alice, bob, eve] = await Promise.all([generateKeys(), saberX25519.keygen(), generateKeys()]);
    const plain = Buffer.from(seeded('file', 70_000));
    const sealed = await through(encrypt, plain, [alice.publicKey, bob.publicKey]);
    for (const { secretKey } of [alice, bob])
      expect(plain.equals(await through(decrypt, sealed, secretKey))).toBe(true);
    await expect(through(decrypt, sealed, eve.secretKey)).rejects.toThrow('no identity matched');
    for (const damaged of [flipped(sealed, 9000), sealed.subarray(0, -1)]) {
      await expect(through(decrypt, damaged, bob.secretKey)).rejects.toThrow('tag');
    }
    await expect(through(encrypt, plain, [])).rejects.toThrow('no recipient');
  });

  test('takes no recipient that would undo its post-quantum secrecy', async () => {
    const { encrypt } = await load('age.mjs');
    const recipients = [bytes(stored.publicKey), await identityToRecipient(await generateIdentity())];
    await expect(through(encrypt, 'text', recipients)).rejects.toThrow('this is an age recipient');
  });

  test('is never made empty from input that age would not read', async () => {
    const { encrypt, decrypt } = await load('age.mjs');
    const { publicKey, secretKey } = await generateKeys();
    const content = utf8('content');
    for (const step of [(input) => encrypt(input, [publicKey]), (input) => decrypt(input, secretKey)]) {
      for (const input of [Readable.from([content]), new File([content], 'name'), content.buffer])
        await expect(step(input)).rejects.toThrow('Pass a ReadableStream');
      for (const chunk of [content.buffer, 'content']) {
        const reading = step(ReadableStream.from([chunk])).then((stream) =>
          new Response(stream).arrayBuffer(),
        );
        await expect(reading).rejects.toThrow('must be a Uint8Array');
      }
    }
  });

  test('that was stored still opens', async () => {
    const { decrypt } = await load('age.mjs');
    expect(String(await through(decrypt, bytes(stored.age), bytes(stored.secretKey)))).toBe(STORED_TEXT);
  });

  test('of 500 MB goes there and back in under 200 MB of memory', async () => {
    // `maxRSS` will not do: on Linux it starts from the size of the process that runs this test.
    const report = `
      let peak = 0;
      setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 1).unref();
      await import('./several.mjs');
      console.log(String(peak));`;
    const folder = folderWithExamples({ 'measure.mjs': report, big: seeded('start', 100_000) });
    onTestFinished(() => rmSync(folder, { recursive: true }));
    truncateSync(join(folder, 'big'), 500e6);
    const peak = Number(run(process.execPath, ['measure.mjs', 'big'], { cwd: folder }));
    expect(peak).toBeGreaterThan(0);
    expect(peak).toBeLessThan(200e6);

    async function digest(name) {
      const hash = createHash('sha256');
      await pipeline(createReadStream(join(folder, name)), hash);
      return hash.digest('hex');
    }
    expect(statSync(join(folder, 'big.age')).size).toBeGreaterThan(500e6);
    expect(await digest('big.copy')).toBe(await digest('big'));
  });
});

test.each([
  ['in NFC gives the stored keys', 'NFC', "'example.com alice'", 'NFC'],
  ['in NFD gives the same', 'NFD', "'example.com alice'", 'NFC'],
  [
    'in NFD, without `normalize`, gives those stored from it',
    'NFD',
    "'example.com alice'.normalize('NFC')",
    'NFD',
  ],
])('a salt %s', async (_, typed, replaced, expected) => {
  expect(RECIPES['derive.mjs']).toContain(replaced);
  const { keys, bareKeys } = await load('both.mjs', {
    'derive.mjs': RECIPES['derive.mjs'].replace(replaced, `'${'example.com josé'.normalize(typed)}'`),
    'both.mjs': "export { keys } from './derive.mjs'; export { keys as bareKeys } from './derive-saber.mjs';",
  });
  const { secretKey, barePublicKeyDigest } = stored.derived[expected];
  expect(keys).toEqual(await generateKeys(bytes(secretKey)));
  expect(createHash('sha256').update(bareKeys.publicKey).digest('hex')).toBe(barePublicKeyDigest);
});

test('a key under a passphrase comes back, and so does a stored one', async () => {
  const { lock, unlock } = await load('lock.mjs');
  const { publicKey, secretKey } = await generateKeys();
  const locked = await lock(secretKey, 'café'.normalize('NFD'));
  expect((await unlock(locked, 'café'.normalize('NFC'))).publicKey).toBe(publicKey);
  await expect(unlock(locked, 'cafe')).rejects.toThrow('no identity matched');
  const old = await unlock(stored.locked, 'plinth otter gravel mango sixty violin');
  expect(old.publicKey).toBe((await importPublicKey(bytes(stored.publicKey))).text);
});

test.each([
  [saber, ml_kem768],
  [saberX25519, ml_kem768_x25519],
])("$name takes ML-KEM's ciphertext with no error, and gives another secret", async (ours, theirs) => {
  const { cipherText, sharedSecret } = theirs.encapsulate(theirs.keygen().publicKey);
  expect(await ours.decapsulate(cipherText, (await ours.keygen()).secretKey)).not.toEqual(sharedSecret);
});

test('a stored Saber-X25519 key has its public key, and opens its ciphertext', async () => {
  const secretKey = bytes(stored.secretKey);
  expect(await saberX25519.getPublicKey(secretKey)).toEqual(bytes(stored.publicKey));
  expect(await saberX25519.decapsulate(bytes(stored.cipherText), secretKey)).toEqual(
    bytes(stored.sharedSecret),
  );
});

test("the page's HPKE suite seals and opens with raw keys", async () => {
  const { seal, open } = await load('suite.mjs');
  const sent = await seal(bytes(stored.publicKey), seeded('message', 9));
  expect(await open(bytes(stored.secretKey), sent)).toEqual(seeded('message', 9));
});

test.each(Object.entries({ ...storedHpke, 'Saber-X25519': stored.hpke }))(
  'stored HPKE keys and messages of %s still open',
  async (name, { id, generated, derived }) => {
    const file = { KitchenSink: 'kitchen-sink.mjs', 'Saber-X25519': 'suite.mjs' }[name];
    const suite = file
      ? (await load(file)).suite
      : new CipherSuite(hpkeKem(shipped[name], { id }), KDF_HKDF_SHA256, AEAD_AES_256_GCM);
    const open = async (key, { encapsulatedSecret, ciphertext }) =>
      new TextDecoder().decode(await suite.Open(key, bytes(encapsulatedSecret), bytes(ciphertext)));

    const privateKey = await suite.DeserializePrivateKey(bytes(generated.privateKey));
    expect(await open(privateKey, generated)).toBe(STORED_TEXT);
    const sent = await suite.Seal(
      await suite.DeserializePublicKey(bytes(generated.publicKey)),
      seeded('new', 9),
    );
    expect(await suite.Open(privateKey, sent.encapsulatedSecret, sent.ciphertext)).toEqual(seeded('new', 9));

    const pair = await suite.DeriveKeyPair(new Uint8Array(suite.KEM.Nsk).fill(7));
    expect(await suite.SerializePublicKey(pair.publicKey)).toEqual(bytes(derived.publicKey));
    expect(await open(pair, derived)).toBe(STORED_TEXT);
  },
);
