// Every kind of call to the built package, with all its inputs secret. Each is made through `step`.
import { importPublicKey, importSecretKey } from '../../dist/box.js';
import { saberX25519 as hybrid } from '../../dist/hybrid.js';
import * as main from '../../dist/index.js';
import { createEngine } from '../../ts/src/engine.ts';
import { sha3_256, shake256 } from '../../ts/src/hashes.ts';
import { reveal, secret } from './memcheck.mjs';

const filled = (length, byte) => secret(new Uint8Array(length).fill(byte));

function joined(parts) {
  const all = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let end = 0;
  for (const part of parts) {
    all.set(part, end);
    end += part.length;
  }
  return all;
}

async function kemCalls(step, kem) {
  const { publicKey, secretKey } = await step('keygen', () => kem.keygen(filled(96, 1)));
  const { cipherText } = await step('encapsulate', () => kem.encapsulate(secret(publicKey), filled(32, 2)));
  await step('decapsulate', () => kem.decapsulate(secret(cipherText), secret(secretKey)));
  await step('getPublicKey', () => kem.getPublicKey(secret(secretKey)));
  const sender = () => kem.preparePublicKey(secret(publicKey));
  const receiver = () => kem.prepareSecretKey(secret(secretKey));
  await step('prepared encapsulate', () => sender().encapsulate(filled(32, 2)));
  await step('prepared decapsulate', () => receiver().decapsulate(secret(cipherText)));
  for (const count of [1, 2, 3, 4]) {
    const many = (bytes) => Array.from({ length: count }, () => secret(bytes));
    const [seeds, coins] = [96, 32].map((length) => many(new Uint8Array(length)));
    await step(`keygen of ${count}`, () => kem.keygenBatch(seeds));
    await step(`encapsulate of ${count}`, () => kem.encapsulateBatch(many(publicKey), coins));
    await step(`decapsulate of ${count}`, () => kem.decapsulateBatch(many(cipherText), many(secretKey)));
    await step(`prepared encapsulate of ${count}`, () => sender().encapsulateBatch(coins));
    await step(`prepared decapsulate of ${count}`, () => receiver().decapsulateBatch(many(cipherText)));
  }
}

/** In and out, every length modulo 8: from the start, and on both sides of the ends of two blocks. */
const HASH_LENGTHS = [9, 136, 272].flatMap((middle) => Array.from({ length: 17 }, (_, i) => middle - 8 + i));

let engine;

async function hashCalls(step) {
  engine ??= createEngine(() => new WebAssembly.Instance(new WebAssembly.Module()).exports);
  await step('SHA3-256', () => HASH_LENGTHS.map((length) => sha3_256(engine, [filled(length, 3)])));
  await step('SHAKE256', () => HASH_LENGTHS.map((length) => shake256(engine, [filled(length, 3)], length)));
}

/** A secret copy, but for the X25519 point that ends there: it is public, and is checked for low order. */
function withPublicPoint(bytes, end = bytes.length) {
  const copy = secret(bytes);
  reveal(copy.subarray(end - 32, end));
  return copy;
}

async function hybridCalls(step) {
  const { publicKey, secretKey } = await step('keygen', () => hybrid.keygen(filled(32, 1)));
  const { cipherText } = await step('encapsulate', () =>
    hybrid.encapsulate(withPublicPoint(publicKey), filled(64, 2)),
  );
  await step('decapsulate', () => hybrid.decapsulate(withPublicPoint(cipherText), secret(secretKey)));
  await step('prepared encapsulate', async () =>
    (await hybrid.preparePublicKey(withPublicPoint(publicKey))).encapsulate(filled(64, 2)),
  );
  await step('prepared decapsulate', async () =>
    (await hybrid.prepareSecretKey(secret(secretKey))).decapsulate(withPublicPoint(cipherText)),
  );
}

async function boxCalls(step) {
  // The imports are the hybrid's `prepare` calls, and then turn the public key into text.
  const server = await importPublicKey(new Uint8Array(hybrid.lengths.publicKey).fill(9));
  const own = await importSecretKey(filled(32, 1));
  function asReceived(sealed) {
    const copy = withPublicPoint(sealed, 1 + hybrid.lengths.cipherText);
    reveal(copy.subarray(0, 1));
    return copy;
  }
  const message = () => filled(28, 5);
  const sealed = await step('seal', () => server.seal(message()));
  await step('open', () => own.open(asReceived(sealed)));
  const { openReply, openReplyStream } = await step('request', () => server.request(message()));
  const { sealReply, sealReplyStream } = await step('receive', () => own.receive(asReceived(sealed)));
  const reply = await step('sealReply', () => sealReply(message()));
  await step('openReply', () => openReply(reply));

  const stream = await step('sealStream', () => server.sealStream().run([message()]));
  const [header, frames] = [stream.subarray(0, 1121), stream.subarray(1121)];
  await step('openStream', () => own.openStream().run([asReceived(header), frames]));
  const replyStream = await step('sealReplyStream', () => sealReplyStream().run([message()]));
  await step('openReplyStream', () => openReplyStream().run([replyStream]));
}

/**
 * AES-GCM's stand-in gives out the key and the iv, so its result is secret only if they are. It keeps a message's
 * last byte, which in a stream counts the padding. A piece's length is not kept from timing.
 */
function keyAndIv({ iv }, key, input, messageLength, outputLength) {
  const output = new Uint8Array(outputLength);
  output.set(joined([key, iv]).subarray(0, outputLength));
  output.set(input.subarray(messageLength - 1, messageLength), messageLength - 1);
  return output.buffer;
}

// Shells have no streams. This one takes all its chunks at once, and gives what comes out as one array.
globalThis.TransformStream = class {
  constructor(steps, { size }) {
    const chunks = [];
    const output = { enqueue: (chunk) => chunks.push(chunk) };
    const starting = steps.start(output);
    this.run = async (writes) => {
      await starting;
      for (const chunk of writes) {
        size(chunk);
        await steps.transform(chunk, output);
      }
      await steps.flush(output);
      return joined(chunks);
    };
  }
};

// The platform's X25519, AES-GCM and randomness are not under test, and shells have none.
Object.defineProperty(globalThis, 'crypto', {
  value: {
    getRandomValues(bytes) {
      bytes.set(filled(bytes.length, 7));
      reveal(bytes.subarray(0, 1)); // The package tests that they are not all zero.
    },
    subtle: {
      generateKey: async () => ({}),
      importKey: async (_, bytes) => bytes.slice(),
      deriveBits: async () => filled(32, 9).buffer,
      encrypt: async (settings, key, message) =>
        keyAndIv(settings, key, message, message.length, message.length + 16),
      decrypt: async (settings, key, body) =>
        keyAndIv(settings, key, body, body.length - 16, body.length - 16),
    },
  },
});

const OTHERS = { hash: hashCalls, hybrid: hybridCalls, box: boxCalls };

/** `subject` is a set's name, or one of the others. */
export function makeCalls(subject, step) {
  const kem = Object.values(main).find(({ name }) => name === subject);
  return kem ? kemCalls(step, kem) : OTHERS[subject](step);
}
