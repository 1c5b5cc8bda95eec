// Fails each call that the hybrid and the box make to a platform, one at a time, and looks for secrets left behind.
import nodeCrypto, { createHash } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { x25519 } from '@noble/curves/ed25519.js';
import { describe, expect, test, vi } from 'vitest';
import * as boxOnWebCrypto from '../../dist/box.js';
import * as boxOnNode from '../../dist/box-node.js';
import { saberX25519 as hybridOnWebCrypto } from '../../dist/hybrid.js';
import { saberX25519 as hybridOnNode } from '../../dist/hybrid-node.js';
import { saber } from '../../dist/index.js';
import { buffersOf, secretsIn } from '../support/leftovers.ts';
import { seeded } from '../support/vectors.ts';

const [secretKey, coins, message] = [seeded('secret key', 32), seeded('coins', 64), seeded('message', 40)];
const { publicKey } = await hybridOnNode.keygen(secretKey);
const { cipherText } = await hybridOnNode.encapsulate(publicKey, coins);
const expansion = createHash('shake256', { outputLength: 128 }).update(secretKey).digest();
const saberKey = saber.keygen(expansion.subarray(0, 96)).secretKey;

/** The secrets that are known beforehand. Those that pass to or from a platform are noted as they pass. */
const KNOWN = {
  secretKey,
  message,
  saberKey,
  saberSeed: expansion.subarray(32),
  scalar: expansion.subarray(96),
  saberCoins: coins,
  ephemeralScalar: coins.subarray(32),
  saberSecret: saber.encapsulate(publicKey.subarray(0, 992), coins.subarray(0, 32)).sharedSecret,
  x25519Secret: x25519.getSharedSecret(coins.subarray(32), publicKey.subarray(992)),
};

const sample = nodeCrypto.generateKeyPairSync('x25519').publicKey;
const [cipher, decipher] = [nodeCrypto.createCipheriv, nodeCrypto.createDecipheriv].map((create) =>
  Object.getPrototypeOf(create('aes-256-gcm', new Uint8Array(32), new Uint8Array(12))),
);
const PLATFORM_CALLS = [
  [crypto, ['getRandomValues']],
  [crypto.subtle, ['generateKey', 'importKey', 'exportKey', 'deriveBits', 'encrypt', 'decrypt']],
  [nodeCrypto, ['generateKeyPairSync', 'createPrivateKey', 'createPublicKey', 'diffieHellman']],
  [nodeCrypto, ['createSecretKey', 'createCipheriv', 'createDecipheriv']],
  [Object.getPrototypeOf(sample), ['export']],
  [cipher, ['setAAD', 'update', 'final', 'getAuthTag']],
  [decipher, ['setAuthTag', 'setAAD', 'update', 'final']],
].flatMap(([owner, names]) => names.filter((name) => owner[name]).map((name) => ({ owner, name })));

/** Multiplying the base point gives a public key, and no secret. */
const isBasePoint = (key) =>
  nodeCrypto.KeyObject.from(key).export({ format: 'jwk' }).x.startsWith('CQAAAAAA');

/** The AES key that a call takes, if it takes one. */
function keyGivenTo(name, args) {
  if (name === 'importKey' && args[2].name === 'AES-GCM') return args[1];
  if (name === 'createSecretKey') return args[0];
  if (/^create(De)?[cC]ipheriv/.test(name) && ArrayBuffer.isView(args[1])) return args[1];
}

/** Runs `call`, and fails its platform call with that number. The buffers `kept` may hold secrets. */
async function withFailure(call, failing, kept) {
  const [made, pending, passed, given] = [[], [], {}, []];
  // A plain array, as the search for leftovers would find any copy in a typed one.
  function note(name, secret) {
    const bytes = secret && [...(ArrayBuffer.isView(secret) ? secret : new Uint8Array(secret))];
    if (bytes?.some(Boolean)) passed[`${name} ${made.length}`] = bytes;
  }
  let isInside = false;
  for (const { owner, name } of PLATFORM_CALLS) {
    const real = owner[name];
    vi.spyOn(owner, name).mockImplementation(function (...args) {
      if (isInside) return real.apply(this, args);
      note(name, keyGivenTo(name, args));
      const fault = made.push(name) - 1 === failing && new RangeError('planted');
      if (fault && owner === crypto.subtle) return Promise.reject(fault);
      if (fault) throw fault;
      function delivered(result) {
        if (isAgreement) note(name, result);
        if (result instanceof ArrayBuffer || Buffer.isBuffer(result)) given.push(result);
        return result;
      }
      isInside = true;
      const isAgreement = name === 'diffieHellman' || (name === 'deriveBits' && !isBasePoint(args[0].public));
      try {
        const result = real.apply(this, args);
        if (owner !== crypto.subtle) return delivered(result);
        pending.push(result.then((value) => setTimeout(1, value)).then(delivered));
        return pending.at(-1);
      } finally {
        isInside = false;
      }
    });
  }
  let error;
  const arrays = await buffersOf(async () => {
    await call().catch((reason) => {
      error = reason;
    });
    // Another call may still have been on its way when this one failed.
    while (pending.length > 0) await Promise.allSettled([...pending.splice(0), setTimeout(2)]);
  }).finally(() => vi.restoreAllMocks());
  const own = [...kept, secretKey.buffer, coins.buffer, message.buffer];
  const left = secretsIn(
    {
      ...KNOWN,
      ...Object.fromEntries(Object.entries(passed).map(([name, bytes]) => [name, Uint8Array.from(bytes)])),
    },
    [...arrays.filter((buffer) => !own.includes(buffer)), ...given],
  );
  return { made, error, left };
}

