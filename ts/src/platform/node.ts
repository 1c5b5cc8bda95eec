// X25519 and AES-GCM from `node:crypto`. They are exported apart, so that a bundle of the hybrid has no AES.
//
// Only public points go in or out as JWKs: a scalar in one would pass through Buffer's base64, which
// leaks it (see keys/base64.ts), into a string that cannot be wiped.
import { Buffer } from 'node:buffer';
import platform, {
  type CipherGCM,
  type CipherKey,
  type DecipherGCM,
  type JsonWebKey,
  type KeyObject,
} from 'node:crypto';
import { SaberError } from '../errors.ts';
import type { OwnedBytes } from '../types.ts';
import { type Secret, wiping } from '../wipe.ts';
import {
  type AesGcm,
  type Decrypt,
  type HeldKey,
  PADDING_BLOCK,
  type Refuse,
  rethrow,
  TAG_LENGTH,
  toPkcs8,
  type X25519,
} from './common.ts';

/** Only a generated key comes with its public half. */
interface Scalar {
  privateKey: KeyObject;
  publicKey?: JsonWebKey;
}

let hasRawFormats = true;

/** The quickest import, which Node has from version 24.15. Node 20's types do not know it. */
function fromRaw(create: (input: never) => KeyObject, format: string, key: Uint8Array): KeyObject | false {
  try {
    return hasRawFormats && create({ format, asymmetricKeyType: 'x25519', key } as never);
  } catch (error) {
    // This is how a runtime says that it does not know the format. Any other failure may pass.
    if ((error as { code?: string }).code === 'ERR_INVALID_ARG_VALUE') hasRawFormats = false;
    return false;
  }
}

function importScalar(bytes: Uint8Array): Scalar {
  const privateKey =
    fromRaw(platform.createPrivateKey, 'raw-private', bytes) ||
    wiping((secret) =>
      platform.createPrivateKey({ format: 'der', type: 'pkcs8', key: secret(toPkcs8(bytes)) as Buffer }),
    );
  return { privateKey };
}

function importPoint(bytes: Uint8Array): KeyObject {
  const raw = fromRaw(platform.createPublicKey, 'raw-public', bytes);
  if (raw) return raw;
  const x = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('base64url');
  return platform.createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'X25519', x } });
}

// Generating spares Node 20 its slow PKCS#8 decoder. The generator must encode the public key itself:
// a later `export` holds the key's lock, and hangs for good if the generator is collected meanwhile.
function generateScalar(): Scalar {
  const pair: unknown = platform.generateKeyPairSync('x25519', { publicKeyEncoding: { format: 'jwk' } });
  return pair as Scalar;
}

function multiplyBase({ privateKey, publicKey }: Scalar): Uint8Array {
  const { x } = publicKey ?? platform.createPublicKey(privateKey).export({ format: 'jwk' });
  return Buffer.from(x as string, 'base64url');
}

async function attempt<T>(call: () => T): Promise<T> {
  try {
    return call();
  } catch (error) {
    rethrow(error);
  }
}

export const nodeX25519: X25519<Scalar, KeyObject> = {
  generateScalar: () => attempt(generateScalar),
  importScalar: (bytes) => attempt(() => importScalar(bytes)),
  importPoint: (bytes) => attempt(() => importPoint(bytes)),
  multiplyBase: (scalar) => attempt(() => multiplyBase(scalar)),
  multiply: ({ privateKey }, publicKey) => attempt(() => platform.diffieHellman({ privateKey, publicKey })),
};

const AES = 'aes-256-gcm';

function createCipher(key: CipherKey, iv: Uint8Array, aad: Uint8Array): CipherGCM {
  const cipher = platform.createCipheriv(AES, key, iv);
  if (aad.length > 0) cipher.setAAD(aad);
  return cipher;
}

function createDecipher(key: CipherKey, iv: Uint8Array, aad: Uint8Array, tag: Uint8Array): DecipherGCM {
  const decipher = platform.createDecipheriv(AES, key, iv);
  decipher.setAuthTag(tag);
  if (aad.length > 0) decipher.setAAD(aad);
  return decipher;
}

