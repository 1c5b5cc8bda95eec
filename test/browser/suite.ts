// Bundled with the packed package, and run in Node, in a page and in a module worker.
import * as main from 'saber-wasm';
import { accumulatedDigest, flipped, seeded, setsOf, sha256Hex, vectorsDigest } from '../support/vectors.ts';

const digests = (value) =>
  value instanceof Uint8Array ? sha256Hex(value) : Object.values(value).map(digests);

function failure(call) {
  try {
    call();
  } catch (error) {
    return [error instanceof main.SaberError, error.code, error.message];
  }
}

export function conformance(name) {
  const kem = setsOf(main)[name];
  const indices = [0, 1, 2, 3, 4, 5, 6];
  const coins = indices.map((i) => seeded(i, 32));
  const pairs = kem.keygenBatch(indices.map((i) => seeded(i, 96)));
  const sent = kem.encapsulateBatch(
    pairs.map((pair) => pair.publicKey),
    coins,
  );
  const cipherTexts = sent.map(({ cipherText }, i) => (i % 2 ? flipped(cipherText, 100 * i) : cipherText));
  const [{ publicKey, secretKey }] = pairs;
  const detached = new ArrayBuffer(96);
  structuredClone(detached, { transfer: [detached] });
  return {
    vectors: vectorsDigest(kem),
    rounds100: accumulatedDigest(kem, 100),
    batches: digests([
      pairs,
      sent,
      kem.decapsulateBatch(
        cipherTexts,
        pairs.map((pair) => pair.secretKey),
      ),
    ]),
    prepared: digests([
      kem.preparePublicKey(publicKey).encapsulateBatch(coins),
      kem.prepareSecretKey(secretKey).decapsulateBatch(cipherTexts),
    ]),
    distinctRandomKeys: new Set(kem.keygenBatch(700).map((pair) => String(pair.secretKey.subarray(-32))))
      .size,
    errors: [
      failure(() => kem.encapsulate('text')),
      failure(() => kem.keygen(detached)),
      failure(() => kem.decapsulate(secretKey, cipherTexts[0])),
      failure(() => kem.decapsulateBatch(cipherTexts.slice(0, 2), [secretKey, flipped(secretKey, 0, 0x40)])),
      failure(() => kem.keygenBatch(-1)),
    ],
  };
}

const aesKey = (secret) => crypto.subtle.importKey('raw', secret, 'AES-GCM', false, ['encrypt', 'decrypt']);
const AES = { name: 'AES-GCM', iv: new Uint8Array(12) }; // each key is used once

/** Encapsulates to a key, and returns the ciphertext followed by the encrypted text. */
export async function seal(publicKey, text) {
  const { cipherText, sharedSecret } = main.saber.encapsulate(publicKey);
  const sealed = await crypto.subtle.encrypt(AES, await aesKey(sharedSecret), new TextEncoder().encode(text));
  return Uint8Array.of(...cipherText, ...new Uint8Array(sealed));
}

export function receiver() {
  const { publicKey, secretKey } = main.saber.keygen();
  const split = main.saber.lengths.cipherText;
  async function open(message) {
    const key = await aesKey(main.saber.decapsulate(message.slice(0, split), secretKey));
    return new TextDecoder().decode(await crypto.subtle.decrypt(AES, key, message.slice(split)));
  }
  return { publicKey, open };
}