/** Wipes what comes out, as a careful caller would. */
async function drain({ readable, writable }, writes) {
  const sink = new WritableStream({ write: (chunk) => void chunk.fill(0) });
  await Promise.all([ReadableStream.from(writes).pipeTo(writable), readable.pipeTo(sink)]);
}

describe.each([
  ['node:crypto', hybridOnNode, boxOnNode],
  ['WebCrypto', hybridOnWebCrypto, boxOnWebCrypto],
])('on %s', async (_, hybrid, box) => {
  const [sender, theirs] = [await hybrid.preparePublicKey(publicKey), await box.importPublicKey(publicKey)];
  // A prepared secret key holds its copy until it is destroyed.
  let receiver, mine;
  const kept = await buffersOf(async () => {
    [receiver, mine] = [await hybrid.prepareSecretKey(secretKey), await box.importSecretKey(secretKey)];
  });
  const sent = await theirs.request(message);
  const received = await mine.receive(sent.sealed);
  const reply = await received.sealReply(message);
  const sealedBy = async (stream) =>
    new Uint8Array(await new Response(ReadableStream.from([message]).pipeThrough(stream)).arrayBuffer());
  const [stream, replyStream] = [
    await sealedBy(theirs.sealStream()),
    await sealedBy(received.sealReplyStream()),
  ];

  test.each(
    Object.entries({
      keygen: async () => (await hybrid.keygen(secretKey)).secretKey.fill(0),
      'keygen with no seed': () => hybrid.keygen(),
      getPublicKey: () => hybrid.getPublicKey(secretKey),
      encapsulate: () => hybrid.encapsulate(publicKey, coins),
      'encapsulate with no coins': () => hybrid.encapsulate(publicKey),
      decapsulate: () => hybrid.decapsulate(cipherText, secretKey),
      preparePublicKey: () => hybrid.preparePublicKey(publicKey),
      prepareSecretKey: async () => (await hybrid.prepareSecretKey(secretKey)).destroy(),
      'prepared encapsulate': () => sender.encapsulate(coins),
      'prepared decapsulate': () => receiver.decapsulate(cipherText),
      generateKeys: () => box.generateKeys(secretKey),
      importPublicKey: () => box.importPublicKey(publicKey),
      importSecretKey: async () => (await box.importSecretKey(secretKey)).destroy(),
      seal: () => theirs.seal(message),
      request: () => theirs.request(message),
      open: async () => (await mine.open(sent.sealed)).fill(0),
      receive: async () => (await mine.receive(sent.sealed)).message.fill(0),
      sealReply: () => received.sealReply(message),
      openReply: async () => (await sent.openReply(reply)).fill(0),
      sealStream: () => drain(theirs.sealStream(), [message]),
      openStream: () => drain(mine.openStream(), [stream]),
      sealReplyStream: () => drain(received.sealReplyStream(), [message]),
      openReplyStream: () => drain(sent.openReplyStream(), [replyStream]),
    }),
  )('%s leaves no secret, whichever call fails, and works again', async (_, call) => {
    const { made, ...whole } = await withFailure(call, -1, kept);
    expect(whole).toEqual({ error: undefined, left: [] });
    expect(made.length).toBeGreaterThan(0);
    for (const [index, name] of made.entries()) {
      const { error, left } = await withFailure(call, index, kept);
      expect(left, `${name}, call ${index}`).toEqual([]);
      // These three have a second way, which is taken.
      if (!error) expect(name).toMatch(/^(generateKey|createPrivateKey|createPublicKey)$/);
      else expect([error.name, error.cause.message], name).toEqual(['SaberError', 'planted']);
    }
    await call();
  });
});