let refusesWrongTags = false;

/** Deno before 2.1.7 takes any tag, and would open forged messages. So a wrong one is tried, once. */
function checkRuntime(): void {
  if (refusesWrongTags) return;
  const zeros = (length: number): Uint8Array => new Uint8Array(length);
  const decipher = createDecipher(zeros(32), zeros(12), zeros(0), zeros(TAG_LENGTH));
  decipher.update(zeros(16));
  try {
    decipher.final();
  } catch {
    refusesWrongTags = true;
    return;
  }
  throw new SaberError('INTERRUPTED', "This runtime's AES-GCM accepts changed messages. Update the runtime");
}

function checkTag(decipher: DecipherGCM, refuse: Refuse): void {
  try {
    decipher.final();
  } catch (error) {
    refuse(error);
  }
}

/** Node returns a new buffer for whatever it is given. In pieces, a long message needs no more copies. */
function runInPlace(cipher: CipherGCM | DecipherGCM, bytes: Uint8Array): void {
  const pieceLength = 1 << 16;
  for (let start = 0; start < bytes.length; start += pieceLength) {
    wiping((secret) => bytes.set(secret(cipher.update(bytes.subarray(start, start + pieceLength))), start));
  }
}

/** Takes over a Buffer's memory, unless that is part of a pool which holds other data too. */
function owned(bytes: Buffer): OwnedBytes {
  if (bytes.length === bytes.buffer.byteLength) return new Uint8Array(bytes.buffer as ArrayBuffer);
  return wiping((secret) => new Uint8Array(secret(bytes)));
}

export const nodeAesGcm: AesGcm = {
  async encrypt(key, iv, aad, body): Promise<void> {
    const cipher = createCipher(key, iv, aad);
    runInPlace(cipher, body.subarray(0, -TAG_LENGTH));
    cipher.final();
    body.set(cipher.getAuthTag(), body.length - TAG_LENGTH);
  },
  decrypter(body): Decrypt {
    checkRuntime();
    const [message, tag] = [body.slice(0, -TAG_LENGTH), body.slice(-TAG_LENGTH)];
    return async (key, iv, aad, refuse) =>
      wiping((secret) => {
        const decipher = createDecipher(key, iv, aad, tag);
        runInPlace(decipher, secret(message));
        checkTag(decipher, refuse);
        return message;
      });
  },
  async hold(rawKey): Promise<HeldKey> {
    const key = platform.createSecretKey(rawKey);
    // Deno 2.1's ciphers take no KeyObject, so there each frame exports the key's bytes, and wipes them.
    const keyFor = (secret: Secret): CipherKey => ('Deno' in globalThis ? secret(key.export()) : key);
    return {
      async encrypt(iv, aad, message): Promise<OwnedBytes[]> {
        const cipher = wiping((secret) => createCipher(keyFor(secret), iv, aad));
        const encrypted = cipher.update(message);
        cipher.final();
        return [owned(encrypted), owned(cipher.getAuthTag())];
      },
      decrypt: async (iv, aad, body, refuse, unpadded) =>
        wiping((secret) => {
          checkRuntime();
          const decipher = createDecipher(keyFor(secret), iv, aad, body.subarray(-TAG_LENGTH));
          // In a file's pieces, the last block is all padding. Decrypting it apart spares them a copy.
          const split = PADDING_BLOCK * Math.floor(Math.max(0, body.length - TAG_LENGTH - 1) / PADDING_BLOCK);
          const start = secret(owned(decipher.update(body.subarray(0, split))));
          const lastBlock = secret(decipher.update(body.subarray(split, -TAG_LENGTH)));
          checkTag(decipher, refuse);
          const rest = unpadded(lastBlock);
          if (rest === 0) return start;
          const message = new Uint8Array(split + rest);
          message.set(start);
          message.set(lastBlock.subarray(0, rest), split);
          return message;
        }),
    };
  },
};
